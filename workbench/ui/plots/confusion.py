"""The confusion matrix: what each class was graded as."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QGraphicsRectItem

from workbench.ui.plots.bars import name_rows
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme
from workbench.ui.widgets.text import plain_tooltip
from workbench.validation.metrics import Scores

_MOST_WITH_FIGURES = 20
_ROOM_FOR_SHARE_PX = 76
_LEAST_TINT = 0.12
_DARK_TINT = 0.7


class ConfusionPlot(Plot):
    """Counts, tinted by their share of the true class. On a scale, far misses are framed.

    Where names do not fit under the columns, both are numbered.
    """

    cell_clicked = Signal(str, str)
    """The true class, and the class that it was graded as."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Confusion matrix (answers in all repeats)"))
        self.set_axes(self.tr("Graded as"), self.tr("True class"))
        self._classes: tuple[str, ...] = ()
        self._counts = np.zeros((0, 0), dtype=np.int64)
        self._distances: NDArray[np.int64] | None = None
        self._with_shares = False
        self._marker = QGraphicsRectItem()
        self._marker.setZValue(1)
        self.item.vb.addItem(self._marker)
        self.item.showGrid(x=False, y=False)
        self.item.getAxis("bottom").setStyle(tickLength=0)
        self.hold_still()
        self.view.scene().sigMouseClicked.connect(self._click)
        self.view.scene().sigMouseMoved.connect(self._hover)

    def show_scores(self, scores: Scores, scale: Sequence[str] = ()) -> None:
        self._distances = scores.distances(scale) if len(scale) > 2 else None
        self._classes, self._counts = scores.classes, scores.counts
        self._marker.hide()
        self._fill()

    def restyle(self) -> None:
        super().restyle()
        self._fill()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("True class"), *self._classes
        for name, counts in zip(self._classes, self._counts.tolist(), strict=True):
            yield name, *counts

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._with_shares == self._has_room_for_shares():
            self._name_classes()
        else:
            self._fill()

    def _has_room_for_shares(self) -> bool:
        return self.width() >= _ROOM_FOR_SHARE_PX * (len(self._classes) + 3)

    def _fill(self) -> None:
        self.clear()
        if not (size := len(self._classes)):
            return
        colours, self._with_shares = theme().colours, self._has_room_for_shares()
        shares = self._counts / np.maximum(self._counts.sum(axis=1, keepdims=True), 1)
        right = np.eye(size, dtype=bool)
        tints = np.where(shares > 0, _LEAST_TINT + (1 - _LEAST_TINT) * shares, 0)[..., None]
        ink = np.where(right[..., None], _rgb(colours.accent_fill), _rgb(colours.error))
        if self._distances is not None:
            ink[self._distances == 1] = _rgb(colours.warning)
            self._mark_misses(self._distances)
        cells = (ink * tints + _rgb(colours.window) * (1 - tints)).astype(np.uint8)
        self.add(pg.ImageItem(cells, levels=(0, 255), rect=QRectF(-0.5, -0.5, size, size)))
        self._marker.setPen(self.pen(colours.text, 2))
        if size <= _MOST_WITH_FIGURES:
            for edge in np.arange(size - 1) + 0.5:
                for angle in (0, 90):
                    self.add(pg.InfiniteLine(edge, angle, self.pen(colours.surface, 2)))
            for true, guess in np.argwhere(shares):
                strong = colours.on_accent if true == guess else colours.surface
                colour = strong if tints[true, guess, 0] > _DARK_TINT else colours.text
                text = self._figure(self._counts[true, guess], shares[true, guess])
                figure = pg.TextItem(text, colour, anchor=(0.5, 0.5))
                self.add(figure).setPos(guess, true)
        self.item.setRange(xRange=(-0.5, size - 0.5), yRange=(-0.5, size - 0.5), padding=0)
        self._name_classes()

    def _figure(self, count: int, share: float) -> str:
        per_cent = "<1" if share < 0.005 else f"{100 * share:.0f}"
        return f"{count} ({per_cent} %)" if self._with_shares else str(count)

    def _mark_misses(self, distances: NDArray[np.int64]) -> None:
        """Count near and far misses in the legend, and frame the far ones."""
        colours, far = theme().colours, distances > 1
        frame = self.pen(colours.text, 1.5)
        for words, cells, brush, pen in (
            (self.tr("One off: {0}"), distances == 1, colours.warning, None),
            (self.tr("Further: {0}"), far, colours.error, frame),
        ):
            self.add_points(
                [], [], words.format(self._counts[cells].sum()), symbol="s", brush=brush, pen=pen
            )
        for true, guess in np.argwhere(far & (self._counts > 0)):
            box = QGraphicsRectItem(guess - 0.46, true - 0.46, 0.92, 0.92)
            box.setPen(frame)
            self.add(box).setZValue(1)

    def _name_classes(self) -> None:
        rows = columns = list(self._classes)
        widest_px = max(map(self.fontMetrics().horizontalAdvance, rows), default=0) + 8
        if widest_px * (len(rows) + 1) > self.width() - 64 - self.legend.width():
            columns = [str(place) for place in range(1, len(rows) + 1)]
            rows = [f"{name}  ({number})" for name, number in zip(rows, columns, strict=True)]
        name_rows(self, rows)
        step = len(columns) // (_MOST_WITH_FIGURES + 1) + 1
        self.item.getAxis("bottom").setTicks([list(enumerate(columns))[::step]])

    def _cell_at(self, scene_position: QPointF) -> tuple[int, int] | None:
        point = self.item.vb.mapSceneToView(scene_position)
        cell = round(point.y()), round(point.x())
        return cell if all(0 <= place < len(self._classes) for place in cell) else None

    def _click(self, event: Any) -> None:
        if cell := self._cell_at(event.scenePos()):
            true, guess = cell
            self._marker.setRect(guess - 0.5, true - 0.5, 1, 1)
            self._marker.show()
            self.cell_clicked.emit(self._classes[true], self._classes[guess])

    def _hover(self, scene_position: QPointF) -> None:
        text = ""
        if cell := self._cell_at(scene_position):
            text = self.tr("{0} graded as {1}: {2} of {3} held-out answers").format(
                *(self._classes[place] for place in cell),
                self._counts[cell],
                self._counts[cell[0]].sum(),
            )
        self.view.setToolTip(plain_tooltip(text))


def _rgb(colour: str) -> Any:
    shade = QColor(colour)
    return np.array([shade.red(), shade.green(), shade.blue()])
