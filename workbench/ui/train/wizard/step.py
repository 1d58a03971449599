"""What the wizard asks of a step, and the bar that shows where the analyst is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QWidget

from workbench.project.datasets import StoredDataset
from workbench.recipes.recipe import Recipe
from workbench.ui.icons import icon
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import row
from workbench.validation.splits import ValidationSettings

_NUMBER_ICONS = ("one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Order:
    """What to run: one recipe to train, or several to compare.

    With `targets` it is a calibration, and `put_back` has the ids of outliers to fit after all.
    """

    dataset: StoredDataset
    recipes: tuple[Recipe, ...]
    validation: ValidationSettings
    test: StoredDataset | None
    targets: tuple[str, ...] = ()
    put_back: frozenset[str] = frozenset()


class Step(QWidget):
    """A page of the wizard. It emits `changed` whenever `complete` may have."""

    changed = Signal()

    @property
    def complete(self) -> bool:
        """Whether the analyst may go on. A step that says no also says why."""
        return True


class StepBar(QWidget):
    """The steps in their order. Those within reach can be clicked."""

    chosen = Signal(int)

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self.buttons = [
            Button(title, partial(self._choose, place)) for place, title in enumerate(titles)
        ]
        parts: list[QWidget] = []
        for button in self.buttons:
            button.setProperty("kind", "step")
            button.setCheckable(True)
            button.setIconSize(QSize(26, 20))
            link = QFrame()
            link.setObjectName("stepLink")
            link.setFixedSize(28, 1)
            parts += [link, button]
        self.setLayout(row(*parts[1:], gap=4))

    def mark(self, current: int, reachable: Sequence[bool]) -> None:
        for place, button in enumerate(self.buttons):
            number = f"number-circle-{_NUMBER_ICONS[place]}"
            name = "check-circle" if place < current else number + "-fill" * (place == current)
            button.setIcon(icon(name, "accent" if place <= current else "muted"))
            button.setChecked(place == current)
            button.setEnabled(reachable[place] or place == current)

    def _choose(self, place: int, checked: bool = False) -> None:
        self.chosen.emit(place)
