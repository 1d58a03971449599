"""How the wizard writes its figures."""

from PySide6.QtWidgets import QWidget

from workbench.ui.formats import fine_percent, number
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.text import Label


def interval_text(interval: tuple[float, float]) -> str:
    return f"{number(100 * interval[0], 1)} to {fine_percent(interval[1])}"


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:]}." if phrase else ""


class Figure(QWidget):
    """A large figure, with its name above it and a remark beneath."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.value = Label(kind="title")
        self.remark = Label(kind="caption", tone="muted")
        self.name = Label(name, "caption", "muted")
        self.setLayout(column(self.name, self.value, self.remark, STRETCH, gap=0))

    def set(self, value: str, remark: str = "") -> None:
        self.value.setText(value)
        self.remark.setText(remark)
