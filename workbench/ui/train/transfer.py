"""A second instrument: choose the scans of both, see what each transfer gains, and save."""

from operator import itemgetter

import numpy as np
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.bench.train.transfer.result import TransferResult
from workbench.bench.train.transfer.training import transfer_model
from workbench.models.model_file import load_any_model
from workbench.progress import Progress
from workbench.project.models import StoredModel
from workbench.recipes.transfer import Method
from workbench.ui.formats import number
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.train.choosers import DatasetChooser, ModelChooser
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.train.save_bar import NewModel, SaveBar
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner, EmptyState, Level
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_TABLE_HEIGHT = 226


class TransferPage(QWidget):
    """The choice of a model and two datasets, above their transfer. `result` is the last one."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._compared: tuple[int, str, str] | None = None
        self._product = ""
        self.result: TransferResult | None = None
        self.models = ModelChooser(context, self.tr("Choose a model"))
        self.first = DatasetChooser(context, self.tr("Choose its scans"))
        self.second = DatasetChooser(context, self.tr("Choose its scans"))
        self.run_button = Button(self.tr("Compare"), self._run, icon_name="play")
        controls = QWidget()
        self.progress = HoldingProgress(context.jobs, controls)
        self.saving = SaveBar(context, self.progress, self._new_model)
        advice = self.tr(
            "Scan 10 to 30 samples that span the model's range on its own instrument, in Collect.\n"
            "Scan them again on the second, into another dataset and under the same names.\n"
            "Then choose the model and both datasets above. The samples need no labels."
        )
        self._views = QStackedWidget()
        self._views.addWidget(
            EmptyState("scales", self.tr("Carry a model to a second instrument"), advice)
        )
        self._views.addWidget(self._outcome_view())
        choosing = row(
            *(Label(self.tr("Model")), (self.models, 1)),
            *(Label(self.tr("First instrument")), (self.first, 1)),
            *(Label(self.tr("Second instrument")), (self.second, 1), self.run_button),
        )
        controls.setLayout(column(choosing, (self._views, 1)))
        self.setLayout(column((controls, 1), self.progress))
        for box in (self.models, self.first, self.second):
            box.changed.connect(self._follow_choice)
        self._follow_choice()

    def unsaved_work(self) -> str:
        if self.progress.job:
            return self.tr("A transfer is still running.")
        unsaved = self._usable and not self.saving.saved
        return self.tr("The transferred model is not saved.") if unsaved else ""

    def _outcome_view(self) -> QWidget:
        self.outcome = Banner(closable=False)
        self.caption = Label(tone="muted")
        self.table: RowTable[list[str | float]] = RowTable([])
        self.table.setFixedHeight(_TABLE_HEIGHT)
        self.spectra = SpectraPlot(self._context.jobs, self.tr("Mean spectra"))
        self.spectra.show_means_only(True)
        self.differences = SpectraPlot(self._context.jobs, self.tr("Second less first, by sample"))
        plots = row((self.spectra, 1), (self.differences, 1))
        view = QWidget()
        view.setLayout(column(self.outcome, self.caption, self.table, (plots, 1), self.saving))
        return view

    @property
    def _usable(self) -> bool:
        return self.result is not None and not self.result.model.why_nothing_is_graded

    @property
    def _chosen(self) -> tuple[int, str, str]:
        return self.models.currentData(), self.first.currentData(), self.second.currentData()

    def _follow_choice(self) -> None:
        _, first, second = chosen = self._chosen
        self.run_button.setEnabled(None not in chosen and first != second)
        self._views.setCurrentIndex(1 if chosen == self._compared else 0)

    def _run(self) -> None:
        loss = self.unsaved_work()
        if loss and not confirm(self, loss, self.tr("Start again")):
            return
        project, chosen = self._context.project, self._chosen
        model_id, *names = chosen

        def compare(progress: Progress) -> tuple[TransferResult, StoredModel]:
            model = load_any_model(project.models.path(model_id))
            first, second = (project.datasets.get(name).load(progress) for name in names)
            return transfer_model(model, first, second, progress), project.models.get(model_id)

        self.progress.hold_for(
            self.tr("Trying transfers"), compare, lambda found: self._show(chosen, *found)
        )

    def _show(self, chosen: tuple[int, str, str], result: TransferResult, old: StoredModel) -> None:
        self._compared, self._product = chosen, old.product
        self.result = result
        level: Level = "info" if result.method is Method.NONE else "success"
        if doubts := (*result.notes, *map(str, result.pairs.left_out[:1])):
            level = "warning"
        self.outcome.say(
            f"{result.finding}\n{' '.join([*result.consequences, *doubts])}",
            "error" if result.model.why_nothing_is_graded else level,
        )
        self._show_table(result)
        self._show_spectra(result)
        self.saving.name.setText(f"{old.name} → {chosen[2]}")
        self.saving.reset()
        self.saving.setEnabled(self._usable)
        self._follow_choice()

    def _show_table(self, result: TransferResult) -> None:
        rows = result.rows
        self.caption.setText(result.caption)
        self.table.set_rows([])
        self.table.set_columns(
            [
                Column(title, itemgetter(at), _cell_text, numeric=not isinstance(cell, str))
                for at, (title, cell) in enumerate(zip(result.titles, rows[0], strict=True))
            ]
        )
        self.table.set_rows(rows)

    def _show_spectra(self, result: TransferResult) -> None:
        pairs, after = result.pairs, result.after.spectra
        on, order = pairs.resampling, (self.tr("Second"), self.tr("Transferred"), self.tr("First"))
        names = [sample.name for sample in pairs.samples]
        keys = np.repeat(order, len(after)).tolist()
        self.spectra.show_spectra(
            on.axis, np.vstack([pairs.second, after, pairs.first]), keys, order, 3 * names
        )
        differences = np.vstack([pairs.second - pairs.first, after - pairs.first])
        self.differences.show_spectra(
            on.axis, differences, keys[: len(differences)], order[:2], 2 * names
        )
        for plot in (self.spectra, self.differences):
            plot.set_quantities(on.x_unit, on.y_kind)
            plot.set_simulated(result.model.card.simulated)

    def _new_model(self) -> NewModel:
        assert self.result
        model, warning = self.result.model, self.result.model.warning
        if model.card.expects.channels[self.result.pairs.channel].standardisation:
            only = self.tr("This project will then grade {0} on the second instrument only.")
            warning = f"{warning} {only.format(self._product)}".strip()
        return NewModel(model, self._product, warning)


def _cell_text(cell: str | float) -> str:
    return number(cell, 3) if isinstance(cell, float) else str(cell)
