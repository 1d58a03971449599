"""A field for one typed number at the bench."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from instruments.errors import Problem
from workbench.ui.theme import set_look
from workbench.ui.wording import fault_text


class NumberEdit(QLineEdit):
    """Marks text for which `parse` raises a `Problem`. Space stays the bench's key."""

    def __init__(self, name: str, parse: Callable[[str], object], width_px: int) -> None:
        super().__init__()
        self._parse = parse
        self.setFixedWidth(width_px)
        self.setAccessibleName(name)
        self.textChanged.connect(self._mark)

    @property
    def fault(self) -> str:
        try:
            self._parse(self.text())
        except Problem as problem:
            return fault_text(problem)
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.ignore()
            return False
        return super().event(event)

    def _mark(self) -> None:
        set_look(self, tone="error" if self.fault else "text")
