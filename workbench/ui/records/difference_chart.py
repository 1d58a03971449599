"""The control chart of predicted less laboratory values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pyqtgraph as pg
from PySide6.QtGui import QColor

from workbench.ui.plots.control_chart import ControlChart, Point
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import theme
from workbench.validation.monitoring import ACTION_SEPS, WARNING_SEPS

if TYPE_CHECKING:
    from workbench.bench.laboratory.monitoring import Monitoring

_BAND_OPACITY = 0.12


class DifferenceChart(ControlChart):
    """Differences between warning and action limits. A bias within the band may be chance."""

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
            self.add_level(sign * ACTION_SEPS * sep, self.tr("Action"), colours.error)
            self.add_level(sign * WARNING_SEPS * sep, self.tr("Warning"), colours.warning)
        self.add(pg.InfiniteLine(0, angle=0, pen=self.pen(colours.muted)))
        if figures := monitoring.performance:
            self.add_level(figures.bias, self.tr("Bias"), colours.accent, at_right=True)
            self._add_band(figures.bias_limit)
        points = [
            Point(each.entry.at, each.difference, alarm=bool(each.alarm))
            for each in monitoring.comparisons
            if each.difference is not None
        ]
        self.add_series(points, "%m-%d")
        top = 1.2 * max([ACTION_SEPS * sep, *(abs(each.value) for each in points)])
        self.item.setYRange(-top, top)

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

    def _add_band(self, limit: float) -> None:
        tint = QColor(theme().colours.accent)
        tint.setAlphaF(_BAND_OPACITY)
        edge = pg.mkPen(None)
        self.add(pg.LinearRegionItem((-limit, limit), "horizontal", tint, edge, movable=False))
