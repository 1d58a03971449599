"""A new harvest for a calibration: see the drift, send a few to the laboratory, update."""

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from workbench.bench.train.numeric.harvest import NumericDrift, NumericUpdate, update_numbers
from workbench.project.datasets import StoredDataset
from workbench.project.models import StoredModel
from workbench.ui.laboratory import LaboratoryList
from workbench.ui.reports.numeric_card import amount
from workbench.ui.theme import GAP
from workbench.ui.train.harvest.drift import DriftStep
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.train.numbers.headline import NumericHeadline
from workbench.ui.train.numbers.predictions import PredictionsPage
from workbench.ui.train.numbers.study import NumericStudyStep
from workbench.ui.train.save_bar import NewModel, SaveBar
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner, EmptyState
from workbench.ui.workspace import Context


class NumericHarvest(QTabWidget):
    """The steps of a calibration's new harvest, as tabs. `result` is the last update."""

    def __init__(self, context: Context, progress: HoldingProgress) -> None:
        super().__init__()
        self._progress = progress
        self._start: tuple[NumericDrift, StoredDataset, StoredModel] | None = None
        self.result: NumericUpdate | None = None
        send = self.tr("Next: send a few")
        self.drift = DriftStep(context.jobs, send, lambda: self.setCurrentWidget(self.laboratory))
        self.study = NumericStudyStep(progress)
        self.laboratory = LaboratoryList(context)
        self.run_button = Button(self.tr("Next: update"), self._run, primary=True)
        self.laboratory.tools.addWidget(self.run_button)
        self.outcome = Banner(closable=False)
        self.headline, self.predictions = NumericHeadline(), PredictionsPage()
        self.headline.target_changed.connect(self._show_target)
        self.saving = SaveBar(context, progress, self._new_model)
        compared = QWidget()
        compared.setLayout(column(self.outcome, self.headline, (self.predictions, 1), self.saving))
        advice = self.tr(
            "The model is trained again with every new sample that has laboratory values. "
            "Each of those is also held out, and both models are scored on it."
        )
        start = Button(self.tr("Update and compare"), self._run, icon_name="play")
        self._views = QStackedWidget()
        self._views.addWidget(EmptyState("scales", self.tr("Old against new"), advice, start))
        self._views.addWidget(compared)
        for page, title in (
            (self.drift, self.tr("1  See the drift")),
            (self.laboratory, self.tr("2  Send a few to the laboratory")),
            (self._views, self.tr("3  Update and compare")),
            (self.study, self.tr("Updating study")),
        ):
            page.setContentsMargins(0, GAP, 0, 0)
            self.addTab(page, title)

    @property
    def unsaved(self) -> bool:
        return self.result is not None and self.saving.saved is None

    def show_drift(self, drift: NumericDrift, dataset: StoredDataset, stored: StoredModel) -> None:
        self._start = drift, dataset, stored
        self.result = None
        self.drift.show_drift(drift)
        self.study.offer(drift.model, dataset)
        self.laboratory.show_dataset(dataset, [each.heading for each in drift.model.card.targets])
        self.saving.name.setText(f"{stored.name} + {drift.name}")
        self._views.setCurrentIndex(0)
        self.setCurrentIndex(0)

    def _run(self) -> None:
        if self._start:
            drift, dataset, _ = self._start
            self._progress.hold_for(
                self.tr("Updating the model"),
                lambda progress: update_numbers(drift.model, dataset.load(progress), progress),
                self._show,
            )

    def _show(self, update: NumericUpdate) -> None:
        self.result = update
        self.headline.show_model(update.model)
        self._show_target()
        words = self.tr("{0}: RMSEP {1} before, and {2} after.")
        lines = [
            words.format(each.name, amount(each, old.rmse), amount(each, each.scores.rmse))
            for each in update.model.card.targets
            if (old := update.old_scores.get(each.name))
        ]
        lines += [self._doubt(update), *map(str, update.left_out[:1])]
        self.outcome.say(" ".join(lines).strip(), "warning" if self._doubt(update) else "success")
        self.saving.reset()
        self._views.setCurrentIndex(1)
        self.setCurrentWidget(self._views)

    def _show_target(self) -> None:
        assert self.result
        self.predictions.show_target(self.result, self.headline.target)

    def _doubt(self, update: NumericUpdate) -> str:
        worse = self.tr("The update scored worse than the old model for {0}.")
        return update.model.why_nothing_is_graded or (
            worse.format(", ".join(update.worse)) if update.worse else ""
        )

    def _new_model(self) -> NewModel:
        assert self._start
        assert self.result
        return NewModel(self.result.model, self._start[2].product, self._doubt(self.result))
