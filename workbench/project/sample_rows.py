"""Samples to rows and back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row

from workbench.project.cells import insert, to_json
from workbench.project.reading_rows import (
    ReadingLoader,
    StagedReading,
    stage_reading,
    storable,
    write_reading,
)
from workbench.project.store import Intake
from workbench.samples import Properties, Property, Sample

_READINGS_OF_SAMPLE = (
    "sample_readings JOIN readings ON id = reading_id WHERE sample_key = ? ORDER BY position"
)


@dataclass(frozen=True)
class StagedSample:
    """A sample ready to be written."""

    sample: Sample
    readings: list[StagedReading]

    @property
    def digests(self) -> list[str]:
        return [reading.cells.digest for reading in self.readings]


def stage_sample(sample: Sample, intake: Intake) -> StagedSample:
    """Do the slow part of storing a sample, which needs no transaction."""
    return StagedSample(sample, [stage_reading(reading, intake) for reading in sample.readings])


def write_sample(db: Connection, staged: StagedSample, dataset_id: int | None = None) -> int:
    """Add a sample with its readings, and give its key."""
    sample = staged.sample
    key = insert(
        db,
        "samples",
        dataset_id=dataset_id,
        id=sample.id,
        name=storable(sample.name),
        label=storable(sample.label),
        group_name=storable(sample.group),
        batch=storable(sample.batch),
        notes=to_json(dict(sample.notes)),
        properties=properties_cell(sample.properties),
        spectra=len(sample.spectra),
        photos=len(sample.photos),
        simulated=sample.simulated,
    )
    link_readings(db, key, staged.readings)
    return key


def link_readings(
    db: Connection, key: int, readings: Sequence[StagedReading], first_position: int = 0
) -> None:
    """Give a sample its readings, in order."""
    for position, reading in enumerate(readings, first_position):
        reading_id = write_reading(db, reading)
        insert(db, "sample_readings", sample_key=key, position=position, reading_id=reading_id)


def stored_digests(db: Connection, key: int) -> list[str]:
    """Identify a sample's readings without loading them."""
    return [row["digest"] for row in db.execute(f"SELECT digest FROM {_READINGS_OF_SAMPLE}", [key])]


def load_sample(loader: ReadingLoader, row: Row) -> Sample:
    """Make a sample of a row of the samples table."""
    readings = loader.db.execute(f"SELECT * FROM {_READINGS_OF_SAMPLE}", [row["key"]]).fetchall()
    return Sample(
        row["name"],
        tuple(loader.load(reading) for reading in readings),
        row["label"],
        row["group_name"],
        row["batch"],
        json.loads(row["notes"]),
        row["id"],
        read_properties(row["properties"]),
    )


def properties_cell(properties: Properties) -> str:
    return to_json({name: [each.value, each.unit] for name, each in properties.items()})


def read_properties(cell: str) -> dict[str, Property]:
    return {name: Property(*pair) for name, pair in json.loads(cell).items()}
