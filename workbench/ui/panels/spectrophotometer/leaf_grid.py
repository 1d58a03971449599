"""A leaf drawn as a grid of cells, each with its two spots."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.bench.spectrophotometer.colour import SPOTS_PER_CELL
from workbench.ui.theme import theme

_LARGEST_RADIUS = 12.0
_TIP_SHARE = 0.12
_EDGE_SHARE = 0.1


class LeafGrid(QWidget):
    """Cells run from stalk to tip, above the midrib and then below it."""

    spot_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(200, 104)
        self.setMaximumHeight(150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setToolTip(self.tr("Click a measured spot to retake it"))
        self.show_leaf(12, 0, None, [])

    def sizeHint(self) -> QSize:
        return QSize(240, 112)

    def show_leaf(self, count: int, measured: int, due: int | None, tints: list[QColor]) -> None:
        """Show `count` spots, of which the first are `measured` and one may be `due`."""
        self.count, self.measured, self.due, self.tints = count, measured, due, tints
        self.update()

    def spot_centre(self, spot: int) -> QPointF:
        cell, place = divmod(spot, SPOTS_PER_CELL)
        box = self._cell(cell)
        spots = min(SPOTS_PER_CELL, self.count - cell * SPOTS_PER_CELL)
        return QPointF(box.left() + box.width() * (place + 0.5) / spots, box.center().y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for spot in range(self.count):
            if (self.spot_centre(spot) - event.position()).manhattanLength() < 1.5 * self._radius:
                self.spot_clicked.emit(spot)
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, outline = theme().colours, self._outline()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rows, columns = self._shape
            for cell in range(rows * columns):
                tint = self.tints[cell] if cell < len(self.tints) else QColor(colours.surface)
                painter.setClipRect(self._reach(cell))
                painter.fillPath(outline, tint)
            # Each line once: one that is drawn for both its cells comes out darker.
            painter.setPen(QPen(QColor(colours.outline), 1))
            painter.setClipPath(outline)
            for column in range(1, columns):
                left = round(self._cell(column).left()) + 0.5
                painter.drawLine(QLineF(left, 0, left, self.height()))
            if rows > 1:
                midrib = self.height() // 2 + 0.5
                painter.drawLine(QLineF(0, midrib, self.width(), midrib))
            painter.setClipping(False)
            painter.drawPath(outline)
            font = painter.font()
            font.setPixelSize(max(round(self._radius), 7))
            font.setBold(True)
            painter.setFont(font)
            for spot in range(self.count):
                self._draw_spot(painter, spot)

    @property
    def _shape(self) -> tuple[int, int]:
        cells = math.ceil(self.count / SPOTS_PER_CELL)
        rows = min(cells, 2)
        return rows, math.ceil(cells / rows)

    @property
    def _radius(self) -> float:
        return min(_LARGEST_RADIUS, self._cell(0).width() / SPOTS_PER_CELL / 2 - 2)

    def _cell(self, cell: int) -> QRectF:
        rows, columns = self._shape
        left, top = _EDGE_SHARE * self.width() * 0.8, 2 * _EDGE_SHARE * self.height()
        width = (self.width() * (1 - _TIP_SHARE) - left) / columns
        height = (self.height() - 2 * top) / rows
        row, column = divmod(cell, columns)
        return QRectF(left + column * width, top + row * height, width, height)

    def _reach(self, cell: int) -> QRectF:
        """Give a cell stretched out to the leaf's edge."""
        (rows, columns), box = self._shape, self._cell(cell)
        row, column = divmod(cell, columns)
        far = self.width()
        edges = -(column == 0), -(row == 0), column == columns - 1, row == rows - 1
        return box.adjusted(*(far * edge for edge in edges))

    def _outline(self) -> QPainterPath:
        width, middle = self.width() - 1.0, self.height() / 2
        bulge = 1.3 * (middle - 1)
        path = QPainterPath(QPointF(1, middle))
        path.cubicTo(0.02 * width, middle - bulge, 0.78 * width, middle - bulge, width, middle)
        path.cubicTo(0.78 * width, middle + bulge, 0.02 * width, middle + bulge, 1, middle)
        return path

    def _draw_spot(self, painter: QPainter, spot: int) -> None:
        """The spot that is due is filled, a measured one ringed, and the rest are bare numbers."""
        colours, centre, radius = theme().colours, self.spot_centre(spot), self._radius
        fill, ring, ink = colours.surface, colours.surface, colours.muted
        if spot == self.due:
            fill, ink, radius = colours.accent_fill, colours.on_accent, radius + 2
        elif spot < self.measured:
            ring = ink = colours.text
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(QColor(ring), 1.2))
        painter.drawEllipse(centre, radius, radius)
        painter.setPen(QColor(ink))
        box = QRectF(centre.x() - 20, centre.y() - 20, 40, 40)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(spot + 1))
