"""The factors behind a verdict, with those that decided it marked."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.grading.factors import Factor
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import theme
from workbench.ui.widgets.text import plain_tooltip
from workbench.verdicts import Verdict

_MARK = "▸ "
_LEAST_CELL_PX, _MOST_CELL_PX = 104, 260
_ROW_PX = 36
_NAME_PX, _VALUE_PX = 12, 14


class FactorsView(QWidget):
    """Each factor's name above its value, in even rows. `lines` are name, value and mark."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[str, str, bool]] = []
        self._across = 1
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_factors(self, verdict: Verdict, factors: Mapping[str, Factor | None]) -> None:
        words, deciding = SchemeWords(), {reason.factor for reason in verdict.reasons}
        self.lines = [
            (words.beside(name, factor, verdict), words.value(factor), name in deciding)
            for name, factor in factors.items()
        ]
        self.setAccessibleName("; ".join(f"{name} {value}" for name, value, _ in self.lines))
        self.setVisible(bool(self.lines))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = theme().colours, self.font()
        cell_px = min(self.width() // self._across, _MOST_CELL_PX)
        left = (self.width() - self._across * cell_px) // 2

        def write(box: QRect, text: str, size_px: int, colour: str, bold: bool) -> None:
            font.setPixelSize(size_px)
            font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            cut = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cut)

        with QPainter(self) as painter:
            for place, (name, value, decides) in enumerate(self.lines):
                down, across = divmod(place, self._across)
                box = QRect(left + across * cell_px + 2, down * _ROW_PX + 2, cell_px - 4, 16)
                title, tone = (_MARK + name, colours.warning) if decides else (name, "")
                write(box, title, _NAME_PX, tone or colours.muted, decides)
                write(box.translated(0, 16), value, _VALUE_PX, tone or colours.text, decides)

    def _arrange(self) -> None:
        count = len(self.lines) or 1
        rows = math.ceil(count / max(self.width() // _LEAST_CELL_PX, 1))
        self._across = math.ceil(count / rows)
        self.setFixedHeight(rows * _ROW_PX)
        self.setToolTip(plain_tooltip("\n".join(f"{name}: {text}" for name, text, _ in self.lines)))
        self.update()
