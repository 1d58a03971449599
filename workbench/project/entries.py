"""The history's records, and the searches over them."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.project.cells import Json, select_at_once, timestamp
from workbench.project.verdict_rows import read_verdict
from workbench.verdicts import Status, Verdict

_COLUMNS = (
    *("sample_id", "sample_name", "lot_id", "lot_name", "product", "models", "format"),
    *("calibration_id", "operator", "at", "simulated", "status", "grade", "answer"),
    *("decided_grade", "reason", "decided_by", "decided_at", "final_grade"),
    *("bale", "weight_g", "note", "void_reason"),
)


@dataclass(frozen=True)
class SampleDetails:
    """What is scanned or typed of a sample: its id, its weight to the gram, and a note."""

    bale: str = ""
    weight_kg: float | None = None
    note: str = ""

    @property
    def weight_g(self) -> int | None:
        return None if self.weight_kg is None else round(1000 * self.weight_kg)


@dataclass(frozen=True)
class Decision:
    """A grader's word on a sample, beside the verdict. One with no grade rejects the sample."""

    grade: str
    reason: str
    operator: str
    at: datetime


@dataclass(frozen=True)
class Entry:
    """One sample in the history, with the latest decision on it.

    `final_grade` is the decision's grade, or else that of a `graded` verdict. A best guess is no
    grade, so it is empty while a sample waits for a person, and also once it is rejected or void.
    `void_reason` is the sample's own, or its lot's. `models` names those behind the verdict by
    their ids, and `format_version` is the project's when the verdict was made.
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
    details: SampleDetails
    void_reason: str

    @property
    def title(self) -> str:
        """What people call the sample: its bale, if it has one."""
        return self.details.bale or self.sample_name

    @property
    def void(self) -> bool:
        return bool(self.void_reason)

    @property
    def rejected(self) -> bool:
        return not self.void and self.decision is not None and not self.decision.grade

    @property
    def waiting(self) -> bool:
        """Whether a person has yet to grade or reject it. A refused reading is repeated."""
        settled = self.final_grade or self.void or self.decision
        return not settled and self.verdict.status is not Status.REFUSED


@dataclass
class Distribution:
    """A lot's samples, counted and weighed.

    `grades` and `weights_g` go by final grade, and `unweighed` counts those of them that have no
    weight. `unsettled` counts the samples that nobody has graded or rejected, by their status.
    """

    grades: Counter[str] = field(default_factory=Counter)
    weights_g: Counter[str] = field(default_factory=Counter)
    unweighed: int = 0
    unsettled: Counter[Status] = field(default_factory=Counter)
    rejected: int = 0
    rejected_g: int = 0
    void: int = 0
    simulated: bool = False

    @property
    def waiting(self) -> int:
        """The number of samples that wait for a person. A refused reading is repeated."""
        return self.unsettled.total() - self.unsettled[Status.REFUSED]

    @property
    def total(self) -> int:
        """The number of samples that are not void."""
        return self.grades.total() + self.unsettled.total() + self.rejected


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
    bale: str | None = None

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
            "bale = ?": self.bale,
        }
        asked = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(asked) or "1", list(asked.values())


def select_entries(db: Connection, condition: str, *parameters: object) -> list[Entry]:
    """List the entries that meet an SQL condition, which may end in an order and a limit."""
    rows = select_at_once(db, _COLUMNS, f"entries WHERE {condition}", parameters)
    return [_entry(row) for row in rows]


def entry_row(db: Connection, sample_id: str) -> Row:
    """Return a sample's row of the entries view."""
    if row := db.execute("SELECT * FROM entries WHERE sample_id = ?", (sample_id,)).fetchone():
        return row
    raise Problem("That sample has no verdict in the project.")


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
        SampleDetails(row["bale"], row["weight_g"] and row["weight_g"] / 1000, row["note"]),
        row["void_reason"],
    )
