"""Names with their values, one pair to a line."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from workbench.ui.widgets.text import Label


class FactList(QWidget):
    """Values wrap, and never make the list wider than it is given room for."""

    def __init__(self, facts: Iterable[tuple[str, str]], names_width: int = 110) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, (name, value) in enumerate(facts):
            labels = Label(name, tone="muted", wrap=True), Label(value, wrap=True)
            labels[0].setFixedWidth(names_width)
            labels[1].setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            policy = labels[1].sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            labels[1].setSizePolicy(policy)
            for place, label in enumerate(labels):
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                grid.addWidget(label, line, place)
