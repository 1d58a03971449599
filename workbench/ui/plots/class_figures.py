"""A figure of each class, compared between seasons or between ways of classing."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.ui.plots.bars import name_rows
from workbench.ui.plots.base import Plot

Series = Mapping[str, Sequence[tuple[str, float]]]
"""For each series, its (class, figure) pairs. A class may be missing, or come twice."""


class ClassFiguresPlot(Plot):
    def __init__(self, title: str, x_label: str) -> None:
        super().__init__(title, x_label)
        self.series: Series = {}
        self.hold_still()

    def show_series(self, classes: Sequence[str], series: Series) -> None:
        self.series = series
        self.clear()
        name_rows(self, classes)
        for number, (name, pairs) in enumerate(series.items()):
            places = [classes.index(each) for each, _ in pairs]
            self.add_points([figure for _, figure in pairs], places, name, number, size=10)
        self.item.setYRange(-0.5, len(classes) - 0.5, padding=0)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Series"), self.tr("Class"), self._axis_labels[0]
        for name, pairs in self.series.items():
            yield from ((name, *pair) for pair in pairs)
