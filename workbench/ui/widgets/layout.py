"""Rows, columns and cards with the product's spacing."""

from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from workbench.ui.theme import GAP, MARGIN
from workbench.ui.widgets.text import Label

# A part that takes up the spare room.
STRETCH = None

# A pair gives a part its share of the spare room: `row((table, 2), (plot, 1))`.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
_AROUND_A_DIALOG = QSize(46, 64)
_LARGEST_DIALOG = QSize(1640, 940)
_Box = TypeVar("_Box", bound=QBoxLayout)


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    """Lay parts out side by side."""
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    """Lay parts out from top to bottom."""
    return _filled(QVBoxLayout(), parts, gap, margin)


def page(*parts: Part) -> QWidget:
    """Make a column with a page's margins into a widget, for a workspace, dock or tab."""
    widget = QWidget()
    widget.setLayout(column(*parts, gap=12, margin=MARGIN))
    return widget


def fill_window(dialog: QWidget) -> None:
    """Make a dialog nearly as large as the outermost window that it opens over."""
    window = dialog
    while parent := window.parentWidget():
        window = parent
    dialog.resize((window.size() - _AROUND_A_DIALOG).boundedTo(_LARGEST_DIALOG))


class Scrolling(QScrollArea):
    """Lets its content scroll where the screen is too small for it."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setWidget(content)

    def setWidget(self, widget: QWidget) -> None:
        super().setWidget(widget)
        # Qt has just switched this on, which would paint over the card behind.
        widget.setAutoFillBackground(False)


class Card(QFrame):
    """A raised panel of parts that belong together. `body` takes more of them."""

    def __init__(self, *parts: Part, title: str = "") -> None:
        super().__init__()
        heading = [Label(title, "heading")] if title else []
        self.body = column(*heading, *parts, margin=MARGIN)
        self.setLayout(self.body)


def _filled(box: _Box, parts: tuple[Part, ...], gap: int, margin: int) -> _Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)
    return box
