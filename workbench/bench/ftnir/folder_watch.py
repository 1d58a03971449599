"""The spectrometer's folder, polled in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from instruments.errors import FileProblem
from instruments.ftnir.watch import FolderWatcher, NewFile
from workbench.bench.scheduling import Scheduler

POLL_S = 0.5

News = list[NewFile | FileProblem]


class FolderWatch:
    """Passes `found` the files that appear between `start` and `stop`, oldest first.

    A lost folder is tried again. `changed` is called when `folder`, `ready` or `reachable` has.
    """

    def __init__(
        self, scheduler: Scheduler, found: Callable[[News], object], changed: Callable[[], object]
    ) -> None:
        self.folder: Path | None = None
        self.reachable = True
        self._scheduler, self._found, self._changed = scheduler, found, changed
        self._watcher: FolderWatcher | None = None
        self._round = 0

    @property
    def ready(self) -> bool:
        """Whether a file written now would be noticed."""
        return self._watcher is not None and self.reachable

    def start(self, folder: Path) -> None:
        self.stop()
        self.folder = folder
        self._poll(self._round, folder)
        self._changed()

    def stop(self) -> None:
        self._round += 1
        self.folder, self._watcher, self.reachable = None, None, True
        self._changed()

    def _poll(self, begun_in: int, folder: Path) -> None:
        known = self._watcher

        def scan(_: object) -> tuple[FolderWatcher | None, News | None]:
            try:
                return (known, known.poll()) if known else (FolderWatcher(folder), [])
            except FileProblem:
                return known, None

        def report(outcome: tuple[FolderWatcher | None, News | None]) -> None:
            if begun_in != self._round:
                return
            before = self.ready, self.reachable
            self._watcher, news = outcome
            self.reachable = news is not None
            self._scheduler.later(POLL_S, partial(self._poll, begun_in, folder))
            if before != (self.ready, self.reachable):
                self._changed()
            if news:
                self._found(news)

        if begun_in == self._round:
            self._scheduler.run(scan, report)
