"""Step 6: into the project, and on to the bench."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QRadioButton

from instruments.errors import Problem
from workbench.bench.models import approve_model, export_model, store_model
from workbench.models.model_file import SUFFIX, AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress
from workbench.project.acts import Act
from workbench.project.models import ModelKind, ModelState, StoredModel
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.train.numbers.headline import NumericHeadline
from workbench.ui.train.wizard.headline import Headline
from workbench.ui.train.wizard.step import Step
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context


class SaveStep(Step):
    """`saved` is the model that was last saved, and `stored` its entry in the project."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._model: AnyModel | None = None
        self._saving = False
        self.saved: AnyModel | None = None
        self.stored: StoredModel | None = None
        self.headline, self.numeric_headline = Headline(), NumericHeadline()
        self.banner = Banner(closable=False)
        self.name = QLineEdit()
        self.product = QComboBox(editable=True)
        self.product.currentTextChanged.connect(self._explain)
        self.approve = QRadioButton(self.tr("Approve for grading now"))
        self.draft = QRadioButton(self.tr("Keep as a draft"))
        self.consequence = Label(kind="caption", tone="muted", wrap=True)
        later = Label(self.tr("It can be approved later, under Models."), "caption", "muted")
        for note in (self.consequence, later):
            note.setIndent(26)
        form = QFormLayout(verticalSpacing=14, horizontalSpacing=16)
        for title, field in ((self.tr("Name"), self.name), (self.tr("Product"), self.product)):
            field.setAccessibleName(title)
            field.setFixedWidth(420)
            form.addRow(Label(title), field)
        form.addRow(
            Label(self.tr("Use")), column(self.approve, self.consequence, self.draft, later, gap=4)
        )
        self._card = Card(form, STRETCH, title=self.tr("Save in this project"))
        self.export = Button(self.tr("Export as a file…"), self._export, icon_name="export")
        self.export.setToolTip(self.tr("For another bench. Save the model first."))
        self.with_samples = QCheckBox(self.tr("With the training photos and names"))
        self.setLayout(
            column(
                self.headline,
                self.numeric_headline,
                self.banner,
                (self._card, 1),
                row(self.export, self.with_samples, STRETCH),
            )
        )

    @property
    def complete(self) -> bool:
        return not self._saving

    @property
    def is_saved(self) -> bool:
        return self._model is self.saved

    def offer(self, model: AnyModel) -> None:
        if model is self._model:
            return
        card, earlier = model.card, self._model
        self._model = model
        self.headline.setVisible(self._kind is ModelKind.CLASSES)
        self.numeric_headline.setVisible(self._kind is ModelKind.NUMBERS)
        if isinstance(model, NumericModel):
            self.numeric_headline.show_model(model)
            key, predicted = "targets", set(model.card.names)
        else:
            self.headline.show_model(model)
            key, predicted = "classes", set(model.card.classes)
        if why := model.warning:
            self.banner.say(why, "warning")
        else:
            self.banner.clear()
        (self.draft if why else self.approve).setChecked(True)
        known = self._context.project.models.all()
        if not earlier or earlier is self.saved or earlier.card.created != card.created:
            self.name.setText(_free_name(f"{card.dataset}, {card.recipe.name}", known))
            alike = (m.product for m in known if set(m.summary.get(key, ())) == predicted)
            self.product.clear()
            self.product.addItems(sorted({each.product for each in known}))
            self.product.setCurrentText(next(alike, card.dataset))
        self._explain()
        self._set_saving(False)

    def take_saved(self, model: AnyModel, stored: StoredModel) -> None:
        """Show a model that the project has already."""
        self.offer(model)
        self.name.setText(stored.name)
        self.product.setCurrentText(stored.product)
        (self.approve if stored.state is ModelState.APPROVED else self.draft).setChecked(True)
        self.saved, self.stored = model, stored
        self.banner.say(self.tr("“{0}” is saved already.").format(stored.name))
        self._set_saving(False)

    def save(self) -> None:
        model, project = self._model, self._context.project
        name, product, approve = self.name.text(), self._product, self.approve.isChecked()
        assert model
        by = ask_permission(self, self._context, Act.APPROVE_MODEL) if approve else None
        if approve and not by:
            return

        def work(progress: Progress) -> tuple[AnyModel, StoredModel]:
            stored = store_model(project, model, name, product)
            # A model with a warning is offered as a draft, so its approval has been asked for.
            return model, approve_model(
                project, stored.id, despite_warning=True, by=by
            ) if by else stored

        self._set_saving(True)
        self._context.jobs.run(
            self, work, self._show_saved, failed=self._fail, ended=lambda: self._set_saving(False)
        )

    @property
    def _kind(self) -> ModelKind:
        return ModelKind.NUMBERS if isinstance(self._model, NumericModel) else ModelKind.CLASSES

    @property
    def _product(self) -> str:
        """The product as typed, or as the project already spells it."""
        typed = self.product.currentText().strip()
        known = map(self.product.itemText, range(self.product.count()))
        return next((name for name in known if name.casefold() == typed.casefold()), typed)

    def _explain(self) -> None:
        text = self.tr("Grade will offer it for this product.")
        if current := self._context.project.models.current(self._product, self._kind):
            text = self.tr("It takes over from “{0}”, to which you can go back under Models.")
            text = text.format(current.name)
        self.consequence.setText(text)

    def _set_saving(self, saving: bool) -> None:
        self._saving = saving
        self._card.setEnabled(not saving and not self.is_saved)
        self.export.setEnabled(self.is_saved)
        self.changed.emit()

    def _show_saved(self, result: tuple[AnyModel, StoredModel]) -> None:
        self.saved, self.stored = result
        text = self.tr("“{0}” is saved as a draft. Approve it under Models to grade with it.")
        if self.stored.state is ModelState.APPROVED:
            text = self.tr("“{0}” is saved, and approved for grading {1}.")
        self.banner.say(text.format(self.stored.name, self.stored.product), "success")
        self._set_saving(False)
        self._context.models_changed.emit()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.banner.say(str(error), "error")
        else:
            self._context.show_problem(error)

    def _export(self) -> None:
        stored, context = self.stored, self._context
        assert stored
        whole = self.with_samples.isChecked()
        if target := choose_target(self, self.tr("Export"), stored.name, SUFFIX.lstrip(".")):
            context.jobs.run(
                self,
                lambda _: export_model(context.project, stored.id, target, whole),
                lambda _: context.show_notice(self.tr("Exported {0}").format(target.name)),
            )


def _free_name(wanted: str, known: list[StoredModel]) -> str:
    taken = {each.name for each in known}
    names = [wanted, *(f"{wanted} ({number})" for number in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)
