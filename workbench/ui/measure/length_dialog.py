"""Picking the two ends of a known length on a photo."""

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from instruments.readings import Pixels
from workbench.features.objects.calibration import Point
from workbench.features.objects.leaf_overlay import OUTLINE_RGB
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, fill_window, row
from workbench.ui.widgets.text import Label

# A pixel of the screen, missed at each end, then costs under a per cent.
_SHORTEST_PX = 200
_CROSS_PX = 9


class Ruler(Preview):
    """A picture with a line to drag. `ends` are in fractions of its width and height."""

    dragged = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ends: list[QPointF] = []
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def line(self) -> QLineF:
        """On the screen."""
        whole = self.on_screen()
        ends = [QPointF(a.x() * whole.width(), a.y() * whole.height()) for a in self.ends]
        return QLineF(*ends).translated(whole.topLeft()) if ends else QLineF()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.ends = [self._fraction(event.position())] * 2

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.ends:
            self.ends[1] = self._fraction(event.position())
            self.update()
            self.dragged.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = self.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(*OUTLINE_RGB), 1.5))
            painter.drawLine(line)
            for end in (line.p1(), line.p2()) if self.ends else ():
                painter.drawEllipse(end, _CROSS_PX, _CROSS_PX)


class LengthDialog(QDialog):
    """`chosen` carries the two ends in the photo's pixels, and the millimetres between them."""

    chosen = Signal(object, float)

    def __init__(self, parent: QWidget, pixels: Pixels) -> None:
        super().__init__(parent)
        self._size_px = pixels.shape[1::-1]
        self.ruler = Ruler()
        self.ruler.set_picture(pixels)
        self.ruler.dragged.connect(self._follow)
        self.length = QDoubleSpinBox(maximum=5000, decimals=1, suffix=" mm")
        self.length.setAccessibleName(self.tr("Length"))
        self.length.valueChanged.connect(self._follow)
        self.use_button = Button(self.tr("Use this scale"), self._use, primary=True)
        advice = self.tr(
            "Drag from end to end of something long that lies flat, and type its length. "
            "The camera must look straight down."
        )
        cancel = Button(self.tr("Cancel"), self.reject)
        title = Label(self.length.accessibleName())
        foot = row(title, self.length, STRETCH, cancel, self.use_button)
        self.setLayout(column(Label(advice, wrap=True), (self.ruler, 1), foot, margin=MARGIN))
        self.setWindowTitle(self.tr("A known length"))
        fill_window(self)
        self.finished.connect(self.deleteLater)
        self._follow()

    def _follow(self) -> None:
        long_enough = self.ruler.line.length() >= _SHORTEST_PX
        self.use_button.setEnabled(long_enough and self.length.value() > 0)

    def _use(self) -> None:
        width, height = self._size_px
        ends: list[Point] = [(end.x() * width, end.y() * height) for end in self.ruler.ends]
        self.chosen.emit(tuple(ends), self.length.value())
        self.accept()
