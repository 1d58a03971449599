"""A project's datasets: labelled samples to collect, tidy and train on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import length_hint
from sqlite3 import Connection, Row

from instruments.errors import Problem
from instruments.readings import Reading
from workbench.progress import Progress, unwatched
from workbench.project.cells import Json, insert, required, select_at_once, to_json
from workbench.project.importing import Import, ImportReport, find_sample
from workbench.project.reading_rows import forget_unused_readings, stage_reading
from workbench.project.sample_rows import (
    link_readings,
    load_sample,
    properties_cell,
    read_properties,
    stored_digests,
)
from workbench.project.storage import Storage
from workbench.project.undo import Action, Step, last_step, undo_last_step
from workbench.samples import Dataset, Properties, Property, Sample, changed_properties

_MEMBERS = "samples WHERE dataset_id = ? AND NOT removed"
_LISTED = ("id", "name", "label", "group_name", "batch", "notes", "properties", "spectra", "photos")


@dataclass(frozen=True)
class SampleRow:
    """A sample as a table shows it. `spectra` and `photos` count its readings."""

    id: str
    name: str
    label: str
    group: str
    batch: str
    notes: Mapping[str, str]
    properties: Properties
    spectra: int
    photos: int
    simulated: bool
    excluded: bool


@dataclass(frozen=True)
class StoredDataset:
    """A handle on one dataset. Every change to its samples is one step of `undo`."""

    _storage: Storage
    id: int

    @property
    def name(self) -> str:
        return self._row()["name"]

    @property
    def scale(self) -> tuple[str, ...]:
        """The grades in their order, where they have one."""
        return tuple(json.loads(self._row()["scale"]))

    @property
    def size(self) -> int:
        """The number of samples, with the excluded."""
        return self._storage.database.rows(f"SELECT count(*) FROM {_MEMBERS}", self.id)[0][0]

    @property
    def undoable(self) -> Action | None:
        """What `undo` would take back."""
        with self._storage.database.reading() as db:
            step = last_step(db, self.id)
        return Action(step["action"]) if step else None

    def rename(self, name: str) -> None:
        with self._storage.database.writing() as db:
            name = _free_name(db, name, self.id)
            db.execute("UPDATE datasets SET name = ? WHERE id = ?", (name, self.id))

    def delete(self) -> None:
        """Delete the dataset for good, with the readings that nothing else has. Models stay."""
        with self._storage.database.writing() as db:
            query = "SELECT reading_id FROM samples JOIN sample_readings ON sample_key = key"
            readings = [row[0] for row in db.execute(f"{query} WHERE dataset_id = ?", (self.id,))]
            for table in ("undo_steps", "samples"):
                db.execute(f"DELETE FROM {table} WHERE dataset_id = ?", (self.id,))
            db.execute("DELETE FROM datasets WHERE id = ?", (self.id,))
            freed = forget_unused_readings(db, readings)
            # The rows go before the files, and both before another thread can add them again.
            db.commit()
            for file in freed:
                self._storage.store.path(file).unlink(missing_ok=True)

    def set_scale(self, scale: Sequence[str]) -> None:
        statement = "UPDATE datasets SET scale = ? WHERE id = ?"
        self._storage.database.change(statement, to_json(list(scale)), self.id)

    def rows(self) -> list[SampleRow]:
        """List the samples in the order of their adding, without loading a reading."""
        columns = (*_LISTED, "simulated", "excluded")
        with self._storage.database.reading() as db:
            rows = select_at_once(db, columns, f"{_MEMBERS} ORDER BY key", [self.id])
        return [_sample_row(row) for row in rows]

    def load(self, progress: Progress = unwatched) -> Dataset:
        """Load the samples that are not excluded."""
        samples = []
        with self._storage.loading() as loader:
            query = f"SELECT * FROM {_MEMBERS} AND NOT excluded ORDER BY key"
            rows = loader.db.execute(query, (self.id,)).fetchall()
            for done, row in enumerate(rows, 1):
                samples.append(load_sample(loader, row))
                progress(done, len(rows), "Loading")
        return Dataset(self.name, tuple(samples), self.scale)

    def sample(self, sample_id: str) -> Sample:
        """Load one sample, excluded or not."""
        with self._storage.loading() as loader:
            return load_sample(loader, self._member(loader.db, sample_id))

    def add(
        self, samples: Iterable[Sample], progress: Progress = unwatched, total: int = 0
    ) -> ImportReport:
        """Add samples; `total` is their number, for progress, where `samples` cannot tell it.

        A sample is a duplicate if its id, or every one of its readings, is here already. A
        grader's later decision on such a sample updates its label, and a duplicate gives it the
        properties that it lacked. Adding a file again mends its stored copy.
        After cancelling, what was done so far stays, for `undo` to take back.
        """
        return Import(self._storage, self.id).run(samples, progress, total or length_hint(samples))

    def attach(self, sample_id: str, *readings: Reading) -> None:
        """Give a sample more readings, all or none."""
        with self._storage.intake() as intake:
            staged = [stage_reading(reading, intake) for reading in readings]
            with self._storage.writing(intake) as db:
                row = self._member(db, sample_id)
                digests = stored_digests(db, row["key"])
                if any(each.cells.digest in digests for each in staged):
                    raise Problem(f"“{row['name']}” has that reading already.")
                link_readings(db, row["key"], staged, len(digests))
                added = Sample(row["name"], readings)
                cells = {
                    "spectra": row["spectra"] + len(added.spectra),
                    "photos": row["photos"] + len(added.photos),
                    "simulated": row["simulated"] or added.simulated,
                }
                Step(self.id, Action.ATTACH).change(db, row, cells)

    def relabel(self, sample_ids: Iterable[str], label: str) -> None:
        self.set_labels(dict.fromkeys(sample_ids, label))

    def set_labels(self, label_by_id: Mapping[str, str]) -> None:
        step = Step(self.id, Action.RELABEL)
        with self._storage.database.writing() as db:
            for sample_id, label in label_by_id.items():
                step.change(db, self._member(db, sample_id), {"label": label.strip()})

    def set_group(self, sample_ids: Iterable[str], group: str) -> None:
        self._change(Action.EDIT, sample_ids, {"group_name": group.strip()})

    def set_batch(self, sample_ids: Iterable[str], batch: str) -> None:
        self._change(Action.EDIT, sample_ids, {"batch": batch.strip()})

    def set_properties(
        self, sample_ids: Iterable[str], changes: Mapping[str, Property | None]
    ) -> None:
        """Set these properties and leave the others. None deletes one."""
        self.set_properties_of_each(dict.fromkeys(sample_ids, changes))

    def set_properties_of_each(
        self, changes_by_id: Mapping[str, Mapping[str, Property | None]]
    ) -> None:
        step = Step(self.id, Action.EDIT)
        with self._storage.database.writing() as db:
            for sample_id, changes in changes_by_id.items():
                row = self._member(db, sample_id)
                changed = changed_properties(read_properties(row["properties"]), changes)
                step.change(db, row, {"properties": properties_cell(changed)})

    def exclude(self, sample_ids: Iterable[str]) -> None:
        """Keep samples in the table but out of `load`."""
        self._change(Action.EXCLUDE, sample_ids, {"excluded": True})

    def include(self, sample_ids: Iterable[str]) -> None:
        self._change(Action.INCLUDE, sample_ids, {"excluded": False})

    def remove(self, sample_ids: Iterable[str]) -> None:
        """Take samples out. Their readings stay for `undo`, until `reclaim_space` deletes them."""
        self._change(Action.REMOVE, sample_ids, {"removed": True})

    def undo(self) -> Action | None:
        """Take back the last change to the samples, and say what it was."""
        with self._storage.database.writing() as db:
            return undo_last_step(db, self.id)

    def _change(self, action: Action, sample_ids: Iterable[str], cells: Json) -> None:
        step = Step(self.id, action)
        with self._storage.database.writing() as db:
            for sample_id in dict.fromkeys(sample_ids):
                step.change(db, self._member(db, sample_id), cells)

    def _member(self, db: Connection, sample_id: str) -> Row:
        if row := find_sample(db, self.id, sample_id):
            return row
        raise Problem("That sample is not in the dataset.")

    def _row(self) -> Row:
        if rows := self._storage.database.rows("SELECT * FROM datasets WHERE id = ?", self.id):
            return rows[0]
        raise Problem("That dataset has been deleted.")


class Datasets:
    """The datasets of a project. Their names differ in more than letter case."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def create(self, name: str, scale: Sequence[str] = ()) -> StoredDataset:
        with self._storage.database.writing() as db:
            key = insert(db, "datasets", name=_free_name(db, name), scale=to_json(list(scale)))
        return StoredDataset(self._storage, key)

    def all(self) -> list[StoredDataset]:
        """List the datasets, oldest first."""
        rows = self._storage.database.rows("SELECT id FROM datasets ORDER BY id")
        return [StoredDataset(self._storage, row["id"]) for row in rows]

    def find(self, name: str) -> StoredDataset | None:
        with self._storage.database.reading() as db:
            key = _id_of(db, name)
        return None if key is None else StoredDataset(self._storage, key)

    def get(self, name: str) -> StoredDataset:
        """Give the dataset of that name, or say which there are."""
        if dataset := self.find(name):
            return dataset
        names = ", ".join(f"“{dataset.name}”" for dataset in self.all()) or "none"
        raise Problem(f"The project has no dataset named “{name}”. It has {names}.")


def _id_of(db: Connection, name: str) -> int | None:
    rows = db.execute("SELECT name, id FROM datasets")
    return {known.casefold(): key for known, key in rows}.get(name.strip().casefold())


def _free_name(db: Connection, name: str, own_id: int | None = None) -> str:
    name = required(name, "a name for the dataset")
    if _id_of(db, name) not in (None, own_id):
        raise Problem(f"There is a dataset named “{name}” already. Choose another name.")
    return name


def _sample_row(row: Json) -> SampleRow:
    return SampleRow(
        row["id"],
        row["name"],
        row["label"],
        row["group_name"],
        row["batch"],
        json.loads(row["notes"]),
        read_properties(row["properties"]),
        row["spectra"],
        row["photos"],
        bool(row["simulated"]),
        bool(row["excluded"]),
    )
