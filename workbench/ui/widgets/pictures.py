"""A sample drawn small: its photo, its colours or its curve."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from instruments.readings import Floats, Pixels
from workbench.ui.icons import icon
from workbench.ui.theme import class_style

if TYPE_CHECKING:
    from workbench.bench.thumbnails import Thumbnail

# Pixels drawn for each one of the layout, so that a picture is sharp at 200 %.
SHARPNESS = 2


def picture(thumbnail: Thumbnail, side_px: int) -> QPixmap:
    """Draw a thumbnail in a square."""
    pixmap = QPixmap(QSize(side_px, side_px) * SHARPNESS)
    pixmap.setDevicePixelRatio(SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    square = QRectF(0, 0, side_px, side_px)
    with QPainter(pixmap) as painter:
        if thumbnail.colours is not None:
            _draw_colours(painter, square, thumbnail.colours)
        elif thumbnail.curve is not None:
            _draw_curve(painter, square, thumbnail.curve)
        elif thumbnail.jpeg:
            draw_photo(painter, square, QImage.fromData(thumbnail.jpeg))
        else:
            icon("warning", "muted").paint(painter, square.toRect().adjusted(24, 24, -24, -24))
    return pixmap


def draw_photo(painter: QPainter, room: QRectF, photo: QImage) -> QRectF:
    """Draw a photo whole, as large as will fit, in the middle of `room`. Return its frame."""
    size = photo.size().scaled(room.size().toSize(), Qt.AspectRatioMode.KeepAspectRatio)
    frame = QRectF(QPointF(), size.toSizeF())
    frame.moveCenter(room.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(frame, photo)
    return frame


def _draw_colours(painter: QPainter, square: QRectF, colours: Pixels) -> None:
    rows = np.array_split(colours, math.isqrt(len(colours)))
    height = square.height() / len(rows)
    for down, cells in enumerate(rows):
        width = square.width() / len(cells)
        for across, rgb in enumerate(cells.tolist()):
            painter.fillRect(QRectF(across * width, down * height, width, height), QColor(*rgb))


def _draw_curve(painter: QPainter, square: QRectF, curve: Floats) -> None:
    painter.fillRect(square, QColor(128, 128, 128, 24))
    if len(curve):
        shares = (curve - curve.min(axis=0)) / np.maximum(np.ptp(curve, axis=0), 1e-30)
        points = (0.05 + 0.9 * shares) * square.width()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(class_style(0).colour), 1.2))
        painter.drawPolyline([QPointF(x, square.height() - y) for x, y in points.tolist()])
