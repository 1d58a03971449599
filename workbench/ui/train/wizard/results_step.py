"""Step 5: the score, and the evidence for it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from instruments.errors import FileProblem
from workbench.models.model import Model
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Abstention
from workbench.ui.plots.base import Plot
from workbench.ui.train.why import WhyPage
from workbench.ui.train.wizard.colour_pages import AgreementPage, ClassesPage, SeasonsPage
from workbench.ui.train.wizard.error_page import ErrorPage
from workbench.ui.train.wizard.evidence import (
    ChoicesPage,
    MapPage,
    MeasuresPage,
    OverviewPage,
    Page,
)
from workbench.ui.train.wizard.headline import Headline
from workbench.ui.train.wizard.labels_page import LabelsPage
from workbench.ui.train.wizard.outliers_page import OutliersPage
from workbench.ui.train.wizard.ranking import RankingPage
from workbench.ui.train.wizard.step import Order, Step
from workbench.ui.widgets.gallery import Gallery
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import SimulatedBadge
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics
    from workbench.bench.train.ranking import Ranking
    from workbench.bench.train.result import TrainingResult


class ResultsStep(Step):
    """`order` is the run on show, and `model` its model with the error that is now accepted.

    `outdated` tells that the analyst has mended the dataset since.
    """

    run_wanted = Signal(object)
    """An `Order` that follows from these results."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.order: Order | None = None
        self.model: Model | None = None
        self.result: TrainingResult | None = None
        self.outdated = False
        self._ranking: Ranking | None = None
        self._follow_up: Order | None = None
        self.headline = Headline()
        self.notes = Banner()
        self.gallery = Gallery(context.jobs, self.tr("Click a cell, a point or a row."))
        self.overview, self.map, self.outliers = OverviewPage(), MapPage(), OutliersPage(context)
        self.measures, self.ranking, self.choices = MeasuresPage(), RankingPage(), ChoicesPage()
        self.classes, self.seasons, self.agreement = ClassesPage(), SeasonsPage(), AgreementPage()
        self.why = WhyPage(context)
        self.labels, self.doubt = LabelsPage(context), ErrorPage(context.jobs)
        self.left_out = RowTable[FileProblem](
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Why it was left out"), lambda each: each.cause),
            ]
        )
        self.tabs = QTabWidget()
        self.tabs.setObjectName("spaced")
        self._simulated = SimulatedBadge()
        self.tabs.setCornerWidget(self._simulated)
        self._pages: dict[QWidget, str] = {
            self.overview: self.tr("Overview"),
            self.why: self.tr("Why"),
            self.map: self.tr("PCA"),
            self.outliers: self.tr("Outliers"),
            self.measures: self.tr("Measures"),
            self.ranking: self.tr("Ranking"),
            self.choices: self.tr("Choices"),
            self.classes: self.tr("Colour classes"),
            self.seasons: self.tr("Seasons"),
            self.agreement: self.tr("Agreement"),
            self.labels: self.tr("Check labels"),
            self.doubt: self.tr("Accepted error"),
            self.left_out: self.tr("Left out"),
        }
        for page, title in self._pages.items():
            self.tabs.addTab(page, title)
            if isinstance(page, Page):
                page.pointed.connect(self.gallery.show_samples)
        self.tabs.currentChanged.connect(self._place_gallery)
        self.ranking.picked.connect(self._train)
        self.agreement.source_picked.connect(self._learn_from)
        self.labels.opened.connect(self.gallery.open)
        self.labels.edited.connect(self._mark_outdated)
        self.outliers.view.edited.connect(self._mark_outdated)
        self.labels.retrain_wanted.connect(self._train_again)
        self.doubt.model_changed.connect(self._take_model)
        body = row((self.tabs, 1), self.gallery)
        self.setLayout(column(self.headline, self.notes, (body, 1)))

    @property
    def complete(self) -> bool:
        return self.model is not None

    def show_outcome(self, order: Order | None, outcome: "Diagnostics | Ranking") -> None:
        """Show a run. One that follows from the last keeps its ranking and its open tab.

        Without an order, the project lacks the samples, so nothing can be mended or run.
        """
        from workbench.bench.train.ranking import Ranking

        follows, front = bool(order) and order is self._follow_up, self.tabs.currentWidget()
        self.order, self.outdated = order, False
        if isinstance(outcome, Ranking):
            report, tried, simulated = None, outcome, outcome.simulated
        else:
            report, tried = outcome, outcome.result.ranking
            simulated = outcome.result.model.card.simulated
        self.result = report.result if report else None
        earlier = self._ranking if follows else None
        ranking = self._ranking = tried if len(tried.ranks) > 1 else earlier
        if order:
            self.labels.set_dataset(order.dataset)
        for button in (self.ranking.train, self.agreement.retrain):
            button.setVisible(order is not None)
        unfit = None if order and report and report.result.label_checks else self.labels
        if report:
            for view in (self.outliers.view, self.labels.view):
                view.follow(report.result.model, order.dataset if order else None)
        shown: dict[QWidget, bool] = {
            page: bool(report and page is not unfit and page.show_report(report))
            for page in self._pages
            if isinstance(page, Page)
        }
        source = report.result if report else tried
        self.left_out.set_rows(source.left_out)
        shown |= {self.ranking: ranking is not None, self.left_out: bool(source.left_out)}
        shown[self.why] = report is not None
        if report:
            self.why.show_model(report.result.model)
        if ranking:
            self.ranking.show_ranking(
                ranking, report.result.model.card.recipe.name if report else ""
            )
        for place, page in enumerate(self._pages):
            self.tabs.setTabVisible(place, shown[page])
        self._count(self.labels, len(self.labels.pressing) if shown[self.labels] else 0)
        self._count(self.left_out, len(source.left_out))
        stays = follows and front is not self.ranking and shown[front]
        self.tabs.setCurrentWidget(front if stays else self.overview if report else self.ranking)
        self._place_gallery()
        self._take_model(report.result.model if report else None)
        self._simulated.setVisible(simulated and not self.model)
        for plot in self.findChildren(Plot):
            plot.set_simulated(simulated)

    def _count(self, page: QWidget, count: int) -> None:
        title = f"{self._pages[page]} ({count})" if count else self._pages[page]
        self.tabs.setTabText(self.tabs.indexOf(page), title)

    def _say_notes(self, left_out: int) -> None:
        notes: list[str] = []
        warned = self.model.warning if self.model else ""
        if self.model:
            notes += [warned, *self.model.card.notes]
            if not self.model.results:
                notes.append(self.tr("Its file kept the scores, but not each sample's answer."))
            if self._ranking and not self.model.card.picked_by_auto:
                notes.append(self.tr("Picking the best of a ranking flatters its score a little."))
            elif self._ranking:
                notes.append(self.tr("Unlike the ranking, this score allows for a lucky pick."))
        elif self._ranking:
            notes += [self.tr("To get a model, select a row and train it."), *self._ranking.notes]
        if left_out:
            notes.append(self.tr("{0} of the samples could not be used.").format(left_out))
        if text := " ".join(notes).strip():
            self.notes.say(text, "warning" if left_out or warned else "info")
        else:
            self.notes.clear()

    def _mark_outdated(self) -> None:
        self._ranking, self.outdated = None, True
        text = self.tr("The dataset has changed, and this model has not learned from the change.")
        self.notes.say(text, "warning", (self.tr("Train again"), self._train_again))

    def _place_gallery(self) -> None:
        page = self.tabs.currentWidget()
        self.gallery.clear()
        self.gallery.setVisible(isinstance(page, Page) and page.points_at_samples)
        if page is self.labels:
            self.labels.follow_selection()

    def _take_model(self, model: Model | None) -> None:
        self.model = model
        self.headline.setVisible(model is not None)
        if model:
            self.headline.show_model(model)
        if not self.outdated:
            self._say_notes(len(self.left_out.rows))
        self.changed.emit()

    def _train_again(self) -> None:
        assert self.order
        self._train(self.order.recipes[0])

    def _learn_from(self, source: str) -> None:
        assert self.model
        self._train(self.model.card.recipe.changed({"classes": source}))

    def _train(self, recipe: Recipe) -> None:
        assert self.order
        if self.model:
            error = self.model.card.best_recipe.part(Abstention).accepted_error
            recipe = recipe.changed({"accepted_error": error})
        self._follow_up = replace(self.order, recipes=(recipe,))
        self.run_wanted.emit(self._follow_up)
