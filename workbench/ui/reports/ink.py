"""Text and shapes on paper. Lengths are in tenths of a millimetre, and text is never markup."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from workbench.ui.theme import FONT_FAMILIES, LIGHT

DOTS_PER_INCH = 254
LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

_LEADING = 1.35
# So much still fits on one page in the narrowest column. The spreadsheet has the rest.
_LONGEST_TEXT = 500


@dataclass(frozen=True)
class Style:
    """A size, colour and weight of type."""

    size: int = 30
    colour: str = LIGHT.text
    bold: bool = False

    @cached_property
    def font(self) -> QFont:
        font = QFont(FONT_FAMILIES)
        font.setPixelSize(self.size)
        font.setWeight(QFont.Weight.DemiBold if self.bold else QFont.Weight.Normal)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font

    def width(self, text: str) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(text)


BODY = Style()
STRONG = Style(bold=True)
MUTED = Style(colour=LIGHT.muted)
SMALL = Style(25, LIGHT.muted)


class Paragraph:
    """Text broken into lines of a given width."""

    def __init__(
        self, text: str, width: float, style: Style = BODY, side: Qt.AlignmentFlag = LEFT
    ) -> None:
        text = " ".join(filter(None, text.replace("\n", " ").replace("\t", " ").split(" ")))
        if len(text) > _LONGEST_TEXT:
            text = f"{text[:_LONGEST_TEXT]}…"
        option = QTextOption(side)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._colour = QColor(style.colour)
        self._layout = QTextLayout(text, style.font)
        self._layout.setTextOption(option)
        self._layout.beginLayout()
        self.height = 0.0
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            # By the baseline, since the Chinese font is taller than the Latin one.
            line.setPosition(QPointF(0, self.height + 1.03 * style.size - line.ascent()))
            self.height += _LEADING * style.size
        self._layout.endLayout()

    def draw(self, painter: QPainter, x: float, y: float) -> None:
        painter.setPen(self._colour)
        self._layout.draw(painter, QPointF(x, y))


def write(
    painter: QPainter, box: QRectF, text: str, style: Style = BODY, side: Qt.AlignmentFlag = LEFT
) -> None:
    """Write one line, level with the middle of `box`, and shortened if it must be."""
    elided = QFontMetricsF(style.font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    line = Paragraph(elided, box.width() + 1, style, side)
    line.draw(painter, box.left(), box.center().y() - line.height / 2)


def rule(painter: QPainter, line: QLineF, colour: str = LIGHT.border, width: float = 2) -> None:
    painter.setPen(QPen(QColor(colour), width))
    painter.drawLine(line)


def fill(painter: QPainter, box: QRectF, colour: str | QColor, radius: float = 0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)
