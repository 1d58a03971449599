"""The control chart of predicted less laboratory values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from workbench.ui.plots.base import Plot
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import theme
from workbench.validation.monitoring import ACTION_SEPS, WARNING_SEPS

if TYPE_CHECKING:
    from workbench.bench.laboratory.monitoring import Monitoring

_DATES_SHOWN = 4
_BAND_OPACITY = 0.12


class DifferenceChart(Plot):
    """A result that breaks a rule is a cross. A bias within the band may be chance."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Predicted less laboratory"))
        self.show_monitoring(None)

    def show_monitoring(self, monitoring: Monitoring | None) -> None:
        self._monitoring = monitoring
        self.clear()
        self.set_simulated(bool(monitoring and monitoring.simulated))
        name, unit = (monitoring.target.name, monitoring.target.unit) if monitoring else ("", "")
        self.set_axes(self.tr("Day graded"), SchemeWords().factor(name) + f" ({unit})" * bool(unit))
        if monitoring is None:
            return
        colours, sep = theme().colours, monitoring.sep
        for sign in (1, -1):
            self._level(sign * ACTION_SEPS * sep, self.tr("Action"), colours.error)
            self._level(sign * WARNING_SEPS * sep, self.tr("Warning"), colours.warning)
        self.add(pg.InfiniteLine(0, angle=0, pen=self.pen(colours.muted)))
        if figures := monitoring.performance:
            self._level(figures.bias, self.tr("Bias"), colours.accent, at_right=True)
            self._band(figures.bias_limit)
        shown = [each for each in monitoring.comparisons if each.difference is not None]
        differences = [each.difference or 0.0 for each in shown]
        self.add(pg.PlotCurveItem(differences, pen=self.pen(colours.outline)))
        self.add_points(
            range(len(shown)),
            differences,
            symbol=["x" if each.alarm else "o" for each in shown],
            brush=[colours.error if each.alarm else colours.accent for each in shown],
            size=10,
        )
        days = [f"{each.entry.at.astimezone():%m-%d}" for each in shown]
        ticks = list(enumerate(days))[:: len(days) // _DATES_SHOWN + 1]
        self.item.getAxis("bottom").setTicks([ticks])
        span, top = max(len(shown) - 1, 2), max([ACTION_SEPS * sep, *map(abs, differences)])
        self.item.setRange(xRange=(-0.2 * span, 1.14 * span), yRange=(-1.2 * top, 1.2 * top))

    def restyle(self) -> None:
        super().restyle()
        self.show_monitoring(self._monitoring)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield (
            *(self.tr("Time"), self.tr("Lot"), self.tr("Sample"), self.tr("Predicted")),
            *(self.tr("Laboratory"), self.tr("Difference"), self.tr("Remark")),
        )
        for each in self._monitoring.comparisons if self._monitoring else ():
            names = each.entry.at, each.entry.lot_name, each.entry.title
            yield *names, each.predicted, each.reference, each.difference, each.alarm

    def _band(self, limit: float) -> None:
        tint = QColor(theme().colours.accent)
        tint.setAlphaF(_BAND_OPACITY)
        edge = pg.mkPen(None)
        self.add(pg.LinearRegionItem((-limit, limit), "horizontal", tint, edge, movable=False))

    def _level(self, height: float, name: str, colour: str, at_right: bool = False) -> None:
        pen = self.pen(colour, dashes=Qt.PenStyle.DashLine)
        look = {"color": colour, "position": float(at_right), "anchors": [(at_right, 1)] * 2}
        self.add(pg.InfiniteLine(height, angle=0, pen=pen, label=name, labelOpts=look))
