"""A sample's predicted numbers, large enough to read from the bench."""

from collections.abc import Mapping
from math import ceil

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workbench.ui.grade.painted import LargeWords
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.value_wording import ValueWords
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.text import CutLabel
from workbench.verdicts import Estimate

_USUAL_ACROSS, _MOST_ROWS = 3, 3
_FIGURE_PX, _LARGE_FIGURE_PX = 40, 100


class ValueTile(QWidget):
    """A name above its value and interval, or above the word that stands for them."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.figure = CutLabel("heading"), LargeWords(_FIGURE_PX)
        self.interval = CutLabel("body", "muted")
        self.setLayout(column(self.name, (self.figure, 100), self.interval, STRETCH, gap=0))

    def show_value(self, name: str, estimate: Estimate, large: bool) -> None:
        words = ValueWords()
        self.name.setText(SchemeWords().factor(name))
        self.figure.setText(words.figure(estimate))
        self.figure.set_tone("warning" if estimate.value is None else "text")
        self.figure.setMaximumHeight(_LARGE_FIGURE_PX if large else _FIGURE_PX)
        self.interval.setText(words.interval(estimate))


class ValuesView(QWidget):
    """A tile for each predicted number. Hidden while there are none."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[ValueTile] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 4, 0, 8)
        self._grid.setSpacing(16)
        self.hide()

    def show_values(self, values: Mapping[str, Estimate], large: bool) -> None:
        """`large` numbers take the place of a grade, and so fill the rows first."""
        while len(self.tiles) > len(values):
            self.tiles[-1].hide()
            self.tiles.pop().deleteLater()
        self.tiles += [ValueTile() for _ in range(len(values) - len(self.tiles))]
        across = max(1 if large else _USUAL_ACROSS, ceil(len(values) / _MOST_ROWS))
        for place, (name, estimate) in enumerate(values.items()):
            self._grid.addWidget(tile := self.tiles[place], *divmod(place, across))
            tile.show_value(name, estimate, large)
            tile.show()
        height = QSizePolicy.Policy.Preferred if large else QSizePolicy.Policy.Maximum
        self.setSizePolicy(QSizePolicy.Policy.Ignored, height)
        self.setVisible(bool(values))
