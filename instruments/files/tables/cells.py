"""Rows of text cells, and what one cell can hold."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from instruments.errors import FileProblem

_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]*)?")
_GROUPED = re.compile(r"[+-]?\d{1,3}(?P<mark>[.,' ])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")
_DECIMAL = re.compile(
    r"[+-]?(?:0?([.,])\d+|\d+([.,])(?:\d\d?|\d{4,})|\d{4,}([.,])\d+"
    r"|\d{1,3}(?:,\d{3})+(\.)\d+|\d{1,3}(?:\.\d{3})+(,)\d+) ?%?"
)
# Not "none", which is a class of injury. The last are a spreadsheet's errors, such as #DIV/0!.
_MISSING = re.compile(r"|#?n/a|#n/[dv]|n\.?a\.?|nan|null|<na>|[-\u2013\u2014]+|\?|#\D\S*[!?]", re.I)


class Row(NamedTuple):
    """A row that is not empty, without blanks around its cells or empty cells at its end."""

    line: int
    cells: list[str]
    separator: str = ""
    """What parts the cells in a text file. A workbook has none."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_remark(self) -> bool:
        """Whether this is a comment, or a sentence in one cell. A lone word may be a name."""
        if len(self.cells) - self.cells.count("") > 1:
            return False
        text = self.cells[-1]
        return not re.search(r"\.\w+$", text) and (" " in text or text.startswith("#"))

    def excess(self, width: int) -> str:
        """Say so if the row is too long, since its cells may have slipped into other columns."""
        if len(self.cells) <= width:
            return ""
        return (
            f"line {self.line} has {len(self.cells)} cells where the table has {width} columns; "
            "name every column, and put quotes around a cell that holds the separator"
        )


def column_name(cell: str) -> str:
    """Give a heading in lower case, with single blanks."""
    return " ".join(cell.lower().split())


def named_columns(path: Path, header: Row, columns: Iterable[int]) -> dict[str, int]:
    """Give the position of each of `columns` that has a name."""
    positions: dict[str, int] = {}
    for column in columns:
        name = column_name(header.cells[column])
        if name and positions.setdefault(name, column) != column:
            raise FileProblem(path.name, f'has two columns named "{name}"')
    return positions


def filled_down(rows: Iterable[Row], columns: Collection[int]) -> Iterator[Row]:
    """Let an empty cell in one of `columns` repeat the cell above it."""
    above = dict.fromkeys(columns, "")
    for row in rows:
        for column in () if above and row.is_remark else above:
            above[column] = row.cell(column) or above[column]
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = above[column]
        yield row


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or holds a mark for no value such as NA, #N/A or a dash."""
    return bool(_MISSING.fullmatch(cell))


def plain_characters(cell: str) -> str:
    """Turn full-width and raised digits, typeset minus signs and fixed blanks into plain ones."""
    return unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")


def number(cell: str) -> float | None:
    """Read a finite number with a decimal point or comma. A lone mark is a decimal mark."""
    if _PLAIN.fullmatch(cell):
        return float(cell)
    cell = plain_characters(cell)
    grouped = _GROUPED.fullmatch(cell)
    if grouped and not re.fullmatch(r"[+-]?\d+[.,]\d+", cell):
        cell = cell.replace(grouped["mark"], "")
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None


def decimal_marks(cells: Iterable[str]) -> frozenset[str]:
    """Give the marks of the cells in which they cannot separate thousands."""
    matches = filter(None, map(_DECIMAL.fullmatch, cells))
    return frozenset("".join(match.groups("")) for match in matches)


class Notation(NamedTuple):
    """What a table shows of how its numbers are written: decimal marks, and its separator."""

    marks: frozenset[str] = frozenset()
    separator: str = ""

    def is_decimal(self, mark: str) -> bool | None:
        """Whether the mark in 1,250 or 1.250 is a decimal mark. None if that is not settled."""
        if len(self.marks) == 1 and (self.separator or mark in self.marks):
            return mark in self.marks
        # Semicolons come from a locale of decimal commas, where a point parts thousands.
        return True if mark == "." and self.separator != ";" else None
