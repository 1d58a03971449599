"""The table of workspaces, and the rail that switches between them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QToolButton

from workbench.ui.icons import IconView, application_icon, icon
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.workspace import Context, Workspace


def _grade(context: Context) -> Workspace:
    from workbench.ui.grade.workspace import GradeWorkspace

    return GradeWorkspace(context)


def _collect(context: Context) -> Workspace:
    from workbench.ui.collect.workspace import CollectWorkspace

    return CollectWorkspace(context)


def _train(context: Context) -> Workspace:
    from workbench.ui.train.workspace import TrainWorkspace

    return TrainWorkspace(context)


@dataclass(frozen=True)
class Entry:
    """A workspace, imported and built when it is first shown."""

    icon_name: str
    build: Callable[[Context], Workspace]


WORKSPACES = {
    "grade": Entry("gauge", _grade),
    "collect": Entry("stack", _collect),
    "train": Entry("chart-line-up", _train),
}


class Rail(QFrame):
    """One button for each workspace, with Ctrl and its number as the shortcut."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        titles = {
            "grade": self.tr("Grade"),
            "collect": self.tr("Collect"),
            "train": self.tr("Train"),
        }
        self.buttons: dict[str, QToolButton] = {}
        for number, name in enumerate(WORKSPACES, 1):
            button = self.buttons[name] = QToolButton()
            button.setText(titles[name])
            button.setShortcut(QKeySequence(f"Ctrl+{number}"))
            button.setToolTip(button.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIconSize(QSize(26, 26))
            button.setFixedWidth(64)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(partial(self._choose, name))
        mark = row(STRETCH, IconView(application_icon(), 36), STRETCH, gap=0, margin=10)
        self.setLayout(column(mark, *self.buttons.values(), STRETCH, gap=4, margin=6))

    def mark(self, current: str) -> None:
        """Show which workspace is in front."""
        for name, button in self.buttons.items():
            button.setChecked(name == current)
            button.setIcon(
                icon(WORKSPACES[name].icon_name, "accent" if name == current else "muted")
            )

    def _choose(self, name: str, checked: bool = False) -> None:
        self.chosen.emit(name)
