"""When each instrument was calibrated, with what, and how much it has measured since."""

import json
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Row

from instruments.errors import Problem
from instruments.readings import Reading
from workbench.project.cells import Json, insert, timestamp, to_json
from workbench.project.reading_rows import stage_reading, write_reading
from workbench.project.storage import Storage


@dataclass(frozen=True)
class Calibration:
    """`id` is what readings carry as `Origin.calibration_id`."""

    id: str
    instrument: str
    at: datetime
    details: Json
    simulated: bool
    reading_count: int


class Calibrations:
    """The calibrations of a project. `instrument` is an identity, such as model and serial."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._database = storage.database

    def add(
        self,
        instrument: str,
        *,
        references: Mapping[str, Reading] | None = None,
        details: Json | None = None,
        simulated: bool = False,
        calibration_id: str = "",
        at: datetime | None = None,
    ) -> Calibration:
        """Record a calibration, with readings by role, such as "dark" and "white"."""
        key, references = calibration_id or uuid.uuid4().hex, references or {}
        with self._storage.intake() as intake:
            staged = {role: stage_reading(each, intake) for role, each in references.items()}
            with self._storage.writing(intake) as db:
                insert(
                    db,
                    "calibrations",
                    id=key,
                    instrument=instrument,
                    at=timestamp(at),
                    details=to_json(dict(details or {})),
                    simulated=simulated or any(r.origin.simulated for r in references.values()),
                )
                for role, reading in staged.items():
                    row = (key, role, write_reading(db, reading))
                    db.execute("INSERT INTO calibration_readings VALUES (?, ?, ?)", row)
        return self.get(key)

    def get(self, calibration_id: str) -> Calibration:
        if rows := self._database.rows("SELECT * FROM calibrations WHERE id = ?", calibration_id):
            return _calibration(rows[0])
        raise Problem("That calibration is not in the project.")

    def among(self, calibration_ids: Iterable[str]) -> dict[str, Calibration]:
        """Give those that are here, oldest first. A file may name one made elsewhere."""
        rows = self._database.rows(
            "SELECT * FROM calibrations WHERE id IN (SELECT value FROM json_each(?))"
            " ORDER BY rowid",
            to_json(list(set(calibration_ids))),
        )
        return {row["id"]: _calibration(row) for row in rows}

    def latest(self, instrument: str) -> Calibration | None:
        query = "SELECT * FROM calibrations WHERE instrument = ? ORDER BY rowid DESC LIMIT 1"
        return next(map(_calibration, self._database.rows(query, instrument)), None)

    def count_readings(self, calibration_id: str, count: int = 1) -> Calibration:
        """Note that more readings were made under a calibration, kept or not."""
        statement = "UPDATE calibrations SET reading_count = reading_count + ? WHERE id = ?"
        self._database.change(statement, count, calibration_id)
        return self.get(calibration_id)

    def references(self, calibration_id: str) -> dict[str, Reading]:
        """Load a calibration's readings, by role."""
        with self._storage.loading() as loader:
            rows = loader.db.execute(
                "SELECT * FROM calibration_readings JOIN readings ON id = reading_id"
                " WHERE calibration_id = ?",
                (calibration_id,),
            ).fetchall()
            return {row["role"]: loader.load(row) for row in rows}


def _calibration(row: Row) -> Calibration:
    return Calibration(
        row["id"],
        row["instrument"],
        datetime.fromisoformat(row["at"]),
        json.loads(row["details"]),
        bool(row["simulated"]),
        row["reading_count"],
    )
