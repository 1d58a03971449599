"""The check tile's colour difference, check after check, under its limit."""

from collections.abc import Iterator, Sequence

from workbench.project.tiles import TileCheck
from workbench.ui.plots.control_chart import ControlChart, Point
from workbench.ui.theme import theme


class TileChart(ControlChart):
    """The control chart of the check tile."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Check tile"))
        self.set_axes(self.tr("Time of check"), "ΔE00")
        self.show_checks((), 1.0)

    def show_checks(self, checks: Sequence[TileCheck], tolerance: float) -> None:
        """Draw checks, oldest first, and the tolerance now in force."""
        self._checks, self._tolerance = checks, tolerance
        self.clear()
        self.set_simulated(any(check.simulated for check in checks))
        self.add_level(tolerance, self.tr("Tolerance"), theme().colours.error)
        points = [Point(check.at, check.delta_e, alarm=not check.passed) for check in checks]
        self.add_series(points, "%m-%d %H:%M")
        self.item.setYRange(0, 1.25 * max([tolerance, *(each.value for each in points)]))

    def restyle(self) -> None:
        super().restyle()
        self.show_checks(self._checks, self._tolerance)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Time"), self.tr("Operator"), "L*", "a*", "b*", "ΔE00", self.tr("Tolerance")
        for check in self._checks:
            yield check.at, check.operator, *check.lab, check.delta_e, check.tolerance
