"""Readings to rows and back. A row never changes, so samples and verdicts can share it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import NamedTuple

import numpy as np

from instruments.readings import (
    Floats,
    Kind,
    Origin,
    Photo,
    Reading,
    References,
    Region,
    Spectrum,
    Unit,
    content_hash,
)
from workbench.project.cells import insert, to_json
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.store import Intake, Store

_DOUBLES = "<f8"
_axis_hash = lru_cache(maxsize=4)(content_hash)


class _Cells(NamedTuple):
    digest: str
    name: str
    description: str
    file: str | None = None
    dark: str | None = None
    white: str | None = None
    axis: str | None = None
    y: bytes | None = None


@dataclass(frozen=True)
class StagedReading:
    """A reading ready to be written: its cells, and the numbers of its axis if it has one."""

    cells: _Cells
    x: bytes | None = None

    @property
    def files(self) -> list[str]:
        return [file for file in (self.cells.file, self.cells.dark, self.cells.white) if file]


def stage_reading(reading: Reading, intake: Intake) -> StagedReading:
    """Do the slow part of storing a reading, which needs no transaction."""
    origin = {**vars(reading.origin), "settings": dict(reading.origin.settings)}
    if not origin["calibrations"]:  # so that a reading from an earlier release keeps its row
        del origin["calibrations"]
    name = storable(reading.name)
    if isinstance(reading, Photo):
        file, dark, white = intake.stage(reading.content), None, None
        if references := reading.references:
            dark, white = intake.stage(references.dark), intake.stage(references.white)
        description = to_json({"origin": origin, "region": reading.region})
        return StagedReading(_Cells(reading.digest(), name, description, file, dark, white))

    x, y = (np.asarray(numbers, _DOUBLES).tobytes() for numbers in (reading.x, reading.y))
    units = {"x_unit": reading.x_unit, "y_kind": reading.y_kind}
    description = to_json({"origin": origin, "columns": dict(reading.columns), **units})
    source = intake.stage(reading.source) if reading.source else None
    cells = _Cells(reading.digest(), name, description, source, axis=_axis_hash(x), y=y)
    return StagedReading(cells, x)


def storable(name: str) -> str:
    """Mark the bytes of a file's name that are no text, which SQLite would refuse."""
    return name.encode(errors="replace").decode()


def write_reading(db: Connection, reading: StagedReading) -> int:
    """Give the id of a reading's row, adding the row unless the very same is there."""
    cells = reading.cells
    same = " AND ".join(f"{column} IS ?" for column in cells._fields)
    if row := db.execute(f"SELECT id FROM readings WHERE {same}", cells).fetchone():
        return row["id"]
    for file in reading.files:
        db.execute("INSERT OR IGNORE INTO files VALUES (?)", (file,))
    if cells.axis:
        db.execute("INSERT OR IGNORE INTO axes VALUES (?, ?)", (cells.axis, reading.x))
    return insert(db, "readings", **cells._asdict())


class ReadingLoader:
    """Makes readings of rows. The spectra on one axis share one read-only array."""

    def __init__(self, db: Connection, store: Store) -> None:
        self.db = db
        self._store = store
        self._axes: dict[str, Floats] = {}

    def load(self, row: Row) -> Reading:
        """Load a reading, refusing a photo that is gone and numbers that have changed."""
        try:
            return self._photo(row) if row["axis"] is None else self._spectrum(row)
        except (ValueError, LookupError, TypeError) as error:
            raise ProjectProblem(Trouble.DAMAGED, self._store.project_folder) from error

    def _photo(self, row: Row) -> Photo:
        hashes = (row["file"], row["dark"], row["white"])
        content, *references = paths = [self._store.path(file) for file in hashes if file]
        if not all(path.is_file() for path in paths):
            raise ProjectProblem(Trouble.FILE_LOST, f"The photo “{row['name']}”")
        description = json.loads(row["description"])
        return Photo(
            row["name"],
            content,
            Origin(**description["origin"]),
            Region(*description["region"]) if description["region"] else None,
            References(*references) if references else None,
        )

    def _spectrum(self, row: Row) -> Spectrum:
        if (axis := row["axis"]) not in self._axes:
            (x,) = self.db.execute("SELECT x FROM axes WHERE hash = ?", (axis,)).fetchone()
            self._axes[axis] = np.frombuffer(x, _DOUBLES)
        description = json.loads(row["description"])
        source = self._store.path(row["file"]) if row["file"] else None
        spectrum = Spectrum(
            row["name"],
            self._axes[axis],
            np.frombuffer(row["y"], _DOUBLES).copy(),
            Unit(description["x_unit"]),
            Kind(description["y_kind"]),
            Origin(**description["origin"]),
            description["columns"],
            source if source and source.is_file() else None,
        )
        if spectrum.digest() != row["digest"]:
            raise ValueError("The numbers have changed since they were stored.")
        return spectrum


def forget_unused_readings(
    db: Connection, among: Iterable[int] | None = None, first_id: int = 0
) -> list[str]:
    """Delete readings that no sample or calibration has, and return the files that this frees."""
    unused = (
        "id >= :first AND id NOT IN (SELECT reading_id FROM sample_readings)"
        " AND id NOT IN (SELECT reading_id FROM calibration_readings)"
        " AND (:among IS NULL OR id IN (SELECT value FROM json_each(:among)))"
    )
    bounds = {"first": first_id, "among": None if among is None else to_json(list(among))}
    if not db.execute(f"DELETE FROM readings WHERE {unused}", bounds).rowcount:
        return []
    used = " UNION ".join(
        f"SELECT {column} FROM readings WHERE {column} IS NOT NULL"
        for column in ("file", "dark", "white")
    )
    return [
        row[0] for row in db.execute(f"DELETE FROM files WHERE hash NOT IN ({used}) RETURNING hash")
    ]
