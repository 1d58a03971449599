"""The painted parts of a verdict: words as large as will fit, and a swatch or photo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Swatch

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_SMALLEST_PX = 12


class LargeWords(Label):
    """Display text that shrinks only as far as its room demands, and never asks for more."""

    def __init__(self, least_height_px: int) -> None:
        super().__init__(kind="display")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(least_height_px)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text, room = self.font(), self.text(), self.rect()
        # Text that has its own lines keeps them.
        flags = _LEFT if "\n" in text else _LEFT | Qt.TextFlag.TextWordWrap
        for size_px in range(font.pixelSize(), _SMALLEST_PX, -2):
            font.setPixelSize(size_px)
            needed = QFontMetrics(font).boundingRect(room, flags, text)
            if needed.width() <= room.width() and needed.height() <= room.height():
                break
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(room, flags, text)


class SwatchView(QWidget):
    """A colour or a photo in a rounded square. With neither, it hides."""

    def __init__(self, side_px: int) -> None:
        super().__init__()
        self.setFixedSize(QSize(side_px, side_px))
        self.swatch: Swatch = b""
        self.hide()

    def set_swatch(self, swatch: Swatch) -> None:
        self.swatch = swatch
        self.setVisible(bool(swatch))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline, radius = QPainterPath(), min(8, self.width() / 4)
        outline.addRoundedRect(self.rect(), radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if isinstance(self.swatch, tuple):
                painter.fillPath(outline, QColor(*self.swatch))
                return
            image = QImage.fromData(self.swatch)
            middle = QRect(0, 0, *[min(image.width(), image.height())] * 2)
            middle.moveCenter(image.rect().center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipPath(outline)
            painter.drawImage(self.rect(), image, middle)
