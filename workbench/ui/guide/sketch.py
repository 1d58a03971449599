"""A sketch of the Grade screen in its own words, numbered as the guide's steps are."""

from PySide6.QtCore import QCoreApplication, QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from workbench.ui.icons import STATUS_ICONS, paper_icon
from workbench.ui.reports.ink import BODY, CENTRE, MUTED, STRONG, Style, fill, rule, write
from workbench.ui.theme import LIGHT, STATUS_TONES
from workbench.ui.wording import status_text
from workbench.verdicts import Status

SIZE = QSize(1840, 600)
"""In tenths of a millimetre, and so in pixels at the paper's resolution."""

_LEAF, _MIDRIB = "#d9922e", "#f6dca8"
_LOT = ((Status.GRADED, "B3F"), (Status.BORDERLINE, "B2F / B3F"), (Status.GRADED, "B2F"))


def sketch() -> QImage:
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.surface))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _panel(painter, QRectF(image.rect()), LIGHT.window)
        _setup(painter)
        _leaf(painter, QRectF(40, 160, 440, 410))
        _measure(painter, QRectF(520, 470, 840, 100))
        _verdict(painter, QRectF(520, 160, 840, 230))
        _lot(painter, QRectF(1400, 160, 400, 410))
    return image


def status_colours(status: Status) -> tuple[str, str]:
    """Return a status's colour on paper, and the background that goes with it."""
    tone = STATUS_TONES[status]
    return getattr(LIGHT, tone), getattr(LIGHT, f"{tone}_soft")


def _setup(painter: QPainter) -> None:
    fields = (
        (QCoreApplication.translate("SetupBar", "Name"), "F3", 40, 440),
        (QCoreApplication.translate("SetupBar", "Product"), "F4", 520, 400),
        (QCoreApplication.translate("SetupBar", "Lot"), "F5", 960, 400),
    )
    for step, (title, key, left, width) in enumerate(fields, 1):
        _control(painter, QRectF(left, 44, width, 80), title, key, step)


def _leaf(painter: QPainter, box: QRectF) -> None:
    _panel(painter, box)
    base, tip = box.bottomLeft() + QPointF(90, -80), box.topRight() + QPointF(-50, 50)
    blade = QPainterPath(base)
    blade.cubicTo(base + QPointF(-10, -190), tip + QPointF(-170, 10), tip)
    blade.cubicTo(tip + QPointF(0, 170), base + QPointF(190, 20), base)
    painter.fillPath(blade, QColor(_LEAF))
    rule(painter, QLineF(base, base + QPointF(-36, 34)), _LEAF, 10)
    rule(painter, QLineF(base, tip + QPointF(-30, 28)), _MIDRIB, 5)


def _measure(painter: QPainter, button: QRectF) -> None:
    advice = QCoreApplication.translate("CameraPanel", "Put the sample under the camera.")
    write(
        painter,
        QRectF(button.left(), button.top() - 64, button.width(), 56),
        advice,
        STRONG,
        CENTRE,
    )
    fill(painter, button, LIGHT.accent_fill, 14)
    caption = QCoreApplication.translate("MeasureBar", "Measure")
    write(painter, button, caption, Style(44, LIGHT.on_accent, bold=True), CENTRE)
    _key(painter, button, QCoreApplication.translate("GradeWorkspace", "Space"))
    _step(painter, button, 4)


def _verdict(painter: QPainter, box: QRectF) -> None:
    colour, background = status_colours(Status.GRADED)
    _panel(painter, box, background)
    line = QRectF(box.left() + 50, box.top() + 24, 400, 60)
    _status(painter, line, Status.GRADED, status_text(Status.GRADED), Style(40, colour, bold=True))
    write(painter, line.adjusted(0, 60, 0, 130), _LOT[0][1], Style(110, bold=True))
    button = QRectF(box.right() - 490, box.top() + 30, 470, 76)
    _control(painter, button, QCoreApplication.translate("VerdictView", "Confirm or change"), "F2")
    correct = QCoreApplication.translate("VerdictView", "Correct")
    _control(painter, button.translated(0, 94), correct, "F8")
    _step(painter, box, 5)


def _lot(painter: QPainter, box: QRectF) -> None:
    _panel(painter, box.adjusted(0, -116, 0, -120))
    line = QRectF(box.left() + 30, box.top() - 96, box.width() - 60, 50)
    write(painter, line, QCoreApplication.translate("GradeWorkspace", "Lot"), MUTED)
    for place, (status, grade) in enumerate((*_LOT, _LOT[0])):
        row = line.translated(0, 84 + 76 * place)
        rule(painter, QLineF(row.topLeft(), row.topRight()).translated(0, -13))
        _status(painter, row, status, grade, BODY)
    close = QCoreApplication.translate("LotPane", "Close lot")
    _control(painter, box.adjusted(0, box.height() - 80, 0, 0), close, "F6", 6)


def _status(painter: QPainter, line: QRectF, status: Status, text: str, style: Style) -> None:
    side = line.height()
    symbol = paper_icon(STATUS_ICONS[status], status_colours(status)[0])
    symbol.paint(painter, QRectF(line.left(), line.top(), side, side).toRect())
    write(painter, line.adjusted(side + 14, 0, 0, 0), text, style)


def _panel(painter: QPainter, box: QRectF, colour: str = LIGHT.surface) -> None:
    fill(painter, box, LIGHT.outline, 14)
    fill(painter, box.adjusted(2, 2, -2, -2), colour, 12)


def _control(painter: QPainter, box: QRectF, caption: str, key: str, step: int = 0) -> None:
    _panel(painter, box)
    write(painter, box.adjusted(40, 0, -90, 0), caption, Style(34))
    _key(painter, box, key)
    if step:
        _step(painter, box, step)


def _key(painter: QPainter, control: QRectF, name: str) -> None:
    width = STRONG.width(name) + 32
    cap = QRectF(control.right() - width - 16, control.center().y() - 25, width, 50)
    _panel(painter, cap, LIGHT.hover)
    write(painter, cap, name, STRONG, CENTRE)


def _step(painter: QPainter, control: QRectF, number: int) -> None:
    disc = QRectF(control.left() - 26, control.top() - 26, 60, 60)
    fill(painter, disc, LIGHT.text, 30)
    write(painter, disc, str(number), Style(36, LIGHT.surface, bold=True), CENTRE)
