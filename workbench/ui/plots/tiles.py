"""A plot of small square pictures, each with a caption."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QImage, QPainter

from instruments.readings import Pixels
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_CAPTION_PX = 16
_GAP_PX = 6


class TilesPlot(Plot):
    """Takes as many columns as make the tiles largest. The x label says how to read them."""

    def __init__(self, *, smooth: bool) -> None:
        super().__init__()
        self.item.hideAxis("left")
        self.item.showGrid(x=False, y=False)
        self.item.getAxis("bottom").setTicks([])
        self.item.getAxis("bottom").setStyle(showValues=False)
        self._tiles = _Tiles(smooth)
        self._tiles.setParentItem(self.item.vb)
        self.item.vb.sigResized.connect(lambda box: self._tiles.resize(box.size()))
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        axis = self.item.getAxis("bottom")
        axis.setPen(theme().colours.surface)  # Only its label is wanted.
        axis.setTextPen(theme().colours.muted)

    @property
    def captions(self) -> Sequence[str]:
        return self._tiles.captions

    def show_tiles(self, pictures: Pixels, captions: Sequence[str]) -> None:
        """Draw (tiles, side, side) grey or (tiles, side, side, 3) RGB pictures."""
        self._tiles.pictures, self._tiles.captions = np.ascontiguousarray(pictures), captions
        self._tiles.update()


class _Tiles(pg.GraphicsWidget):
    def __init__(self, smooth: bool) -> None:
        super().__init__()
        self.pictures: Pixels = np.empty((0, 0, 0), np.uint8)
        self.captions: Sequence[str] = ()
        self._smooth = smooth

    def paint(self, painter: QPainter, *_: Any) -> None:
        count, width, height = len(self.captions), self.width(), self.height()
        if not count:
            return

        def side_with(columns: int) -> float:
            return min(width / columns - _GAP_PX, height / math.ceil(count / columns) - _CAPTION_PX)

        columns = max((n for n in range(1, count + 1) if count % n == 0), key=side_with)
        side, cell_width = int(side_with(columns)), width / columns
        margin = (height - count // columns * (side + _CAPTION_PX)) / 2
        font = QFont(painter.font())
        font.setPixelSize(11)
        painter.setFont(font)
        painter.setPen(theme().live_colour("text"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        kind = (
            QImage.Format.Format_Grayscale8
            if self.pictures.ndim == 3
            else QImage.Format.Format_RGB888
        )
        for position, (picture, caption) in enumerate(
            zip(self.pictures, self.captions, strict=True)
        ):
            line, place = divmod(position, columns)
            left, top = place * cell_width, margin + line * (side + _CAPTION_PX)
            image = QImage(picture.data, len(picture), len(picture), picture.strides[0], kind)
            painter.drawImage(QRectF(left + (cell_width - side) / 2, top, side, side), image)
            below = QRectF(left, top + side, cell_width, _CAPTION_PX)
            painter.drawText(below, Qt.AlignmentFlag.AlignCenter, caption)
