"""The role of each column that is no spectral point: id, label, group, batch or property."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from instruments.files.tables import (
    Notation,
    Records,
    SpectrumTable,
    column_name,
    heads_ids,
    sample_columns,
)
from instruments.readings import Reading, Spectrum
from workbench.bench.collect.labelling import ROLES, Cells
from workbench.bench.collect.literals import cell_text
from workbench.bench.collect.properties import Properties, PropertyReader

NAME, FILE, PROPERTY, IGNORED, POINT = "name", "file", "property", "ignored", "point"
"""What a column can be, besides one of `ROLES`. Rows that repeat a `NAME` are one sample."""

SCALE_COLUMN, SCALE_SEPARATOR = "order of grades", " | "
"""Where an exported dataset has its grade scale."""

_EXAMPLES = 4
_ROWS_SAMPLED = 200
_UNGROUPED = Notation(frozenset(","))
"""An instrument never parts thousands, so its commas are decimal marks as its points are."""


@dataclass(frozen=True)
class ColumnChoices:
    """What the user says of columns, by their headings in any letter case."""

    label: str = ""
    """The label's column. Left empty, it is the column "label", if there is one. Likewise below."""
    sample: str = ""
    group: str = ""
    batch: str = ""
    properties: tuple[str, ...] = ()
    """Columns that are only properties, whatever their headings suggest."""
    ignored: tuple[str, ...] = ()
    points: tuple[str, ...] = ()
    """Numeric headings that are spectral points, though they lie apart from the others."""
    tie_any_names: bool = True
    """Whether names that repeat are one sample even if their heading may be that of a lot."""

    def column(self, role: str) -> str:
        """Give the column for a role, or "" if its usual column has been given another."""
        if named := getattr(self, role):
            return column_name(named)
        return "" if role in map(column_name, self.properties + self.ignored) else role

    def role_of(self, column: str) -> str:
        """Give the role that the user or the heading gives a column, or ""."""
        said = [(role, self.column(role)) for role in ROLES if getattr(self, role)]
        said += [(PROPERTY, column_name(each)) for each in self.properties]
        said += [(IGNORED, column_name(each)) for each in self.ignored]
        said += [(role, self.column(role)) for role in ROLES]
        return next((role for role, name in said if name == column), "")


class ColumnUse(NamedTuple):
    """A column as the file spells it, what it is taken for, and some of its cells."""

    heading: str
    role: str
    examples: tuple[str, ...]


class Described(NamedTuple):
    """What one row says. A role whose cell is empty, or marked as missing, is ""."""

    roles: Cells
    sample_id: str
    properties: Properties
    id_heading: str = ""


NOTHING = Described({}, "", {})


class Columns:
    """The columns of one table, label sheet or instrument's file, each with its role."""

    def __init__(
        self,
        choices: ColumnChoices,
        headings: Mapping[str, str],
        rows: Sequence[Cells],
        found_roles: Mapping[str, str],
        notation: Notation,
    ) -> None:
        found_roles = {"simulated": IGNORED, SCALE_COLUMN: IGNORED, **found_roles}
        roles = {
            name: choices.role_of(name) or found_roles.get(name, PROPERTY) for name in headings
        }
        ids = [name for name in sample_columns(roles, rows) if not choices.role_of(name)]
        names = [n for n in roles if roles[n] == NAME and (choices.tie_any_names or heads_ids(n))]
        self._ids = {name: headings[name] for name in ids[:1] + names}
        roles |= dict.fromkeys(ids[:1], NAME)
        self._role_columns = {r: choices.column(r) for r in ROLES if choices.column(r) in roles}
        of_properties = {name: headings[name] for name in roles if roles[name] == PROPERTY}
        self._properties = PropertyReader(of_properties, rows, notation)
        self.uses = {
            name: ColumnUse(headings[name], roles[name], _some(name, rows)) for name in roles
        }

    def read(self, row: Cells) -> Described:
        roles = {
            role: cell_text(row[key]) for role, key in self._role_columns.items() if key in row
        }
        # The sheets of a workbook may head their names differently.
        key = next(filter(row.__contains__, self._ids), "")
        properties = self._properties.read(row)
        return Described(roles, cell_text(row.get(key, "")), properties, self._ids.get(key, ""))


def columns_of_list(choices: ColumnChoices, records: Records) -> Columns:
    """Sort out a label sheet or manifest."""
    found = {"id": NAME, records.key: FILE}
    return Columns(choices, records.headings, records.rows, found, records.notation)


def columns_of_file(
    choices: ColumnChoices, readings: Sequence[Reading], table: SpectrumTable | None
) -> tuple[Columns, list[Cells]]:
    """Sort out what a file says of its readings, and give each one's cells."""
    rows: list[Cells] = [each.columns if isinstance(each, Spectrum) else {} for each in readings]
    if table:
        found = dict.fromkeys(table.name_columns.values(), NAME)
        return Columns(choices, table.headings, rows, found, table.notation), rows
    spectra = [each for each in readings if isinstance(each, Spectrum)]
    headings = {name: s.headings.get(name, name) for s in spectra for name in s.columns}
    return Columns(choices, headings, rows, {"title": IGNORED}, _UNGROUPED), rows


def _some(column: str, rows: Sequence[Cells]) -> tuple[str, ...]:
    distinct = dict.fromkeys(row.get(column, "") for row in rows[:_ROWS_SAMPLED])
    return tuple(islice(filter(None, distinct), _EXAMPLES))
