"""A sample's predicted numbers, large enough to read from the bench."""

from collections.abc import Mapping

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workbench.ui.grade.painted import LargeWords
from workbench.ui.value_wording import ValueWords
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.text import CutLabel
from workbench.verdicts import Estimate

_MOST_ACROSS = 4
_LEAST_FIGURE_PX, _MOST_FIGURE_PX = 40, 64


class ValueTile(QWidget):
    """A name above its value and interval, or above the word that stands for them."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.figure = CutLabel("heading"), LargeWords(_LEAST_FIGURE_PX)
        self.figure.setMaximumHeight(_MOST_FIGURE_PX)
        self.interval = CutLabel("body", "muted")
        self.setLayout(column(self.name, (self.figure, 1), self.interval, gap=0))

    def show_value(self, name: str, estimate: Estimate) -> None:
        words = ValueWords()
        self.name.setText(words.name(name))
        self.figure.setText(words.figure(estimate))
        self.figure.set_tone("warning" if estimate.value is None else "text")
        self.interval.setText(words.interval(estimate))


class ValuesView(QWidget):
    """Hidden while there are no numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[ValueTile] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 4, 0, 8)
        self._grid.setHorizontalSpacing(24)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def show_values(self, values: Mapping[str, Estimate]) -> None:
        while len(self.tiles) > len(values):
            self.tiles.pop().deleteLater()
        while len(self.tiles) < len(values):
            self._grid.addWidget(tile := ValueTile(), *divmod(len(self.tiles), _MOST_ACROSS))
            self.tiles.append(tile)
            tile.show()
        for tile, (name, estimate) in zip(self.tiles, values.items(), strict=True):
            tile.show_value(name, estimate)
        self.setVisible(bool(values))
