"""The pages of the results that every kind of model may have."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.samples import Sample
from workbench.ui.formats import fine_percent
from workbench.ui.plots.bars import BarPlot
from workbench.ui.plots.confusion import ConfusionPlot
from workbench.ui.plots.scores import ScoresPlot
from workbench.ui.plots.variance import VariancePlot
from workbench.ui.reports.setting_words import choice_text
from workbench.ui.train.wizard.ranking import RankTable
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.validation.metrics import Measures

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics
    from workbench.bench.train.result import TrainingResult


class Page(QWidget):
    """A tab of the results. One that `points_at_samples` has the gallery beside it."""

    points_at_samples = False
    pointed = Signal(str, object)
    """A heading, and the samples to show under it."""

    def show_report(self, report: "Diagnostics") -> bool:
        """Show this page's part of a report, and tell whether there is one."""
        raise NotImplementedError


class OverviewPage(Page):
    points_at_samples = True
    _result: "TrainingResult"

    def __init__(self) -> None:
        super().__init__()
        self.confusion = ConfusionPlot()
        self.confusion.cell_clicked.connect(self._point)
        self.recall = BarPlot(
            self.tr("Recall per class"), self.tr("Recall (%)"), "{:.0f}".format, 100
        )
        self.remark = Label(kind="caption", tone="muted", wrap=True)
        self.setLayout(column((row((self.confusion, 8), (self.recall, 5)), 1), self.remark))

    def show_report(self, report: "Diagnostics") -> bool:
        self._result, scores = report.result, report.result.model.card.saved_scores
        self.confusion.show_scores(scores, report.result.model.card.scored_scale)
        own = self.tr(
            "The errors of this model's own recipe and settings: {0} macro recall. The score "
            "above also counts the folds that picked otherwise."
        )
        self.remark.setText(own.format(fine_percent(scores.value)))
        self.remark.setVisible(report.result.model.card.own_scores is not None)
        self.recall.show_values({name: 100 * share for name, share in scores.recall.items()})
        return True

    def _point(self, label: str, guess: str) -> None:
        heading = self.tr("{0}, graded as {1}").format(label, guess)
        self.pointed.emit(heading, self._result.confused(label, guess))


class MapPage(Page):
    points_at_samples = True

    def __init__(self) -> None:
        super().__init__()
        self.plot = ScoresPlot(self.tr("PCA scores of the training samples"))
        self.plot.point_clicked.connect(self._point)
        self.variance = VariancePlot()
        self._samples: Sequence[Sample] = ()
        self.setLayout(row((self.plot, 8), (self.variance, 4)))

    def show_report(self, report: "Diagnostics") -> bool:
        model, shares = report.result.model, report.variance_shares
        self._samples = report.result.samples
        labels, names = model.table.labels.tolist(), model.table.names.tolist()
        self.plot.show_scores(report.pca_scores, labels, model.card.classes, shares.tolist(), names)
        self.variance.show_shares(shares)
        return True

    def _point(self, position: int) -> None:
        self.plot.highlight([position])
        self.pointed.emit(self._samples[position].name, [self._samples[position]])


class MeasuresPage(Page):
    def __init__(self) -> None:
        super().__init__()
        titles = (
            *(self.tr("Accuracy"), self.tr("Sensitivity"), self.tr("Specificity")),
            *(self.tr("Geometric mean"), self.tr("F1")),
        )

        def measure(place: int) -> Column[tuple[str, Measures]]:
            return Column(titles[place], lambda each: each[1][place], fine_percent, numeric=True)

        self.table = RowTable[tuple[str, Measures]](
            [Column(self.tr("Positive class"), lambda each: each[0]), *map(measure, range(5))]
        )
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(header.ResizeMode.Stretch)
        advice = self.tr("Each class against all the others, on the answers behind the score.")
        self.setLayout(column((self.table, 1), Label(advice, tone="muted")))

    def show_report(self, report: "Diagnostics") -> bool:
        scores = report.result.model.card.scores
        self.table.set_rows((name, scores.measures(name)) for name in scores.recall)
        return len(scores.recall) > 1


class ChoicesPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self._words: dict[int, str] = {}
        self.table = RankTable(
            self.tr("Settings tried"), lambda rank: self._words.get(id(rank), "")
        )
        advice = self.tr(
            "The ticked settings were picked by these very scores, which therefore flatter them a "
            "little. The model's own score comes from samples that had no part in the choice."
        )
        self.setLayout(column((self.table, 1), Label(advice, tone="muted", wrap=True)))

    def show_report(self, report: "Diagnostics") -> bool:
        ranks, card = report.result.choices, report.result.model.card
        if len(ranks) > 1:
            choices = zip(ranks, card.recipe.choices, strict=True)
            self._words = {id(rank): choice_text(rank.recipe, choice) for rank, choice in choices}
            self.table.show_ranks(
                ranks, next(rank for rank in ranks if rank.recipe == card.best_recipe)
            )
        return len(ranks) > 1
