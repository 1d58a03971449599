"""Joining the readings that share a name into one sample, and an account of what that did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from instruments.errors import FileProblem
from instruments.readings import Reading
from workbench.bench.collect.labelling import Cells, role_keys
from workbench.bench.collect.properties import Properties, merged
from workbench.samples import Sample


@dataclass(frozen=True, slots=True)
class DescribedReading:
    """A reading with what is said of it."""

    name: str
    reading: Reading
    roles: Cells
    sample_id: str
    id_heading: str
    """The column of names that `sample_id` is from; "" if the role "sample" gave it."""
    tabled: set[str]
    """The roles for which its tables have a column, even if its cell is empty."""
    properties: Properties
    sheet: int
    """The sheet that names its sample, where the reading's own workbook does."""


@dataclass
class Joins:
    """The samples of several rows that the column `heading` has made. It may name lots instead."""

    heading: str
    rows: int = 0
    samples: int = 0
    left_out: int = 0
    """Rows that share a name, and disagree on what the sample is."""
    labelled_by_others: int = 0
    unnamed: int = 0
    averaged: set[str] = field(default_factory=set)
    """The numeric properties that differ between the rows of a sample."""

    def add(self, labels: Sequence[str], properties: Sequence[Properties]) -> None:
        """Count one sample, given the label and properties of each of its rows."""
        self.rows += len(labels)
        self.samples += 1
        self.labelled_by_others += labels.count("") if any(labels) else 0
        first: dict[str, float] = {}
        for name, each in (item for row in properties for item in row.items()):
            if isinstance(each.value, float) and first.setdefault(name, each.value) != each.value:
                self.averaged.add(name)

    def __str__(self) -> str:
        samples = f"{self.samples} sample{'s' * (self.samples != 1)}"
        effects = {
            "rows left out for disagreeing": self.left_out,
            "unlabelled rows that take their sample's label": self.labelled_by_others,
            "rows with no name, which stay apart": self.unnamed,
            "averaged": ", ".join(f'"{name}"' for name in sorted(self.averaged)),
        }
        said = "; ".join(f"{effect}: {amount}" for effect, amount in effects.items() if amount)
        joined = f'{self.rows} rows joined into {samples} by "{self.heading}"'
        return f"{joined} ({said})" if said else joined


class Joined(NamedTuple):
    """The samples, each with the roles that its tables have columns for, and those left out."""

    samples: list[tuple[Sample, set[str]]]
    problems: list[FileProblem]
    joins: list[Joins]


def join_readings(by_sample: Iterable[Sequence[DescribedReading]]) -> Joined:
    """Make a sample of each list of readings, unless they disagree on what it is."""
    samples, problems = [], []
    joins: dict[str, Joins] = {}
    for readings in by_sample:
        heading = readings[0].id_heading
        join = joins.get(heading) or joins.setdefault(heading, Joins(heading))
        join.unnamed += not readings[0].sample_id
        try:
            sample = _sample_of(readings)
        except FileProblem as problem:
            problems.append(problem)
            join.left_out += len(readings)
            continue
        samples.append((sample, {role for each in readings for role in each.tabled}))
        if len(readings) > 1:
            labels = [each.roles.get("label", "") for each in readings]
            join.add(labels, [each.properties for each in readings])
    made = [each for each in joins.values() if each.heading and (each.rows or each.left_out)]
    return Joined(samples, problems, made)


def _sample_of(readings: Sequence[DescribedReading]) -> Sample:
    first = readings[0]
    name = first.sample_id if len(readings) > 1 or first.roles.get("sample") else first.name
    if len({each.sheet for each in readings}) > 1:
        raise FileProblem(
            name,
            "is on several sheets of one workbook; put one sample's readings on one sheet, "
            "and give different samples different names",
        )

    def agreed(role: str) -> str:
        if len(readings) == 1:
            return first.roles.get(role, "")
        texts = [text for each in readings[::-1] if (text := each.roles.get(role))]
        keys = role_keys(role, texts)
        said = {keys[text]: text for text in texts}
        if len(said) > 1:
            listed = " and ".join(f'"{text}"' for text in sorted(said.values()))
            raise FileProblem(name, f"has readings that disagree on the {role}: {listed}")
        return next(iter(said.values()), "")

    return Sample(
        name,
        tuple(each.reading for each in readings),
        agreed("label"),
        agreed("group"),
        agreed("batch"),
        properties=merged([each.properties for each in readings]),
    )
