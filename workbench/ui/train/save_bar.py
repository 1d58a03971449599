"""The row that names an updated or transferred model, and saves or approves it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.bench.models import approve_model, store_model
from workbench.models.model_file import AnyModel
from workbench.project.acts import Act
from workbench.project.models import ModelState, StoredModel
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import row
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context


class NewModel(NamedTuple):
    """A model to save for a product. Any `warning` must be confirmed before it is approved."""

    model: AnyModel
    product: str
    warning: str


class SaveBar(QWidget):
    """Saves what `new_model` returns. `saved` is its entry in the project, once it has one."""

    stored = Signal()

    def __init__(
        self, context: Context, progress: HoldingProgress, new_model: Callable[[], NewModel]
    ) -> None:
        super().__init__()
        self._context, self._progress, self._new_model = context, progress, new_model
        self.saved: StoredModel | None = None
        self.name = QLineEdit()
        self.draft_button = Button(self.tr("Save as a draft"), lambda: self._save(approve=False))
        self.approve_button = Button(self.tr("Save and approve"), lambda: self._save(approve=True))
        self.setLayout(
            row(Label(self.tr("Name")), (self.name, 1), self.draft_button, self.approve_button)
        )

    def reset(self) -> None:
        """Offer saving again, for another model."""
        self._follow(None)

    def _follow(self, saved: StoredModel | None) -> None:
        self.saved = saved
        self.name.setEnabled(saved is None)
        self.draft_button.setEnabled(saved is None)
        self.approve_button.setEnabled(saved is None or saved.state is ModelState.DRAFT)

    def _save(self, *, approve: bool) -> None:
        model, product, warning = self._new_model()
        question = self.tr("{0} Grade with it even so?").format(warning)
        if approve and warning and not confirm(self, question, self.tr("Approve")):
            return
        by = ask_permission(self, self._context, Act.APPROVE_MODEL) if approve else None
        if approve and not by:
            return
        project, name, draft = self._context.project, self.name.text(), self.saved

        def save(_: object) -> StoredModel:
            stored = draft or store_model(project, model, name, product)
            return approve_model(project, stored.id, despite_warning=True, by=by) if by else stored

        self._progress.hold_for(self.tr("Saving the model"), save, self._show_saved)

    def _show_saved(self, stored: StoredModel) -> None:
        self._follow(stored)
        self.stored.emit()
        self._context.models_changed.emit()
        notice = (
            self.tr("“{name}” is saved as a draft.")
            if stored.state is ModelState.DRAFT
            else self.tr("“{name}” now grades {product}.")
        )
        self._context.show_notice(notice.format(name=stored.name, product=stored.product))
