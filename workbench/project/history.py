"""The append-only record of verdicts and of the graders' decisions on them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from sqlite3 import Connection, Row
from typing import Literal, NamedTuple

from instruments.errors import Problem
from workbench.grading.assessment import Assessment
from workbench.project.acts import Signature
from workbench.project.cells import insert, required, timestamp
from workbench.project.entries import (
    Decision,
    Distribution,
    Entry,
    SampleDetails,
    Search,
    entry_row,
    select_entries,
)
from workbench.project.importing import SETTLED_AT, SETTLED_BEFORE, SETTLED_BY
from workbench.project.lots import clear_in_progress, require_open_lot
from workbench.project.migrations import format_version
from workbench.project.placements import Retake, changeable, place, require_free_bale, supersede
from workbench.project.sample_rows import load_sample, stage_sample, stored_digests, write_sample
from workbench.project.storage import Storage
from workbench.project.verdict_rows import (
    load_assessment,
    verdict_cells,
    write_factors,
    write_scheme,
)
from workbench.samples import Property, Sample
from workbench.verdicts import Status

ENTERED = "{}, entered"
"""The name of an entered value, where a measured or predicted one has its own."""

_EVERYTHING = Search()
_NO_DETAILS = SampleDetails()
_DECIDED = "id IN (SELECT verdict_id FROM decisions) AND status != 'refused' AND counts"


class Mark(NamedTuple):
    """How far the record has come: the ids of its last verdict, decision and act."""

    verdict_id: int = 0
    decision_id: int = 0
    act_id: int = 0


_BEGINNING = Mark()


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
        details: SampleDetails = _NO_DETAILS,
        retake: Retake | None = None,
    ) -> Entry:
        """Save a verdict with its factors, and clear its sample in progress, in one transaction.

        Saving the same again gives the first entry; anything else under that id is refused.
        The calibration is by default the last that the readings name. Simulated readings mark
        the entry by themselves; `simulated` is for a model that learned from such.

        A bale that counts in the lot already is refused: look for it with `find_bale` before
        measuring. With `retake`, the earlier sample becomes void and hands on those details that
        are not given anew. A refused reading replaces nothing.
        """
        named = [r.origin.calibration_id for r in sample.readings if r.origin.calibration_id]
        cells = verdict_cells(assessment.verdict)
        with self._storage.intake() as intake:
            staged = stage_sample(sample, intake)
            with self._storage.writing(intake) as db:
                scheme_id = write_scheme(db, assessment.scheme)
                if (saved := _find_verdict(db, sample.id)) is None:
                    require_open_lot(db, lot_id)
                    if assessment.verdict.status is not Status.REFUSED:
                        if retake:
                            old = supersede(db, retake, sample.id, Signature(operator))
                            given = {name: new for name, new in vars(details).items() if new}
                            details = replace(old, **given)
                        require_free_bale(db, lot_id, details.bale)
                    verdict_id = insert(
                        db,
                        "verdicts",
                        sample_id=sample.id,
                        sample_key=write_sample(db, staged),
                        calibration_id=calibration_id or (named[-1] if named else ""),
                        operator=required(operator, "the operator's name"),
                        at=timestamp(at),
                        simulated=simulated or sample.simulated,
                        lot_id=lot_id,
                        scheme_id=scheme_id,
                        format=format_version(),
                        **cells,
                    )
                    write_factors(db, verdict_id, assessment.factors)
                    place(db, verdict_id, lot_id, details)
                elif (
                    any(saved[column] != value for column, value in cells.items())
                    or (saved["first_lot_id"], saved["scheme_id"]) != (lot_id, scheme_id)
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
        """Settle, confirm or override a grade in an open lot. Changing one needs a reason."""
        return self._decide(sample_id, required(grade, "a grade"), operator, reason, at)

    def reject(self, sample_id: str, *, operator: str, reason: str) -> Entry:
        """Turn a sample away: it gets no grade and no price. A later decision can grade it."""
        return self._decide(sample_id, "", operator, required(reason, "a reason for rejecting"))

    def find_bale(self, bale: str, lot_id: int | None = None) -> Entry | None:
        """Give the last sample that counts under this id, in one lot or in any."""
        condition = "bale = ? AND counts AND coalesce(?, lot_id) = lot_id ORDER BY id DESC LIMIT 1"
        found = self._entries(condition, bale.strip(), lot_id) if bale.strip() else []
        return next(iter(found), None)

    def find_readings(self, sample: Sample, lot_id: int) -> Entry | None:
        """Give the lot's sample with the very same readings, unless that is void."""
        digests = [reading.digest() for reading in sample.readings]
        query = (
            "SELECT e.sample_id, e.sample_key FROM readings r"
            " CROSS JOIN sample_readings sr ON reading_id = r.id CROSS JOIN entries e"
            " ON e.sample_key = sr.sample_key WHERE digest = ? AND lot_id = ? AND void_reason = ''"
        )
        with self._database.reading() as db:
            for sample_id, key in db.execute(query, (digests[0], lot_id)).fetchall():
                if stored_digests(db, key) == digests:
                    return select_entries(db, "sample_id = ?", sample_id)[0]
        return None

    def find(self, sample_id: str) -> Entry | None:
        return next(iter(self._entries("sample_id = ?", sample_id)), None)

    def sample(self, sample_id: str) -> Sample:
        """Load the sample that a verdict was computed from."""
        with self._storage.loading() as loader:
            key = entry_row(loader.db, sample_id)["sample_key"]
            row = loader.db.execute("SELECT * FROM samples WHERE key = ?", (key,)).fetchone()
            return load_sample(loader, row)

    def assessment(self, sample_id: str) -> Assessment:
        """Load a sample's verdict with the scheme and the factors that gave it."""
        with self._database.reading() as db:
            return load_assessment(db, entry_row(db, sample_id))

    def decisions(self, sample_id: str) -> list[Decision]:
        """List every decision on a sample, oldest first."""
        with self._database.reading() as db:
            query = "SELECT grade, reason, operator, at FROM decisions WHERE verdict_id = ?"
            rows = db.execute(f"{query} ORDER BY id", [entry_row(db, sample_id)["id"]]).fetchall()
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

    def names(
        self, column: Literal["operator", "final_grade"], search: Search = _EVERYTHING
    ) -> list[str]:
        """List the operators, or the grades, that a search can find."""
        condition, parameters = search.condition()
        query = f"SELECT DISTINCT {column} FROM entries WHERE {column} != '' AND {condition}"
        return [name for (name,) in self._database.rows(f"{query} ORDER BY 1", *parameters)]

    def of_lot(self, lot_id: int, since: Mark = _BEGINNING) -> list[Entry]:
        """List a lot's entries, void ones too, in the order of their grading.

        With `since`, only those graded or decided after that `mark`.
        """
        changed = "id > ? OR id IN (SELECT verdict_id FROM decisions WHERE id > ?)"
        condition = f"lot_id = ? AND ({changed}) ORDER BY id"
        return self._entries(condition, lot_id, since.verdict_id, since.decision_id)

    def mark(self) -> Mark:
        """Return the present mark. After an act, `since` is not enough: read a lot anew."""
        tables = ("verdicts", "decisions", "acts")
        query = ", ".join(f"(SELECT coalesce(max(id), 0) FROM {table})" for table in tables)
        return Mark(*self._database.rows(f"SELECT {query}")[0])

    def distribution(self, lot_id: int) -> Distribution:
        return self.distributions(Search(lot_id=lot_id)).get(lot_id, Distribution())

    def distributions(self, search: Search) -> dict[int, Distribution]:
        """Count and weigh the entries that a search finds, by the id of their lot."""
        condition, parameters = search.condition()
        rows = self._database.rows(
            "SELECT lot_id, final_grade, status, void_reason != '', decided_grade IS '', count(*),"
            " coalesce(sum(weight_g), 0), count(weight_g), max(simulated)"
            f" FROM entries WHERE {condition} GROUP BY +lot_id, 2, 3, 4, 5",
            *parameters,
        )
        by_lot: defaultdict[int, Distribution] = defaultdict(Distribution)
        for lot_id, grade, status, void, rejected, count, weight_g, weighed, simulated in rows:
            found = by_lot[lot_id]
            found.simulated |= bool(simulated)
            if void:
                found.void += count
            elif rejected:
                found.rejected += count
                found.rejected_g += weight_g
            elif grade:
                found.grades[grade] += count
                found.weights_g[grade] += weight_g
                found.unweighed += count - weighed
            else:
                found.unsettled[Status(status)] += count
        return dict(by_lot)

    def main_model(self, lot_id: int) -> int | None:
        """Give the id of the model behind most of a lot's grades; of equals, the first used."""
        rows = self._database.rows(
            "SELECT model_id FROM entries e CROSS JOIN factors f ON f.verdict_id = e.id"
            " WHERE lot_id = ? AND counts AND position = 0 AND model_id IS NOT NULL"
            " GROUP BY model_id"
            " ORDER BY sum(final_grade != '' AND status != 'unfamiliar') DESC, min(e.id) LIMIT 1",
            lot_id,
        )
        return rows[0][0] if rows else None

    def factors(self, search: Search) -> dict[str, dict[str, Property]]:
        """Give the factors of the entries that a search finds, by sample id and then by name.

        An entered value never hides a measured or predicted one: it takes the `ENTERED` name.
        """
        condition, parameters = search.condition()
        source = (
            f"(SELECT id, sample_id FROM entries WHERE {condition})"
            " CROSS JOIN factors ON verdict_id = id"
        )
        found: defaultdict[str, dict[str, Property]] = defaultdict(dict)
        query = f"SELECT sample_id, name, value, unit FROM {source}"
        taken = set()
        for sample_id, name, value, unit in self._database.rows(query, *parameters):
            key = sample_id, name.casefold()
            found[sample_id][ENTERED.format(name) if key in taken else name] = Property(value, unit)
            taken.add(key)
        return dict(found)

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
        """List the entries fit to learn from: given a grade by a person, and not refused."""
        graded = f"{_DECIDED} AND final_grade != ''"
        condition, parameters = search.condition()
        return self._entries(f"{graded} AND {condition} ORDER BY id", *parameters)

    def settled_samples(self, search: Search = _EVERYTHING) -> Iterator[Sample]:
        """Load them one by one, labelled as decided, and grouped by lot if not otherwise."""
        for entry in self.settled(search):
            if decision := entry.decision:
                sample = self.sample(entry.sample_id)
                notes = {SETTLED_AT: timestamp(decision.at), SETTLED_BY: decision.operator}
                if earlier := self.decisions(entry.sample_id)[:-1]:
                    notes[SETTLED_BEFORE] = " ".join(timestamp(each.at) for each in earlier)
                yield replace(
                    sample,
                    label=decision.grade,
                    group=sample.group or entry.lot_name,
                    notes={**sample.notes, **notes},
                )

    def _decide(
        self, sample_id: str, grade: str, operator: str, reason: str, at: datetime | None = None
    ) -> Entry:
        operator = required(operator, "the operator's name")
        with self._database.writing() as db:
            verdict = changeable(db, sample_id)
            if verdict["final_grade"] not in ("", grade) or verdict["decided_grade"] == "":
                required(reason, "a reason for changing the grade")
            require_free_bale(db, verdict["lot_id"], verdict["bale"], verdict["id"])
            cells = {"grade": grade, "reason": reason.strip(), "operator": operator}
            insert(db, "decisions", verdict_id=verdict["id"], at=timestamp(at), **cells)
            return select_entries(db, "sample_id = ?", sample_id)[0]

    def _entries(self, condition: str, *parameters: object) -> list[Entry]:
        with self._database.reading() as db:
            return select_entries(db, condition, *parameters)


def _find_verdict(db: Connection, sample_id: str) -> Row | None:
    return db.execute("SELECT * FROM entries WHERE sample_id = ?", (sample_id,)).fetchone()
