"""Photos with their maps on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from instruments.readings import Floats
from workbench.ui.plots.profile import AGAINST_COLOUR, FOR_COLOUR
from workbench.ui.theme import GAP
from workbench.ui.widgets.pictures import draw_photo

if TYPE_CHECKING:
    from workbench.explanations.maps import PhotoMap

_DENSEST_TINT = 170
_SIGNED_FROM = 0.5
_FAINT = 0.25


class MapView(QWidget):
    """Photos with cells tinted by their strength. The strongest also bear a sign."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.strengths: Floats = np.empty((0, 0, 0))
        self._photos: list[QImage] = []
        self._signs = ("", "")

    def minimumSizeHint(self) -> QSize:
        return QSize(96, 96)

    def show_maps(self, maps: Sequence[PhotoMap], signed: bool, faint: bool = False) -> None:
        """A map that is not `signed` marks only its highest cells, as warnings."""
        values = np.array([each.values for each in maps])
        # In a pile every cell speaks a little, so only what exceeds the usual cell is marked.
        usual = np.median(values)
        above, below = (values - max(usual, 0)).clip(min=0), (values - min(usual, 0)).clip(max=0)
        marks = above + below if signed else -above
        self.strengths = (_FAINT if faint else 1) * marks / max(np.abs(marks).max(), 1e-300)
        self._signs = "+", "\N{MINUS SIGN}" if signed else "!"
        self._photos = [_image(each.pixels, QImage.Format.Format_RGB888) for each in maps]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + GAP) / max(len(self._photos), 1)
        with QPainter(self) as painter:
            for place, photo in enumerate(self._photos):
                room = QRectF(place * width, 0, width - GAP, self.height())
                frame = draw_photo(painter, room, photo)
                painter.drawImage(frame, _tint(self.strengths[place]))
                self._draw_signs(painter, frame, self.strengths[place])

    def _draw_signs(self, painter: QPainter, frame: QRectF, strengths: Floats) -> None:
        height, width = frame.height() / len(strengths), frame.width() / len(strengths)
        font = painter.font()
        font.setPixelSize(max(round(0.6 * min(height, width)), 1))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        for row, column in np.argwhere(np.abs(strengths) >= _SIGNED_FROM).tolist():
            cell = QRectF(frame.x() + column * width, frame.y() + row * height, width, height)
            painter.drawText(
                cell, Qt.AlignmentFlag.AlignCenter, self._signs[int(strengths[row, column] < 0)]
            )


def _tint(strengths: Floats) -> QImage:
    positive, negative = (list(bytes.fromhex(each[1:])) for each in (FOR_COLOUR, AGAINST_COLOUR))
    rgb = np.where(strengths[..., None] > 0, positive, negative)
    rgba = np.dstack([rgb, _DENSEST_TINT * np.abs(strengths) ** 0.7]).astype(np.uint8)
    return _image(rgba, QImage.Format.Format_RGBA8888)


def _image(pixels: np.ndarray, layout: QImage.Format) -> QImage:
    height, width, channels = pixels.shape
    return QImage(pixels.tobytes(), width, height, width * channels, layout).copy()
