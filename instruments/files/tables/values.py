"""The numbers of a spectrum table, read quickly. A cell that holds none is named."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.tables.cells import Notation, Row, decimal_marks, number, plain_characters
from instruments.readings import Floats

THOUSANDS = re.compile(r"(\d\d?)[.,](\d{3})")
"""A number that is either a few thousand, or a thousandth of that."""

_Pick = Callable[[list[str]], Sequence[str]]
_FEWEST_ALIKE = 6


class NumberColumns:
    """Reads the numbers in some columns row by row, so that the text is never held whole."""

    def __init__(self, columns: list[int]) -> None:
        self._columns = columns
        is_span = columns == list(range(columns[0], columns[-1] + 1))
        span = slice(columns[0], columns[-1] + 1)
        self._pick: _Pick = itemgetter(span) if is_span else itemgetter(*columns)
        self._last_cells: list[str] = []
        self.first_cells: Sequence[str] = ()
        self.has_percent_signs = False
        self.is_whole = True
        """Whether the last row had all its values."""

    def read(self, row: Row) -> Floats:
        """Give a row's values, with NaN where there is none. 41.97% is 0.4197."""
        self._last_cells.append(row.cell(self._columns[-1]))
        self.first_cells = self.first_cells or [row.cell(column) for column in self._columns]
        self.is_whole = True
        with suppress(IndexError, ValueError):
            cells = self._pick(row.cells)
            if "," in (text := "\n".join(cells)):
                cells = text.replace(",", ".").split("\n")
            values = np.fromiter(map(float, cells), np.float64, len(cells))
            if np.isfinite(values).all() and "_" not in text and len(values) == len(self._columns):
                return values
        values = np.array([self._value(row.cell(column)) for column in self._columns], np.float64)
        self.is_whole = not np.isnan(values).any()
        return values

    def notation(self, separator: str) -> Notation:
        return Notation(decimal_marks(self.first_cells), separator)

    def cut(self, path: Path) -> str:
        """Say so if the file stops inside a number whose fellows are all longer."""
        *earlier, last = self._last_cells
        decimals = {_decimals(cell) for cell in earlier}
        if len(earlier) >= _FEWEST_ALIKE and len(decimals) == 1 and _decimals(last) < min(decimals):
            with path.open("rb") as file:
                file.seek(-len(last), os.SEEK_END)
                if last and file.read() == last.encode():
                    return f'is cut short: it ends in "{last}"'
        return ""

    def _value(self, cell: str) -> float | None:
        digits, percent, rest = plain_characters(cell).partition("%")
        value = None if rest else number(digits.strip())
        if value is None or not percent:
            return value
        self.has_percent_signs = True
        return float(f"{value / 100:.15g}")


def no_number(row: Row, column: int) -> str:
    """Say where a number is lacking, and what is there instead."""
    cell = row.cell(column)
    fault = f'holds "{cell[:30]}", which is not a number' if cell else "has no value"
    return f"line {row.line}, column {column + 1} {fault}"


def spoilt_axis(path: Path, row: Row, column: int) -> FileProblem:
    return FileProblem(
        path.name,
        f'line {row.line}, column {column + 1} holds "{row.cell(column)[:30]}" in place of a '
        "point of the axis",
    )


def check_axis(path: Path, x: Floats, cells: Sequence[str], value_cells: Sequence[str]) -> None:
    """Refuse an axis that turns back, or may be in thousands. `value_cells` show the mark."""
    marked = list(filter(THOUSANDS.fullmatch, cells))
    if marked and _may_be_thousands(marked, cells, value_cells):
        raise FileProblem(
            path.name,
            f'"{marked[0]}" on its axis may hold a thousands separator; save it without one',
        )
    if not is_ordered(x):
        steps = np.sign(np.diff(x))
        at = np.flatnonzero((steps == 0) | (steps != steps[0]))[0]
        raise FileProblem(
            path.name,
            f"its axis neither rises nor falls throughout: {x[at + 1]:g} follows {x[at]:g}",
        )


def _may_be_thousands(marked: list[str], cells: Sequence[str], value_cells: Sequence[str]) -> bool:
    others = [cell for cell in cells if cell and not THOUSANDS.fullmatch(cell)]
    # As decimals, "1,100" and "1,105" would lie far below "998" or "1,102.5".
    if others and 10 * max(number(c) or 0 for c in marked) < min(number(c) or 0 for c in others):
        return True
    return all(map(str.isdigit, others)) and not any(marked[0][-4] in c for c in value_cells)


def is_ordered(x: Floats) -> bool:
    steps = np.diff(x)
    return bool((steps > 0).all() or (steps < 0).all())


def is_counting(x: Floats) -> bool:
    return bool((np.diff(x) == 1).all())


def last_place(values: Floats) -> float:
    """Give the step, down to a millionth, to which `values` were rounded."""
    return 10.0 ** -next((n for n in range(6) if (values.round(n) == values).all()), 6)


def _decimals(cell: str) -> int:
    return len(cell.replace(",", ".").partition(".")[2])
