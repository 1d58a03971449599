"""Samples as points in a plane, such as their first two principal components."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import Signal

from workbench.ui.plots.base import Plot
from workbench.ui.plots.series import MOST_NAMED_SERIES, series_of
from workbench.ui.theme import theme

_CROWD = 500


class ScoresPlot(Plot):
    """A scatter with a colour and a marker for each class."""

    point_clicked = Signal(int)
    """The row, among the points given, that the user clicked."""

    def __init__(self, title: str = "", x_label: str = "", y_label: str = "") -> None:
        super().__init__(title, x_label, y_label)
        self._points = np.empty((0, 2))
        self._rings = pg.ScatterPlotItem(symbol="o", size=16, brush=None)
        self._rings.setZValue(1)
        self.item.vb.addItem(self._rings, ignoreBounds=True)

    def show_scores(
        self,
        points: ArrayLike,
        keys: Sequence[str],
        order: Sequence[str] = (),
        explained: Sequence[float] = (),
    ) -> None:
        """Draw the first two columns of `points` (count, components), a key to a row.

        `order` fixes the keys' colours. `explained`, each principal component's share of the
        variance, names the axes.
        """
        self.clear()
        given = np.asarray(points, float)[:, :2]
        self._points = np.pad(given, ((0, 0), (0, 2 - given.shape[1])))
        groups = series_of(keys, order)
        size = 8 if len(given) < _CROWD else 5
        for series, (key, rows) in enumerate(groups.items()):
            if len(rows):
                name = key if len(groups) <= MOST_NAMED_SERIES else ""
                x, y = self._points[rows].T
                item = self.add_points(x, y, name, series, data=rows, size=size)
                item.sigClicked.connect(self._tell_click)
        if len(explained):
            first, second = [*explained, 0][:2]
            self.set_axes(f"PC 1 ({first * 100:.1f} %)", f"PC 2 ({second * 100:.1f} %)")
        self.item.enableAutoRange()

    def highlight(self, rows: Sequence[int]) -> None:
        """Ring these points, and no others."""
        x, y = self._points[list(rows)].T
        self._rings.setData(x=x, y=y)
        self._rings.setPen(self.pen(theme().colours.text, 2))

    def clear(self) -> None:
        super().clear()
        self._rings.clear()

    def restyle(self) -> None:
        super().restyle()
        self._rings.setPen(self.pen(theme().colours.text, 2))

    def _tell_click(self, item: Any, points: Any, event: Any) -> None:
        self.point_clicked.emit(int(points[0].data()))
