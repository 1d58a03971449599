"""The numbers of a spectrum table, read quickly. A cell that holds none is named."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.tables.cells import Row, number, plain_characters
from instruments.files.tables.layout import THOUSANDS, is_ordered
from instruments.files.tables.roles import may_be_mean
from instruments.readings import Floats

FOOTER_LENGTH = 8
"""How many of the last spectra may be statistics of the others."""

_Pick = Callable[[list[str]], Sequence[str]]
_FEWEST_ALIKE = 6
_POINTS_COMPARED = 20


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
    marked = [cell for cell in cells if not cell.isdigit()]
    may_be_thousands = marked and all(THOUSANDS.fullmatch(cell) for cell in marked)
    if may_be_thousands and not any(marked[0][-4] in cell for cell in value_cells):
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


def is_second_axis(x: Floats, y: Floats) -> bool:
    """Whether values repeat the axis: in the other unit, or as another detector has it."""
    first_x, first_y = float(x[0]), float(y[0])
    if not (abs(first_y - first_x) < 0.05 * first_x or abs(first_y * first_x / 1e7 - 1) < 0.02):
        return False
    with np.errstate(all="ignore"):
        return is_ordered(y) and (np.allclose(y, x, 0.05) or np.allclose(y * x, 1e7, 0.02))


def is_statistic(name: str, y: Floats, others: Sequence[Floats]) -> bool:
    """Whether `y` is the mean or the standard deviation of `others`, but for rounding."""
    # Midway between two samples there may be a third.
    if len(others) < (3 if name and not may_be_mean(name) else 2) or not np.ptp(y):
        return False
    points = slice(None, None, max(len(y) // _POINTS_COMPARED, 1))
    y, values = y[points], np.array([other[points] for other in others])
    with np.errstate(all="ignore"):
        tolerance = min(max(_last_place(y), _last_place(values[0])), np.ptp(values, 0).max() / 50)
        statistics = values.mean(0), values.std(0), values.std(0, ddof=1)
        return any(np.abs(each - y).max() < tolerance for each in statistics)


def _last_place(values: Floats) -> float:
    return 10.0 ** -next((n for n in range(6) if (values.round(n) == values).all()), 6)


def _decimals(cell: str) -> int:
    return len(cell.replace(",", ".").partition(".")[2])
