"""Watch the folder that a spectrometer writes to. Polling also works on network shares."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from instruments.errors import FileProblem
from instruments.files.formats import format_of
from instruments.files.spectra import looks_like_spectrum_file, read_spectra
from instruments.files.vendors.nirscan import is_twin
from instruments.readings import Spectrum


class NewFile(NamedTuple):
    path: Path
    spectra: list[Spectrum]


class _Stamp(NamedTuple):
    modified_ns: int
    size: int


@dataclass
class _Watched:
    stamp: _Stamp
    steady_since_s: float
    pending: bool = True
    taken: bool = False
    digests: tuple[str, ...] = ()


class FolderWatcher:
    """Hands out each file that appears in a folder or its subfolders, once, when it is complete.

    A file is complete when it has not changed for `settle_s` and it reads. One that still does not
    read after `patience_s` is reported, and tried again only if it changes.
    """

    def __init__(
        self,
        folder: Path,
        *,
        settle_s: float = 2.0,
        patience_s: float = 15.0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.folder = folder
        self._settle_s = settle_s
        self._patience_s = patience_s
        self._clock = clock
        self._files = {
            path: _Watched(stamp, clock(), pending=False, taken=True)
            for path, stamp in self._scan().items()
        }

    def poll(self) -> list[NewFile | FileProblem]:
        """Give what is new since the last call, oldest first. Raises if the folder is gone."""
        stamps = self._scan()
        now_s = self._clock()
        # A removed file frees its name, but is remembered in case a share was only away a moment.
        for path in self._files.keys() - stamps.keys():
            self._files[path].taken = False
        news = []
        for path in sorted(stamps, key=lambda path: (stamps[path], path)):
            watched = self._files.setdefault(path, _Watched(stamps[path], now_s))
            if watched.stamp != stamps[path]:
                watched.stamp, watched.steady_since_s, watched.pending = stamps[path], now_s, True
            steady_s = now_s - watched.steady_since_s
            if watched.pending and steady_s >= self._settle_s:
                news.append(self._take(path, watched, steady_s))
        return [item for item in news if item is not None]

    def _take(self, path: Path, watched: _Watched, steady_s: float) -> NewFile | FileProblem | None:
        is_note = path.suffix.lower() == ".txt" and not format_of(path)
        if is_note or is_twin(path, self._files):
            watched.pending = False
            return None
        try:
            spectra = read_spectra(path)
        except FileProblem as problem:
            watched.pending = steady_s < self._patience_s
            return None if watched.pending else problem
        if _stamp(path) != watched.stamp:
            return None
        digests = tuple(spectrum.digest() for spectrum in spectra)
        is_same, was_taken = digests == watched.digests, watched.taken
        watched.pending, watched.taken, watched.digests = False, True, digests
        if is_same:
            return None
        if was_taken:
            return FileProblem(
                path.name, "was written over and is not taken again; give each scan a new name"
            )
        return NewFile(path, spectra)

    def _scan(self) -> dict[Path, _Stamp]:
        if not os.access(self.folder, os.R_OK) or not self.folder.is_dir():
            raise FileProblem(str(self.folder), "is not a folder that can be opened")
        paths = (Path(parent, name) for parent, _, names in os.walk(self.folder) for name in names)
        stamps = {path: _stamp(path) for path in paths if looks_like_spectrum_file(path)}
        return {path: stamp for path, stamp in stamps.items() if stamp}


def _stamp(path: Path) -> _Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return _Stamp(status.st_mtime_ns, status.st_size)
    return None
