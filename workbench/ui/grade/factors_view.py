"""The factors behind a verdict, with those that decided it marked."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.grading.factors import Factor
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import theme
from workbench.verdicts import Verdict

_LINE_PX = (14, 34)
_MARK = "▸ "
_GAP_PX = 14


class FactorsView(QWidget):
    """One line a factor, as large as the height allows. `lines` are name, value and mark."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[str, str, bool]] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.hide()

    def show_factors(self, verdict: Verdict, factors: Mapping[str, Factor | None]) -> None:
        words, deciding = SchemeWords(), {reason.factor for reason in verdict.reasons}
        self.lines = [
            (words.beside(name, factor, verdict), words.value(factor), name in deciding)
            for name, factor in factors.items()
        ]
        self.setAccessibleName("; ".join(f"{name} {value}" for name, value, _ in self.lines))
        self.setVisible(bool(self.lines))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        widths = (metrics.horizontalAdvance(_MARK + name + text) for name, text, _ in self.lines)
        return QSize(min(max(widths, default=0) + _GAP_PX, 280), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        least, most = _LINE_PX
        line_px = max(least, min(most, self.height() / max(len(self.lines), 1)))
        colours, font, middle = theme().colours, self.font(), Qt.AlignmentFlag.AlignVCenter
        font.setPixelSize(min(self.fontInfo().pixelSize(), round(0.75 * line_px)))
        with QPainter(self) as painter:
            for place, (name, value, decides) in enumerate(self.lines):
                box = QRectF(0, place * line_px, self.width(), line_px)
                font.setWeight(QFont.Weight.DemiBold if decides else QFont.Weight.Normal)
                painter.setFont(font)
                painter.setPen(QColor(colours.warning if decides else colours.text))
                used = painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, value)
                room = int(box.width() - used.width() - 6)
                title = _MARK + name if decides else name
                painter.setPen(QColor(colours.warning if decides else colours.muted))
                cut = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
                painter.drawText(box, middle, cut)
