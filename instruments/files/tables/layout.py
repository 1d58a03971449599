"""All that is inferred of a sheet's axis: whether it is along a header row, or down a column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from instruments.files.axis_words import names_axis, without_unit
from instruments.files.tables.cells import Row, column_name, number, plain_characters
from instruments.files.tables.options import Layout, NoSpectra, TableOptions, UnclearLayout
from instruments.files.tables.roles import heads_ids
from instruments.files.tables.values import THOUSANDS, is_counting, is_ordered
from instruments.readings import Floats

FEWEST_POINTS = 3
ROWS_SEARCHED = 200
ROWS_COMPARED = 12

_LOWEST_POINT = 100
"""Smaller numbers count replicates or samples; no light is that short in nm."""
_HIGHEST_POINT = 60_000
"""In wavenumbers this is the far ultraviolet, so larger numbers are ids."""
_SHORTEST_COUNTING_AXIS = 100
_STEPS_APART = 10
_MOST_STRAYS = 9
_LONGEST_HEADING = 100
_NUMBER = re.compile(r"(?<!\d)(?=(\d(?:[\d.,' ]{0,20}\d)?(?:e[+-]?\d+)?))")
# A sign or a symbol is no prefix, and nor is the first part of a number.
_NO_PREFIX = re.compile(r"\W.*|\d[-+\d.,' e]*|.*\d{3}[.,]")
_UNIT = re.compile(r"nm|cm\^?-1|1/cm|[\W_]")

Points = dict[int, str]
"""The number in each heading of an axis, by column."""


class Place(NamedTuple):
    """`start` indexes the header of spectra in rows, or the first point of spectra in columns."""

    layout: Layout
    start: int


def find_layout(path: Path, rows: Sequence[Row], options: TableOptions) -> Place | None:
    """Find the layout in a sheet's opening rows, or raise `UnclearLayout` if both fit."""
    searched = range(min(len(rows), ROWS_SEARCHED))
    first = next((at for at in searched if _starts_numbers(rows[at : at + FEWEST_POINTS])), None)
    in_columns = None if first is None else Place(Layout.COLUMNS, first)
    column, x = (0, np.empty(0)) if first is None else axis_column(rows[:first], rows[first:])
    runs_down = len(x) >= FEWEST_POINTS and x.min() >= _LOWEST_POINT and is_ordered(x)
    if runs_down and not options.layout:
        searched = range(first or 0)
    header = next((at for at in searched if heading_axis(rows[at], options)), None)
    in_rows = None if header is None else Place(Layout.ROWS, header)
    if options.layout:
        return in_rows if options.layout is Layout.ROWS else in_columns
    if header is None or first is None:
        return in_rows or in_columns
    points, corner = heading_axis(rows[header], options), column_name(rows[header].cell(column))
    # With a second number, as in "m5_1100" or "1001_2", a heading may as well name a sample.
    affix = rows[header].cells[min(points)].lower().replace(points[min(points)], "", 1)
    may_be_names = any(map(str.isdigit, _UNIT.sub("", affix))) and not heads_ids(corner)
    is_named = any(names_axis(row.cell(column)) for row in rows[:first])
    if is_named and (runs_down or may_be_names):
        return in_columns
    if not runs_down:
        return in_rows
    across = _numbers(points)
    runs_across = _is_even(across[:ROWS_COMPARED]) and not is_counting(across)
    if may_be_names and _is_even(x) and not (runs_across and len(across) > _MOST_STRAYS):
        return in_columns
    is_plainly_rows = not is_counting(across) and (runs_across or heads_ids(corner))
    if not corner or may_be_names or (_is_even(x) and not (is_counting(x) or is_plainly_rows)):
        raise UnclearLayout(
            path.name,
            "its first row and first column could both be the axis; "
            "say whether its layout is rows or columns",
        )
    return in_rows


def no_axis(path: Path, rows: Sequence[Row], options: TableOptions) -> NoSpectra:
    """Say what `rows` lack, and why a long row of numbers among them is no axis."""
    for row in rows:
        block = max(_numeric_blocks(row, options), key=len, default={})
        if len(block) > _MOST_STRAYS:
            lowest = row.cells[list(block)[_numbers(block).argmin()]]
            return NoSpectra(
                path.name,
                f"has no header of wavelengths or wavenumbers: line {row.line} holds "
                f'"{lowest}", and points are {_LOWEST_POINT} or more, in nm or cm-1',
            )
    return NoSpectra(
        path.name, "holds no spectra: no header row or first column has wavelengths or wavenumbers"
    )


def heading_axis(row: Row, options: TableOptions) -> Points:
    """Give the headings that name spectral points, if there are any."""
    return next(heading_axes(row, options), {})


def heading_axes(row: Row, options: TableOptions) -> Iterator[Points]:
    """Give each set of numbers with one prefix and suffix that can be an axis, longest first."""
    blocks = sorted(_numeric_blocks(row, options), key=len, reverse=True)
    for block in blocks:
        is_short = len(block) <= _MOST_STRAYS
        if len(block) < len(blocks[0]) and (is_short or block.keys() & blocks[0].keys()):
            continue
        points = _without_strays(row, block, options)
        x = _numbers({at: text for at, text in points.items() if not THOUSANDS.fullmatch(text)})
        are_years = is_short and is_counting(x) and _is_year(x).all()
        is_axis = x.min() >= _LOWEST_POINT and not are_years if len(x) else _opens_with_text(row)
        if is_axis and len(set(points.values())) >= FEWEST_POINTS:
            yield points


def in_axis_order(points: Points) -> Points:
    """Keep the order of the file, unless the headings were sorted as text."""
    if list(points.values()) != sorted(points.values()):
        return points
    return dict(sorted(points.items(), key=lambda point: number(point[1]) or 0))


def axis_column(above: Sequence[Row], rows: Sequence[Row]) -> tuple[int, Floats]:
    """Give the column headed as the axis, or else the first of numbers, and how it starts."""
    numeric = [at for at, cell in enumerate(rows[0].cells) if _value(cell) is not None]
    headers = [row for row in above if len(row.filled) > 1]
    large = [at for at in numeric if (_value(rows[0].cell(at)) or 0) >= _LOWEST_POINT]
    named = (at for at in large or numeric if any(names_axis(row.cell(at)) for row in headers))
    column = next(named, next((at for at in numeric if is_measured(rows, at)), numeric[0]))
    down = (_value(row.cell(column)) for row in rows[:ROWS_COMPARED])
    return column, np.array([value for value in down if value is not None])


def is_measured(rows: Sequence[Row], column: int) -> bool:
    """Whether a column starts with something other than remarks or row numbers."""
    cells = [row.cell(column) for row in rows[:FEWEST_POINTS]]
    has_numbers = any(_value(cell) is not None for cell in cells)
    return has_numbers and cells not in (["0", "1", "2"], ["1", "2", "3"])


def may_be_axis(x: Floats) -> bool:
    return bool(x.max() >= _LOWEST_POINT or is_ordered(x))


def check_is_no_id(path: Path, x: Floats, spectra: int, has_header: bool) -> None:
    """Ask about an axis with no heading that may as well be the numbers of samples in rows."""
    is_wide = spectra > len(x)
    is_bare_pair = spectra == 1 and not has_header
    counts = is_counting(x) and (is_wide or len(x) < _SHORTEST_COUNTING_AXIS) and not is_bare_pair
    if counts or (is_wide and not has_header) or not _LOWEST_POINT <= x.max() <= _HIGHEST_POINT:
        raise UnclearLayout(
            path.name,
            f"has no header of wavelengths or wavenumbers, and its first column, {x[0]:g} to "
            f"{x[-1]:g}, looks like ids or values; add that header, or if this column is the "
            "axis, say that the layout is columns",
        )


def _starts_numbers(rows: Sequence[Row]) -> bool:
    """Whether the first of three rows opens with a number, and two of them with a pair."""
    pairs = [[_value(cell) for cell in row.filled[:2]] for row in rows]
    if len(rows) < FEWEST_POINTS or len(pairs[0]) < 2 or pairs[0][0] is None:
        return False
    indents = [row.cells.index(row.filled[0]) for row in rows]
    whole = sum(len(pair) == 2 and None not in pair for pair in pairs)
    return whole > 1 and indents[0] == min(indents)


def _numeric_blocks(row: Row, options: TableOptions) -> list[Points]:
    """Sort the numbers in headings by their prefix and suffix: "m5_1100" is in two blocks."""
    blocks: dict[str, Points] = defaultdict(dict)
    for column, name in enumerate(map(column_name, row.cells)):
        if name in options.not_points or len(name) > _LONGEST_HEADING:
            continue
        for match in _NUMBER.finditer(name := plain_characters(name)):
            prefix, suffix = name[: match.start()], name[match.end(1) :]
            is_split = " " in match[1] and prefix[-1:].isalpha()  # "NIR2 400" is not 2,400
            if not (is_split or _NO_PREFIX.fullmatch(prefix)) and number(match[1]) is not None:
                blocks[_UNIT.sub("", f"{prefix}0{suffix}")][column] = match[1]
    return [block for block in blocks.values() if len(block) >= FEWEST_POINTS]


def _without_strays(row: Row, block: Points, options: TableOptions) -> Points:
    x, columns = _numbers(ordered := in_axis_order(block)), list(ordered)
    kept = set(columns[_strays(x) : len(x) - _strays(x[::-1])])
    kept.update(at for at in block if column_name(row.cells[at]) in options.points)
    return {at: text for at, text in block.items() if at in kept}


def _strays(x: Floats) -> int:
    """Count the first numbers, two at most and some years, that a gap parts from the next."""
    steps = np.abs(np.diff(x[: 3 * _MOST_STRAYS]))
    for count in range(min(_MOST_STRAYS, len(x) - FEWEST_POINTS), 0, -1):
        are_few = count - _is_year(x[:count]).sum() < FEWEST_POINTS
        if are_few and steps[count - 1] > _STEPS_APART * np.median(steps[count:]):
            return count
    return 0


def _is_even(x: Floats) -> bool:
    return bool(np.ptp(np.diff(x)) < 0.1 * abs(x[1] - x[0]))


def _is_year(x: Floats) -> np.ndarray:
    return (x >= 1950) & (x <= 2100) & (x == x.round())


def _opens_with_text(row: Row) -> bool:
    return number(row.filled[0]) is None


def _numbers(points: Points) -> Floats:
    return np.array([number(text) for text in points.values()], np.float64)


def _value(cell: str) -> float | None:
    return number(without_unit(cell).removesuffix("%"))
