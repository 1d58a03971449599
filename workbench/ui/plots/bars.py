"""Plots with one named row for each class or recipe."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.ui.formats import plain_number, round_step
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_WIDEST_NAME_PX = 170
_MOST_NAMED_ROWS = 26
_LEAST_ROWS = 6
_ROOM_FOR_FIGURES = 1.2


def name_rows(plot: Plot, names: Sequence[str]) -> None:
    """Name the rows at 0, 1, 2 and so on from the top, as many as can be read."""
    metrics, axis = plot.fontMetrics(), plot.item.getAxis("left")
    shown = [metrics.elidedText(n, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME_PX) for n in names]
    axis.setTicks([list(enumerate(shown))[:: len(names) // _MOST_NAMED_ROWS + 1]])
    axis.setStyle(tickLength=0, hideOverlappingLabels=False)
    title_px = 22 if axis.labelText else 0
    axis.setWidth(max(map(metrics.horizontalAdvance, shown), default=0) + title_px + 12)
    plot.item.invertY()


class BarPlot(Plot):
    """A bar for each name, with its figure at the end. With no `most`, the figures are counts."""

    def __init__(
        self,
        title: str,
        x_label: str,
        text: Callable[[float], str] = plain_number,
        most: float | None = None,
    ) -> None:
        super().__init__(title, x_label)
        self.values: Mapping[str, float] = {}
        self._text = text
        self._most = most
        self.item.showGrid(y=False)
        self.hold_still()

    def show_values(self, values: Mapping[str, float]) -> None:
        self.values = values
        self.clear()
        colours, lengths = theme().colours, list(values.values())
        name_rows(self, list(values))
        if not values:
            return
        look = {"brush": colours.accent_fill, "pen": pg.mkPen(None)}
        self.add(pg.BarGraphItem(x0=0, y=range(len(values)), width=lengths, height=0.62, **look))
        for place, length in enumerate(lengths if len(values) <= _MOST_NAMED_ROWS else ()):
            figure = pg.TextItem(self._text(length), colours.text, anchor=(0, 0.5))
            self.add(figure).setPos(length, place)
        end = self._most or max(lengths)
        step = end / 4 if self._most else round_step(max(end / 6, 1))
        last = end if self._most else end * _ROOM_FOR_FIGURES
        ticks = [step * place for place in range(int(last / step) + 1)]
        self.item.getAxis("bottom").setTicks([[(tick, plain_number(tick)) for tick in ticks]])
        spare = max(_LEAST_ROWS - len(values), 0) / 2
        self.item.setRange(
            xRange=(0, end * _ROOM_FOR_FIGURES),
            yRange=(-0.5 - spare, len(values) - 0.5 + spare),
            padding=0,
        )

    def restyle(self) -> None:
        super().restyle()
        self.show_values(self.values)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Name"), self._axis_labels[0]
        yield from self.values.items()
