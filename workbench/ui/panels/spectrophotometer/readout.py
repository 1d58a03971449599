"""A sample's colour as a swatch and in numbers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.bench.spectrophotometer.colour import LeafColour
from workbench.ui.formats import number
from workbench.ui.theme import theme
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.text import Label

# In the order of `LeafColour.mean`: each coordinate's row, column and decimals.
_PLACES = {
    "X": (0, 0, 2),
    "Y": (1, 0, 2),
    "Z": (2, 0, 2),
    "x": (3, 0, 4),
    "y": (3, 1, 4),
    "L*": (0, 1, 2),
    "a*": (1, 1, 2),
    "b*": (2, 1, 2),
}


class Swatch(QWidget):
    """A patch of colour, empty until there is one."""

    colour: QColor | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().colours.outline))
            painter.setBrush(self.colour or Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class Readout(QWidget):
    """A swatch above the XYZ, xy and Lab of a sample. `values` has each coordinate's label."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(146)
        self.caption = Label(kind="caption", tone="muted")
        self.swatch = Swatch()
        self.swatch.setFixedHeight(22)
        self.values = {name: Label(kind="caption") for name in _PLACES}
        grid = QGridLayout()
        grid.setHorizontalSpacing(2)
        grid.setColumnMinimumWidth(2, 12)
        grid.setVerticalSpacing(0)
        for name, (line, side, _) in _PLACES.items():
            self.values[name].setAlignment(Qt.AlignmentFlag.AlignRight)
            grid.addWidget(Label(name, "caption", "muted"), line, 3 * side)
            grid.addWidget(self.values[name], line, 3 * side + 1)
            grid.setColumnStretch(3 * side + 1, 1)
        self.setLayout(column(STRETCH, self.caption, self.swatch, grid, STRETCH, gap=3))

    def show_colour(self, colour: LeafColour | None, caption: str) -> None:
        self.caption.setText(caption)
        self.swatch.colour = QColor(*colour.rgb.tolist()) if colour else None
        self.swatch.update()
        for index, (name, (*_, decimals)) in enumerate(_PLACES.items()):
            self.values[name].setText(number(colour.mean[index], decimals) if colour else "—")
