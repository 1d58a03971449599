"""Why a model answers as it does: as a whole, and for any sample of the project."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from workbench.bench.train.reopening import sources_of
from workbench.explanations.explainer import Explainer, Explanation, Topic
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.ui.jobs import Job
from workbench.ui.plots.bars import BarPlot
from workbench.ui.plots.profile import ProfilePlot, strongest_band
from workbench.ui.theme import MARGIN
from workbench.ui.why.view import ExplanationView
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, column, fill_window, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.explanations.bands import Profile
    from workbench.models.model_file import AnyModel

T = TypeVar("T")


class WhyPage(QWidget):
    """A model's explanations. Nothing is computed until the page is seen."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._model: AnyModel | None = None
        self._explainer: Explainer | None = None
        self._job: Job | None = None
        self._datasets: list[StoredDataset] = []
        self.views = ChoiceBox(self.tr("Explanation"))
        self.views.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToContents)
        self.targets = ChoiceBox(self.tr("Target"), letters=12)
        self.datasets = ChoiceBox(self.tr("Dataset"), letters=0)
        self.samples = RowTable[SampleRow](
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Label"), lambda each: each.label),
            ],
            empty_text=self.tr("No samples."),
            key=lambda each: each.id,
        )
        self.advice = Label(kind="caption", tone="muted", wrap=True)
        self.plot, self.sample = ProfilePlot(), ExplanationView()
        share = self.tr("Share (%)")
        self.sets = BarPlot(self.tr("Importance by feature set"), share, "{:.0f}".format, 100)
        self.empty = EmptyState("magnifying-glass", "", "")
        self.stack = QStackedWidget()
        for each in (self.empty, self.plot, self.sets, self.sample):
            self.stack.addWidget(each)
        self._picker = QWidget()
        self._picker.setFixedWidth(250)
        self._picker.setLayout(column(self.datasets, self.samples))
        choices = row(Label(self.tr("Show")), self.views, self.targets, (self.advice, 1))
        self.setLayout(column(choices, (row(self._picker, (self.stack, 1)), 1)))
        self.views.currentIndexChanged.connect(self._draw)
        self.targets.currentIndexChanged.connect(self._prepare)
        self.datasets.currentIndexChanged.connect(self._list_samples)
        self.samples.selection_changed.connect(self._draw)

    def show_model(self, model: AnyModel) -> None:
        self._model, self._explainer = model, None
        names = model.card.names if isinstance(model, NumericModel) else []
        self.targets.offer(enumerate(names))
        self.targets.setVisible(len(names) > 1)
        self._prepare()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._explainer:
            self._prepare()

    def _prepare(self) -> None:
        model, target = self._model, max(self.targets.currentIndex(), 0)
        self._explainer = None
        self._wait()
        if model and self.isVisible():
            self._run(lambda _: (Explainer(model, target), self._own_first(model)), self._offer)

    def _own_first(self, model: AnyModel) -> dict[StoredDataset, str]:
        """Name the project's datasets, beginning with the one that the model was trained on."""
        project = self._context.project
        own = sources_of(project, model).dataset
        return {each: each.name for each in sorted(project.datasets.all(), key=lambda d: d != own)}

    def _offer(self, found: tuple[Explainer, dict[StoredDataset, str]]) -> None:
        explainer, names = found
        views = {
            "bands": (explainer.has_bands, self.tr("Importance by band")),
            "sets": (explainer.has_sets, self.tr("Importance by feature set")),
            "coefficients": (explainer.has_coefficients, self.tr("Coefficients")),
            "vip": (explainer.has_loadings and explainer.has_answer, self.tr("VIP")),
            "loadings": (explainer.has_loadings, self.tr("Loadings")),
            Topic.ANSWER.value: (explainer.has_answer, self.tr("A sample: why this answer")),
            Topic.UNFAMILIAR.value: (True, self.tr("A sample: what is unfamiliar")),
        }
        self.views.offer((key, title) for key, (applies, title) in views.items() if applies)
        self._datasets = list(names)
        self.datasets.offer((each.id, names[each]) for each in self._datasets)
        self._explainer = explainer
        self._list_samples()

    def _list_samples(self) -> None:
        def show(rows: list[SampleRow]) -> None:
            if dataset == self._dataset:
                self.samples.set_rows(rows)
                self.samples.select_rows(rows[:1])

        self.samples.set_rows(())
        self._draw()
        if dataset := self._dataset:
            self._context.jobs.run(self, lambda _: dataset.rows(), show)

    @property
    def _dataset(self) -> StoredDataset | None:
        return self._datasets[self.datasets.currentIndex()] if self._datasets else None

    def _draw(self) -> None:
        explainer, view = self._explainer, self.views.currentData()
        if explainer is None:
            return
        self._wait()
        self._picker.setVisible(view in set(Topic))
        self.advice.setText(self._advice(view, explainer))
        for plot in (self.plot, self.sets):
            plot.set_simulated(explainer.model.card.simulated)
        profiles: dict[str, tuple[Callable[[Progress], Profile], str]] = {
            "bands": (explainer.band_importance, self.tr("Share")),
            "coefficients": (lambda _: explainer.coefficients(), self.tr("Coefficient")),
            "vip": (lambda _: explainer.vip(), self.tr("VIP")),
            "loadings": (lambda _: explainer.loadings(), self.tr("Loading")),
        }
        if view in profiles:
            work, y_label = profiles[view]
            self._run(work, partial(self._show_profile, y_label))
        elif view == "sets":
            self._run(lambda _: explainer.set_importance(), self._show_sets)
        elif (dataset := self._dataset) and (rows := self.samples.selected_rows()):
            self._run(
                lambda progress: explainer.explain(
                    dataset.sample(rows[0].id), Topic(view), progress
                ),
                self._show_sample,
            )
        else:
            self._say(self.tr("Choose a sample"), self.tr("Any dataset of the project will do."))

    def _advice(self, view: str, explainer: Explainer) -> str:
        swapped = self.tr(
            "How much the answers change when this part is taken from another sample."
        )
        advice = {
            "bands": swapped,
            "sets": swapped,
            "coefficients": self.tr(
                "The weights on the spectra as they are pretreated and scaled."
            ),
            "vip": self.tr("Above 1, a point tells more about the reference than most points do."),
            "loadings": self.tr("The main ways in which the pretreated spectra differ."),
        }.get(view, "")
        if view in ("coefficients", "vip", "loadings") and explainer.regression:
            return advice + " " + self.tr("Of {0}.").format(explainer.regression)
        if view == "vip":
            return advice + " " + self.tr("Of PLS-DA, whichever classifier the model has.")
        return advice

    def _show_profile(self, y_label: str, profile: Profile) -> None:
        view, title = self.views.currentData(), self.views.currentText()
        if view == "bands":
            title += self.tr(": highest at {0}").format(strongest_band(profile))
        elif view == "vip":
            title += self.tr(": of the data. What the model relies on is in Importance by band")
        self.plot.title.setText(title)
        self.plot.show_profile(profile, y_label, [self.tr("Mean spectrum")], level=view == "vip")
        self.stack.setCurrentWidget(self.plot)

    def _show_sets(self, shares: dict[str, float]) -> None:
        self.sets.show_values({name: 100 * share for name, share in shares.items()})
        self.stack.setCurrentWidget(self.sets)

    def _show_sample(self, why: Explanation) -> None:
        self.sample.show_explanation(why)
        self.stack.setCurrentWidget(self.sample)

    def _wait(self) -> None:
        """Drop the work in hand, so that no picture stands under another's name."""
        if self._job:
            self._job.cancel()
        self._job = None
        self._say(self.tr("Working it out…"))

    def _say(self, title: str, advice: str = "") -> None:
        self.empty.title.setText(title)
        self.empty.advice.setText(advice)
        self.stack.setCurrentWidget(self.empty)

    def _run(self, work: Callable[[Progress], T], show: Callable[[T], None]) -> None:
        def fail(error: Exception) -> None:
            if job is self._job:
                self._say(self.tr("This cannot be explained"), str(error))

        job: Job = self._context.jobs.run(
            self, work, lambda found: show(found) if job is self._job else None, failed=fail
        )
        self._job = job


class WhyDialog(QDialog):
    """A `WhyPage` for a saved model."""

    def __init__(self, parent: QWidget, context: Context, name: str, model: AnyModel) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Why {0} answers as it does").format(name))
        self.page = WhyPage(context)
        self.page.show_model(model)
        close = Button(self.tr("Close"), self.reject)
        self.setLayout(column((self.page, 1), row(STRETCH, close), margin=MARGIN))
        fill_window(self)
