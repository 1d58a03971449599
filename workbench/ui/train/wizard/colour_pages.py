"""The tobacco paper's own results: its classes, its seasons, and its two kinds of agreement."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from workbench.features.colour import swatch_rgb
from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.feature_sets import Colour
from workbench.recipes.steps import ColourClasses
from workbench.ui.formats import fine_percent
from workbench.ui.plots.class_figures import ClassFiguresPlot
from workbench.ui.train.wizard.evidence import Page
from workbench.ui.train.wizard.figures import Figure
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.bench.train.colour_study import ColourClass, SelectionStep
    from workbench.bench.train.diagnostics import Diagnostics

_Listed = tuple[str, "ColourClass"]


class _ClassTablePage(Page):
    """Classes of readings with their mean colours, beside a plot of one of their figures."""

    def __init__(self, first_title: str) -> None:
        super().__init__()
        self._colour = Colour()

        def mean(place: int) -> Column[_Listed]:
            return Column("XYZ"[place], lambda each: each[1].mean_xyz[place], "{:.1f}".format, True)

        self.table = RowTable[_Listed](
            [
                Column(self.tr("Class"), lambda each: each[1].name, icon=self._swatch),
                Column(first_title, lambda each: each[0]),
                Column(self.tr("Readings"), lambda each: each[1].readings, numeric=True),
                *map(mean, range(3)),
                Column(
                    self.tr("CV of Y"), lambda each: each[1].variation, fine_percent, numeric=True
                ),
            ]
        )

    def _list(self, report: "Diagnostics", listed: list[_Listed]) -> None:
        card = report.result.model.card
        self._colour = card.best_recipe.part(Colour)
        self.table.set_rows(sorted(listed, key=lambda each: card.classes.index(each[1].name)))

    def _swatch(self, listed: _Listed) -> QIcon:
        rgb = swatch_rgb(listed[1].mean_xyz, self._colour.illuminant, self._colour.observer)
        swatch = QPixmap(16, 16)
        swatch.fill(QColor(*rgb.tolist()))
        return QIcon(swatch)


class ClassesPage(_ClassTablePage):
    def __init__(self) -> None:
        super().__init__(self.tr("Made by"))
        self.plot = ClassFiguresPlot(
            self.tr("Spread before and after clustering"),
            self.tr("Coefficient of variation of Y (%)"),
        )
        self.advice = Label(tone="muted", wrap=True)
        self.setLayout(column((row((self.plot, 4), (self.table, 5)), 1), self.advice))

    def show_report(self, report: "Diagnostics") -> bool:
        if not (study := report.colour):
            return False
        classes = report.result.model.card.classes
        sources = {self.tr("Experts"): study.experts, self.tr("Ward"): study.clusters}
        self._list(report, [(name, each) for name, own in sources.items() for each in own])
        self.plot.show_series(
            classes,
            {name: [(c.name, 100 * c.variation) for c in own] for name, own in sources.items()},
        )
        advice = self.tr(
            "Each Ward cluster takes the name of the experts' class nearest in mean Y."
        )
        if unused := [name for name in classes if name not in {c.name for c in study.clusters}]:
            advice += " " + self.tr("No cluster is named {0}.").format(", ".join(unused))
        self.advice.setText(advice)
        return True


class SeasonsPage(_ClassTablePage):
    def __init__(self) -> None:
        super().__init__(self.tr("Season"))
        self.plot = ClassFiguresPlot(self.tr("The experts' classes by season"), self.tr("Mean Y"))
        self.setLayout(row((self.plot, 4), (self.table, 5)))

    def show_report(self, report: "Diagnostics") -> bool:
        seasons = report.colour.seasons if report.colour else {}
        if len(seasons) < 2:
            return False
        self._list(report, [(name, each) for name, own in seasons.items() for each in own])
        self.plot.show_series(
            report.result.model.card.classes,
            {name: [(c.name, c.mean_xyz[1]) for c in own] for name, own in seasons.items()},
        )
        return True


class AgreementPage(Page):
    source_picked = Signal(str)
    """The analyst wants the model to learn from "experts" or from "clusters"."""

    def __init__(self) -> None:
        super().__init__()
        self._source = ""
        self.exact = Figure(self.tr("Exactly"))
        self.within_one = Figure(self.tr("Within one grade"))
        self.with_clusters = {name: Figure(CLASSIFIERS[name].title) for name in ("bayes", "lda")}
        experts = Card(
            row(self.exact, self.within_one),
            title=self.tr("Agreement with the experts, on held-out leaves"),
        )
        clusters = Card(
            row(*self.with_clusters.values()),
            title=self.tr("Agreement with the clusters, on training readings (the paper's figure)"),
        )
        self.sources = {"experts": QRadioButton(), "clusters": QRadioButton()}
        group = QButtonGroup(self)
        for button in self.sources.values():
            group.addButton(button)
        group.buttonToggled.connect(self._offer)
        self.retrain = Button(self.tr("Train again"), self._pick, icon_name="arrows-clockwise")
        choice = Card(
            row(column(*self.sources.values()), STRETCH, self.retrain),
            STRETCH,
            title=self.tr("Learn from"),
        )
        self.steps = RowTable[tuple[str, "SelectionStep"]](
            [
                Column(self.tr("Classes"), lambda each: each[0]),
                Column(self.tr("Variable"), lambda each: each[1].variable),
                Column(self.tr("Step"), lambda each: each[1].entered, self._step_word),
                Column("Wilks' λ", lambda each: each[1].wilks_lambda, "{:.3g}".format, True),
                Column("F", lambda each: each[1].f, "{:,.1f}".format, True),
            ]
        )
        stepwise = Card(self.steps, title=self.tr("Stepwise discriminant analysis"))
        figures = QWidget()
        figures.setLayout(column(experts, clusters, (choice, 1)))
        self.setLayout(row((Scrolling(figures), 1), (stepwise, 1)))

    def show_report(self, report: "Diagnostics") -> bool:
        if not (study := report.colour):
            return False
        card = report.result.model.card
        self.exact.set(fine_percent(card.scores.accuracy), self.tr("of leaves"))
        if (near := card.within_one_grade) is None:
            self.within_one.set(self.tr("Not known"), self.tr("the grades have no order"))
        else:
            self.within_one.set(fine_percent(near), self.tr("of leaves"))
        rest = self.tr("{0} frontier, {1} wrong")
        for name, found in study.with_clusters.items():
            remark = rest.format(fine_percent(found.frontier), fine_percent(found.error))
            self.with_clusters[name].set(fine_percent(found.correct), remark)
        titles = {"experts": self.tr("The experts' labels"), "clusters": self.tr("Ward clusters")}
        for name, text in titles.items():
            if scores := report.by_class_source.get(name):
                text = self.tr("{0}: {1} macro recall").format(text, fine_percent(scores.value))
            self.sources[name].setText(text)
        self._source = card.best_recipe.part(ColourClasses).classes
        self.sources[self._source].setChecked(True)
        self._offer()
        steps = {self.tr("Experts"): study.steps, self.tr("Ward"): study.cluster_steps}
        self.steps.set_rows((name, step) for name, own in steps.items() for step in own)
        return True

    def _step_word(self, entered: bool) -> str:
        return self.tr("entered") if entered else self.tr("removed")

    def _offer(self) -> None:
        self.retrain.setEnabled(not self.sources[self._source].isChecked())

    def _pick(self) -> None:
        self.source_picked.emit(next(name for name in self.sources if name != self._source))
