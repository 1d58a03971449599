"""The belt runs of a lot, saved while they run."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from workbench.project.cells import insert, timestamp, to_json
from workbench.project.database import Database
from workbench.project.lots import require_open_lot


@dataclass(frozen=True)
class BeltCounts:
    """Frames by grade, and those in doubt, refused or missed. A frame is no sample."""

    grades: Counter[str]
    doubtful: int = 0
    refused: int = 0
    missed: int = 0
    pulses: int = 0
    late_pulses: int = 0

    @property
    def frames(self) -> int:
        return self.grades.total() + self.doubtful + self.refused + self.missed


@dataclass(frozen=True)
class BeltRun:
    """One run, with its counts as they were at `counted_at`."""

    model_id: int
    operator: str
    started_at: datetime
    counted_at: datetime
    simulated: bool
    counts: BeltCounts


class BeltRuns:
    """The belt runs of a project."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, lot_id: int, model_id: int, operator: str, simulated: bool) -> int:
        """Add a run with nothing counted to an open lot, and return its id."""
        with self._database.writing() as db:
            require_open_lot(db, lot_id)
            now, counts = timestamp(), to_json(vars(BeltCounts(Counter())))
            cells = {"operator": operator, "simulated": simulated, "counts": counts}
            times = {"started_at": now, "counted_at": now}
            return insert(db, "belt_runs", lot_id=lot_id, model_id=model_id, **times, **cells)

    def count(self, run_id: int, counts: BeltCounts) -> None:
        statement = "UPDATE belt_runs SET counts = ?, counted_at = ? WHERE id = ?"
        self._database.change(statement, to_json(vars(counts)), timestamp(), run_id)

    def of_lot(self, lot_id: int) -> list[BeltRun]:
        rows = self._database.rows("SELECT * FROM belt_runs WHERE lot_id = ? ORDER BY id", lot_id)
        return [
            BeltRun(
                row["model_id"],
                row["operator"],
                datetime.fromisoformat(row["started_at"]),
                datetime.fromisoformat(row["counted_at"]),
                bool(row["simulated"]),
                _counts(row["counts"]),
            )
            for row in rows
        ]


def _counts(cell: str) -> BeltCounts:
    counts = json.loads(cell)
    return BeltCounts(Counter(counts.pop("grades")), **counts)
