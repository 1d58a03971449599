"""Each instrument's check tile: its reference colour, and the measurements for a control chart."""

import json
import math
from dataclasses import dataclass
from datetime import datetime

from instruments.errors import Problem
from workbench.project.cells import insert, timestamp, to_json
from workbench.project.database import Database

Lab = tuple[float, float, float]


@dataclass(frozen=True)
class TileReference:
    """What a tile should measure, and the CIEDE2000 difference that is allowed."""

    id: int
    lab: Lab
    tolerance: float
    at: datetime


@dataclass(frozen=True)
class TileCheck:
    """One measurement, with its CIEDE2000 difference from the reference of its day."""

    reference_id: int
    lab: Lab
    delta_e: float
    tolerance: float
    operator: str
    simulated: bool
    at: datetime

    @property
    def passed(self) -> bool:
        return self.delta_e <= self.tolerance


class Tiles:
    """The check tiles of a project, by instrument identity."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def set_reference(self, instrument: str, lab: Lab, tolerance: float) -> TileReference:
        """Start a new reference. Earlier checks keep the one that they were judged by."""
        if not 0 < tolerance < math.inf:
            raise Problem("The check tile's tolerance must be a number above 0.")
        at = timestamp()
        cells = {"instrument": instrument, "lab": to_json(lab), "tolerance": float(tolerance)}
        with self._database.writing() as db:
            key = insert(db, "tile_references", at=at, **cells)
        return TileReference(key, lab, tolerance, datetime.fromisoformat(at))

    def names_for(self, instrument: str) -> list[str]:
        """List an instrument's tiles: its identity, and after a comma any measuring conditions."""
        rows = self._database.rows("SELECT DISTINCT instrument FROM tile_references ORDER BY 1")
        return [name for (name,) in rows if f"{name},".startswith(f"{instrument},")]

    def reference(self, instrument: str) -> TileReference | None:
        query = "SELECT * FROM tile_references WHERE instrument = ? ORDER BY id DESC LIMIT 1"
        if not (rows := self._database.rows(query, instrument)):
            return None
        row = rows[0]
        lab = tuple(json.loads(row["lab"]))
        return TileReference(row["id"], lab, row["tolerance"], datetime.fromisoformat(row["at"]))

    def record(
        self,
        instrument: str,
        lab: Lab,
        delta_e: float,
        *,
        operator: str,
        simulated: bool,
        at: datetime | None = None,
    ) -> TileCheck:
        """Record a measurement and its difference from the instrument's present reference."""
        if (reference := self.reference(instrument)) is None:
            raise Problem("This instrument's check tile has no reference yet. Measure one first.")
        if not math.isfinite(delta_e):
            raise Problem("The check tile gave no usable colour. Measure it again.")
        with self._database.writing() as db:
            insert(
                db,
                "tile_checks",
                reference_id=reference.id,
                lab=to_json(lab),
                delta_e=float(delta_e),
                operator=operator,
                simulated=simulated,
                at=timestamp(at),
            )
        return self.checks(instrument, last=1)[0]

    def checks(
        self, instrument: str, last: int = 200, until: datetime | None = None
    ) -> list[TileCheck]:
        """List an instrument's latest checks, or the last up to a time, oldest first."""
        rows = self._database.rows(
            "SELECT c.*, tolerance FROM tile_checks c JOIN tile_references r ON r.id = reference_id"
            " WHERE instrument = ? AND c.at <= coalesce(?, c.at) ORDER BY c.id DESC LIMIT ?",
            instrument,
            until and timestamp(until),
            last,
        )
        return [
            TileCheck(
                row["reference_id"],
                tuple(json.loads(row["lab"])),
                row["delta_e"],
                row["tolerance"],
                row["operator"],
                bool(row["simulated"]),
                datetime.fromisoformat(row["at"]),
            )
            for row in reversed(rows)
        ]
