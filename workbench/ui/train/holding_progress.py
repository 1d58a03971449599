"""A progress strip that disables a page's controls while it works."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from workbench.bench.scheduling import Work
from workbench.ui.jobs import Jobs
from workbench.ui.widgets.notices import ProgressStrip

T = TypeVar("T")


class HoldingProgress(ProgressStrip):
    """Disables `controls` meanwhile, so that the result belongs to the choices that they show."""

    def __init__(self, jobs: Jobs, controls: QWidget) -> None:
        super().__init__(jobs)
        self._controls = controls

    def hold_for(self, title: str, work: Work[T], done: Callable[[T], object]) -> None:
        self._controls.setEnabled(False)
        self.run(title, work, done, ended=lambda: self._controls.setEnabled(True))
