"""A leaf to paint on, with the strokes so far and the model's answer."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.bench.measure.painting import Sheet, Stroke
from workbench.features.objects.calibration import Point
from workbench.features.objects.injury import Labels, Tissue
from workbench.features.objects.leaf_overlay import TISSUE_RGB
from workbench.ui.measure.layer import as_image, tinted
from workbench.ui.theme import DARK, MARGIN

BRUSH_RGB = {Tissue.SOUND: (0, 190, 255), **TISSUE_RGB}

_MOST_ZOOM = 12
_STROKE_OPACITY, _ANSWER_OPACITY = 0.75, 0.4


class Canvas(QWidget):
    """The left button paints `tissue`, the wheel zooms, and any other button drags the picture."""

    painted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self.answer: QImage | None = None
        self.tissue = Tissue.SOUND
        self.brush_px = 12
        self.message = ""
        self._photo = self._strokes = QImage()
        self._answer_shown = self._strokes_shown = True
        self._zoom, self._centre = 1.0, QPointF(0.5, 0.5)
        self._path: list[Point] = []
        self._pointer = QPointF(-100, -100)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 200)
        self.setAccessibleName(self.tr("Leaf to paint"))

    def show_sheet(self, sheet: Sheet) -> None:
        if not self.sheet or self.sheet.sample_id != sheet.sample_id:
            self._zoom, self._centre, self.answer = 1.0, QPointF(0.5, 0.5), None
        self.sheet, self._path = sheet, []
        height, width, _ = sheet.pixels.shape
        content = sheet.pixels.tobytes()
        self._photo = QImage(content, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
        self._strokes = as_image(tinted(sheet.labels, BRUSH_RGB, 1))
        self.update()

    def show_message(self, text: str) -> None:
        self.sheet, self.answer, self.message, self._path = None, None, text, []
        self.update()

    def show_answer(self, tissue: Labels | None) -> None:
        self.answer = None if tissue is None else as_image(tinted(tissue, TISSUE_RGB, 1))
        self.update()

    def show_layers(self, strokes: bool, answer: bool) -> None:
        self._strokes_shown, self._answer_shown = strokes, answer
        self.update()

    def on_screen(self) -> QRectF:
        """Give the place of the whole sheet in this widget."""
        fitted = QSizeF(self._photo.size()).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        size = fitted * self._zoom
        offset = QPointF(self._centre.x() * size.width(), self._centre.y() * size.height())
        return QRectF(QRectF(self.rect()).center() - offset, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.window))
            if self.sheet is None:
                painter.setPen(QColor(DARK.muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(MARGIN, 0, -MARGIN, 0), centred, self.message)
                return
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.SmoothPixmapTransform | hints.Antialiasing)
            painter.drawImage(self.on_screen(), self._photo)
            if self.answer and self._answer_shown:
                painter.setOpacity(_ANSWER_OPACITY)
                painter.drawImage(self.on_screen(), self.answer)
            painter.setOpacity(_STROKE_OPACITY)
            if self._strokes_shown or self._path:
                painter.drawImage(self.on_screen(), self._strokes)
            if self.underMouse():
                painter.setPen(Qt.GlobalColor.white)
                painter.drawEllipse(self._pointer, self.brush_px / 2, self.brush_px / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self.sheet and event.button() == Qt.MouseButton.LeftButton:
            self._extend(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._path:
            self._extend(event.position())
        elif self.sheet and event.buttons() != Qt.MouseButton.NoButton:
            self._pan(self._fraction(self._pointer), event.position())
        self._pointer = event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._path and event.button() == Qt.MouseButton.LeftButton:
            path, self._path = tuple(self._path), []
            self.painted.emit(Stroke(self.tissue, path, self.brush_px / self.on_screen().width()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.sheet and not self._path:
            held = self._fraction(event.position())
            self._zoom = min(max(self._zoom * 1.002 ** event.angleDelta().y(), 1), _MOST_ZOOM)
            self._pan(held, event.position())
            self.update()

    def _fraction(self, at: QPointF) -> QPointF:
        whole = self.on_screen()
        return QPointF((at.x() - whole.x()) / whole.width(), (at.y() - whole.y()) / whole.height())

    def _pan(self, held: QPointF, to: QPointF) -> None:
        """Bring a point of the sheet to a place on the screen, as far as its edges allow."""
        centre, edge = self._centre + held - self._fraction(to), 0.5 / self._zoom
        x, y = (min(max(each, edge), 1 - edge) for each in (centre.x(), centre.y()))
        self._centre = QPointF(x, y)

    def _extend(self, at: QPointF) -> None:
        point, (width, height) = self._fraction(at), (self._strokes.width(), self._strokes.height())
        self._path.append((point.x(), point.y()))
        ends = [QPointF(x * width, y * height) for x, y in self._path[-2:]]
        with QPainter(self._strokes) as painter:
            if self.tissue is Tissue.UNLABELLED:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            colour = QColor(*BRUSH_RGB.get(self.tissue, (0, 0, 0)))
            pen = QPen(colour, self.brush_px * width / self.on_screen().width())
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPoint(ends[0])
            painter.drawLine(ends[0], ends[-1])
        self.update()
