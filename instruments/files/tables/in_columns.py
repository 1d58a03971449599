"""Spectra in columns, beside a column of wavelengths or wavenumbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import mentions_axis, names_axis, stated_kind, stated_quantities
from instruments.files.tables import roles as names
from instruments.files.tables.cells import Row, column_name, decimal_mark, is_missing, number
from instruments.files.tables.found import SpectrumTable, origin_of
from instruments.files.tables.layout import (
    FEWEST_POINTS,
    LOWEST_POINT,
    NO_AXIS,
    are_row_numbers,
    axis_column,
    is_counting,
    is_ordered,
)
from instruments.files.tables.options import Layout, NoSpectra, TableOptions, UnclearLayout
from instruments.files.tables.values import (
    FOOTER_LENGTH,
    NumberColumns,
    check_axis,
    is_second_axis,
    is_statistic,
    no_number,
    spoilt_axis,
)
from instruments.readings import Floats, Kind, Spectrum

_HIGHEST_POINT = 60_000
"""In wavenumbers this is the far ultraviolet, so larger numbers are ids."""
_SHORTEST_COUNTING_AXIS = 100


class _Column(NamedTuple):
    """Values over the axis that is in the column `axis`. With a `fault`, they are of no use."""

    position: int
    axis: int
    x: Floats
    y: Floats
    fault: str


def read_columns(
    path: Path, above: Sequence[Row], rows: Iterator[Row], options: TableOptions
) -> SpectrumTable:
    """Read `rows`, which hold a point each. The rows `above` name and describe the spectra."""
    opening = list(islice(rows, FEWEST_POINTS))
    axis = axis_column(above, opening)
    measured = [at for at in _measured(opening) if at != axis]
    first_cells = [row.cell(axis) for row in opening]
    start = np.array([value for value in map(number, first_cells) if value is not None])
    are_values = start.max() < LOWEST_POINT and not is_ordered(start)
    if not measured or are_values or are_row_numbers(first_cells):
        raise NoSpectra(path.name, NO_AXIS)
    headers = [row for row in above if _is_header(row, measured)]
    if headers and headers[-1] is above[-1] and _is_lost_point(above[-1], axis, measured):
        raise spoilt_axis(path, above[-1], axis)
    width = max(len(row.cells) for row in [*headers, *opening])
    numbers = NumberColumns([axis, *measured])
    columns = _columns(path, headers, chain(opening, rows), numbers, [axis, *measured], width)
    if columns and not (options.layout or any(mentions_axis(row.cell(axis)) for row in above)):
        _check_is_no_id(path, columns, bool(headers))
    table = SpectrumTable(Layout.COLUMNS, decimal_mark=decimal_mark(numbers.first_cells))
    columns = _samples(path, columns, headers, table)
    table.passed_over += _without_numbers(headers, {axis, *measured})
    described = [row for row in headers if row.cell(axis) and not mentions_axis(row.cell(axis))]
    table.headings = {column_name(row.cell(axis)): row.cell(axis) for row in described}
    titles = [row.filled for row in above if row not in headers]
    repeats = Counter(_heading(headers, column.position) for column in columns)
    before: dict[str, str] = {}
    for position, own_axis, x, y, fault in columns:
        cells = {column_name(row.cell(axis)): row.cell(position) for row in described}
        cells |= {key: before[key] for key in options.filled_down & set(before) if not cells[key]}
        before = cells
        heading = _heading(headers, position)
        key = next((key for key in names.NAME_COLUMNS if cells.get(key)), "")
        if not key and heading and repeats[heading] > 1 and _may_be_id(heading, headers, described):
            key, cells["id"], table.headings["id"] = "id", heading, "id"
        name = cells.get(key) or heading or f"{path.name} column {position + 1}"
        name = name if key or len(columns) > 1 else path.name
        if key:
            table.name_columns[0] = key
        if fault:
            table.bad.append(FileProblem(name, fault))
            continue
        over_x = [row.cell(own_axis) for row in headers if row not in described[1:]]
        over_y = [row.cell(position) for row in headers if row not in described[1:]] + over_x[:1]
        stated = stated_quantities(over_x, over_y, titles, x, y.max(), numbers.has_percent_signs)
        table.spectra.append(Spectrum(name, x, y, *stated, origin_of(cells), cells, path))
    return table


def _measured(opening: list[Row]) -> list[int]:
    """Give the columns that hold something other than remarks or row numbers."""
    width = max(len(row.cells) for row in opening)
    cells = [[row.cell(column) for row in opening] for column in range(width)]
    return [
        column
        for column, texts in enumerate(cells)
        if any(number(text.removesuffix("%")) is not None for text in texts)
        and not are_row_numbers(texts)
    ]


def _is_header(row: Row, measured: list[int]) -> bool:
    """Tell a row that speaks of the columns from a title, or a setting such as "Scans, 32"."""
    filled = sum(bool(row.cell(column)) for column in measured)
    is_setting = row.cells[0].endswith(":")
    if column_name(row.cells[0]) in ("label", "group", "batch") and len(measured) > 1:
        return True
    return not is_setting and (filled == len(measured) or (len(row.filled) > 2 and filled > 1))


def _is_lost_point(row: Row, axis: int, measured: list[int]) -> bool:
    cell = row.cell(axis)
    is_spoilt = bool(cell) and (is_missing(cell) or bool(re.match(r"\D*\d\d", cell)))
    return is_spoilt and all(number(row.cell(column)) is not None for column in measured)


def _columns(
    path: Path,
    headers: list[Row],
    rows: Iterator[Row],
    numbers: NumberColumns,
    positions: list[int],
    width: int,
) -> list[_Column]:
    """Give each column of values with the nearest axis on its left, or else the first."""
    grid, axis_cells = [], []
    faults: dict[int, tuple[int, str]] = {}
    for row in filter(_is_point, rows):
        if excess := row.excess(width):
            raise FileProblem(path.name, excess)
        grid.append(numbers.read(row))
        axis_cells.append(row.cell(positions[0]))
        for at in np.flatnonzero(np.isnan(grid[-1])):
            faults.setdefault(positions[at], (len(grid) - 1, no_number(row, positions[at])))
    if len(grid) < FEWEST_POINTS:
        return []
    if cut := numbers.cut(path):
        raise FileProblem(path.name, cut)
    if np.isnan(grid[-1][1:]).all():  # cut inside the axis, whose last number is then wrong
        raise FileProblem(path.name, faults[positions[1]][1])
    columns, axis, x = [], positions[0], np.empty(0)
    # In a row of labels, "X" is a stalk position.
    over_axes = [row for row in headers if not row.cell(axis) or mentions_axis(row.cell(axis))]
    for position, y in zip(positions, np.array(grid).T.copy(), strict=True):
        end, fault = faults.get(position, (len(y), ""))
        is_axis = not len(x) or any(names_axis(row.cell(position)) for row in over_axes)
        if not (is_axis or (x[0] == y[0] and np.array_equal(x, y))):
            columns.append(_Column(position, axis, x, y[: len(x)], fault if end < len(x) else ""))
            if end >= len(x) and not np.isnan(y[len(x) :]).all():
                raise FileProblem(path.name, faults[axis][1])
        elif end < FEWEST_POINTS or not np.isnan(y[end:]).all():
            raise FileProblem(path.name, fault)
        elif (columns and columns[-1].axis == axis) or not len(x):
            axis, x = position, y[:end]
            check_axis(path, x, axis_cells if not columns else [], numbers.first_cells[1:])
    return columns


def _is_point(row: Row) -> bool:
    """Tell a point, even a mistyped one, from a remark or a total."""
    lead = next(filter(None, row.cells))
    if (lead[0] in "#;" and not is_missing(lead)) or names.is_summary(lead):
        return False
    return not names.may_be_mean(lead) and any(number(cell) is not None for cell in row.cells)


def _check_is_no_id(path: Path, columns: list[_Column], has_header: bool) -> None:
    """Refuse an axis with no heading that may as well be the numbers of samples in rows."""
    x = columns[0].x
    is_wide = len(columns) > len(x)
    is_bare_pair = len(columns) == 1 and not has_header
    counts = is_counting(x) and (is_wide or len(x) < _SHORTEST_COUNTING_AXIS) and not is_bare_pair
    if x.max() > _HIGHEST_POINT or x.max() < LOWEST_POINT or counts or (is_wide and not has_header):
        raise UnclearLayout(
            path.name,
            f"has no header of wavelengths or wavenumbers, and its first column, {x[0]:g} to "
            f"{x[-1]:g}, looks like ids or values; add that header, or if this column is the "
            "axis, say that the layout is columns",
        )


def _samples(
    path: Path, columns: list[_Column], headers: list[Row], table: SpectrumTable
) -> list[_Column]:
    """Leave out second axes, references, counts and summaries, and note their names."""
    said = {each.position: _heading(headers, each.position) for each in columns}
    if headers and columns and names.heads_classes(headers[0].cell(columns[0].axis)):
        said = dict.fromkeys(said, "")
    references = names.references(said.values())
    results = {at for at in said if references and stated_kind(said[at], 0) is not Kind.UNKNOWN}
    kept: list[_Column] = []
    for place, column in enumerate(columns):
        name = said[column.position]
        # Beside its references and the result, a sample's own column holds counts.
        is_raw = name in references or (results and column.position not in results)
        is_last = place >= len(columns) - FOOTER_LENGTH
        is_summary = len(columns) > 1 and names.is_summary(name) and bool(kept)
        if (
            is_raw
            or is_summary
            or is_second_axis(column.x, column.y)
            or (is_last and is_statistic(name, column.y, _beside(column, kept)))
        ):
            table.passed_over.append(name or f"column {column.position + 1}")
        else:
            kept.append(column)
    if references and not kept:
        raise FileProblem(path.name, "holds only detector counts or references, and no spectrum")
    return kept


def _without_numbers(headers: list[Row], read: set[int]) -> list[str]:
    headings = enumerate(headers[0].cells if headers else ())
    return [heading for column, heading in headings if heading and column not in read]


def _beside(column: _Column, others: list[_Column]) -> list[Floats]:
    return [each.y for each in others if each.axis == column.axis and not each.fault]


def _heading(headers: list[Row], column: int) -> str:
    return headers[0].cell(column) if headers else ""


def _may_be_id(heading: str, headers: list[Row], described: list[Row]) -> bool:
    """Whether a heading that repeats names a sample, and not a quantity or a class."""
    is_quantity = heading.lower() in ("y", "value") or stated_kind(heading, 0) is not Kind.UNKNOWN
    return not is_quantity and headers[0] not in described
