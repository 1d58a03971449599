"""The ledger of the watched folder: which files were seen, for which lot, and which were taken."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from instruments.ftnir.watch import Stamp
from workbench.project.cells import to_json
from workbench.project.pending import Destination, PendingSample, remove_pending, write_pending
from workbench.project.sample_rows import stage_sample
from workbench.project.storage import Storage
from workbench.samples import Sample


class Turn(NamedTuple):
    """Where a folder's new files go, if they were written after `since_ns` (Unix time)."""

    destination: Destination
    since_ns: int


class WatchedFile(NamedTuple):
    """A file as it was last seen. It has a `destination` until it has been read."""

    stamp: Stamp
    destination: Destination | None = None
    replaces: bool = False


class Scan(NamedTuple):
    """A spectrum that was taken from a file. `outline` is a few of its values."""

    digest: str
    path: Path
    stem: str
    outline: list[float]


@dataclass
class Posting:
    """Changes that are saved together or not at all. A file that maps to None is forgotten."""

    turn: Turn | None = None
    files: dict[Path, WatchedFile | None] = field(default_factory=dict)
    scans: dict[str, Scan] = field(default_factory=dict)
    pending: dict[str, tuple[Sample, PendingSample]] = field(default_factory=dict)
    withdrawn: list[str] = field(default_factory=list)


class Ledger:
    """The one folder that a project watches, and every scan that it took from any file.

    Paths are stored as bytes, since a file's name need not be text.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._database = storage.database

    def watched(self) -> tuple[Path, Turn] | None:
        for path, destination, since_ns in self._database.rows("SELECT * FROM watched_folder"):
            return _path(path), Turn(Destination.from_cell(destination), since_ns)
        return None

    def files(self) -> dict[Path, WatchedFile]:
        return {
            _path(path): WatchedFile(
                Stamp(modified_ns, size), Destination.from_cell(to) if to else None, bool(replaces)
            )
            for path, modified_ns, size, to, replaces in self._database.rows(
                "SELECT * FROM watched_files"
            )
        }

    def begin(self, folder: Path, turn: Turn, present: Mapping[Path, Stamp]) -> None:
        """Watch this folder in place of the last. The files `present` are not to be graded."""
        with self._database.writing() as db:
            db.execute("DELETE FROM watched_folder")
            db.execute("DELETE FROM watched_files")
            cells = os.fsencode(folder), turn.destination.cell(), turn.since_ns
            db.execute("INSERT INTO watched_folder VALUES (?, ?, ?)", cells)
            rows = ((os.fsencode(path), *stamp) for path, stamp in present.items())
            db.executemany("INSERT INTO watched_files VALUES (?, ?, ?, NULL, 0)", rows)

    def end(self) -> None:
        self._database.change("DELETE FROM watched_folder")

    def scan(self, digest: str) -> Scan | None:
        return next(iter(self._scans("digest", digest)), None)

    def scans_named(self, stem: str) -> list[Scan]:
        return self._scans("stem", os.fsencode(stem))

    def post(self, posting: Posting) -> None:
        with self._storage.intake() as intake:
            staged = [(stage_sample(each, intake), to) for each, to in posting.pending.values()]
            with self._storage.writing(intake) as db:
                if turn := posting.turn:
                    statement = "UPDATE watched_folder SET destination = ?, since_ns = ?"
                    db.execute(statement, (turn.destination.cell(), turn.since_ns))
                for path, file in posting.files.items():
                    db.execute("DELETE FROM watched_files WHERE path = ?", (os.fsencode(path),))
                    if file:
                        to = file.destination and file.destination.cell()
                        cells = os.fsencode(path), *file.stamp, to, file.replaces
                        db.execute("INSERT INTO watched_files VALUES (?, ?, ?, ?, ?)", cells)
                statement = "INSERT OR IGNORE INTO scans VALUES (?, ?, ?, ?)"
                db.executemany(statement, _scan_rows(posting.scans.values()))
                for sample_id in posting.withdrawn:
                    remove_pending(db, sample_id)
                for sample, pending in staged:
                    write_pending(db, sample, pending)

    def _scans(self, column: str, value: object) -> list[Scan]:
        rows = self._database.rows(f"SELECT * FROM scans WHERE {column} = ?", value)
        return [
            Scan(digest, _path(path), os.fsdecode(stem), json.loads(outline))
            for digest, path, stem, outline in rows
        ]


def _scan_rows(scans: Iterable[Scan]) -> Iterable[tuple[object, ...]]:
    return ((s.digest, os.fsencode(s.path), os.fsencode(s.stem), to_json(s.outline)) for s in scans)


def _path(cell: bytes) -> Path:
    return Path(os.fsdecode(cell))
