"""What reading a table of spectra gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

from instruments.errors import FileProblem
from instruments.files.tables.cells import Notation
from instruments.files.tables.options import Layout
from instruments.readings import Floats, Origin, Spectrum


class Series(NamedTuple):
    """A row or column of values, which may be a spectrum. With a `fault`, `y` is of no use."""

    position: int
    """The line of a row, or the index of a column."""
    lead: str
    """The first thing said of it."""
    cells: dict[str, str]
    x: Floats
    y: Floats
    fault: str


@dataclass
class SpectrumTable:
    """A table's spectra, and what was made of the rest of it."""

    layout: Layout
    spectra: list[Spectrum] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)
    """The spelling in the file of each name in the spectra's `columns`."""
    point_headings: list[str] = field(default_factory=list)
    """Of spectra in rows, in the order of the file."""
    name_columns: dict[int, str] = field(default_factory=dict)
    """The column that names the spectra, by sheet."""
    notation: Notation = field(default_factory=Notation)
    bad: list[FileProblem] = field(default_factory=list)
    """The spectra that are left out for a fault, under their own names."""
    passed_over: list[str] = field(default_factory=list)
    """The names of what is no sample: a second axis, references, counts, means."""


def origin_of(cells: dict[str, str]) -> Origin:
    return Origin(simulated=cells.get("simulated", "").lower() in ("true", "yes", "1"))
