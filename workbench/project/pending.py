"""Samples that are measured and stored, and have no verdict yet."""

import uuid
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from sqlite3 import Connection, Row

from pydantic import TypeAdapter

from instruments.errors import Problem
from workbench.project.cells import insert, timestamp
from workbench.project.entries import SampleDetails
from workbench.project.placements import Retake
from workbench.project.reading_rows import storable
from workbench.project.sample_rows import StagedSample, load_sample, stage_sample, write_sample
from workbench.project.storage import Storage
from workbench.samples import Sample

PART_NOTE = "pending_part"
"""The note by which a sample names the pending one that became a part of it."""
TAG_NOTE = "tag"
"""The note by which a graded sample names the `Tag` that it took."""


class Doubt(StrEnum):
    """Why a pending sample waits for a person."""

    NO_LOT = "no_lot"
    LATE = "late"
    LOT_CLOSED = "lot_closed"
    OTHER_PRODUCT = "other_product"
    OTHER_PROJECT = "other_project"
    COLLECTING = "collecting"
    REPEAT = "repeat"
    REPLICATE = "replicate"
    OVERWRITTEN = "overwritten"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class UnclearScan:
    """A scanned number that is the weight of the bale in `details`, or else another label."""

    text: str
    details: SampleDetails
    retake: Retake | None = None


@dataclass(frozen=True)
class Tag:
    """What is entered for one sample before it is measured. With no `id`, nothing is.

    A file that takes a tag with an `unclear` scan is not graded until a person has decided.
    """

    details: SampleDetails = SampleDetails()  # noqa: RUF009
    retake: Retake | None = None
    id: str = ""
    unclear: UnclearScan | None = None

    @property
    def entered_bale(self) -> str:
        """The bale, also while it is set aside for a question."""
        return (self.unclear or self).details.bale

    @classmethod
    def new(
        cls, details: SampleDetails, retake: Retake | None, unclear: UnclearScan | None = None
    ) -> "Tag":
        return cls(details, retake, uuid.uuid4().hex, unclear)


@dataclass(frozen=True)
class Destination:
    """Where a sample goes. With neither lot nor doubt, that is the next lot to be taken up."""

    lot_id: int | None = None
    operator: str = ""
    doubt: Doubt | None = None
    tag: Tag = Tag()

    def cell(self) -> str:
        return _DESTINATION.dump_json(self, exclude_defaults=True).decode()

    @classmethod
    def from_cell(cls, cell: str) -> "Destination":
        return _DESTINATION.validate_json(cell)


_DESTINATION = TypeAdapter(Destination)


@dataclass(frozen=True)
class PendingSample:
    """A pending sample without its readings.

    `role` is the instrument whose files it came from, and empty for a sample that is complete.
    `series` is shared by the scans of one sample. `detail` adds to the doubt, in English.
    """

    id: str
    name: str
    destination: Destination
    role: str = ""
    series: str = ""
    detail: str = ""
    readings: int = 0
    at: datetime | None = None

    @property
    def doubt(self) -> Doubt | None:
        return self.destination.doubt


class Pending:
    """The pending samples, oldest first. Saving a verdict removes one in the same transaction."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._database = storage.database

    def all(self) -> list[PendingSample]:
        query = (
            "SELECT p.*, id, name, spectra + photos AS readings FROM pending p"
            " JOIN samples ON key = sample_key WHERE dismissed_at IS NULL ORDER BY key"
        )
        return [_pending(row) for row in self._database.rows(query)]

    def keep(self, sample: Sample, pending: PendingSample) -> None:
        """Store a sample, in place of any that is pending under its id."""
        with self._storage.intake() as intake:
            staged = stage_sample(sample, intake)
            with self._storage.writing(intake) as db:
                write_pending(db, staged, pending)

    def sample(self, sample_id: str) -> Sample:
        with self._storage.loading() as loader:
            query = "SELECT * FROM pending JOIN samples ON key = sample_key WHERE id = ?"
            if row := loader.db.execute(query, (sample_id,)).fetchone():
                return load_sample(loader, row)
        raise Problem("That sample is no longer waiting.")

    def is_spent(self, tag: Tag, lot_id: int) -> bool:
        """Whether a sample that was measured for this lot, and not refused, has taken a tag."""
        query = (
            "SELECT 1 FROM verdicts JOIN samples ON key = sample_key WHERE lot_id = ?"
            f" AND status != 'refused' AND json_extract(notes, '$.{TAG_NOTE}') = ?"
        )
        return bool(self._database.rows(query, lot_id, tag.id))

    def redirect(self, sample_id: str, destination: Destination) -> None:
        self._update(sample_id, "destination = ?", destination.cell())

    def dismiss(self, sample_id: str, operator: str) -> None:
        """Take a sample off the list. Its readings stay, with who dismissed it and when."""
        self._update(sample_id, "dismissed_by = ?, dismissed_at = ?", operator, timestamp())

    def _update(self, sample_id: str, cells: str, *values: object) -> None:
        self._database.change(
            f"UPDATE pending SET {cells} WHERE (SELECT id FROM samples WHERE key = sample_key) = ?",
            *values,
            sample_id,
        )


def write_pending(db: Connection, staged: StagedSample, pending: PendingSample) -> None:
    remove_pending(db, staged.sample.id)
    insert(
        db,
        "pending",
        sample_key=write_sample(db, staged),
        destination=pending.destination.cell(),
        role=pending.role,
        series=storable(pending.series),
        detail=storable(pending.detail),
        at=timestamp(pending.at),
    )


def remove_pending(db: Connection, sample_id: str) -> None:
    statement = "DELETE FROM samples WHERE key IN (SELECT sample_key FROM pending) AND id = ?"
    db.execute(statement, (sample_id,))


def _pending(row: Row) -> PendingSample:
    return PendingSample(
        row["id"],
        row["name"],
        Destination.from_cell(row["destination"]),
        row["role"],
        row["series"],
        row["detail"],
        row["readings"],
        datetime.fromisoformat(row["at"]),
    )
