"""The painted parts of a verdict: words as large as will fit, and a swatch or photo."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QIcon,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.widgets.pictures import draw_photo
from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.bench.grade.close_up import Annotation
    from workbench.bench.grade.evidence import Swatch

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_SMALLEST_PX, _LARGEST_PX = 12, 144


class LargeWords(Label):
    """Display text that shrinks only as far as its room demands, and never asks for more."""

    def __init__(self, least_height_px: int) -> None:
        super().__init__(kind="display")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(least_height_px)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, room = self.font(), self.rect()
        # Text that has its own lines keeps them, unless it is larger on one.
        flags = _LEFT if "\n" in self.text() else _LEFT | Qt.TextFlag.TextWordWrap
        forms = dict.fromkeys([self.text(), self.text().replace("\n", " ")])
        for size_px, text in product(range(_LARGEST_PX, _SMALLEST_PX, -2), forms):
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


class SampleView(QWidget):
    """The sample, as large as its room allows: its whole photo, or else its colour."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.swatch: Swatch = b""
        self.annotations: Sequence[Annotation] = ()
        self._photo = QImage()

    def set_swatch(self, swatch: Swatch, annotations: Sequence[Annotation] = ()) -> None:
        self.swatch, self.annotations = swatch, annotations
        self._photo = QImage.fromData(swatch) if isinstance(swatch, bytes) else QImage()
        self.setVisible(bool(swatch))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if isinstance(self.swatch, tuple):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(*self.swatch))
                painter.drawRoundedRect(self.rect(), 8, 8)
            elif not self._photo.isNull():
                frame = draw_photo(painter, self.rect().toRectF(), self._photo)
                for annotation in self.annotations:
                    _annotate(painter, frame, annotation)


def _annotate(painter: QPainter, frame: QRectF, annotation: Annotation) -> None:
    """Draw a dot of the factor's colour and its figure, on a plate within the photo."""
    size_px, font = round(min(max(frame.width() / 36, 12), 24)), painter.font()
    font.setPixelSize(size_px)
    font.setWeight(QFont.Weight.DemiBold)
    painter.setFont(font)
    words = SchemeWords().in_short(annotation.factor)
    plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(words), 1.7 * size_px)
    plate.adjust(0, 0, 2.2 * size_px, 0)
    room = frame.adjusted(6, 6, -6 - plate.width(), -6 - plate.height())
    plate.moveTo(room.x() + annotation.x * room.width(), room.y() + annotation.y * room.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 180))
    painter.drawRoundedRect(plate, plate.height() / 2, plate.height() / 2)
    painter.setBrush(QColor(*annotation.rgb))
    dot = QPointF(plate.left() + plate.height() / 2, plate.center().y())
    painter.drawEllipse(dot, 0.35 * size_px, 0.35 * size_px)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(plate.adjusted(1.5 * size_px, 0, 0, 0), _LEFT, words)


def swatch_icon(swatch: Swatch, side_px: int) -> QIcon:
    """Return a swatch as an icon that keeps its colour when it is selected."""
    if not swatch:
        return QIcon()
    pixmap = QPixmap(2 * side_px, 2 * side_px)
    if isinstance(swatch, tuple):
        pixmap.fill(QColor(*swatch))
    else:
        pixmap = QPixmap.fromImage(QImage.fromData(swatch).scaled(pixmap.size()))
    shown = QIcon(pixmap)
    shown.addPixmap(pixmap, QIcon.Mode.Selected)
    return shown
