"""Samples and datasets: what is graded and what is learned from."""

import uuid
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from instruments.readings import Photo, Reading, Spectrum


@dataclass(frozen=True)
class Property:
    """Something known of a sample, such as a laboratory value: a number with its unit, or text."""

    value: float | str
    unit: str = ""

    def __str__(self) -> str:
        value = self.value
        if not isinstance(value, str):  # A whole number may be an id, so it keeps every digit.
            value = f"{value:.0f}" if float(value).is_integer() else f"{value:.6g}"
        return f"{value} {self.unit}".strip()


Properties = Mapping[str, Property]
"""Properties by name. Names that differ only in letter case mean the same property."""


def find_property(properties: Properties, name: str) -> Property | None:
    key = name.casefold()
    return next((each for known, each in properties.items() if known.casefold() == key), None)


def changed_properties(
    properties: Properties, changes: Mapping[str, Property | None]
) -> dict[str, Property]:
    """Return the properties with some set, or deleted by None. A name keeps its spelling."""
    spelled = {name.casefold(): name for name in properties}
    changed = {spelled.get(name.casefold(), name): each for name, each in changes.items()}
    return {name: each for name, each in {**properties, **changed}.items() if each}


@dataclass(frozen=True, eq=False)
class Sample:
    """One physical thing, such as a leaf or a tray. What is not known of it stays empty.

    Samples of one `group` (a lot, a garden) are never split; a `batch` is a season or a run.
    `properties` are what people know of it, such as its moisture, and `notes` what the program
    has noted, such as who settled it. `id` stays the same from project to project.
    """

    name: str
    readings: tuple[Reading, ...]
    label: str = ""
    group: str = ""
    batch: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    properties: Properties = field(default_factory=dict)

    @property
    def spectra(self) -> list[Spectrum]:
        return [reading for reading in self.readings if isinstance(reading, Spectrum)]

    @property
    def photos(self) -> list[Photo]:
        return [reading for reading in self.readings if isinstance(reading, Photo)]

    @property
    def simulated(self) -> bool:
        return any(reading.origin.simulated for reading in self.readings)


@dataclass(frozen=True)
class Dataset:
    """Labelled samples. `scale` lists the grades in their order, where they have one."""

    name: str
    samples: tuple[Sample, ...]
    scale: tuple[str, ...] = ()

    @property
    def balance(self) -> Counter[str]:
        """The number of samples in each class."""
        return Counter(sample.label for sample in self.samples if sample.label)

    @property
    def simulated(self) -> bool:
        return any(sample.simulated for sample in self.samples)
