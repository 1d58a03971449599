"""How the values of one property are spread."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg

from instruments.readings import Floats
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme


class DistributionPlot(Plot):
    def __init__(self) -> None:
        super().__init__()
        self._counts, self._edges = np.empty(0, dtype=np.intp), np.zeros(1)
        self.title.setText(self.tr("Spread of the values"))
        self.hold_still()

    def show_values(self, heading: str, values: Floats) -> None:
        self.set_axes(heading, self.tr("Samples"))
        self._counts, self._edges = np.histogram(values, "sqrt")
        self._draw_bars()

    def restyle(self) -> None:
        super().restyle()
        self._draw_bars()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "from", "to", "samples"
        yield from zip(self._edges[:-1], self._edges[1:], self._counts.tolist(), strict=True)

    def _draw_bars(self) -> None:
        self.clear()
        if len(self._counts):
            colours, edges = theme().colours, self._edges
            look = {"brush": colours.accent_fill, "pen": self.pen(colours.surface)}
            self.add(pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=self._counts, **look))
            self.item.enableAutoRange()
