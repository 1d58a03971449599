"""What Grade and Collect ask of an instrument's panel."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.bench.acquisition import Acquisition
from workbench.samples import Sample
from workbench.ui.workspace import Context


@dataclass(frozen=True)
class NextStep:
    """An acquisition's `Step` in the grader's language.

    `caption` goes on the button ("Calibrate", "Measure"), and `instruction` beside it ("Put the
    instrument on spot 3 of 12.").
    """

    caption: str
    instruction: str
    possible: bool = True
    measures: bool = True


@dataclass(frozen=True)
class PanelView:
    """A plot or picture that belongs to a panel, for its workspace to dock."""

    name: str
    title: str
    widget: QWidget


class InstrumentPanel(QWidget):
    """Shows an `Acquisition`, and passes it what the user does. No sample goes through a panel.

    With `grading`, the panel is compact and hides every setting that could spoil a result.
    """

    step_changed = Signal()

    def __init__(self, context: Context, acquisition: Acquisition) -> None:
        super().__init__()
        self.context = context
        self.acquisition = acquisition
        self.grading = acquisition.grading

    def next_step(self) -> NextStep:
        raise NotImplementedError

    def advance(self) -> None:
        """Do the next step, with whatever the user has entered for it."""
        self.acquisition.advance()

    def views(self) -> list[PanelView]:
        return []

    def follow_dataset(self, name: str) -> None:
        """Learn which dataset is being collected, to plot its classes."""

    def show_stored(self, sample: Sample | None) -> None:
        """Show an earlier sample's readings in place of the last; with None, the last again."""

    def open_paths(self, paths: list[Path]) -> None:
        """Take files that were dropped on the workspace, if this instrument's readings are such."""
