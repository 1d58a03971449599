"""The numbers of a spectrum table, read quickly and refused by line and column."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.tables import Row, check_width, number
from instruments.readings import Floats

THOUSANDS = re.compile(r"(\d\d?)[.,](\d{3})")
"""A number that is either a few thousand, or a thousandth of that."""


class NumberRows:
    """Collects the numbers in some columns row by row, so that the text is never held whole."""

    def __init__(self, path: Path, columns: list[int], width: int) -> None:
        self._path = path
        self._columns = columns
        self._width = width
        self._pick = itemgetter(*columns)
        self._rows: list[Floats] = []
        self._last_cells: list[str] = []
        self.first_cells: Sequence[str] = ()

    def add(self, row: Row) -> None:
        check_width(self._path, row, self._width)
        self._rows.append(self._parse(row))
        self.first_cells = self.first_cells or self._pick(row.cells)
        self._last_cells.append(row.cells[self._columns[-1]])

    def finish(self) -> list[Floats]:
        """Give the rows, unless the file stops inside a number whose fellows are all longer."""
        *earlier, last = self._last_cells
        decimals = {_decimals(cell) for cell in earlier}
        if len(earlier) > 5 and len(decimals) == 1 and _decimals(last) < min(decimals):
            with self._path.open("rb") as file:
                file.seek(-len(last), os.SEEK_END)
                if file.read() == last.encode():
                    raise FileProblem(self._path.name, f'is cut short: it ends in "{last}"')
        return self._rows

    def _parse(self, row: Row) -> Floats:
        with suppress(IndexError, ValueError):
            cells = self._pick(row.cells)
            if "," in (text := "\n".join(cells)):
                cells = text.replace(",", ".").split("\n")
            values = np.array(cells, dtype=np.float64)
            if np.isfinite(values).all() and "_" not in text and len(values) == len(self._columns):
                return values
        return np.array([self._number(row, column) for column in self._columns])

    def _number(self, row: Row, column: int) -> float:
        cell = row.cell(column)
        value = number(cell)
        if value is None:
            fault = f'holds "{cell[:30]}", which is not a number' if cell else "has no value"
            raise FileProblem(self._path.name, f"line {row.line}, column {column + 1} {fault}")
        return value


def _decimals(cell: str) -> int:
    return len(cell.replace(",", ".").partition(".")[2])


def read_axis(path: Path, cells: Sequence[str], value_cells: Sequence[str]) -> Floats:
    """Read an axis. `value_cells` show which decimal mark the table uses."""
    marked = [cell for cell in cells if not cell.isdigit()]
    may_be_thousands = marked and all(THOUSANDS.fullmatch(cell) for cell in marked)
    if may_be_thousands and not any(marked[0][-4] in cell for cell in value_cells):
        raise FileProblem(
            path.name,
            f'"{marked[0]}" on its axis may hold a thousands separator; save it without one',
        )
    return checked_axis(path, np.array([number(cell) for cell in cells], dtype=np.float64))


def checked_axis(path: Path, x: Floats) -> Floats:
    if not is_ordered(x):
        steps = np.sign(np.diff(x))
        at = np.flatnonzero((steps == 0) | (steps != steps[0]))[0]
        raise FileProblem(
            path.name,
            f"its axis neither rises nor falls throughout: {x[at + 1]:g} follows {x[at]:g}",
        )
    return x


def is_ordered(x: Floats) -> bool:
    steps = np.diff(x)
    return bool((steps > 0).all() or (steps < 0).all())
