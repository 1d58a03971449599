"""Where a sheet's axis is: along a header row, or down a column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from instruments.files.axis_words import names_axis
from instruments.files.tables.cells import Row, column_name, number, plain_characters
from instruments.files.tables.options import Layout, TableOptions, UnclearLayout

FEWEST_POINTS = 3
LOWEST_POINT = 100
"""Smaller numbers count replicates or samples; no light is that short in nm."""
ROWS_SEARCHED = 200
ROWS_COMPARED = 12
THOUSANDS = re.compile(r"(\d\d?)[.,](\d{3})")
"""A number that is either a few thousand, or a thousandth of that."""
NO_AXIS = "holds no spectra: no header row or first column has wavelengths or wavenumbers"

_POINT = re.compile(
    r"([^\W\d]\D{0,40}?)?(\d(?:[\d.,' ]{0,20}\d)?(?:e[+-]?\d+)?)(\D{0,40}?(?:-1|1/cm)?[)\]]?)"
)
_UNIT = re.compile(r"nm|cm\^?-1|1/cm|[\W_]")
_STEPS_APART = 10
_MOST_STRAYS = 9


class Place(NamedTuple):
    """`start` indexes the header of spectra in rows, or the first point of spectra in columns."""

    layout: Layout
    start: int


def find_layout(path: Path, rows: Sequence[Row], options: TableOptions) -> Place | None:
    """Find the layout in a sheet's opening rows, or raise `UnclearLayout` if both fit."""
    searched = range(min(len(rows), ROWS_SEARCHED))
    first = next((at for at in searched if _starts_numbers(rows[at : at + FEWEST_POINTS])), None)
    in_columns = None if first is None else Place(Layout.COLUMNS, first)
    column, x = (0, np.empty(0)) if first is None else _leading_numbers(rows, first)
    runs_down = len(x) >= FEWEST_POINTS and x.min() >= LOWEST_POINT and is_ordered(x)
    if runs_down and not options.layout:
        searched = range(first or 0)
    header = next((at for at in searched if heading_axis(rows[at], options)), None)
    in_rows = None if header is None else Place(Layout.ROWS, header)
    if options.layout:
        return in_rows if options.layout is Layout.ROWS else in_columns
    if header is None or not runs_down:
        return in_rows or in_columns
    if any(names_axis(row.cell(column)) for row in rows[:first]):
        return in_columns
    across = [number(text) or 0 for text in heading_axis(rows[header], options).values()]
    is_even = np.ptp(np.diff(x)) < 0.1 * abs(x[1] - x[0])
    if not rows[header].cell(column) or (is_counting(across) and is_even and not is_counting(x)):
        raise UnclearLayout(
            path.name,
            "its first row and first column could both be the axis; "
            "say whether its layout is rows or columns",
        )
    return in_rows


def heading_axis(row: Row, options: TableOptions) -> dict[int, str]:
    """Give the number in each heading that names a spectral point, by column."""
    return next(heading_axes(row, options), {})


def heading_axes(row: Row, options: TableOptions) -> Iterator[dict[int, str]]:
    """Give each set of numbers with one prefix and suffix that can be an axis, longest first."""
    blocks = numeric_blocks(row, options)
    for block in blocks:
        points = _without_strays(row, block, options)
        sizes = [number(text) or 0 for text in points.values() if not THOUSANDS.fullmatch(text)]
        is_short = len(points) <= _MOST_STRAYS
        if len(points) < FEWEST_POINTS or (is_short and len(block) < len(blocks[0])):
            continue
        if not sizes:
            if number(row.filled[0]) is None:
                yield points
        elif min(sizes) >= LOWEST_POINT and not (
            is_short and is_counting(sizes) and _are_years(sizes)
        ):
            yield points


def numeric_blocks(row: Row, options: TableOptions) -> list[dict[int, str]]:
    """Sort the headings that hold a number by their prefix and suffix, the commonest first."""
    blocks: dict[str, dict[int, str]] = defaultdict(dict)
    for column, name in enumerate(map(column_name, row.cells)):
        match = _POINT.fullmatch(plain_characters(name))
        if match and name not in options.not_points and number(match[2]) is not None:
            blocks[_UNIT.sub("", f"{match[1] or ''}0{match[3]}")][column] = match[2]
    return sorted(blocks.values(), key=len, reverse=True)


def axis_column(above: Sequence[Row], rows: Sequence[Row]) -> int:
    """Give the column that is headed as the axis, or else the first that holds no row numbers."""
    opening = rows[:FEWEST_POINTS]
    numeric = [at for at, cell in enumerate(opening[0].cells) if number(cell) is not None]
    headers = [row for row in above if len(row.filled) > 1]
    large = [at for at in numeric if (number(opening[0].cell(at)) or 0) >= LOWEST_POINT]
    named = (at for at in large or numeric if any(names_axis(row.cell(at)) for row in headers))
    unnamed = (at for at in numeric if not are_row_numbers([row.cell(at) for row in opening]))
    return next(named, next(unnamed, numeric[0]))


def are_row_numbers(cells: list[str]) -> bool:
    return cells in (["0", "1", "2"], ["1", "2", "3"])


def is_ordered(x: np.ndarray) -> bool:
    steps = np.diff(x)
    return bool((steps > 0).all() or (steps < 0).all())


def is_counting(x: Sequence[float] | np.ndarray) -> bool:
    return bool((np.diff(x) == 1).all())


def _leading_numbers(rows: Sequence[Row], first: int) -> tuple[int, np.ndarray]:
    """Give the column that the axis would be in, and its first numbers."""
    column = axis_column(rows[:first], rows[first:])
    down = (number(row.cell(column)) for row in rows[first : first + ROWS_COMPARED])
    return column, np.array([value for value in down if value is not None])


def _are_years(numbers: Iterable[float]) -> bool:
    return all(1950 <= each <= 2100 and each % 1 == 0 for each in numbers)


def _starts_numbers(rows: Sequence[Row]) -> bool:
    """Whether the first of three rows opens with a number, and two of them with a pair."""
    pairs = [[number(cell.removesuffix("%")) for cell in row.filled[:2]] for row in rows]
    whole = sum(len(pair) == 2 and None not in pair for pair in pairs)
    if len(rows) < FEWEST_POINTS or len(pairs[0]) < 2 or pairs[0][0] is None:
        return False
    indents = [row.cells.index(row.filled[0]) for row in rows]
    return whole > 1 and indents[0] == min(indents)


def _without_strays(row: Row, points: dict[int, str], options: TableOptions) -> dict[int, str]:
    """Drop a few numbers at either end, such as 2024, that do not carry the axis on."""
    if len(points) <= FEWEST_POINTS:
        return points
    columns, x = list(points), np.array([number(text) for text in points.values()])
    steps = np.abs(np.diff(x))
    reach = _STEPS_APART * np.median(steps)
    # An axis converted from the other unit has steps that grow, but smoothly.
    beside = np.minimum([*steps[1:], np.inf], [np.inf, *steps[:-1]])
    cuts = [0, *(np.flatnonzero((steps > reach) & (steps > 2 * beside)) + 1), len(x)]
    pieces = [range(*ends) for ends in pairwise(cuts)]
    longest = max(map(len, pieces))
    body = [
        piece
        for piece in pieces
        if len(piece) > _MOST_STRAYS
        or (len(piece) >= min(longest, FEWEST_POINTS) and not _are_years(x[piece]))
    ] or pieces
    kept = range(body[0].start, body[-1].stop)
    low, high = x[kept].min(), x[kept].max()

    def belongs(piece: range) -> bool:
        # Sorted as text, the last points of an axis can come first.
        adjoins = 0 < x[piece].min() - high <= reach or 0 < low - x[piece].max() <= reach
        return piece.start in kept or adjoins

    chosen = {columns[at] for piece in filter(belongs, pieces) for at in piece}
    return {
        column: text
        for column, text in points.items()
        if column in chosen or column_name(row.cells[column]) in options.points
    }
