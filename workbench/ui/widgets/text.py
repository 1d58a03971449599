"""Text that stays text: a lot named `<b>x` is shown as typed, wherever Qt would guess markup."""

import html
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from workbench.ui.theme import Tone, set_look

TextKind = Literal["body", "caption", "heading", "title", "display", "badge"]


class Label(QLabel):
    """The label to use everywhere. "display" is the size that is read from two metres."""

    def __init__(
        self, text: str = "", kind: TextKind = "body", tone: Tone = "text", *, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("kind", kind)
        self.setProperty("tone", tone)

    def set_tone(self, tone: Tone) -> None:
        set_look(self, tone=tone)


class CutLabel(Label):
    """One line of anybody's text, cut short where the room ends."""

    def __init__(self, kind: TextKind, tone: Tone = "text") -> None:
        super().__init__("", kind, tone)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Badge(Label):
    """A word on a tinted pill, such as a model's state."""

    def __init__(self, text: str = "", tone: Tone = "muted") -> None:
        super().__init__(text, "badge", tone)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class SimulatedBadge(Badge):
    """The mark on anything that no real instrument measured."""

    def __init__(self) -> None:
        super().__init__(tone="warning")
        self.setText(self.tr("Simulated"))
        self.setToolTip(self.tr("Made by a simulator, not measured on a real sample"))


def plain_tooltip(text: str) -> str:
    """Prepare text for `setToolTip`, which has no plain-text mode."""
    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """Prepare text for a button, tab or menu, where `&` would mark a shortcut."""
    return text.replace("&", "&&")
