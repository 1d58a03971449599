"""A new harvest, step by step: see the drift, label a few samples, update and compare."""

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from workbench.bench.train.harvest import Drift, measure_drift
from workbench.bench.train.numeric.harvest import NumericDrift
from workbench.models.model_file import load_any_model
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.project.models import StoredModel
from workbench.ui.theme import GAP
from workbench.ui.train.choosers import DatasetChooser, ModelChooser
from workbench.ui.train.harvest.drift import DriftStep
from workbench.ui.train.harvest.proposal import ProposalStep
from workbench.ui.train.harvest.study import StudyStep
from workbench.ui.train.harvest.update import UpdateStep
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.train.numbers.harvest import NumericHarvest
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_Measured = tuple[Drift | NumericDrift, StoredDataset, StoredModel]


class HarvestPage(QWidget):
    """The choice of a model and a dataset, above the steps for that pair."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._measured: tuple[int, str] | None = None
        self.models = ModelChooser(context, self.tr("Choose a model"))
        self.datasets = DatasetChooser(context, self.tr("Choose a dataset"))
        self.measure_button = Button(self.tr("Measure the drift"), self._measure, icon_name="play")
        controls = QWidget()
        self.progress = HoldingProgress(context.jobs, controls)
        self.steps = QTabWidget()
        self.drift = DriftStep(context.jobs, self.tr("Next: label a few"), self._go_on)
        self.proposal = ProposalStep(context, self._go_on)
        self.updating = UpdateStep(context, self.progress)
        self.study = StudyStep(context, self.progress)
        for step, title in (
            (self.drift, self.tr("1  See the drift")),
            (self.proposal, self.tr("2  Label a few")),
            (self.updating, self.tr("3  Update and compare")),
            (self.study, self.tr("Updating study")),
        ):
            step.setContentsMargins(0, GAP, 0, 0)
            self.steps.addTab(step, title)
        advice = self.tr(
            "Choose a model, and a dataset of the new harvest. It needs no labels yet.\n"
            "You will see how far it has drifted, label a few samples, and compare old and new."
        )
        self._views = QStackedWidget()
        self._views.addWidget(
            EmptyState("leaf", self.tr("Carry a model into a new harvest"), advice)
        )
        self._views.addWidget(self.steps)
        self.numbers = NumericHarvest(context, self.progress)
        self._views.addWidget(self.numbers)
        self._in_use: QWidget = self.steps
        choosing = row(
            *(Label(self.tr("Model")), (self.models, 1)),
            *(Label(self.tr("New harvest")), (self.datasets, 1), self.measure_button),
        )
        controls.setLayout(column(choosing, (self._views, 1)))
        self.setLayout(column((controls, 1), self.progress))
        for box in (self.models, self.datasets):
            box.changed.connect(self._follow_choice)
        self._follow_choice()

    def unsaved_work(self) -> str:
        if self.progress.job:
            return self.tr("Work on the new harvest is still running.")
        step = self.numbers if self._in_use is self.numbers else self.updating
        return self.tr("The updated model is not saved.") if step.unsaved else ""

    @property
    def _chosen(self) -> tuple[int, str]:
        return self.models.currentData(), self.datasets.currentData()

    def _follow_choice(self) -> None:
        self.measure_button.setEnabled(None not in self._chosen)
        measured = self._chosen == self._measured
        self._views.setCurrentIndex(self._views.indexOf(self._in_use) if measured else 0)

    def _measure(self) -> None:
        loss = self.unsaved_work()
        if loss and not confirm(self, loss, self.tr("Start again")):
            return
        project, (model_id, name) = self._context.project, self._chosen

        def measure(progress: Progress) -> _Measured:
            model, dataset = (
                load_any_model(project.models.path(model_id)),
                project.datasets.get(name),
            )
            new, stored = dataset.load(progress), project.models.get(model_id)
            if isinstance(model, NumericModel):
                return NumericDrift.measure(model, new, progress), dataset, stored
            return measure_drift(model, new, progress), dataset, stored

        self.progress.hold_for(self.tr("Measuring the drift"), measure, self._show)

    def _show(self, measured: _Measured) -> None:
        drift, dataset, stored = measured
        self._measured = stored.id, drift.name
        if isinstance(drift, NumericDrift):
            self._in_use = self.numbers
            self.numbers.show_drift(drift, dataset, stored)
            self._follow_choice()
            return
        self._in_use = self.steps
        others = [name for name in self.datasets.names if name != drift.name]
        self.drift.show_drift(drift)
        self.proposal.show_drift(drift, dataset)
        self.updating.show_drift(drift, dataset, stored)
        self.study.show_drift(drift, dataset, others)
        self.steps.setCurrentIndex(0)
        self._follow_choice()

    def _go_on(self) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + 1)
