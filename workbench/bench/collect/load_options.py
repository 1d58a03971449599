"""What the user can say of how files are read into samples."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from instruments.files.tables import Layout, TableOptions, column_name
from instruments.readings import Kind, Unit
from workbench.bench.collect.columns import ColumnChoices
from workbench.bench.collect.labelling import ROLES


class BlankGroups(StrEnum):
    """What the empty cells of a partly filled group column mean."""

    ABOVE = "above"
    """The group of the row above, as when merged cells are saved as CSV."""
    ALONE = "alone"
    """The sample belongs with no other."""


@dataclass(frozen=True)
class LoadOptions(ColumnChoices):
    """How to read, and where each of the roles label, sample, group and batch comes from.

    The label sheet comes first, then the pattern, a table's own columns, and the folders.
    """

    require_columns: bool = True
    """Whether a column that is named here, and is nowhere, is a `Problem`."""
    folders: tuple[str, ...] = ("label",)
    """The role of each level of subfolder, outermost first; "" skips a level."""
    pattern: str = ""
    """Such as `{label}_{group}_*`, for file names."""
    sheet: Path | None = None
    unit: Unit = Unit.UNKNOWN
    kind: Kind = Kind.UNKNOWN
    bit_depth: int | None = None
    """Of 16-bit photos whose files do not state it."""
    for_colour: bool = False
    """Whether every spectrum but an infrared one has to be visible reflectance."""
    dataset: str = ""
    """Which dataset of a project; needless if it has only one."""
    encoding: str = ""
    """Of tables that are text with no byte-order mark; UTF-8 if empty."""
    encoded_files: frozenset[Path] = frozenset()
    """If any are given, `encoding` holds for these alone."""
    layout: Layout | None = None
    """Of tables of spectra; needed only where one is unclear."""
    blank_groups: BlankGroups | None = None

    @property
    def table_options(self) -> TableOptions:
        named = [*self.properties, *self.ignored, *(getattr(self, role) for role in ROLES)]
        grouping = [self.column("group"), self.column("batch")]
        return TableOptions(
            self.encoding,
            self.layout,
            frozenset(map(column_name, self.points)),
            frozenset(column_name(name) for name in named if any(map(str.isdigit, name))),
            frozenset(grouping if self.blank_groups == BlankGroups.ABOVE else ()),
            self.encoded_files,
        )
