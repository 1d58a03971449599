"""Lists to choose from whose first line stands for no choice, and whose other lines change."""

from collections.abc import Iterable

from PySide6.QtWidgets import QComboBox


def choice_box(no_choice: str) -> QComboBox:
    """Make a box that a long name cannot widen. Its `currentData` is None until one is chosen."""
    box = QComboBox()
    box.setAccessibleName(no_choice)
    box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItem(no_choice)
    return box


def refill(box: QComboBox, choices: Iterable[tuple[str, object]]) -> None:
    """Offer these (text, value) pairs, keeping what was chosen. No signal is sent."""
    chosen, no_choice = box.currentData(), box.itemText(0)
    box.blockSignals(True)
    box.clear()
    box.addItem(no_choice)
    for text, value in choices:
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    box.blockSignals(False)
