"""Spectra in rows, under a header of wavelengths or wavenumbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import mentions_axis, names_axis, stated_kind, stated_quantities
from instruments.files.tables import roles as names
from instruments.files.tables.cells import (
    Row,
    column_name,
    decimal_mark,
    filled_down,
    is_missing,
    named_columns,
    number,
)
from instruments.files.tables.found import SpectrumTable, origin_of
from instruments.files.tables.layout import heading_axes, heading_axis, is_counting
from instruments.files.tables.options import Layout, TableOptions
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


class _Line(NamedTuple):
    """`lead` is the first of the `cells` that are no points. With a `fault`, `y` is of no use."""

    cells: dict[str, str]
    lead: str
    y: Floats
    fault: str


def read_rows(
    path: Path, above: Sequence[Row], header: Row, rows: Iterator[Row], options: TableOptions
) -> SpectrumTable:
    """Read the `rows` under `header`. The rows `above` it may state the unit and kind."""
    points = heading_axis(header, options)
    header = _with_upper_headings(header, above, min(points))
    table = SpectrumTable(Layout.ROWS, point_headings=[header.cells[at] for at in points])
    others = _other_columns(path, header, points, options, table)
    columns = _in_axis_order(points)
    x = np.array([number(points[column]) for column in columns])
    headings = [header.cells[columns[0]], *_corner(header, points)]
    numbers = NumberColumns(columns)
    lines: list[_Line] = []
    unnamed = _unnamed_along_axis(header, points)
    for row in filled_down(
        rows, [at for name, at in others.items() if name in options.filled_down]
    ):
        if _is_remark(row, min(points)) or _repeats_header(path, row, header, points, options):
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
        lines.append(_Line(cells, next(filter(None, cells.values()), ""), y, fault))
    if lines and (cut := numbers.cut(path)):
        lines[-1] = lines[-1]._replace(fault=f"the file {cut}")
    if not (lines := _samples(lines, x, table)):
        return table
    check_axis(path, x, [points[column] for column in columns], numbers.first_cells)
    table.decimal_mark = decimal_mark(numbers.first_cells)
    largest = max((line.y.max() for line in lines if not line.fault), default=0)
    titles = [row.filled for row in above]
    stated = stated_quantities(headings, headings, titles, x, largest, numbers.has_percent_signs)
    table.name_columns[0] = key = names.name_column([line.cells for line in lines])
    if key == names.UNHEADED:
        table.headings = {key: key} | table.headings
    for position, (cells, _, y, fault) in enumerate(lines, 1):
        if key != names.UNHEADED:
            cells.pop(names.UNHEADED, None)
        name = "" if is_missing(cells.get(key, "")) else cells[key]
        name = name or f"{path.name} row {position}"
        if fault:
            table.bad.append(FileProblem(name, fault))
        else:
            table.spectra.append(Spectrum(name, x, y, *stated, origin_of(cells), cells, path))
    return table


def _with_upper_headings(header: Row, above: Sequence[Row], first_point: int) -> Row:
    """Join a header of two rows, in which the points stand a row lower than the other headings."""
    upper = above[-1].cells[:first_point] if above else []
    if len(upper) == first_point > 1 and all(upper) and not any(header.cells[:first_point]):
        return header._replace(cells=upper + header.cells[first_point:])
    return header


def _other_columns(
    path: Path, header: Row, points: dict[int, str], options: TableOptions, table: SpectrumTable
) -> dict[str, int]:
    """Give the columns that describe the samples, by name."""
    first, last = min(points), max(points)
    rest = [column for column in range(len(header.cells)) if column not in points]
    for block in islice(heading_axes(header, options), 1, None):
        table.passed_over.append(_second_block(path, header, points, block))
        rest = [column for column in rest if column not in block]
    others = named_columns(path, header, rest)
    for name, column in others.items():
        is_beside = column in (first - 1, last + 1) and _is_lost_point(name, column, points)
        if (is_beside or first < column < last) and name not in options.not_points:
            raise spoilt_axis(path, header, column)
    table.headings = {name: header.cells[column] for name, column in others.items()}
    if "id" not in others and first == 1 and (not header.cells[0] or _corner(header, points)):
        others = {"id": 0} | {name: column for name, column in others.items() if column}
        table.headings = {name: table.headings.get(name, name) for name in others}
    elif first > 1 and not header.cells[0]:
        others = {names.UNHEADED: 0} | others
    return others


def _is_lost_point(heading: str, column: int, points: dict[int, str]) -> bool:
    """Whether a heading beside the axis is an error such as #REF!, or holds the next point."""
    end, inner = (
        number(points[at]) or 0 for at in sorted(points, reverse=column > min(points))[:2]
    )
    held = (number(digits) or 0 for digits in re.findall(r"\d{3,}(?:[.,]\d+)?", heading))
    is_due = any(abs(each - (2 * end - inner)) <= abs(end - inner) / 2 for each in held)
    return is_due or is_missing(heading) or heading in ("inf", "-inf")


def _second_block(path: Path, header: Row, points: dict[int, str], block: dict[int, str]) -> str:
    """Name a second set of values in each row, if the first is plainly the spectrum."""
    ours, theirs = (header.cells[min(columns)] for columns in (points, block))
    prefix = theirs.partition(block[min(block)])[0].strip(" _.-")
    if stated_kind(ours, 0) is Kind.UNKNOWN and not names.references([prefix]):
        raise FileProblem(
            path.name, f'has two sets of points, from "{ours}" and from "{theirs}"; keep one'
        )
    return f"{theirs}…"


def _corner(header: Row, points: dict[int, str]) -> list[str]:
    """Give the one cell before the axis, if it describes the spectra and not its own column."""
    corner = header.cells[0]
    describes = mentions_axis(corner) or stated_kind(corner, 0) is not Kind.UNKNOWN
    return [corner] if min(points) == 1 and describes else []


def _in_axis_order(points: dict[int, str]) -> list[int]:
    """Keep the order of the file, unless the headings were sorted as text."""
    texts = list(points.values())
    if texts != sorted(texts):
        return list(points)
    return sorted(points, key=lambda column: number(points[column]) or 0)


def _unnamed_along_axis(header: Row, points: dict[int, str]) -> list[int]:
    along = range(max(min(points) - 1, 1), min(max(points) + 2, len(header.cells)))
    return [column for column in along if not header.cells[column]]


def _repeats_header(
    path: Path, row: Row, header: Row, points: dict[int, str], options: TableOptions
) -> bool:
    """Whether a row heads a table that was pasted below. One with other points is refused."""
    if row.cells == header.cells:
        return True
    if any(column_name(row.cell(at)) != column_name(header.cells[at]) for at in range(min(points))):
        return False
    below = heading_axis(row, options) if any(header.cells[: min(points)]) else {}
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


def _samples(lines: list[_Line], x: Floats, table: SpectrumTable) -> list[_Line]:
    """Leave out second axes, references and summaries, and note their names."""
    leads = Counter(line.lead for line in lines)
    no_samples = names.references(leads) | set(filter(names.is_summary, leads))
    no_samples |= set(filter(names_axis, islice(leads, 2))) - {"x", "X"}
    key = names.name_column([line.cells for line in lines]) if lines else ""
    kept: list[_Line] = []
    for position, line in enumerate(lines):
        name = line.cells.get(key, "")
        # Repeated among classes, or beside a sample's name, "SD" or "reference" is a class.
        is_class = name != line.lead and (name or leads[line.lead] > 1)
        is_footer = position >= len(lines) - FOOTER_LENGTH and not _is_described(line)
        replicate = line.cells.get("replicate") or line.cells.get("rep", "")
        if names.is_summary(replicate) or names.may_be_mean(replicate):
            table.passed_over.append(f"{name} {replicate}".strip())
        elif (
            (line.lead in no_samples and not is_class)
            or names.may_be_mean(name)
            or (not kept and (is_second_axis(x, line.y) or _numbers_points(line)))
            or (is_footer and is_statistic(name, line.y, [s.y for s in kept if not s.fault]))
        ):
            table.passed_over.append(line.lead or "a row with no name")
        else:
            kept.append(line)
    return kept


def _is_described(line: _Line) -> bool:
    """Whether a row has more words than its name. A blend can be the mean of the others."""
    return sum(not is_missing(cell) and number(cell) is None for cell in line.cells.values()) > 1


def _numbers_points(line: _Line) -> bool:
    return not line.lead and line.y[0] in (0, 1) and is_counting(line.y)
