"""The plots of a calibration: predicted against reference, residuals, and error by components."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from instruments.readings import Floats
from workbench.models.numeric_card import TargetCard
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_CROWD = 400


class PredictionPlot(Plot):
    """Each sample's prediction against its reference value, within the lines of the 95 % interval.

    With `residuals`, the reference value is subtracted from each prediction.
    """

    point_clicked = Signal(int)
    """The position, among the samples given, that the user clicked."""

    def __init__(self, residuals: bool = False) -> None:
        super().__init__()
        self._residuals = residuals
        self._shown: tuple[TargetCard, Sequence[str], Floats, Floats] | None = None
        title = self.tr("Residuals") if residuals else self.tr("Predicted against reference")
        self.title.setText(title)

    def show_predictions(
        self, target: TargetCard, names: Sequence[str], reference: Floats, predicted: Floats
    ) -> None:
        self._shown = target, names, reference, predicted
        self.clear()
        unit = f" ({target.unit})" if target.unit else ""
        y_label = self.tr("Residual") if self._residuals else self.tr("Predicted")
        self.set_axes(self.tr("Reference {0}").format(target.heading), y_label + unit)
        colours, slope = theme().colours, 0 if self._residuals else 1
        ends = np.array([reference.min(), reference.max()])
        for offset in (0, -target.margin, target.margin):
            dashes = Qt.PenStyle.DashLine if offset else Qt.PenStyle.SolidLine
            pen = self.pen(colours.muted, 1, dashes)
            self.add(pg.PlotCurveItem(ends, slope * ends + offset, pen=pen))
        y = predicted - reference if self._residuals else predicted
        doubtful = np.isin(names, [each.name for each in target.doubtful])
        size = 8 if len(y) < _CROWD else 5
        for series, rows in enumerate(map(np.flatnonzero, (~doubtful, doubtful))):
            if len(rows):
                name = self.tr("Doubtful") if series and not self._residuals else ""
                points = self.add_points(
                    reference[rows], y[rows], name, series, data=rows, size=size
                )
                points.sigClicked.connect(self._tell_click)
        self.item.enableAutoRange()

    def restyle(self) -> None:
        super().restyle()
        if self._shown:
            self.show_predictions(*self._shown)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "name", "reference", "predicted", "residual"
        if self._shown:
            _, names, reference, predicted = self._shown
            yield from zip(names, reference, predicted, predicted - reference, strict=True)

    def _tell_click(self, item: Any, points: Any, event: Any) -> None:
        self.point_clicked.emit(int(points[0].data()))


class ComponentsPlot(Plot):
    """The error of a target's heaviest regression, with the chosen components marked."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Error against components"))
        self.hold_still()

    def show_target(self, target: TargetCard) -> None:
        self.clear()
        regressor = target.regressors[0]
        unit = f" ({target.unit})" if target.unit else ""
        self.set_axes(self.tr("Components"), f"RMSECV{unit}")
        self.setToolTip(regressor.title)
        count = len(regressor.curve)
        self.add_line(np.arange(1, count + 1), regressor.curve)
        self.add_points([regressor.components], [regressor.rmse], size=13)
        ticks = range(0, count + 1, 5 if count > 12 else 1)
        self.item.getAxis("bottom").setTicks([[(tick, str(tick)) for tick in ticks]])
        self.item.setRange(xRange=(0.5, count + 0.5), yRange=(0, max(regressor.curve)))
