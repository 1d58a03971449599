"""Building a dataset at the bench: what it holds, and what the analyst types about it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from instruments.errors import Problem
from workbench.bench.collect.properties import name_and_unit
from workbench.bench.moisture import with_moisture
from workbench.bench.scales import ordered_classes
from workbench.bench.text_keys import class_key
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.project.project import Project
from workbench.project.undo import Action
from workbench.samples import Sample

LAST_DATASET = "collect.dataset"


class PropertyHeading(NamedTuple):
    """A property that some of a dataset's samples have, as most of them have it."""

    name: str
    unit: str
    numeric: bool

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True)
class Listing:
    """A dataset as it was at one moment, without its readings.

    `balance` counts the included samples of each class, in order, with the scale's unused grades.
    """

    dataset: StoredDataset
    name: str
    scale: tuple[str, ...]
    rows: Sequence[SampleRow]
    balance: dict[str, int]
    undoable: Action | None
    properties: list[PropertyHeading]


def list_dataset(dataset: StoredDataset) -> Listing:
    rows, scale = dataset.rows(), dataset.scale
    counts = Counter(row.label for row in rows if not row.excluded)
    others, _ = ordered_classes({row.label for row in rows} - {"", *scale})
    balance = {name: counts[name] for name in (*scale, *others)}
    return Listing(dataset, dataset.name, scale, rows, balance, dataset.undoable, _headings(rows))


def matching(rows: Sequence[SampleRow], typed: str) -> Sequence[SampleRow]:
    """Keep the samples that have every typed word, in any letter case.

    A word may be anywhere in the name. Of a label, group, batch or property it must start a word,
    so that "low" finds no "Yellow". The words "excluded" and "unlabelled" find such samples.
    """
    words = typed.casefold().split()

    def matches(row: SampleRow) -> bool:
        state = "excluded" * row.excluded
        cells = row.label or "unlabelled", row.group, row.batch, state, *row.properties.values()
        name, rest = row.name.casefold(), "".join(f" {each}" for each in cells).casefold()
        return all(word in name or f" {word}" in rest for word in words)

    return list(filter(matches, rows)) if words else rows


def _headings(rows: Sequence[SampleRow]) -> list[PropertyHeading]:
    counts: defaultdict[str, Counter[tuple[str, str, bool]]] = defaultdict(Counter)
    for row in rows:
        for name, each in row.properties.items():
            counts[name.casefold()][name, each.unit, not isinstance(each.value, str)] += 1
    return [PropertyHeading(*forms.most_common(1)[0][0]) for forms in counts.values()]


def last_collected(project: Project, among: Sequence[StoredDataset]) -> StoredDataset | None:
    """Give the dataset that the analyst last worked on, or else the first."""
    last = project.values.get(LAST_DATASET)
    return min(among, key=lambda each: each.id != last, default=None)


def described(sample: Sample, label: str, group: str, batch: str, moisture: str) -> Sample:
    """Give a sample what the analyst has typed for it. An empty field leaves the sample's own."""
    return replace(
        with_moisture(sample, moisture) if moisture.strip() else sample,
        label=label.strip() or sample.label,
        group=group.strip() or sample.group,
        batch=batch.strip() or sample.batch,
    )


def keep(dataset: StoredDataset, sample: Sample) -> bool:
    """Save a sample that was just taken. False means that the dataset has its readings already."""
    report = dataset.add([sample])
    if report.failed:
        raise report.failed[0]
    return bool(report.added)


def known_spelling(typed: str, known: Iterable[str]) -> str:
    """Keep "pale  lemon" from becoming a class beside "Pale Lemon"."""
    tidy = " ".join(typed.split())
    return next((name for name in known if class_key(name) == class_key(tidy)), tidy)


def typed_heading(text: str, known: Iterable[PropertyHeading]) -> PropertyHeading:
    """Read a name such as "Nicotine (%)". A known property keeps its spelling and its unit."""
    name, unit = name_and_unit(" ".join(text.split()))
    for each in known:
        if each.name.casefold() == name.casefold():
            return PropertyHeading(each.name, unit or each.unit, each.numeric or bool(unit))
    return PropertyHeading(name, unit, bool(unit))


def typed_scale(text: str, labels: Iterable[str] = ()) -> tuple[str, ...]:
    """Read one grade from each line, spelled as in `labels` where it is among them."""
    known = list(labels)
    grades = tuple(known_spelling(line, known) for line in text.splitlines() if line.strip())
    for grade, times in Counter(grade.casefold() for grade in grades).items():
        if times > 1:
            raise Problem(f"“{known_spelling(grade, grades)}” is in the scale twice.")
    return grades
