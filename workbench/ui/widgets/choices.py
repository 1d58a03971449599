"""A list to choose from, whose lines have values and may change."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

Choices = Iterable[tuple[object, str]]
"""(value, text) pairs, such as a dictionary's items."""


class ChoiceBox(QComboBox):
    """`name` is for a screen reader. With `letters`, no line can make the box ask for more room."""

    def __init__(self, name: str = "", choices: Choices = (), letters: int | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        if letters is not None:
            self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.setMinimumContentsLength(letters)
        for value, text in choices:
            self.addItem(text, value)

    def offer(self, choices: Choices) -> None:
        """List these instead. What was chosen stays, or else the first is; no signal is sent."""
        chosen = self.currentData()
        with QSignalBlocker(self):
            self.clear()
            for value, text in choices:
                self.addItem(text, value)
            self.choose(chosen)

    def choose(self, value: object) -> None:
        """Turn to the line with this value, or else to the first."""
        self.setCurrentIndex(max(self.findData(value), 0))


class OptionalChoiceBox(ChoiceBox):
    """Its first line stands for no choice, and has the value None."""

    def __init__(self, no_choice: str) -> None:
        super().__init__(no_choice, [(None, no_choice)], letters=0)

    def offer(self, choices: Choices) -> None:
        super().offer([(None, self.itemText(0)), *choices])
