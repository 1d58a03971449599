"""The append-only record of verdicts and of the graders' decisions on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from sqlite3 import Connection, Row
from typing import Literal

from instruments.errors import Problem
from workbench.grading.assessment import Assessment
from workbench.project.cells import insert, required, timestamp
from workbench.project.entries import (
    Decision,
    Distribution,
    Entry,
    Search,
    select_entries,
)
from workbench.project.importing import SETTLED_AT, SETTLED_BY
from workbench.project.lots import clear_in_progress, require_open_lot
from workbench.project.migrations import format_version
from workbench.project.sample_rows import load_sample, stage_sample, stored_digests, write_sample
from workbench.project.storage import Storage
from workbench.project.verdict_rows import (
    load_assessment,
    verdict_cells,
    write_factors,
    write_scheme,
)
from workbench.samples import Sample
from workbench.verdicts import Status

_EVERYTHING = Search()
_DECIDED = "id IN (SELECT verdict_id FROM decisions) AND status != 'refused'"


@dataclass(frozen=True)
class Agreement:
    """Of the samples that a grader decided in one period, how many got the model's best guess."""

    operator: str
    first_day: date
    decided: int
    agreed: int

    @property
    def share(self) -> float:
        return self.agreed / self.decided


class History:
    """Every verdict of a project, by the id of its sample."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._database = storage.database

    def save(
        self,
        sample: Sample,
        assessment: Assessment,
        *,
        lot_id: int,
        operator: str,
        calibration_id: str = "",
        simulated: bool = False,
        at: datetime | None = None,
    ) -> Entry:
        """Save a verdict with its factors, and clear its sample in progress, in one transaction.

        Saving the same again gives the first entry; anything else under that id is refused.
        The calibration is by default the last that the readings name. Simulated readings mark
        the entry by themselves; `simulated` is for a model that learned from such.
        """
        named = [r.origin.calibration_id for r in sample.readings if r.origin.calibration_id]
        cells = {"lot_id": lot_id, **verdict_cells(assessment.verdict)}
        with self._storage.intake() as intake:
            staged = stage_sample(sample, intake)
            with self._storage.writing(intake) as db:
                scheme_id = write_scheme(db, assessment.scheme)
                if (saved := _find_verdict(db, sample.id)) is None:
                    require_open_lot(db, lot_id)
                    verdict_id = insert(
                        db,
                        "verdicts",
                        sample_id=sample.id,
                        sample_key=write_sample(db, staged),
                        calibration_id=calibration_id or (named[-1] if named else ""),
                        operator=required(operator, "the operator's name"),
                        at=timestamp(at),
                        simulated=simulated or sample.simulated,
                        scheme_id=scheme_id,
                        format=format_version(),
                        **cells,
                    )
                    write_factors(db, verdict_id, assessment.factors)
                elif (
                    any(saved[column] != value for column, value in cells.items())
                    or saved["scheme_id"] != scheme_id
                    or stored_digests(db, saved["sample_key"]) != staged.digests
                ):
                    raise Problem(f"“{sample.name}” has a verdict already. Grade it as a new one.")
                clear_in_progress(db, lot_id, sample.id)
                return select_entries(db, "sample_id = ?", sample.id)[0]

    def decide(
        self,
        sample_id: str,
        grade: str,
        *,
        operator: str,
        reason: str = "",
        at: datetime | None = None,
    ) -> Entry:
        """Settle, confirm or override a sample's grade. Changing a grade needs a reason."""
        grade, operator = required(grade, "a grade"), required(operator, "the operator's name")
        with self._database.writing() as db:
            verdict = _verdict(db, sample_id)
            if verdict["final_grade"] not in ("", grade):
                required(reason, "a reason for changing the grade")
            cells = {"grade": grade, "reason": reason.strip(), "operator": operator}
            insert(db, "decisions", verdict_id=verdict["id"], at=timestamp(at), **cells)
            return select_entries(db, "sample_id = ?", sample_id)[0]

    def find(self, sample_id: str) -> Entry | None:
        return next(iter(self._entries("sample_id = ?", sample_id)), None)

    def sample(self, sample_id: str) -> Sample:
        """Load the sample that a verdict was computed from."""
        with self._storage.loading() as loader:
            key = _verdict(loader.db, sample_id)["sample_key"]
            row = loader.db.execute("SELECT * FROM samples WHERE key = ?", (key,)).fetchone()
            return load_sample(loader, row)

    def assessment(self, sample_id: str) -> Assessment:
        """Load a sample's verdict with the scheme and the factors that gave it."""
        with self._database.reading() as db:
            return load_assessment(db, _verdict(db, sample_id))

    def decisions(self, sample_id: str) -> list[Decision]:
        """List every decision on a sample, oldest first."""
        with self._database.reading() as db:
            query = "SELECT grade, reason, operator, at FROM decisions WHERE verdict_id = ?"
            rows = db.execute(f"{query} ORDER BY id", [_verdict(db, sample_id)["id"]]).fetchall()
        return [
            Decision(grade, reason, operator, datetime.fromisoformat(at))
            for grade, reason, operator, at in rows
        ]

    def search(
        self, search: Search = _EVERYTHING, limit: int = 200, offset: int = 0
    ) -> list[Entry]:
        """Give one page of entries, newest first."""
        condition, parameters = search.condition()
        page = f"{condition} ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._entries(page, *parameters, limit, offset)

    def count(self, search: Search = _EVERYTHING) -> int:
        condition, parameters = search.condition()
        query = f"SELECT count(*) FROM entries WHERE {condition}"
        return self._database.rows(query, *parameters)[0][0]

    def names(self, column: Literal["operator", "final_grade"]) -> list[str]:
        """List the operators, or the grades, that a search can find."""
        query = f"SELECT DISTINCT {column} FROM entries WHERE {column} != '' ORDER BY 1"
        return [name for (name,) in self._database.rows(query)]

    def of_lot(self, lot_id: int, since: tuple[int, int] = (0, 0)) -> list[Entry]:
        """List a lot's entries in the order of their grading; those changed `since` a `mark`."""
        changed = "id > ? OR id IN (SELECT verdict_id FROM decisions WHERE id > ?)"
        return self._entries(f"lot_id = ? AND ({changed}) ORDER BY id", lot_id, *since)

    def mark(self) -> tuple[int, int]:
        """Say how far the verdicts and the decisions have come."""
        query = "SELECT (SELECT max(id) FROM verdicts), (SELECT max(id) FROM decisions)"
        verdict_id, decision_id = self._database.rows(query)[0]
        return verdict_id or 0, decision_id or 0

    def distribution(self, lot_id: int) -> Distribution:
        rows = self._database.rows(
            "SELECT final_grade, status, count(*) AS samples, max(simulated) AS simulated"
            " FROM entries WHERE lot_id = ? GROUP BY final_grade, status",
            lot_id,
        )
        found = Distribution(Counter(), Counter(), any(row["simulated"] for row in rows))
        for row in rows:
            if row["final_grade"]:
                found.grades[row["final_grade"]] += row["samples"]
            else:
                found.unsettled[Status(row["status"])] += row["samples"]
        return found

    def agreement(
        self, period: Literal["day", "week"] = "week", search: Search = _EVERYTHING
    ) -> list[Agreement]:
        """Compare each grader's last word on each sample with the model's best guess.

        Periods are in local time, and weeks begin on Monday.
        """
        condition, parameters = search.condition()
        rows = self._database.rows(
            "SELECT d.operator, d.at, d.grade = e.grade FROM decisions d"
            f" JOIN (SELECT id, grade FROM entries WHERE {_DECIDED} AND {condition}) e"
            " ON e.id = d.verdict_id"
            " WHERE d.id IN (SELECT max(id) FROM decisions GROUP BY verdict_id, operator)",
            *parameters,
        )
        matches = defaultdict(list)
        for operator, at, agreed in rows:
            day = datetime.fromisoformat(at).astimezone().date()
            first_day = day - timedelta(days=day.weekday() if period == "week" else 0)
            matches[operator, first_day].append(agreed)
        return [Agreement(*key, len(each), sum(each)) for key, each in sorted(matches.items())]

    def settled(self, search: Search = _EVERYTHING) -> list[Entry]:
        """List the entries fit to learn from: decided by a grader, and not refused."""
        condition, parameters = search.condition()
        return self._entries(f"{_DECIDED} AND {condition} ORDER BY id", *parameters)

    def settled_samples(self, search: Search = _EVERYTHING) -> Iterator[Sample]:
        """Load them one by one, labelled as decided, and grouped by lot if not otherwise."""
        for entry in self.settled(search):
            if decision := entry.decision:
                sample = self.sample(entry.sample_id)
                notes = {SETTLED_AT: timestamp(decision.at), SETTLED_BY: decision.operator}
                yield replace(
                    sample,
                    label=decision.grade,
                    group=sample.group or entry.lot_name,
                    notes={**sample.notes, **notes},
                )

    def _entries(self, condition: str, *parameters: object) -> list[Entry]:
        with self._database.reading() as db:
            return select_entries(db, condition, *parameters)


def _find_verdict(db: Connection, sample_id: str) -> Row | None:
    return db.execute("SELECT * FROM entries WHERE sample_id = ?", (sample_id,)).fetchone()


def _verdict(db: Connection, sample_id: str) -> Row:
    if row := _find_verdict(db, sample_id):
        return row
    raise Problem("That sample has no verdict in the project.")
