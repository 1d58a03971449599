"""Choosing the models and the dataset of a comparison."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from instruments.errors import Problem
from workbench.bench.train.comparison import ModelComparison, compare_models
from workbench.models.model_file import load_any_model
from workbench.progress import Progress
from workbench.project.models import StoredModel
from workbench.ui.jobs import NewestWorker
from workbench.ui.train.choosers import DatasetChooser
from workbench.ui.train.compare.outcome import OutcomeView
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.notices import Banner, EmptyState, ProgressStrip
from workbench.ui.widgets.text import Label, plain_tooltip
from workbench.ui.workspace import Context


class ComparePage(QWidget):
    """The choice of models and a dataset, beside their comparison. Another choice clears it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listed: list[StoredModel] = []
        self._ticked: list[int] = []
        self._lister = NewestWorker(context.jobs, self, self._offer)
        self.models = QListWidget()
        self.models.setAccessibleName(self.tr("Models"))
        self.models.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.models.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.models.itemChanged.connect(self._follow_tick)
        self.datasets = DatasetChooser(context, self.tr("Choose a dataset"))
        self.datasets.changed.connect(self._start_afresh)
        self.button = Button(self.tr("Compare"), self._compare, primary=True)
        first = self.tr("The others are set against the one that you tick first.")
        self._choices = Card(
            Label(first, "caption", "muted", wrap=True),
            (self.models, 1),
            self.datasets,
            self.button,
            title=self.tr("Models to compare"),
        )
        self._choices.setFixedWidth(310)
        advice = self.tr(
            "Tick two models or more, and choose a dataset with labels or laboratory values.\n"
            "All are scored on the same samples: those that none of them was trained on."
        )
        self.outcome = OutcomeView(context.jobs)
        self._views = QStackedWidget()
        self._views.addWidget(EmptyState("scales", self.tr("Which model is better?"), advice))
        self._views.addWidget(self.outcome)
        self.banner, self.progress = Banner(closable=False), ProgressStrip(context.jobs)
        self.setLayout(
            row(self._choices, (column(self.banner, (self._views, 1), self.progress), 1))
        )
        context.models_changed.connect(self._refresh)
        self._start_afresh()
        self._refresh()

    def _refresh(self) -> None:
        self._lister.run(lambda _: self._context.project.models.all())

    def _offer(self, models: list[StoredModel]) -> None:
        self._listed = [each for each in models if not each.finds_injury]
        self._ticked = [key for key in self._ticked if any(each.id == key for each in models)]
        with QSignalBlocker(self.models):
            self.models.clear()
            for model in self._listed:
                item, states = QListWidgetItem(model.name, self.models), Qt.CheckState
                item.setToolTip(plain_tooltip(f"{model.name} · {model.product}"))
                item.setCheckState(states.Checked if model.id in self._ticked else states.Unchecked)
        self._start_afresh()

    def _follow_tick(self, item: QListWidgetItem) -> None:
        key = self._listed[self.models.row(item)].id
        self._ticked = [each for each in self._ticked if each != key]
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked.append(key)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.banner.clear()
        self._views.setCurrentIndex(0)
        self.button.setEnabled(len(self._ticked) > 1 and self.datasets.currentData() is not None)

    def _compare(self) -> None:
        project, keys, name = self._context.project, self._ticked[:], self.datasets.currentData()

        def work(progress: Progress) -> ModelComparison:
            names = [project.models.get(key).name for key in keys]
            if len(set(names)) < len(names):
                names = [f"{number}. {each}" for number, each in enumerate(names, 1)]
            models = (load_any_model(project.models.path(key)) for key in keys)
            dataset = project.datasets.get(name).load(progress)
            return compare_models(dict(zip(names, models, strict=True)), dataset, progress)

        self._start_afresh()
        self._choices.setEnabled(False)
        self.progress.run(
            self.tr("Comparing"),
            work,
            self._show,
            failed=self._fail,
            ended=lambda: self._choices.setEnabled(True),
        )

    def _show(self, comparison: ModelComparison) -> None:
        self.outcome.show_comparison(comparison)
        self._views.setCurrentWidget(self.outcome)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.banner.say(str(error), "error")
        else:
            self._context.show_problem(error)
