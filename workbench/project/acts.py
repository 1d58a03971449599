"""The append-only log of who did what to the record, when and why."""

import json
import uuid
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from sqlite3 import Connection, Row

from workbench.project.cells import Json, insert, timestamp, to_json
from workbench.project.database import Database

_LISTED = (
    "SELECT a.*, l.name AS lot_name, v.sample_id,"
    " coalesce(nullif(p.bale, ''), s.name) AS sample_name FROM acts a"
    " LEFT JOIN lots l ON l.id = a.lot_id LEFT JOIN verdicts v ON v.id = a.verdict_id"
    " LEFT JOIN placements p USING (verdict_id) LEFT JOIN samples s ON s.key = v.sample_key"
)


class Act(StrEnum):
    """What can be done. The values are stored, so they never change."""

    AMEND_SAMPLE = "amend_sample"
    VOID_SAMPLE = "void_sample"
    MEASURE_AGAIN = "measure_again"
    MOVE_OUT = "move_out"
    MOVE_IN = "move_in"
    ENTER_LAB_RESULT = "enter_lab_result"
    DESCRIBE_LOT = "describe_lot"
    RENAME_LOT = "rename_lot"
    CLOSE_LOT = "close_lot"
    REOPEN_LOT = "reopen_lot"
    VOID_LOT = "void_lot"
    MERGE_LOTS = "merge_lots"
    APPROVE_MODEL = "approve_model"
    RETIRE_MODEL = "retire_model"
    DELETE_MODEL = "delete_model"
    APPROVE_SCHEME = "approve_scheme"
    RETIRE_SCHEME = "retire_scheme"
    CHANGE_TERMS = "change_terms"
    CHANGE_PEOPLE = "change_people"
    CHANGE_STATION = "change_station"
    WRONG_PIN = "wrong_pin"


@dataclass(frozen=True)
class Signature:
    """Who acts, and whose PIN allowed it, if one was needed."""

    operator: str
    authorised_by: str = ""


@dataclass(frozen=True)
class LoggedAct:
    """One line of the log. `details` has what changed, as `before` and `after`, or a `name`."""

    id: int
    act: Act
    at: datetime
    by: Signature
    reason: str
    details: Json
    lot_id: int | None
    lot_name: str
    sample_id: str
    sample_name: str


class Acts:
    """The log of a project."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, act: Act, by: Signature, **details: object) -> None:
        """Log an act that changes nothing in the database itself."""
        with self._database.writing() as db:
            log_act(db, act, by, "", None, None, **details)

    def latest(self, limit: int = 200, act: Act | None = None) -> list[LoggedAct]:
        """List the last acts, or the last of one kind, newest first."""
        if act:
            return self._select("act = ? ORDER BY a.id DESC LIMIT ?", act, limit)
        return self._select("1 ORDER BY a.id DESC LIMIT ?", limit)

    def after(self, act_id: int, *kinds: Act) -> list[LoggedAct]:
        """List the later acts of these kinds, oldest first."""
        marks = ", ".join("?" * len(kinds))
        return self._select(f"a.id > ? AND act IN ({marks}) ORDER BY a.id", act_id, *kinds)

    def of_lot(self, lot_id: int) -> list[LoggedAct]:
        """List the acts on a lot and on its samples, oldest first."""
        return self._select("a.lot_id = ? ORDER BY a.id", lot_id)

    def of_sample(self, sample_id: str) -> list[LoggedAct]:
        return self._select("v.sample_id = ? ORDER BY a.id", sample_id)

    def _select(self, condition: str, *parameters: object) -> list[LoggedAct]:
        return list(map(_act, self._database.rows(f"{_LISTED} WHERE {condition}", *parameters)))


def log_act(
    db: Connection,
    act: Act,
    by: Signature,
    reason: str = "",
    lot_id: int | None = None,
    verdict_id: int | None = None,
    **details: object,
) -> None:
    """Log an act in the transaction that does it, and count it as a revision of its lot."""
    insert(
        db,
        "acts",
        uid=uuid.uuid4().hex,
        act=act,
        at=timestamp(),
        operator=by.operator.strip(),
        authorised_by=by.authorised_by,
        reason=reason.strip(),
        lot_id=lot_id,
        verdict_id=verdict_id,
        details=to_json(details),
    )
    db.execute("UPDATE lots SET revision = revision + 1 WHERE id = ?", (lot_id,))


def _act(row: Row) -> LoggedAct:
    return LoggedAct(
        row["id"],
        Act(row["act"]),
        datetime.fromisoformat(row["at"]),
        Signature(row["operator"], row["authorised_by"]),
        row["reason"],
        json.loads(row["details"]),
        row["lot_id"],
        *(row[name] or "" for name in ("lot_name", "sample_id", "sample_name")),
    )
