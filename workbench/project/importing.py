"""Adding any number of samples to a dataset, a batch to a transaction."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection, Row

from instruments.errors import FileProblem
from workbench.progress import CancelledError, Progress
from workbench.project.cells import to_json
from workbench.project.reading_rows import storable
from workbench.project.sample_rows import (
    StagedSample,
    properties_cell,
    read_properties,
    stage_sample,
    write_sample,
)
from workbench.project.storage import Storage
from workbench.project.store import Intake
from workbench.project.undo import Action, Step
from workbench.samples import Sample, changed_properties, find_property

# The notes of a sample whose label is a grader's decision.
SETTLED_AT = "settled_at"
SETTLED_BY = "settled_by"
SETTLED_BEFORE = "settled_before"
"""The times of the decisions that this one corrects."""

# A batch ends at whichever comes first, so that memory stays flat and other writers get a turn.
_BATCH_READINGS = 512
_BATCH_SECONDS = 2.0


@dataclass
class ImportReport:
    """What became of the samples: ids for those stored, names for those left out."""

    added: list[str] = field(default_factory=list)
    relabelled: list[str] = field(default_factory=list)
    completed: list[str] = field(default_factory=list)
    """Those that were here already, and got properties that they lacked."""
    conflicts: list[str] = field(default_factory=list)
    """A sentence on each property that was kept, though the import has another value."""
    duplicates: list[str] = field(default_factory=list)
    failed: list[FileProblem] = field(default_factory=list)


def find_sample(db: Connection, dataset_id: int, sample_id: str) -> Row | None:
    """Give the row of one of a dataset's samples."""
    query = "SELECT * FROM samples WHERE dataset_id = ? AND id = ? AND NOT removed"
    return db.execute(query, (dataset_id, sample_id)).fetchone()


def _is_later_decision(new: Mapping[str, str], old: Mapping[str, str]) -> bool:
    """A correction is later than what it corrects, even if the clock was set back between."""
    new_at, old_at = new.get(SETTLED_AT, ""), old.get(SETTLED_AT, "")
    if new_at != old_at and old_at in new.get(SETTLED_BEFORE, "").split():
        return True
    return new_at > old_at and new_at not in old.get(SETTLED_BEFORE, "").split()


class Import:
    """One run of samples into a dataset."""

    def __init__(self, storage: Storage, dataset_id: int) -> None:
        self._storage = storage
        self._dataset_id = dataset_id
        self._step = Step(dataset_id, Action.ADD)
        self._batch: list[StagedSample] = []
        self._report = ImportReport()

    def run(self, samples: Iterable[Sample], progress: Progress, total: int) -> ImportReport:
        """Store the samples. No lock is held while `samples` makes the next one."""
        with self._storage.intake() as intake:
            try:
                readings, started = 0, time.monotonic()
                for done, sample in enumerate(samples, 1):
                    self._stage(sample, intake)
                    readings += len(sample.readings)
                    if readings >= _BATCH_READINGS or time.monotonic() - started > _BATCH_SECONDS:
                        self._commit(intake)
                        readings, started = 0, time.monotonic()
                    progress(done, max(done, total), "Importing")
            except CancelledError:
                self._commit(intake)
                raise
            self._commit(intake)
        return self._report

    def _stage(self, sample: Sample, intake: Intake) -> None:
        try:
            if not sample.readings:
                raise FileProblem(sample.name, "has no readings")
            self._batch.append(stage_sample(sample, intake))
        except FileProblem as problem:
            self._report.failed.append(problem)

    def _commit(self, intake: Intake) -> None:
        with self._storage.writing(intake) as db:
            for staged in self._batch:
                self._write(db, staged)
        self._batch.clear()

    def _write(self, db: Connection, staged: StagedSample) -> None:
        sample = staged.sample
        stored = find_sample(db, self._dataset_id, sample.id)
        notes = json.loads(stored["notes"]) if stored else {}
        if stored and _is_later_decision(sample.notes, notes):
            cells = {"label": sample.label, "notes": to_json({**notes, **sample.notes})}
            self._step.change(db, stored, cells)
            self._report.relabelled.append(sample.id)
        elif stored:
            self._report.duplicates.append(sample.name)
        elif all(holders := [self._holder(db, digest, sample.name) for digest in staged.digests]):
            if not self._complete(db, holders, sample):
                self._report.duplicates.append(sample.name)
        else:
            self._step.remember(db, write_sample(db, staged, self._dataset_id), {"removed": True})
            self._report.added.append(sample.id)

    def _holder(self, db: Connection, digest: str, name: str) -> Row | None:
        """Give a sample that has this reading, and if possible this name."""
        # CROSS JOIN fixes the order: from the digest, not through the whole dataset.
        query = (
            "SELECT samples.* FROM readings r CROSS JOIN sample_readings ON reading_id = r.id"
            " CROSS JOIN samples ON key = sample_key WHERE digest = ? AND dataset_id = ?"
            " AND NOT removed ORDER BY samples.name != ? LIMIT 1"
        )
        return db.execute(query, (digest, self._dataset_id, storable(name))).fetchone()

    def _complete(self, db: Connection, holders: Sequence[Row | None], sample: Sample) -> bool:
        """Give the one sample that has these readings the values that have arrived since."""
        stored, *others = {each["key"]: each for each in holders if each}.values()
        if others:
            return False
        known, arrived = read_properties(stored["properties"]), {}
        for name, new in sample.properties.items():
            old = find_property(known, name)
            # Text such as "pending" only held the number's place.
            if old is None or (isinstance(old.value, str) and not isinstance(new.value, str)):
                arrived[name] = new
            elif old.value != new.value:
                self._report.conflicts.append(f"{stored['name']}: {name} stays {old}, not {new}")
        if arrived:
            cell = properties_cell(changed_properties(known, arrived))
            self._step.change(db, stored, {"properties": cell})
            self._report.completed.append(stored["id"])
        return bool(arrived)
