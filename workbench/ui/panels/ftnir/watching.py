"""The spectrometer's folder, polled off the GUI thread."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from instruments.errors import FileProblem
from instruments.ftnir.watch import FolderWatcher, NewFile
from workbench.ui.jobs import Jobs

POLL_MILLISECONDS = 500


class FolderWatch(QObject):
    """Tells of the files that appear between `start` and `stop`. A lost folder is tried again."""

    arrived = Signal(list)
    """Each an `NewFile` or a `FileProblem`, oldest first."""
    changed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.folder: Path | None = None
        self.reachable = True
        self._jobs = jobs
        self._watcher: FolderWatcher | None = None
        self._round = 0
        self._timer = QTimer(self, singleShot=True, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def ready(self) -> bool:
        """Whether a file written now would be noticed."""
        return self._watcher is not None and self.reachable

    def start(self, folder: Path) -> None:
        self.stop()
        self.folder = folder
        self._poll()
        self.changed.emit()

    def stop(self) -> None:
        self._round += 1
        self._timer.stop()
        self.folder, self._watcher, self.reachable = None, None, True
        self.changed.emit()

    def _poll(self) -> None:
        folder, known, begun_in = self.folder, self._watcher, self._round
        assert folder is not None

        def look() -> tuple[FolderWatcher | None, list[NewFile | FileProblem] | None]:
            try:
                return (known, known.poll()) if known else (FolderWatcher(folder), [])
            except FileProblem:
                return known, None

        self._jobs.run(self, lambda _: look(), lambda found: self._report(begun_in, *found))

    def _report(
        self, begun_in: int, watcher: FolderWatcher | None, news: list[NewFile | FileProblem] | None
    ) -> None:
        if begun_in != self._round:
            return
        before = self.ready, self.reachable
        self._watcher, self.reachable = watcher, news is not None
        self._timer.start()
        if before != (self.ready, self.reachable):
            self.changed.emit()
        if news:
            self.arrived.emit(news)
