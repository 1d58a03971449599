"""The bench's controllers, run on the window's threads."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from workbench.bench.scheduling import Work
from workbench.ui.jobs import Job, Jobs, SerialWorker

T = TypeVar("T")


class QtScheduler(QObject):
    """A `Scheduler` that calls back on the GUI thread, for as long as its parent lives."""

    def __init__(self, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs = jobs

    def worker(self, release: Callable[[], object] | None = None) -> SerialWorker:
        return SerialWorker(self._jobs, self, release)

    def run(self, work: Work[T], done: Callable[[T], object] | None = None) -> Job:
        return self._jobs.run(self, work, done)

    def later(self, delay_s: float, call: Callable[[], object]) -> None:
        QTimer.singleShot(round(1000 * delay_s), self, call)

    def report(self, error: Exception) -> None:
        self._jobs.unhandled.emit(error)
