"""Watch the folder that a spectrometer writes to. Polling also works on network shares.

The readers are imported late, since the window imports this before its first paint.
"""

import os
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from instruments.errors import FileProblem, in_one

T = TypeVar("T")

SETTLE_S = 2.0
PATIENCE_S = 15.0


class Stamp(NamedTuple):
    """What tells one version of a file from another without reading it."""

    modified_ns: int
    size: int


@dataclass(frozen=True)
class CompleteFile(Generic[T]):
    """What a file holds, and what of it cannot be read. A note or a twin holds nothing."""

    path: Path
    content: list[T]
    problem: FileProblem | None = None


def list_folder(folder: Path) -> dict[Path, Stamp]:
    """List the spectrum files of a folder and its subfolders. Raises if the folder is gone."""
    from instruments.files.spectra import looks_like_spectrum_file

    try:
        os.scandir(folder).close()  # On Windows `os.access` calls every folder readable.
    except OSError as error:
        raise FileProblem(str(folder), "is not a folder that can be opened") from error
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    stamps = {path: _stamp(path) for path in paths if looks_like_spectrum_file(path)}
    return {path: stamp for path, stamp in stamps.items() if stamp}


class FileSettler(Generic[T]):
    """Reads files once their writer has finished with them.

    A file is complete when it has not changed for `SETTLE_S` and it reads. One that still does not
    read whole after `PATIENCE_S` gives what it can.
    """

    def __init__(
        self,
        read: Callable[[Path], Sequence[T | FileProblem]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._read = read
        self._clock = clock
        self._steady_since_s: dict[tuple[Path, Stamp], float] = {}

    def complete(
        self, unread: Collection[Path], listing: Mapping[Path, Stamp], most: int | None = None
    ) -> list[CompleteFile[T]]:
        """Read up to `most` of the `unread` files in a folder's listing, oldest first."""
        now_s, known = self._clock(), self._steady_since_s
        versions = [(path, listing[path]) for path in unread]
        self._steady_since_s = {each: known.get(each, now_s) for each in versions}
        found: list[CompleteFile[T]] = []
        for path, stamp in sorted(versions, key=lambda version: version[::-1]):
            steady_s = now_s - self._steady_since_s[path, stamp]
            if steady_s < SETTLE_S or len(found) == most:
                continue
            file = self._open(path, listing)
            if _stamp(path) == stamp and not (file.problem and steady_s < PATIENCE_S):
                found.append(file)
        return found

    def _open(self, path: Path, listing: Mapping[Path, Stamp]) -> CompleteFile[T]:
        from instruments.files.formats import format_of
        from instruments.files.vendors.nirscan import is_twin

        is_note = path.suffix.lower() == ".txt" and not format_of(path)
        try:
            found = [] if is_note or is_twin(path, listing) else self._read(path)
        except FileProblem as problem:
            found = [problem]
        content = [each for each in found if not isinstance(each, FileProblem)]
        problems = [each for each in found if isinstance(each, FileProblem)]
        return CompleteFile(path, content, in_one(path.name, problems))


def _stamp(path: Path) -> Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return Stamp(status.st_mtime_ns, status.st_size)
    return None
