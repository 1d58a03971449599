"""Spectra in columns, beside a column of wavelengths or wavenumbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import mentions_axis, names_axis, stated_quantities, without_unit
from instruments.files.tables import layout, roles
from instruments.files.tables.cells import Row, column_name, is_missing, number
from instruments.files.tables.found import Series, SpectrumTable, origin_of
from instruments.files.tables.layout import FEWEST_POINTS
from instruments.files.tables.options import Layout, TableOptions
from instruments.files.tables.values import NumberColumns, check_axis, no_number, spoilt_axis
from instruments.readings import Spectrum


def read_columns(
    path: Path, above: Sequence[Row], rows: Iterator[Row], options: TableOptions
) -> SpectrumTable:
    """Read `rows`, which hold a point each. The rows `above` name and describe the spectra."""
    opening = list(islice(rows, FEWEST_POINTS))
    axis, start = layout.axis_column(above, opening)
    width = max(len(row.cells) for row in opening)
    measured = [at for at in range(width) if at != axis and layout.is_measured(opening, at)]
    if not (measured and layout.is_measured(opening, axis) and layout.may_be_axis(start)):
        raise layout.no_axis(path, [], options)
    headers = [row for row in above if roles.heads_columns(row, measured)]
    if headers and headers[-1] is above[-1] and _is_lost_point(above[-1], axis, measured):
        raise spoilt_axis(path, above[-1], axis)
    units = {at: cell for at, cell in enumerate(opening[0].cells) if without_unit(cell) != cell}
    points = filter(_is_point, (_without_units(row, units) for row in chain(opening, rows)))
    numbers = NumberColumns([axis, *measured])
    width = max(len(row.cells) for row in [*headers, *opening])
    found, axes = _series(path, headers, points, numbers, [axis, *measured], width)
    is_stated = options.layout or axis in units or any(mentions_axis(r.cell(axis)) for r in above)
    if found and not is_stated:
        layout.check_is_no_id(path, found[0].x, len(found), bool(headers))
    described = [row for row in headers if row.cell(axis) and not mentions_axis(row.cell(axis))]
    table = SpectrumTable(Layout.COLUMNS, notation=numbers.notation(opening[0].separator))
    table.headings = {column_name(row.cell(axis)): row.cell(axis) for row in described}
    _describe(found, {column_name(row.cell(axis)): row for row in described}, options)
    top = headers[0] if headers else Row(0, [])
    if not roles.heads_classes(top.cell(axis)):
        found = [each._replace(lead=top.cell(each.position)) for each in found]
    kept, table.passed_over = roles.samples(found, None)
    if not kept and any(roles.is_reference(each.lead) for each in found):
        raise FileProblem(path.name, "holds only detector counts or references, and no spectrum")
    read = {axis, *measured}
    table.passed_over += [cell for at, cell in enumerate(top.cells) if cell and at not in read]
    titles = [row.filled for row in above if row not in headers]
    stating = [row for row in headers if row not in described[1:]]
    repeats = Counter(each.lead for each in kept if each.lead and top not in described)
    for position, _, cells, x, y, fault in kept:
        heading = top.cell(position)
        key = next((key for key in roles.NAME_COLUMNS if cells.get(key)), "")
        if not key and repeats[heading] > 1 and not _is_plain_heading(heading):
            key, cells["id"], table.headings["id"] = "id", heading, "id"
        name = cells.get(key) or heading or f"{path.name} column {position + 1}"
        name = name if key or len(kept) > 1 else path.name
        if key:
            table.name_columns[0] = key
        if fault:
            table.bad.append(FileProblem(name, fault))
            continue
        over_x = [row.cell(axes[position]) for row in stating]
        over_y = [row.cell(position) for row in stating] + over_x[:1]
        over_x += [units[axes[position]]] if axes[position] in units else []
        stated = stated_quantities(over_x, over_y, titles, x, y.max(), numbers.has_percent_signs)
        table.spectra.append(Spectrum(name, x, y, *stated, origin_of(cells), cells, path))
    return table


def _without_units(row: Row, columns: Iterable[int]) -> Row:
    for column in columns:
        row.cells[column : column + 1] = map(without_unit, row.cells[column : column + 1])
    return row


def _describe(found: list[Series], rows: dict[str, Row], options: TableOptions) -> None:
    """Give each series its cell in each of `rows`."""
    for name, row in rows.items():
        cell = ""
        for each in found:
            cell = row.cell(each.position) or (cell if name in options.filled_down else "")
            each.cells[name] = cell


def _is_plain_heading(heading: str) -> bool:
    return heading.lower() in ("y", "value") or roles.is_quantity(heading)


def _is_lost_point(row: Row, axis: int, measured: list[int]) -> bool:
    cell = row.cell(axis)
    is_spoilt = bool(cell) and (is_missing(cell) or bool(re.match(r"\D*\d\d", cell)))
    return is_spoilt and all(number(row.cell(column)) is not None for column in measured)


def _series(
    path: Path,
    headers: list[Row],
    rows: Iterator[Row],
    numbers: NumberColumns,
    positions: list[int],
    width: int,
) -> tuple[list[Series], dict[int, int]]:
    """Give the columns of values, and each one's axis: the nearest on its left, or the first."""
    grid, axis_cells = [], []
    faults: dict[int, tuple[int, str]] = {}
    for row in rows:
        if excess := row.excess(width):
            raise FileProblem(path.name, excess)
        grid.append(numbers.read(row))
        axis_cells.append(row.cell(positions[0]))
        for at in np.flatnonzero(np.isnan(grid[-1])):
            faults.setdefault(positions[at], (len(grid) - 1, no_number(row, positions[at])))
    if len(grid) < FEWEST_POINTS:
        return [], {}
    if cut := numbers.cut(path):
        raise FileProblem(path.name, cut)
    if np.isnan(grid[-1][1:]).all():  # cut inside the axis, whose last number is then wrong
        raise FileProblem(path.name, faults[positions[1]][1])
    found, axes, axis, x = [], {}, positions[0], np.empty(0)
    # In a row of labels, "X" is a stalk position.
    over_axes = [row for row in headers if not row.cell(axis) or mentions_axis(row.cell(axis))]
    for position, y in zip(positions, np.array(grid).T.copy(), strict=True):
        end, fault = faults.get(position, (len(y), ""))
        is_axis = not len(x) or any(names_axis(row.cell(position)) for row in over_axes)
        if not (is_axis or (x[0] == y[0] and np.array_equal(x, y))):
            found.append(Series(position, "", {}, x, y[: len(x)], fault if end < len(x) else ""))
            axes[position] = axis
            if end >= len(x) and not np.isnan(y[len(x) :]).all():
                raise FileProblem(path.name, faults[axis][1])
        elif end < FEWEST_POINTS or not np.isnan(y[end:]).all():
            raise FileProblem(path.name, fault)
        elif (found and found[-1].x is x) or not len(x):
            axis, x = position, y[:end]
            check_axis(path, x, axis_cells if not found else [], numbers.first_cells[1:])
    return found, axes


def _is_point(row: Row) -> bool:
    """Tell a point, even a mistyped one, from a remark or a total."""
    lead = next(filter(None, row.cells))
    is_aside = (lead[0] in "#;" and not is_missing(lead)) or roles.is_summary(lead)
    return not is_aside and any(number(cell) is not None for cell in row.cells)
