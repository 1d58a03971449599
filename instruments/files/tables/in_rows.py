"""Spectra in rows, under a header of wavelengths or wavenumbers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import mentions_axis, stated_quantities
from instruments.files.tables import roles
from instruments.files.tables.cells import (
    Row,
    column_name,
    filled_down,
    is_missing,
    named_columns,
    number,
)
from instruments.files.tables.found import Series, SpectrumTable, origin_of
from instruments.files.tables.layout import Points, heading_axes, heading_axis, in_axis_order
from instruments.files.tables.options import Layout, TableOptions
from instruments.files.tables.values import (
    THOUSANDS,
    NumberColumns,
    check_axis,
    no_number,
    spoilt_axis,
)
from instruments.readings import Spectrum


def read_rows(
    path: Path, above: Sequence[Row], header: Row, rows: Iterator[Row], options: TableOptions
) -> SpectrumTable:
    """Read the `rows` under `header`. The rows `above` it may state the unit and kind."""
    points, *second_sets = heading_axes(header, options)
    first = min(points)
    header = _with_upper_headings(header, above, first)
    table = SpectrumTable(Layout.ROWS, point_headings=[header.cells[at] for at in points])
    table.passed_over = [_second_set(path, header, points, each) for each in second_sets]
    rest = set(range(len(header.cells))).difference(points, *second_sets)
    others = _other_columns(path, header, points, sorted(rest), options)
    table.headings = {name: header.cells[at] or name for name, at in others.items()}
    if _corner(header, points) and others["id"] == 0:
        table.headings["id"] = "id"
    columns = list(in_axis_order(points))
    x = np.array([number(points[column]) for column in columns])
    headings = [header.cells[columns[0]], *_corner(header, points)]
    numbers = NumberColumns(columns)
    lines: list[Series] = []
    unnamed = _unnamed_along_axis(header, points)
    for row in filled_down(
        rows, [at for name, at in others.items() if name in options.filled_down]
    ):
        if _is_remark(row, first) or _repeats_header(path, row, header, points, options):
            continue
        if not lines and (word := _word_under_points(row, columns)):
            headings.append(word)
            continue
        if lost := [column for column in unnamed if number(row.cell(column)) is not None]:
            raise spoilt_axis(path, header, lost[0])
        y = numbers.read(row)
        fault = row.excess(len(header.cells))
        if not (fault or numbers.is_whole):
            fault = no_number(row, columns[np.isnan(y).argmax()])
        cells = {name: row.cell(column) for name, column in others.items()}
        lines.append(Series(row.line, next(filter(None, cells.values()), ""), cells, x, y, fault))
    if not lines:
        return table
    if cut := numbers.cut(path):
        lines[-1] = lines[-1]._replace(fault=f"the file {cut}")
    lines, key = _samples(lines, table)
    check_axis(path, x, [points[column] for column in columns], numbers.first_cells)
    table.notation = numbers.notation(header.separator)
    largest = max((line.y.max() for line in lines if not line.fault), default=0)
    titles = [row.filled for row in above]
    stated = stated_quantities(headings, headings, titles, x, largest, numbers.has_percent_signs)
    table.name_columns[0] = key
    row_numbers = "" if key == roles.UNHEADED else roles.UNHEADED
    table.headings.pop(row_numbers, None)
    for position, (_, _, cells, _, y, fault) in enumerate(lines, 1):
        cells.pop(row_numbers, None)
        name = "" if is_missing(cells.get(key, "")) else cells[key]
        name = name or f"{path.name} row {position}"
        if fault:
            table.bad.append(FileProblem(name, fault))
        else:
            table.spectra.append(Spectrum(name, x, y, *stated, origin_of(cells), cells, path))
    return table


def _samples(lines: list[Series], table: SpectrumTable) -> tuple[list[Series], str]:
    """Give the rows that are samples and the column that names them, and note the other rows."""
    key = roles.name_column([line.cells for line in lines])
    kept, passed_over = roles.samples(lines, key)
    table.passed_over += passed_over
    return kept, roles.name_column([line.cells for line in kept]) if kept and passed_over else key


def _with_upper_headings(header: Row, above: Sequence[Row], first_point: int) -> Row:
    """Join a header of two rows, in which the points stand a row lower than the other headings."""
    upper = above[-1].cells[:first_point] if above else []
    if len(upper) == first_point > 1 and all(upper) and not any(header.cells[:first_point]):
        return header._replace(cells=upper + header.cells[first_point:])
    return header


def _other_columns(
    path: Path, header: Row, points: Points, rest: list[int], options: TableOptions
) -> dict[str, int]:
    """Give the columns that describe the samples, by name."""
    first, last = min(points), max(points)
    others = named_columns(path, header, rest)
    for name, column in others.items():
        is_beside = column in (first - 1, last + 1) and _is_lost_point(name, column, points)
        if (is_beside or first < column < last) and name not in options.not_points:
            raise spoilt_axis(path, header, column)
    if "id" not in others and first == 1 and (not header.cells[0] or _corner(header, points)):
        return {"id": 0} | {name: column for name, column in others.items() if column}
    return {roles.UNHEADED: 0} | others if first > 1 and not header.cells[0] else others


def _is_lost_point(heading: str, column: int, points: Points) -> bool:
    """Whether a heading beside the axis is an error such as #REF!, or holds the next point."""
    end, inner = (
        number(points[at]) or 0 for at in sorted(points, reverse=column > min(points))[:2]
    )
    whole = heading.replace(",", "").replace(".", "") if THOUSANDS.fullmatch(heading) else heading
    held = (number(digits) or 0 for digits in re.findall(r"\d{3,}(?:[.,]\d+)?", whole))
    is_due = any(abs(each - (2 * end - inner)) <= abs(end - inner) / 2 for each in held)
    return is_due or is_missing(heading) or heading in ("inf", "-inf")


def _second_set(path: Path, header: Row, points: Points, block: Points) -> str:
    """Name a second set of values in each row, if the first is plainly the spectrum."""
    ours, theirs = (header.cells[min(columns)] for columns in (points, block))
    if ours == theirs and min(block) in points:
        both = f"{points[min(block)]} or {block[min(block)]}"
        raise FileProblem(path.name, f'"{ours}" may be {both}; end the prefix with "_"')
    prefix = theirs.partition(block[min(block)])[0].strip(" _.-")
    if not (roles.is_quantity(ours) or roles.is_reference(prefix)):
        raise FileProblem(
            path.name, f'has two sets of points, from "{ours}" and from "{theirs}"; keep one'
        )
    return f"{theirs}…"


def _corner(header: Row, points: Points) -> list[str]:
    """Give the one cell before the axis, if it describes the spectra and not its own column."""
    corner = header.cells[0]
    describes = mentions_axis(corner) or roles.is_quantity(corner)
    return [corner] if min(points) == 1 and describes else []


def _unnamed_along_axis(header: Row, points: Points) -> list[int]:
    along = range(max(min(points) - 1, 1), min(max(points) + 2, len(header.cells)))
    return [column for column in along if not header.cells[column]]


def _repeats_header(
    path: Path, row: Row, header: Row, points: Points, options: TableOptions
) -> bool:
    """Whether a row heads a table that was pasted below. One with other points is refused."""
    if row.cells == header.cells:
        return True
    before = header.cells[: next(iter(points))]
    if any(column_name(row.cell(at)) != column_name(cell) for at, cell in enumerate(before)):
        return False
    below = heading_axis(row, options) if any(before) else {}
    if below and list(map(number, below.values())) != list(map(number, points.values())):
        cause = f"line {row.line} starts a table with other points; give that a sheet of its own"
        raise FileProblem(path.name, cause)
    return bool(below)


def _is_remark(row: Row, first_point: int) -> bool:
    """Tell a remark, even one with separators in it, from a sample whose values are missing."""
    if len(row.cells) > first_point + 1 and number(row.cells[-1]) is not None:
        return False
    is_comment = row.cells[0].startswith("# ") and all(number(c) is None for c in row.cells)
    return is_comment or row.is_remark


def _word_under_points(row: Row, columns: list[int]) -> str:
    """Give the word, such as "Absorbance" or "nm", that a second header repeats for each point."""
    word = row.cell(columns[0])
    is_word = not is_missing(word) and not any(map(str.isdigit, word.replace("1", "")))
    is_repeated = is_word and number(word) is None and all(row.cell(at) == word for at in columns)
    return word if is_repeated else ""
