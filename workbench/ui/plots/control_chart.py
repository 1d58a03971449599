"""The check tile's colour difference, check after check, under its limit."""

from collections.abc import Iterator, Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.project.tiles import TileCheck
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_DATES_SHOWN = 4


class ControlChart(Plot):
    """A check that failed is a cross, and one that passed a dot."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Check tile"))
        self.set_axes(self.tr("Time of check"), "ΔE00")
        self.show_checks((), 1.0)

    def show_checks(self, checks: Sequence[TileCheck], tolerance: float) -> None:
        """Draw checks, oldest first, and the tolerance now in force."""
        self._checks, self._tolerance = checks, tolerance
        colours, differences = theme().colours, [check.delta_e for check in checks]
        self.clear()
        self.set_simulated(any(check.simulated for check in checks))
        limit = pg.InfiniteLine(
            tolerance,
            angle=0,
            pen=self.pen(colours.error, dashes=Qt.PenStyle.DashLine),
            label=self.tr("Tolerance"),
            labelOpts={"color": colours.error, "position": 0.02, "anchors": [(0, 1), (0, 1)]},
        )
        self.add(limit)
        self.add(pg.PlotCurveItem(differences, pen=self.pen(colours.outline)))
        self.add_points(
            range(len(checks)),
            differences,
            symbol=["o" if check.passed else "x" for check in checks],
            brush=[colours.accent if check.passed else colours.error for check in checks],
            size=10,
        )
        stride = len(checks) // _DATES_SHOWN + 1
        dates = [f"{check.at.astimezone():%m-%d %H:%M}" for check in checks]
        self.item.getAxis("bottom").setTicks([list(enumerate(dates))[::stride]])
        span = max(len(checks) - 1, 2)
        top = 1.25 * max([tolerance, *differences])
        self.item.setRange(xRange=(-0.15 * span, 1.1 * span), yRange=(0, top))

    def restyle(self) -> None:
        super().restyle()
        self.show_checks(self._checks, self._tolerance)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Time"), self.tr("Operator"), "L*", "a*", "b*", "ΔE00", self.tr("Tolerance")
        for check in self._checks:
            yield check.at, check.operator, *check.lab, check.delta_e, check.tolerance
