"""The confusion matrix: what each class was graded as."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QGraphicsRectItem

from workbench.ui.plots.bars import name_rows
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme
from workbench.ui.widgets.text import plain_tooltip
from workbench.validation.metrics import Scores

_MOST_WITH_FIGURES = 20
_LEAST_TINT = 0.12
_DARK_TINT = 0.7


class ConfusionPlot(Plot):
    """Shares of each true class. Where names do not fit under the columns, both are numbered."""

    cell_clicked = Signal(str, str)
    """The true class, and the class that it was graded as."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Confusion matrix (% of each true class)"))
        self.set_axes(self.tr("Graded as"), self.tr("True class"))
        self._classes: tuple[str, ...] = ()
        self._counts = np.zeros((0, 0), dtype=np.int64)
        self._marker = QGraphicsRectItem()
        self._marker.setZValue(1)
        self.item.vb.addItem(self._marker)
        self.item.showGrid(x=False, y=False)
        self.item.getAxis("bottom").setStyle(tickLength=0)
        self.hold_still()
        self.view.scene().sigMouseClicked.connect(self._click)
        self.view.scene().sigMouseMoved.connect(self._hover)

    def show_scores(self, scores: Scores) -> None:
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
        self._name_classes()

    def _fill(self) -> None:
        self.clear()
        if not (size := len(self._classes)):
            return
        colours = theme().colours
        shares = self._counts / np.maximum(self._counts.sum(axis=1, keepdims=True), 1)
        right = np.eye(size, dtype=bool)
        tints = np.where(shares > 0, _LEAST_TINT + (1 - _LEAST_TINT) * shares, 0)[..., None]
        ink = np.where(right[..., None], _rgb(colours.accent_fill), _rgb(colours.error))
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
                text = f"{100 * shares[true, guess]:.0f}"
                figure = pg.TextItem("<1" if text == "0" else text, colour, anchor=(0.5, 0.5))
                self.add(figure).setPos(guess, true)
        self.item.setRange(xRange=(-0.5, size - 0.5), yRange=(-0.5, size - 0.5), padding=0)
        self._name_classes()

    def _name_classes(self) -> None:
        rows = columns = list(self._classes)
        widest_px = max(map(self.fontMetrics().horizontalAdvance, rows), default=0) + 8
        if widest_px * (len(rows) + 1) > self.width() - 64:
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
