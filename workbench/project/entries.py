"""The history's records, and the searches over them."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from sqlite3 import Connection

from workbench.project.cells import Json, select_at_once, timestamp
from workbench.project.verdict_rows import read_verdict
from workbench.verdicts import Status, Verdict

_COLUMNS = (
    *("sample_id", "sample_name", "lot_id", "lot_name", "product", "models", "format"),
    *("calibration_id", "operator", "at", "simulated", "status", "grade", "answer"),
    *("decided_grade", "reason", "decided_by", "decided_at", "final_grade"),
)


@dataclass(frozen=True)
class Decision:
    """A grader's word on a sample. It stands beside the verdict, which never changes."""

    grade: str
    reason: str
    operator: str
    at: datetime


@dataclass(frozen=True)
class Entry:
    """One sample in the history, with the latest decision on it.

    `final_grade` is the decision's grade, or else that of a `graded` verdict. A best guess is no
    grade, so it is empty while a sample waits for a person. `models` names those behind the
    verdict by their ids, and `format_version` is the project's when the verdict was made.
    """

    sample_id: str
    sample_name: str
    lot_id: int
    lot_name: str
    product: str
    models: Mapping[int, str]
    calibration_id: str
    operator: str
    at: datetime
    simulated: bool
    verdict: Verdict
    decision: Decision | None
    final_grade: str
    format_version: int


@dataclass(frozen=True)
class Distribution:
    """A lot's samples: by final grade, and those without one by their verdict's status."""

    grades: Counter[str]
    unsettled: Counter[Status]
    simulated: bool

    @property
    def total(self) -> int:
        return self.grades.total() + self.unsettled.total()


@dataclass(frozen=True)
class Search:
    """Which entries to find. Days are local and both count; `grade` is the final grade."""

    lot_id: int | None = None
    product: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    grade: str | None = None
    operator: str | None = None
    status: Status | None = None
    simulated: bool | None = None

    def condition(self) -> tuple[str, list[object]]:
        """Give the SQL condition on the entries view, and its parameters."""
        # No clock runs outside these years, and not every system can place such a day in time.
        first, last = (
            day and min(max(day, date(1971, 1, 1)), date(2999, 1, 1))
            for day in (self.first_day, self.last_day)
        )
        tests = {
            "lot_id = ?": self.lot_id,
            "product = ?": self.product,
            "at >= ?": first and _midnight(first),
            "at < ?": last and _midnight(last + timedelta(days=1)),
            "final_grade = ?": self.grade,
            "operator = ?": self.operator,
            "status = ?": self.status,
            "simulated = ?": self.simulated,
        }
        asked = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(asked) or "1", list(asked.values())


def select_entries(db: Connection, condition: str, *parameters: object) -> list[Entry]:
    """List the entries that meet an SQL condition, which may end in an order and a limit."""
    rows = select_at_once(db, _COLUMNS, f"entries WHERE {condition}", parameters)
    return [_entry(row) for row in rows]


def _midnight(day: date) -> str:
    return timestamp(datetime.combine(day, time()))


def _entry(row: Json) -> Entry:
    decision = None
    if row["decided_at"]:
        decided_at = datetime.fromisoformat(row["decided_at"])
        decision = Decision(row["decided_grade"], row["reason"], row["decided_by"], decided_at)
    return Entry(
        row["sample_id"],
        row["sample_name"],
        row["lot_id"],
        row["lot_name"],
        row["product"],
        {key: name for _, key, name in sorted(json.loads(row["models"]))},
        row["calibration_id"],
        row["operator"],
        datetime.fromisoformat(row["at"]),
        bool(row["simulated"]),
        read_verdict(row),
        decision,
        row["final_grade"],
        row["format"],
    )
