"""Lots, and the sample that each has on the bench."""

import json
import unicodedata
import uuid
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from enum import StrEnum
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.project.acts import Act, Signature, log_act
from workbench.project.cells import Json, insert, required, timestamp, to_json, update
from workbench.project.sample_rows import load_sample, stage_sample, write_sample
from workbench.project.storage import Storage
from workbench.samples import Sample


class LotStatus(StrEnum):
    """Only an open lot can be changed."""

    OPEN = "open"
    CLOSED = "closed"
    VOID = "void"


@dataclass(frozen=True)
class LotDetails:
    """Who brought a lot, the class declared for it, and the station's own fields by name."""

    supplier: str = ""
    declared: str = ""
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Lot:
    """Samples graded together. Its name and product identify it, and `uid` in any project.

    `result` is what its closing stored; version 1 stored none. `revision` counts the acts on it,
    and is left out of comparisons. `bench` names the project that a merged lot came from.
    """

    id: int
    name: str
    product: str
    opened_at: datetime
    closed_at: datetime | None
    uid: str
    details: LotDetails
    void_reason: str
    closings: int
    bench: str
    revision: int = field(compare=False)
    result: Json | None = field(compare=False, repr=False)

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def status(self) -> LotStatus:
        if self.void_reason:
            return LotStatus.VOID
        return LotStatus.OPEN if self.is_open else LotStatus.CLOSED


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
            if lot := _find(db, name, product):
                return _take_up(db, require_open_lot(db, lot.id).id)
            cells = {"name": name, "product": product, "uid": uuid.uuid4().hex}
            return _take_up(db, insert(db, "lots", opened_at=timestamp(), **cells))

    def describe(self, lot_id: int, details: LotDetails, by: Signature, reason: str = "") -> Lot:
        """Set an open lot's supplier, declared class and fields."""
        fields = {name: text.strip() for name, text in details.fields.items() if text.strip()}
        details = LotDetails(details.supplier.strip(), details.declared.strip(), fields)
        with self._database.writing() as db:
            if (old := require_open_lot(db, lot_id).details) != details:
                _set(db, lot_id, details=to_json(asdict(details)))
                change = {"before": _flat(old), "after": _flat(details)}
                log_act(db, Act.DESCRIBE_LOT, by, reason, lot_id, None, **change)
            return _get(db, lot_id)

    def rename(self, lot_id: int, name: str, reason: str, by: Signature) -> Lot:
        name, reason = required(name, "the lot's name"), required(reason, "a reason for renaming")
        with self._database.writing() as db:
            lot = require_open_lot(db, lot_id)
            if (other := _find(db, name, lot.product)) and other.id != lot_id:
                raise Problem(f"There is a lot named “{name}” already. Move the samples to it.")
            change = {"before": {"lot": lot.name}, "after": {"lot": name}}
            log_act(db, Act.RENAME_LOT, by, reason, lot_id, None, **change)
            return _set(db, lot_id, name=name)

    def close(
        self, lot_id: int, by: Signature, result_of: Callable[[Lot], Json], reason: str = ""
    ) -> Lot:
        """End all changes to a lot. Nothing can be saved while `result_of` works out its result."""
        with self._database.writing() as db:
            if not (lot := _own(db, lot_id)).is_open:
                return lot
            result = result_of(_set(db, lot_id, closed_at=timestamp(), closings=lot.closings + 1))
            log_act(db, Act.CLOSE_LOT, by, reason, lot_id, result=result)
            return _set(db, lot_id, result=to_json(result))

    def reopen(self, lot_id: int, reason: str, by: Signature, terms: Json | None = None) -> Lot:
        """Make a closed or void lot the current one. `terms` hold for it over its product's."""
        with self._database.writing() as db:
            if not _own(db, lot_id).is_open:
                reason = required(reason, "a reason for reopening")
                log_act(db, Act.REOPEN_LOT, by, reason, lot_id, terms=terms)
                _set(db, lot_id, closed_at=None, result=None, void_reason="")
            return _take_up(db, lot_id)

    def void(self, lot_id: int, reason: str, by: Signature) -> Lot:
        """Close a lot, and take it and its samples out of every count."""
        reason = required(reason, "a reason for voiding the lot")
        with self._database.writing() as db:
            if (lot := _own(db, lot_id)).void_reason:
                return lot
            log_act(db, Act.VOID_LOT, by, reason, lot_id)
            return _set(
                db, lot_id, closed_at=timestamp(lot.closed_at), result=None, void_reason=reason
            )

    def current(self) -> Lot | None:
        """Give the open lot to resume."""
        query = "SELECT * FROM lots WHERE closed_at IS NULL AND bench = '' ORDER BY turn DESC"
        return next(map(_lot, self._database.rows(f"{query} LIMIT 1")), None)

    def get(self, lot_id: int) -> Lot:
        with self._database.reading() as db:
            return _get(db, lot_id)

    def find(self, name: str, product: str) -> Lot | None:
        with self._database.reading() as db:
            return _find(db, name.strip(), product.strip())

    def all(self) -> list[Lot]:
        """List the lots, newest first."""
        return [_lot(row) for row in self._database.rows("SELECT * FROM lots ORDER BY id DESC")]

    def named(self, name: str) -> list[Lot]:
        """List the lots of this name, whatever their product."""
        with self._database.reading() as db:
            return _named(db, name.strip())

    def page(self, text: str = "", limit: int = -1, offset: int = 0) -> list[Lot]:
        """List lots, the last opened first; with `text`, those with it in name or supplier."""
        query = (
            "SELECT * FROM lots WHERE instr(searchable(name || ' ' || product || ' '"
            " || coalesce(json_extract(details, '$.supplier'), '')), ?)"
            " ORDER BY opened_at DESC, id DESC LIMIT ? OFFSET ?"
        )
        with self._database.reading() as db:
            db.create_function("searchable", 1, _searchable)
            return list(map(_lot, db.execute(query, (_searchable(text), limit, offset))))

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


def require_open_lot(db: Connection, lot_id: int) -> Lot:
    """Refuse a lot that is closed or void."""
    lot = _own(db, lot_id)
    if not lot.is_open:
        raise Problem(f"The lot “{lot.name}” is {lot.status}. Reopen it, or start another.")
    return lot


def clear_in_progress(db: Connection, lot_id: int, sample_id: str | None = None) -> None:
    """Forget a lot's unfinished sample; with `sample_id`, only if it is that one."""
    db.execute(
        "DELETE FROM samples WHERE key = (SELECT sample_key FROM in_progress WHERE lot_id = ?)"
        " AND id = coalesce(?, id)",
        (lot_id, sample_id),
    )


def _named(db: Connection, name: str) -> list[Lot]:
    """SQLite ignores the case of A to Z only, so other names are compared here."""
    if name.isascii():
        return list(map(_lot, db.execute("SELECT * FROM lots WHERE name = ? ORDER BY id", (name,))))
    wanted, rows = _caseless(name), db.execute("SELECT id, name FROM lots ORDER BY id").fetchall()
    return [_get(db, key) for key, known in rows if _caseless(known) == wanted]


def _find(db: Connection, name: str, product: str) -> Lot | None:
    """Version 1 may hold both Ñ1 and ñ1, so the very spelling comes first."""
    lots = [lot for lot in _named(db, name) if lot.product == product]
    return min(lots, key=lambda lot: lot.name != name, default=None)


def _caseless(text: str) -> str:
    return unicodedata.normalize("NFKD", text).casefold()


def _take_up(db: Connection, lot_id: int) -> Lot:
    (last_turn,) = db.execute("SELECT max(turn) FROM lots").fetchone()
    return _set(db, lot_id, turn=last_turn + 1)


def _set(db: Connection, lot_id: int, **cells: object) -> Lot:
    update(db, "lots", lot_id, cells)
    return _get(db, lot_id)


def _own(db: Connection, lot_id: int) -> Lot:
    if (lot := _get(db, lot_id)).bench:
        raise Problem(f"“{lot.name}” comes from {lot.bench}. Change it there, and merge again.")
    return lot


def _searchable(text: str) -> str:
    """Drop letter case, accents and extra blanks. SQLite's `lower` knows only A to Z."""
    letters = _caseless(" ".join(text.split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _flat(details: LotDetails) -> Json:
    return {"supplier": details.supplier, "declared": details.declared, **details.fields}


def _get(db: Connection, lot_id: int) -> Lot:
    if row := db.execute("SELECT * FROM lots WHERE id = ?", (lot_id,)).fetchone():
        return _lot(row)
    raise Problem("That lot is not in the project.")


def _lot(row: Row) -> Lot:
    return Lot(
        id=row["id"],
        name=row["name"],
        product=row["product"],
        opened_at=datetime.fromisoformat(row["opened_at"]),
        closed_at=datetime.fromisoformat(row["closed_at"]) if row["closed_at"] else None,
        uid=row["uid"],
        details=LotDetails(**json.loads(row["details"])),
        void_reason=row["void_reason"],
        closings=row["closings"],
        bench=row["bench"],
        revision=row["revision"],
        result=row["result"] and json.loads(row["result"]),
    )
