"""What Grade and Collect ask of an instrument's panel."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from instruments.readings import Origin
from workbench.samples import Sample
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Model


@dataclass(frozen=True)
class NextStep:
    """What the bench's one key does now, in the grader's language.

    `caption` goes on the button ("Calibrate", "Measure"), and `instruction` beside it ("Put the
    instrument on spot 3 of 12."). `measures` is false for the steps that only make it ready.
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
    """One instrument, worked from connecting to the finished sample by a single key.

    Each workspace has its own panel, and only the one in front is active. A user who goes from one
    to the other never has to connect or calibrate again. With `grading`, the panel is compact and
    hides every setting that could spoil a result.
    """

    sample_taken = Signal(object)
    """A complete `Sample`. The panel is at once ready for the next."""
    sample_grew = Signal(object)
    """The `Sample` so far, or None once it is discarded. It keeps its id to the end."""
    step_changed = Signal()

    def __init__(self, context: Context, grading: bool) -> None:
        super().__init__()
        self.context = context
        self.grading = grading

    def next_step(self) -> NextStep:
        raise NotImplementedError

    def advance(self) -> None:
        """Do the next step."""
        raise NotImplementedError

    def origin(self) -> Origin | None:
        """Describe the connected instrument, so that a model can be checked against it."""
        return None

    def views(self) -> list[PanelView]:
        return []

    def activate(self) -> None:
        """Take up the instrument that was last used, if it is there."""

    def deactivate(self) -> None:
        """Stop live work and switch off any lamp."""

    def follow_model(self, model: Model | None) -> None:
        """Learn which model will grade: its classes to plot, and the product to simulate."""

    def follow_dataset(self, name: str) -> None:
        """Learn which dataset is being collected, to plot its classes."""

    def allow_measuring(self, allowed: bool) -> None:
        """Learn whether the workspace can take a sample, if the panel can start one by itself."""

    def open_paths(self, paths: list[Path]) -> None:
        """Take files that were dropped on the workspace, if this instrument's readings are such."""

    def resume(self, sample: Sample | None) -> None:
        """Go on with an unfinished sample, or with None start afresh."""


# By role. Imported late, since each brings slow libraries that the others do not need.
PANELS = {
    "spectrophotometer": ("workbench.ui.panels.spectrophotometer.panel", "SpectrophotometerPanel"),
    "camera": ("workbench.ui.panels.camera.panel", "CameraPanel"),
    "ftnir": ("workbench.ui.panels.ftnir.panel", "FtnirPanel"),
}


def build_panel(role: str, context: Context, grading: bool) -> InstrumentPanel:
    module, name = PANELS[role]
    return getattr(import_module(module), name)(context, grading)
