"""The camera's picture, with the region that is used and the sample's mask drawn over it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from instruments.readings import Pixels, Region
from workbench.ui.theme import DARK, MARGIN

_WHOLE = QRectF(0, 0, 1, 1)
_LEAST_SIDE = 0.05
_GRIP_PX = 12
# Premultiplied ARGB: clear over the sample, a veil over the backdrop, and an outline between.
_SAMPLE, _BACKDROP, _OUTLINE = 0, 0x78000000, QColor(DARK.accent).rgba()


class Preview(QWidget):
    """The live or stored picture.

    Dark in either theme, so that a sample's colour looks the same in both.

    While `editable`, a drag draws, moves or resizes the region and a double click removes it.
    While `measuring`, a layer of findings takes the place of the veil.
    """

    region_dragged = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.editable = False
        self.region: Region | None = None
        self.message = ""
        self.pictures_shown = 0
        self.measuring = False
        self.figures = ""
        self._layer: QImage | None = None
        self._pixels: Pixels | None = None
        self._unseen = False
        self._veil: QImage | None = None
        # Where the drag is anchored, and the region as it was if the drag moves it whole.
        self._drag: tuple[QPointF, QRectF | None] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 112)
        self.setAccessibleName(self.tr("Camera picture"))

    def sizeHint(self) -> QSize:
        return QSize(384, 144)

    @property
    def masked(self) -> bool:
        """Whether a backdrop is veiled."""
        return self._veil is not None

    def set_picture(self, pixels: Pixels) -> None:
        self._pixels, self._unseen, self.message = np.ascontiguousarray(pixels), True, ""
        self.update()

    def set_message(self, text: str) -> None:
        """Say why there is no picture."""
        if self._pixels is not None or text != self.message:
            self._pixels, self._veil, self.message = None, None, text
            self.update()

    def set_region(self, region: Region | None) -> None:
        if region != self.region and not self._drag:
            self.region, self._veil = region, None
            self.update()

    def set_mask(self, mask: NDArray[np.bool_] | None) -> None:
        """Veil the backdrop. The (h, w) mask is stretched over the region."""
        self._veil = None
        if mask is not None and not self._drag:
            veil = np.where(mask, _SAMPLE, _BACKDROP).astype(np.uint32)
            veil[1:][mask[1:] != mask[:-1]] = _OUTLINE
            veil[:, 1:][mask[:, 1:] != mask[:, :-1]] = _OUTLINE
            height, width = mask.shape
            self._veil = QImage(
                veil.data, width, height, QImage.Format.Format_ARGB32_Premultiplied
            ).copy()
        self.update()

    def set_layer(self, layer: QImage | None, figures: str) -> None:
        """Stretch a clear picture over the whole frame, with a line of text at its foot."""
        self._layer, self.figures = layer, figures
        self.update()

    def on_screen(self, part: QRectF = _WHOLE) -> QRectF:
        """Give the place in this widget of a part of the picture, in fractions of it."""
        height, width = (9, 16) if self._pixels is None else self._pixels.shape[:2]
        size = QSizeF(width, height).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(
            (self.width() - size.width()) / 2 + part.x() * size.width(),
            (self.height() - size.height()) / 2 + part.y() * size.height(),
            part.width() * size.width(),
            part.height() * size.height(),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.window))
            if self._pixels is None:
                painter.setPen(QColor(DARK.muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(MARGIN, 0, -MARGIN, 0), centred, self.message)
                return
            height, width, _ = self._pixels.shape
            image = QImage(self._pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.on_screen(), image)
            if self._veil and not self.measuring:
                painter.drawImage(self.on_screen(self._part()), self._veil)
            if self.region:
                self._draw_region(painter)
            if self._layer:
                painter.drawImage(self.on_screen(), self._layer)
            if self.figures:
                self._draw_figures(painter)
        self.pictures_shown += self._unseen
        self._unseen = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.editable or self._pixels is None or event.button() != Qt.MouseButton.LeftButton:
            return
        at, part = event.position(), self._part()
        box = self.on_screen(part)
        self._drag = self._fraction(at), part if self.region and box.contains(at) else None
        for corner, opposite in zip(_corners(box), _corners(part)[::-1], strict=True):
            if self.region and (corner - at).manhattanLength() <= _GRIP_PX:
                self._drag = opposite, None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            return
        (anchor, moved), at = self._drag, self._fraction(event.position())
        if moved:
            part = moved.translated(at - anchor)
            part.moveLeft(min(max(part.left(), 0), 1 - part.width()))
            part.moveTop(min(max(part.top(), 0), 1 - part.height()))
        else:
            part = QRectF(anchor, at).normalized()
        if min(part.width(), part.height()) >= _LEAST_SIDE:
            edges = part.left(), part.top(), part.width(), part.height()
            self.region, self._veil = Region(*(round(edge, 4) for edge in edges)), None
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = None
            self.region_dragged.emit(self.region)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.editable:
            self.set_region(None)
            self.region_dragged.emit(None)

    def _part(self) -> QRectF:
        return QRectF(*self.region) if self.region else _WHOLE

    def _fraction(self, at: QPointF) -> QPointF:
        whole = self.on_screen()
        x, y = (at.x() - whole.x()) / whole.width(), (at.y() - whole.y()) / whole.height()
        return QPointF(min(max(x, 0), 1), min(max(y, 0), 1))

    def _draw_figures(self, painter: QPainter) -> None:
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        flags = (
            Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        )
        room = QRectF(self.rect()).adjusted(MARGIN, 0, -MARGIN, -4)
        box = painter.boundingRect(room, flags, self.figures).adjusted(-8, -3, 8, 3)
        painter.fillRect(box, QColor(0, 0, 0, 180))
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(room, flags, self.figures)

    def _draw_region(self, painter: QPainter) -> None:
        box, outside = self.on_screen(self._part()), QPainterPath()
        outside.addRect(self.on_screen())
        outside.addRect(box)
        painter.fillPath(outside, QColor(0, 0, 0, 170))
        painter.setPen(QPen(Qt.GlobalColor.white, 1))
        painter.drawRect(box)
        for corner in _corners(box) if self.editable else ():
            painter.fillRect(QRectF(corner.x() - 4, corner.y() - 4, 8, 8), Qt.GlobalColor.white)


def _corners(box: QRectF) -> list[QPointF]:
    """In an order that, reversed, gives each corner's opposite."""
    return [box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()]
