"""The project's models: their states, their files and their cards."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QInputDialog, QWidget

from workbench.bench.models import (
    ModelWarning,
    approve_model,
    export_model,
    import_model,
    store_model,
)
from workbench.bench.record import change_to_model_before, delete_model, retire_model
from workbench.models.injury import InjuryModel
from workbench.models.injury_file import load_injury_model
from workbench.models.model import Model
from workbench.models.model_file import SUFFIX, AnyModel, read_any_model
from workbench.models.numeric_model import NumericModel
from workbench.project.acts import Act
from workbench.project.models import ModelKind, ModelState, StoredModel
from workbench.recipes.steps import Abstention
from workbench.ui.formats import fine_percent, moment, number, percent, plain_number
from workbench.ui.icons import icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.reports.injury_card import InjuryModelCard
from workbench.ui.reports.model_card import ModelCard
from workbench.ui.reports.numeric_card import NumericModelCard
from workbench.ui.theme import MARGIN
from workbench.ui.train.accepted_error import AcceptedErrorDialog
from workbench.ui.train.card_view import CardView, InjuryCardView, NumericCardView
from workbench.ui.train.why import WhyDialog
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.dialogs import choose_file, choose_target, confirm
from workbench.ui.widgets.layout import STRETCH, Scrolling, column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.workspace import Context
from workbench.validation.metrics import Scores

_CURRENT = "current"
_DATE_COLUMN = 5
_ROOM_FOR_DATES_PX = 940


class ModelsPage(QWidget):
    """The list of models beside the selected one's card. Grade uses each product's current one."""

    wizard_wanted = Signal(object, bool)
    """A `StoredModel`, and whether to open its results rather than its recipe."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._models = context, context.project.models
        self._approved: dict[int, list[StoredModel]] = {}
        self._wanted: StoredModel | None = None
        self._shown: StoredModel | None = None
        self.card: ModelCard | InjuryModelCard | NumericModelCard | None = None
        self._lister = NewestWorker(context.jobs, self, self._list)
        self._reader = NewestWorker(context.jobs, self, self._show_card, self._show_damage)
        self._state_names: dict[str, str] = {
            _CURRENT: self.tr("Current"),
            ModelState.APPROVED: self.tr("Approved"),
            ModelState.DRAFT: self.tr("Draft"),
            ModelState.RETIRED: self.tr("Retired"),
        }
        self.table = self._table()
        self.approve_button = Button(self.tr("Approve"), self._approve, primary=True)
        self.approve_button.setToolTip(self.tr("Make this the model that grades its product"))
        self.back_button = Button(self.tr("Go back"), self._go_back)
        self.back_button.setToolTip(
            self.tr("Grade with the model before. This one stays approved.")
        )
        self.retire_button = Button(self.tr("Retire"), self._retire)
        self.rename_button = IconButton("pencil-simple", self.tr("Rename"), self._rename)
        self.delete_button = IconButton("trash", self.tr("Delete this draft"), self._delete)
        self.import_button = Button(self.tr("Import…"), self._import)
        self.export_button = Button(self.tr("Export…"), self._export)
        self.with_samples = QCheckBox(self.tr("Export with the training photos and names"))
        self.print_button = Button(self.tr("Card as PDF…"), self._print, icon_name="printer")
        self.error_button = Button(self.tr("Accepted error…"), self._offer_error)
        self.why_button = Button(self.tr("Why…"), self._explain)
        self.results_button = Button(self.tr("Open results"), lambda: self._hand_over(True))
        self.again_button = Button(self.tr("Train again…"), lambda: self._hand_over(False))
        self.again_button.setToolTip(self.tr("Start from this model's data and settings"))
        self.title = Label(kind="title")
        self.title.setMinimumWidth(1)
        self.simulated = SimulatedBadge()
        self.card_area = Scrolling(QWidget())
        actions = row(
            *(self.approve_button, self.back_button, self.retire_button),
            *(self.rename_button, self.delete_button, STRETCH),
            *(self.import_button, self.export_button),
        )
        heading = column(
            row((self.title, 1), self.simulated),
            row(self.why_button, self.error_button, self.print_button, STRETCH),
        )
        caution = self.tr(
            "Each score is from its own data. To set models side by side, use Compare."
        )
        foot = row(self.results_button, self.again_button, STRETCH, self.with_samples)
        below = Label(caution, "caption", "muted", wrap=True)
        self.setLayout(
            row(
                (column(actions, self.table, below, foot), 7),
                (column(heading, self.card_area), 4),
                gap=MARGIN,
            )
        )
        self.table.selection_changed.connect(self._follow_selection)
        self.table.resized.connect(self._fit_table)
        context.models_changed.connect(self.refresh)
        self._follow_selection()
        self.refresh()

    @property
    def selected(self) -> StoredModel | None:
        return next(iter(self.table.selected_rows()), None)

    def refresh(self) -> None:
        def listed(_: object) -> tuple[list[StoredModel], dict[int, list[StoredModel]]]:
            models, approved = self._models.all(), self._models.approved
            return models, {each.id: approved(each.product, each.kind) for each in models}

        self._lister.run(listed)

    def _table(self) -> RowTable[StoredModel]:
        icons = {
            _CURRENT: icon("check-circle-fill", "success"),
            ModelState.APPROVED: icon("check-circle", "success"),
            ModelState.DRAFT: icon("note-pencil", "muted"),
            ModelState.RETIRED: icon("archive", "muted"),
        }
        return RowTable(
            [
                Column(self.tr("Name"), lambda model: model.name),
                Column(self.tr("Product"), lambda model: model.product),
                Column(
                    self.tr("State"),
                    lambda model: self._state_names[self._state(model)],
                    icon=lambda model: icons[self._state(model)],
                ),
                Column(self.tr("Score"), self._score),
                Column(self.tr("Scored on"), self._scored_on),
                Column(self.tr("Added"), lambda model: model.added_at, lambda at: moment(at)[:10]),
            ],
            empty_text=self.tr("No models yet. Train one under New model, or import one."),
            key=lambda model: model.id,
        )

    def _fit_table(self) -> None:
        """On a small screen the date gives way. The newest model is listed first anyway."""
        self.table.setColumnHidden(_DATE_COLUMN, self.table.width() < _ROOM_FOR_DATES_PX)
        self.table.squeeze_columns()

    def _score(self, model: StoredModel) -> str | None:
        """The recall, or the RMSE of the first target, or the mean error of injury."""
        if (points := model.summary.get("mean_error")) is not None:
            return self.tr("Error {0} points").format(number(points, 1))
        if model.kind is ModelKind.NUMBERS:
            first, *others = model.summary["targets"].values()
            error = f"RMSE {plain_number(first['rmse'], 2)} {first['unit']}".strip()
            return error + (", …" if others else "")
        recall = model.summary.get(Scores.metric)
        return None if recall is None else self.tr("Recall {0}").format(percent(recall))

    def _scored_on(self, model: StoredModel) -> str | None:
        # What an earlier release stored says it on the card alone.
        return self._score(model) and model.summary.get("scored_on", self.tr("See its card"))

    def _state(self, model: StoredModel) -> str:
        return _CURRENT if self._approved.get(model.id, [])[:1] == [model] else model.state

    def _list(self, found: tuple[list[StoredModel], dict[int, list[StoredModel]]]) -> None:
        models, self._approved = found
        self.table.set_rows(models)
        self._fit_table()
        if self._wanted in models:
            self.table.select_rows([self._wanted])
            self._wanted = None
        elif not self.selected:
            self.table.select_rows(models[:1])
        self._follow_selection()

    def _follow_selection(self) -> None:
        model = self.selected
        state = self._state(model) if model else None
        has_earlier = model is not None and len(self._approved.get(model.id, [])) > 1
        self.approve_button.setEnabled(state not in (None, _CURRENT))
        self.back_button.setEnabled(state == _CURRENT and has_earlier)
        self.retire_button.setEnabled(state in (_CURRENT, ModelState.APPROVED))
        self.delete_button.setEnabled(state == ModelState.DRAFT)
        for button in (self.rename_button, self.export_button):
            button.setEnabled(model is not None)
        for button in (self.results_button, self.again_button):
            button.setEnabled(model is not None and not model.finds_injury)
        self.title.setText(model.name if model else "")
        self.simulated.setVisible(bool(model and model.summary.get("simulated")))
        if model and model == self._shown:
            return
        self._shown, self.card = model, None
        self.print_button.setEnabled(False)
        self.error_button.setEnabled(False)
        self.why_button.setEnabled(False)
        if model:
            self.card_area.setWidget(QWidget())
            read = load_injury_model if model.finds_injury else read_any_model
            self._reader.run(lambda _: (model, read(self._models.path(model.id))))
        else:
            advice = self.tr("Select a model to see how it was made and how well it does.")
            self.card_area.setWidget(
                EmptyState("identification-card", self.tr("Model card"), advice)
            )

    def _show_card(self, read: tuple[StoredModel, AnyModel | InjuryModel]) -> None:
        stored, model = read
        if stored != self._shown:
            return
        if isinstance(model, InjuryModel):
            self.card = InjuryModelCard(stored, model)
            self.card_area.setWidget(InjuryCardView(self.card))
        elif isinstance(model, NumericModel):
            self.card = NumericModelCard(stored, model)
            self.card_area.setWidget(NumericCardView(self.card))
        else:
            self.card = ModelCard(stored, model)
            self.card_area.setWidget(CardView(self.card))
            self.error_button.setEnabled(not model.card.is_identity)
        self.print_button.setEnabled(True)
        self.why_button.setEnabled(not isinstance(model, InjuryModel))

    def _show_damage(self, error: Exception) -> None:
        self.card_area.setWidget(
            EmptyState("warning", self.tr("This model cannot be read"), str(error))
        )

    def _change(self, work: Callable[[], StoredModel | None], notice: str = "") -> None:
        """Do `work` off the GUI thread, then select the model that it gives and name it."""

        def done(model: StoredModel | None) -> None:
            self._wanted = model
            self._context.models_changed.emit()
            if model and notice:
                self._context.show_notice(notice.format(name=model.name, product=model.product))

        self._context.jobs.run(self, lambda _: work(), done, failed=self._fail)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, ModelWarning):
            self._context.show_problem(error)
        elif confirm(self, self.tr("{0} Grade with it even so?").format(error), self.tr("Approve")):
            self._make_current(error.model_id, despite_warning=True)

    def _hand_over(self, with_results: bool) -> None:
        self.wizard_wanted.emit(self.selected, with_results)

    def _approve(self) -> None:
        if model := self.selected:
            self._make_current(model.id, despite_warning=False)

    def _make_current(self, model_id: int, despite_warning: bool) -> None:
        notice = self._now_current()
        project = self._context.project
        if by := ask_permission(self, self._context, Act.APPROVE_MODEL):
            self._change(lambda: approve_model(project, model_id, despite_warning, by), notice)

    def _now_current(self) -> str:
        if self.selected and self.selected.finds_injury:
            return self.tr("“{name}” now measures the injury of {product}.")
        return self.tr("“{name}” now grades {product}.")

    def _explain(self) -> None:
        if isinstance(card := self.card, ModelCard | NumericModelCard):
            WhyDialog(self, self._context, card.stored.name, card.model).show()

    def _offer_error(self) -> None:
        if isinstance(card := self.card, ModelCard):
            dialog = AcceptedErrorDialog(self, self._context.jobs, card.stored.name, card.model)
            dialog.chosen.connect(lambda model: self._store_variant(card.stored, model))
            dialog.open()

    def _store_variant(self, original: StoredModel, model: Model) -> None:
        error = fine_percent(model.card.best_recipe.part(Abstention).accepted_error)
        name = self.tr("{name}, accepting {error}").format(name=original.name, error=error)
        notice = self.tr("“{name}” is saved as a draft. Approve it to grade with it.")
        self._change(
            lambda: store_model(self._context.project, model, name, original.product), notice
        )

    def _go_back(self) -> None:
        model, project = self.selected, self._context.project
        if model and (by := ask_permission(self, self._context, Act.APPROVE_MODEL)):
            notice = self._now_current()
            self._change(
                lambda: change_to_model_before(project, model.product, by, model.kind),
                notice,
            )

    def _retire(self) -> None:
        if (model := self.selected) is None:
            return
        question = self.tr("No other model is approved, so {product} cannot be graded after this.")
        is_last = self._approved.get(model.id) == [model] and model.kind is ModelKind.CLASSES
        meant = not is_last or confirm(
            self, question.format(product=model.product), self.tr("Retire")
        )
        if meant and (by := ask_permission(self, self._context, Act.RETIRE_MODEL)):
            self._change(lambda: retire_model(self._context.project, model.id, by))

    def _delete(self) -> None:
        question = self.tr("Delete the draft “{name}”? This cannot be undone.")
        model = self.selected
        if not (model and confirm(self, question.format(name=model.name), self.tr("Delete"))):
            return
        if by := ask_permission(self, self._context, Act.DELETE_MODEL):
            self._change(lambda: delete_model(self._context.project, model.id, by))

    def _rename(self) -> None:
        if model := self.selected:
            self._ask_text(
                self.tr("The model's name:"),
                [model.name],
                lambda name: self._change(lambda: self._models.rename(model.id, name)),
            )

    def _import(self) -> None:
        models = self.tr("Models (*{suffix})").format(suffix=SUFFIX)
        if file := choose_file(self, self.tr("Import a model"), models):
            products = sorted({model.product for model in self.table.rows})
            question = self.tr("The product that this model grades:")
            self._ask_text(question, ["", *products], lambda typed: self._take_in(file, typed))

    def _take_in(self, file: Path, typed: str) -> None:
        spelled = {model.product.casefold(): model.product for model in self.table.rows}
        product, project = spelled.get(typed.strip().casefold(), typed), self._context.project
        notice = self.tr("“{name}” is among the models of {product}.")
        self._change(lambda: import_model(project, file, product), notice)

    def _export(self) -> None:
        if model := self.selected:
            project, whole = self._context.project, self.with_samples.isChecked()
            self._save(
                model.name, SUFFIX[1:], lambda path: export_model(project, model.id, path, whole)
            )

    def _print(self) -> None:
        if card := self.card:
            state = self._state_names[self._state(card.stored)]
            self._save(card.stored.name, "pdf", lambda path: card.write(path, state))

    def _save(self, name: str, suffix: str, write: Callable[[Path], None]) -> None:
        if path := choose_target(self, self.tr("Save"), name, suffix):
            saved = self.tr("Saved {file}").format(file=path.name)
            self._context.jobs.run(
                self, lambda _: write(path), lambda _: self._context.show_notice(saved)
            )

    def _ask_text(self, question: str, offers: Sequence[str], take: Callable[[str], None]) -> None:
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Leafbench")
        dialog.setLabelText(question)
        if len(offers) > 1:
            dialog.setComboBoxEditable(True)
            dialog.setComboBoxItems(offers)
        dialog.setTextValue(offers[0])
        dialog.textValueSelected.connect(take)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
