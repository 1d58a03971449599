"""Lots, and the sample that each has on the bench."""

import json
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.project.cells import Json, insert, required, timestamp, to_json
from workbench.project.sample_rows import load_sample, stage_sample, write_sample
from workbench.project.storage import Storage
from workbench.samples import Sample

_NAMED = "SELECT * FROM lots WHERE name = ? AND product = ?"


@dataclass(frozen=True)
class Lot:
    """Samples graded together. Its name and product identify it."""

    id: int
    name: str
    product: str
    opened_at: datetime
    closed_at: datetime | None

    @property
    def is_open(self) -> bool:
        return self.closed_at is None


@dataclass(frozen=True)
class InProgress:
    """A sample with the readings made so far, and whatever else the bench needs to go on."""

    sample: Sample
    details: Json


class Lots:
    """The lots of a project. Several may be open; the current one was taken up last."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._database = storage.database

    def start(self, name: str, product: str) -> Lot:
        """Make a lot the current one: a new lot, or the open one of that name and product."""
        name, product = required(name, "the lot's name"), required(product, "the lot's product")
        with self._database.writing() as db:
            if row := db.execute(_NAMED, (name, product)).fetchone():
                return _take_up(db, require_open_lot(db, row["id"]).id)
            key = insert(db, "lots", name=name, product=product, opened_at=timestamp())
            return _take_up(db, key)

    def reopen(self, lot_id: int) -> Lot:
        """Make a lot the current one, even if it was closed."""
        with self._database.writing() as db:
            return _take_up(db, lot_id)

    def close(self, lot_id: int) -> Lot:
        """End a lot's grading. Its samples can still be settled."""
        with self._database.writing() as db:
            statement = "UPDATE lots SET closed_at = coalesce(closed_at, ?) WHERE id = ?"
            db.execute(statement, (timestamp(), lot_id))
            return _get(db, lot_id)

    def current(self) -> Lot | None:
        """Give the open lot to resume."""
        return self._first("SELECT * FROM lots WHERE closed_at IS NULL ORDER BY turn DESC LIMIT 1")

    def get(self, lot_id: int) -> Lot:
        with self._database.reading() as db:
            return _get(db, lot_id)

    def find(self, name: str, product: str) -> Lot | None:
        return self._first(_NAMED, name.strip(), product.strip())

    def all(self) -> list[Lot]:
        """List the lots, newest first."""
        return [_lot(row) for row in self._database.rows("SELECT * FROM lots ORDER BY id DESC")]

    def keep_in_progress(self, lot_id: int, sample: Sample, details: Json | None = None) -> None:
        """Save a lot's unfinished sample, in place of the last. Saving its verdict clears it."""
        with self._storage.intake() as intake:
            staged = stage_sample(sample, intake)
            with self._storage.writing(intake) as db:
                require_open_lot(db, lot_id)
                clear_in_progress(db, lot_id)
                key, kept = write_sample(db, staged), to_json(dict(details or {}))
                insert(db, "in_progress", lot_id=lot_id, sample_key=key, details=kept)

    def in_progress(self, lot_id: int) -> InProgress | None:
        with self._storage.loading() as loader:
            query = "SELECT * FROM in_progress JOIN samples ON key = sample_key WHERE lot_id = ?"
            row = loader.db.execute(query, (lot_id,)).fetchone()
            return InProgress(load_sample(loader, row), json.loads(row["details"])) if row else None

    def discard_in_progress(self, lot_id: int) -> None:
        with self._database.writing() as db:
            clear_in_progress(db, lot_id)

    def _first(self, query: str, *parameters: str) -> Lot | None:
        return next(map(_lot, self._database.rows(query, *parameters)), None)


def require_open_lot(db: Connection, lot_id: int) -> Lot:
    """Refuse a lot that is closed."""
    lot = _get(db, lot_id)
    if not lot.is_open:
        raise Problem(f"The lot “{lot.name}” is closed. Reopen it, or start another.")
    return lot


def clear_in_progress(db: Connection, lot_id: int, sample_id: str | None = None) -> None:
    """Forget a lot's unfinished sample; with `sample_id`, only if it is that one."""
    db.execute(
        "DELETE FROM samples WHERE key = (SELECT sample_key FROM in_progress WHERE lot_id = ?)"
        " AND id = coalesce(?, id)",
        (lot_id, sample_id),
    )


def _take_up(db: Connection, lot_id: int) -> Lot:
    db.execute(
        "UPDATE lots SET closed_at = NULL, turn = (SELECT max(turn) FROM lots) + 1 WHERE id = ?",
        (lot_id,),
    )
    return _get(db, lot_id)


def _get(db: Connection, lot_id: int) -> Lot:
    if row := db.execute("SELECT * FROM lots WHERE id = ?", (lot_id,)).fetchone():
        return _lot(row)
    raise Problem("That lot is not in the project.")


def _lot(row: Row) -> Lot:
    opened_at = datetime.fromisoformat(row["opened_at"])
    closed_at = datetime.fromisoformat(row["closed_at"]) if row["closed_at"] else None
    return Lot(row["id"], row["name"], row["product"], opened_at, closed_at)
