"""What every control chart draws: results in their order, between named levels."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_DATES_SHOWN = 4


class Point(NamedTuple):
    """One result. It has an `alarm` if it breaks a rule of its chart."""

    at: datetime
    value: float
    alarm: bool


class ControlChart(Plot):
    """The base of control charts. A result with an alarm is a cross, and any other a dot."""

    def add_series(self, points: Sequence[Point], date_format: str) -> None:
        """Draw results, oldest first and evenly spaced, and date a few of them on the axis."""
        colours, values = theme().colours, [each.value for each in points]
        self.add(pg.PlotCurveItem(values, pen=self.pen(colours.outline)))
        self.add_points(
            range(len(points)),
            values,
            symbol=["x" if each.alarm else "o" for each in points],
            brush=[colours.error if each.alarm else colours.accent for each in points],
            size=10,
        )
        dates = [each.at.astimezone().strftime(date_format) for each in points]
        ticks = list(enumerate(dates))[:: len(dates) // _DATES_SHOWN + 1]
        self.item.getAxis("bottom").setTicks([ticks])
        # The room at both ends is for the levels' names.
        span = max(len(points) - 1, 2)
        self.item.setXRange(-0.2 * span, 1.14 * span)

    def add_level(self, value: float, name: str, colour: str, at_right: bool = False) -> None:
        """Draw a dashed line across the chart, with its name above one end."""
        pen = self.pen(colour, dashes=Qt.PenStyle.DashLine)
        look = {"color": colour, "position": float(at_right), "anchors": [(at_right, 1)] * 2}
        look["fill"] = theme().colours.surface
        self.add(pg.InfiniteLine(value, angle=0, pen=pen, label=name, labelOpts=look))
