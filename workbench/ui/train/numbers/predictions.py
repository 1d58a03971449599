"""The pictures of one target: predicted against reference, residuals, error by components."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.models.numeric_card import TargetCard
from workbench.ui.plots.regression import ComponentsPlot, PredictionPlot
from workbench.ui.reports.numeric_card import amount
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label


class PredictionsPage(QWidget):
    """A sample that was held out in several repeats is drawn once, at its mean prediction."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[TargetCard, Sequence[tuple[str, float, float]]] | None = None
        self.agreement, self.residuals = PredictionPlot(), PredictionPlot(residuals=True)
        self.components = ComponentsPlot()
        self.pointed = Label(kind="caption", tone="muted", wrap=True)
        for plot in (self.agreement, self.residuals):
            plot.point_clicked.connect(self._name_point)
        plots = row((self.agreement, 4), (self.residuals, 3), (self.components, 3))
        self.setLayout(column((plots, 1), self.pointed, gap=4))

    def show_target(self, evaluation: NumericEvaluation, target: TargetCard) -> None:
        names, reference, predicted = evaluation.by_sample(target.name)
        self._shown = target, list(zip(names, reference.tolist(), predicted.tolist(), strict=True))
        for plot in (self.agreement, self.residuals):
            plot.show_predictions(target, names, reference, predicted)
        self.components.show_target(target)
        for each in (self.agreement, self.residuals, self.components):
            each.set_simulated(evaluation.model.card.simulated)
        advice = self.tr("Dashes mark the 95 % interval. Click a point to name its sample.")
        self.pointed.setText(advice)

    def _name_point(self, position: int) -> None:
        assert self._shown
        target, (name, *values) = self._shown[0], self._shown[1][position]
        words = self.tr("{0}: reference {1}, predicted {2}")
        self.pointed.setText(words.format(name, *(amount(target, each) for each in values)))
