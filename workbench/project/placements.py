"""Where a graded sample stands now: its lot, bale, weight and note, and whether it is void.

A verdict never changes. Its placement does, but only together with an act in the log, which keeps
what was there before.
"""

from dataclasses import dataclass
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.project.acts import Act, Signature, log_act
from workbench.project.cells import Json, insert, required
from workbench.project.database import Database
from workbench.project.entries import Entry, SampleDetails, entry_row, select_entries
from workbench.project.lots import require_open_lot

LIGHTEST_KG, HEAVIEST_KG = 0.001, 100_000


@dataclass(frozen=True)
class Retake:
    """Says that a new sample is an earlier one, measured again for this reason."""

    sample_id: str
    reason: str


class Placements:
    """Corrections of graded samples. Each needs an open lot, and returns the entry as it is now."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def amend(self, sample_id: str, details: SampleDetails, reason: str, by: Signature) -> Entry:
        """Set a sample's bale, weight and note. Only changing a bale or weight needs a reason."""
        with self._database.writing() as db:
            row, cells = changeable(db, sample_id), _cells(details)
            if changes := {name: new for name, new in cells.items() if row[name] != new}:
                if any(row[name] for name in changes if name != "note"):
                    required(reason, "a reason for the change")
                require_free_bale(db, row["lot_id"], details.bale, row["id"])
                before = {name: row[name] for name in changes}
                _set(db, row, changes)
                _log(db, Act.AMEND_SAMPLE, row, reason, by, before=before, after=changes)
            return _entry(db, row)

    def void(self, sample_id: str, reason: str, by: Signature) -> Entry:
        """Take a sample out of every count. It stays in its lot's list."""
        reason = required(reason, "a reason for voiding the sample")
        with self._database.writing() as db:
            row = changeable(db, sample_id)
            _set(db, row, {"void_reason": reason})
            _log(db, Act.VOID_SAMPLE, row, reason, by)
            return _entry(db, row)

    def move(self, sample_id: str, lot_id: int, reason: str, by: Signature) -> Entry:
        """Move a sample to another open lot of its product."""
        reason = required(reason, "a reason for moving the sample")
        with self._database.writing() as db:
            row, target = changeable(db, sample_id), require_open_lot(db, lot_id)
            if target.id == row["lot_id"]:
                raise Problem(f"The sample is in the lot “{target.name}” already.")
            if target.product != row["product"]:
                raise Problem(f"The lot “{target.name}” is of another product.")
            require_free_bale(db, lot_id, row["bale"], row["id"])
            _set(db, row, {"lot_id": lot_id})
            names = {"before": {"lot": row["lot_name"]}, "after": {"lot": target.name}}
            _log(db, Act.MOVE_OUT, row, reason, by, **names)
            log_act(db, Act.MOVE_IN, by, reason, lot_id, row["id"], **names)
            return _entry(db, row)


def place(db: Connection, verdict_id: int, lot_id: int, details: SampleDetails) -> None:
    """Give a new verdict its placement."""
    insert(db, "placements", verdict_id=verdict_id, lot_id=lot_id, **_cells(details))


def supersede(db: Connection, retake: Retake, new_sample_id: str, by: Signature) -> SampleDetails:
    """Void a sample that was measured again, and return the details that pass to the new one."""
    reason = required(retake.reason, "a reason for measuring again")
    row = changeable(db, retake.sample_id)
    _set(db, row, {"void_reason": reason})
    _log(db, Act.MEASURE_AGAIN, row, reason, by, new_sample_id=new_sample_id)
    return _entry(db, row).details


def changeable(db: Connection, sample_id: str) -> Row:
    """Return a sample's row of the entries view, refusing one that is void or in a closed lot."""
    row = entry_row(db, sample_id)
    require_open_lot(db, row["lot_id"])
    if row["void_reason"]:
        raise Problem(f"“{row['bale'] or row['sample_name']}” is void.")
    return row


def require_free_bale(db: Connection, lot_id: int, bale: str, own_verdict_id: int = 0) -> None:
    """Refuse a bale that counts in the lot already, since it would be paid twice."""
    query = "SELECT 1 FROM entries WHERE bale = ? AND +lot_id = ? AND id != ? AND counts"
    if (bale := bale.strip()) and db.execute(query, (bale, lot_id, own_verdict_id)).fetchone():
        raise Problem(f"The bale “{bale}” is in this lot already. Measure it again, or void it.")


def _cells(details: SampleDetails) -> dict[str, object]:
    kg = details.weight_kg
    if kg is not None and not LIGHTEST_KG <= kg <= HEAVIEST_KG:
        raise Problem(f"A weight is from {LIGHTEST_KG} to {HEAVIEST_KG} kg, not {kg:g}.")
    return {
        "bale": details.bale.strip(),
        "weight_g": details.weight_g,
        "note": details.note.strip(),
    }


def _set(db: Connection, row: Row, cells: Json) -> None:
    assignments = "".join(f"{column} = ?, " for column in cells)
    db.execute(
        f"UPDATE placements SET {assignments} revision = revision + 1 WHERE verdict_id = ?",
        (*cells.values(), row["id"]),
    )


def _log(db: Connection, act: Act, row: Row, reason: str, by: Signature, **details: object) -> None:
    log_act(db, act, by, reason, row["lot_id"], row["id"], **details)


def _entry(db: Connection, row: Row) -> Entry:
    return select_entries(db, "id = ?", row["id"])[0]
