"""Collect's side of the watched folder: the files that appear in it and go to no lot."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from instruments.errors import FileProblem
from instruments.ftnir.watch import FileSettler, list_folder
from workbench.bench.ftnir import folder as shared
from workbench.bench.scheduling import Scheduler
from workbench.samples import Sample

News = list[Sample | FileProblem]
Reader = Callable[[Path], News]


class NewFiles:
    """Gives each file that appears in a folder from now on, once, when it is complete."""

    def __init__(self, folder: Path, settler: FileSettler[Sample]) -> None:
        self._folder = folder
        self._settler = settler
        self._read = list_folder(folder)
        self._taken = set(self._read)
        self._unread: set[Path] = set()
        self._digests: dict[Path, set[str]] = {}

    def poll(self, skip: bool = False) -> News:
        """Return what is new since the last call, oldest first. Raises if the folder is gone.

        With `skip`, files that have only now appeared are left alone.
        """
        listing = list_folder(self._folder)
        # A removed file frees its name, but is remembered in case a share was only away a moment.
        self._taken &= listing.keys()
        unread = [path for path, stamp in listing.items() if self._read.get(path) != stamp]
        if skip:
            self._read |= {path: listing[path] for path in unread if path not in self._unread}
            unread = [path for path in unread if path in self._unread]
        self._unread = set(unread)
        news: News = []
        for file in self._settler.complete(unread, listing):
            path, samples = file.path, file.content
            self._read[path] = listing[path]
            self._unread.discard(path)
            if file.problem:
                news.append(file.problem)
            known = self._digests.setdefault(path, set())
            fresh = [each for each in samples if not known.issuperset(_digests_of(each))]
            if fresh:
                cause = "was written over and is not taken again; give each scan a new name"
                news += [FileProblem(path.name, cause)] if path in self._taken else fresh
            known.update(*map(_digests_of, fresh))
            if not file.problem:  # Otherwise its bad rows may yet be mended.
                self._taken.add(path)
        return news


class FolderWatch:
    """Passes `found` the files that appear between `start` and `stop`, oldest first.

    A lost folder is tried again. `reached` is told after each try whether it was there.
    Files that appear while `skipping` is true are left alone.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        read: Reader,
        found: Callable[[News], object],
        reached: Callable[[bool], object],
        skipping: Callable[[], bool],
    ) -> None:
        self._scheduler, self._read, self._found, self._reached = scheduler, read, found, reached
        self._skipping = skipping
        self.folder: Path | None = None
        self._files: NewFiles | None = None
        self._round = 0

    @property
    def ready(self) -> bool:
        """Whether a file written now would be noticed."""
        return self._files is not None

    def start(self, folder: Path) -> None:
        self.stop()
        self.folder = folder
        self._poll(self._round, folder)

    def stop(self) -> None:
        self._round += 1
        self.folder = self._files = None

    def _poll(self, begun_in: int, folder: Path) -> None:
        known, skip = self._files, self._skipping()

        def scan(_: object) -> tuple[NewFiles | None, News | None]:
            try:
                if known:
                    return known, known.poll(skip)
                return NewFiles(folder, FileSettler(self._read)), []
            except FileProblem:
                return known, None

        def report(outcome: tuple[NewFiles | None, News | None]) -> None:
            if begun_in != self._round:
                return
            self._files, news = outcome
            self._scheduler.later(shared.POLL_S, partial(self._poll, begun_in, folder))
            self._reached(news is not None)
            if news:
                self._found(news)

        if begun_in == self._round:
            self._scheduler.run(scan, report)


def _digests_of(sample: Sample) -> list[str]:
    return [reading.digest() for reading in sample.readings]
