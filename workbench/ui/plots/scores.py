"""Samples as points in a plane, such as two of their principal components."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QSignalBlocker, Signal

from instruments.readings import Floats
from workbench.ui.formats import number
from workbench.ui.plots.base import Plot
from workbench.ui.plots.series import MOST_NAMED_SERIES, series_of
from workbench.ui.theme import theme
from workbench.ui.widgets.choices import ChoiceBox

_CROWD = 500


class ScoresPlot(Plot):
    """A scatter with a colour and a marker for each class.

    Of more than two components, the user chooses those that run `across` and `up`.
    """

    point_clicked = Signal(int)
    """The row, among the points given, that the user clicked."""

    def __init__(self, title: str = "") -> None:
        super().__init__(title)
        self._points = np.empty((0, 2))
        self._keys: Sequence[str] = ()
        self._order: Sequence[str] = ()
        self._names: Sequence[str] = ()
        self._explained: Sequence[float] = ()
        self._ringed: list[int] = []
        self.across, self.up = ChoiceBox(self.tr("Across")), ChoiceBox(self.tr("Up"))
        for place, box in enumerate((self.across, self.up), 2):
            box.setToolTip(box.accessibleName())
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToContents)
            box.currentIndexChanged.connect(self._draw_points)
            self.header.insertWidget(place, box)
            box.hide()
        self._rings = pg.ScatterPlotItem(symbol="o", size=16, brush=None)
        self._rings.setZValue(1)
        self.item.vb.addItem(self._rings, ignoreBounds=True)

    def show_scores(
        self,
        points: ArrayLike,
        keys: Sequence[str],
        order: Sequence[str] = (),
        explained: Sequence[float] = (),
        names: Sequence[str] = (),
    ) -> None:
        """Draw `points` (count, components), a key and a name to a row.

        `order` fixes the keys' colours. `explained`, each principal component's share of the
        variance, goes into the axes' names.
        """
        given = np.asarray(points, float)
        self._points = np.pad(given, ((0, 0), (0, max(2 - given.shape[1], 0))))
        self._keys, self._order, self._explained = keys, order, explained
        self._names, self._ringed = names or [""] * len(given), []
        components = [(at, f"PC {at + 1}") for at in range(self._points.shape[1])]
        for box in (self.across, self.up):
            box.offer(components)
            box.setVisible(len(components) > 2)
        if self.across.currentIndex() == self.up.currentIndex():
            with QSignalBlocker(self.up):
                self.up.choose(0 if self.across.currentIndex() else 1)
        self._draw_points()

    def highlight(self, rows: Sequence[int]) -> None:
        """Ring these points, and no others."""
        self._ringed = list(rows)
        x, y = self._plane[self._ringed].T
        self._rings.setData(x=x, y=y)
        self._rings.setPen(self.pen(theme().colours.text, 2))

    def clear(self) -> None:
        super().clear()
        self._points, self._keys, self._names, self._ringed = self._points[:0], (), (), []
        self._rings.clear()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        """Yield each sample with all its components, not only the two on show."""
        count = self._points.shape[1]
        titles = map(self._component_title, range(count)) if count > 2 else self._axis_labels
        yield "sample", self.tr("Series"), *titles
        yield from zip(self._names, self._keys, *self._points.T, strict=True)

    def restyle(self) -> None:
        super().restyle()
        self._rings.setPen(self.pen(theme().colours.text, 2))

    @property
    def _plane(self) -> Floats:
        return self._points[:, [self.across.currentIndex(), self.up.currentIndex()]]

    def _component_title(self, at: int) -> str:
        share = f" ({number(100 * self._explained[at], 1)} %)" if at < len(self._explained) else ""
        return f"PC {at + 1}{share}"

    def _draw_points(self) -> None:
        super().clear()
        groups, plane = series_of(self._keys, self._order), self._plane
        size = 8 if len(plane) < _CROWD else 5
        for series, (key, rows) in enumerate(groups.items()):
            if len(rows):
                name = key if len(groups) <= MOST_NAMED_SERIES else ""
                x, y = plane[rows].T
                item = self.add_points(x, y, name, series, data=rows, size=size)
                item.sigClicked.connect(self._tell_click)
        self.set_axes(
            *(self._component_title(box.currentIndex()) for box in (self.across, self.up))
        )
        self.highlight(self._ringed)
        self.item.enableAutoRange()

    def _tell_click(self, item: Any, points: Any, event: Any) -> None:
        self.point_clicked.emit(int(points[0].data()))
