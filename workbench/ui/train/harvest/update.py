"""The third step: update the model, and hold it against the old one."""

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from workbench.bench.train.harvest import Drift, Update, update_model
from workbench.project.datasets import StoredDataset
from workbench.project.models import StoredModel
from workbench.ui.formats import fine_percent, span
from workbench.ui.plots.confusion import ConfusionPlot
from workbench.ui.train.accepted_error import AcceptedErrorBar
from workbench.ui.train.harvest.proposal import labels_of
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.train.save_bar import NewModel, SaveBar
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner, EmptyState, Level
from workbench.ui.workspace import Context


class ScalingSwitch(QCheckBox):
    """The NIR paper's scaling by year, offered where the model can take it."""

    def __init__(self) -> None:
        super().__init__()
        self.setText(self.tr("Scale each year by itself"))
        self.setToolTip(self.tr("For recipes on spectral points alone. A year is a batch."))

    def offer_for(self, drift: Drift) -> None:
        self.setChecked(False)
        self.setEnabled(drift.model.card.best_recipe.features == ("spectrum",))


class UpdateStep(QWidget):
    """Updates a classifier, and shows both confusion matrices. `result` is the last update."""

    def __init__(self, context: Context, progress: HoldingProgress) -> None:
        super().__init__()
        self._progress = progress
        self._start: tuple[Drift, StoredDataset, StoredModel] | None = None
        self.result: Update | None = None
        self.scaling = ScalingSwitch()
        self.run_button = Button(self.tr("Update and compare"), self._run, icon_name="play")
        self.outcome = Banner(closable=False)
        self.old, self.new = ConfusionPlot(), ConfusionPlot()
        self.error = AcceptedErrorBar()
        self.saving = SaveBar(context, progress, self._new_model)
        self.saving.stored.connect(lambda: self.error.setEnabled(False))
        advice = self.tr(
            "The model is trained again with every labelled sample of the new harvest. "
            "Each of those is also held out, and both models are scored on it."
        )
        compared = QWidget()
        matrices = row((self.old, 1), (self.new, 1))
        compared.setLayout(column(self.outcome, (matrices, 1), self.error, self.saving))
        self._views = QStackedWidget()
        self._views.addWidget(EmptyState("scales", self.tr("Old against new"), advice))
        self._views.addWidget(compared)
        self.setLayout(column(row(self.run_button, self.scaling, STRETCH), (self._views, 1)))

    @property
    def unsaved(self) -> bool:
        return self.result is not None and self.saving.saved is None

    def show_drift(self, drift: Drift, dataset: StoredDataset, stored: StoredModel) -> None:
        self._start = drift, dataset, stored
        self.result = None
        self.scaling.offer_for(drift)
        self.saving.name.setText(f"{stored.name} + {drift.name}")
        self._views.setCurrentIndex(0)

    def _run(self) -> None:
        if self._start:
            (drift, dataset, _), scaled = self._start, self.scaling.isChecked()
            self._progress.hold_for(
                self.tr("Updating the model"),
                lambda progress: update_model(drift, labels_of(dataset), scaled, progress),
                self._show,
            )

    def _show(self, update: Update) -> None:
        self.result = update
        self.error.show_model(update.model)
        for plot, scores, title in (
            (self.old, update.old_scores, self.tr("Old model: {recall} ({interval})")),
            (self.new, update.scores, self.tr("Updated model: {recall} ({interval})")),
        ):
            plot.show_scores(scores, update.model.card.scored_scale)
            plot.set_simulated(update.model.card.simulated)
            recall = fine_percent(scores.value)
            plot.title.setText(title.format(recall=recall, interval=span(scores.interval)))
        finding, level = self._finding(update)
        basis = self.tr("Macro recall with its 95 % interval, on {validation}.")
        self.outcome.say(
            f"{finding}\n{basis.format(validation=update.model.card.validation)}", level
        )
        self.error.setEnabled(True)
        self.saving.reset()
        self._views.setCurrentIndex(1)

    def _finding(self, update: Update) -> tuple[str, Level]:
        if update.model.card.weakness:
            return self.tr("The update has failed. Keep the old model."), "error"
        if update.gain < 0:
            return self.tr("The update is worse. Keep the old model, or label more."), "error"
        if update.gain == 0:
            return self.tr("The update scores the same as the old model."), "info"
        if update.scores.interval[0] <= update.old_scores.value:
            return self.tr("The update scores better, but so few samples cannot prove it."), "info"
        return self.tr("The update is better than the old model."), "success"

    def _new_model(self) -> NewModel:
        assert self._start
        assert self.result
        model, worse = self.error.model, self.tr("The update scored worse than the old model.")
        warning = model.warning or (worse if self.result.gain < 0 else "")
        return NewModel(model, self._start[2].product, warning)
