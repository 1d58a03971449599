"""Spectra in tables: one a row under a header of wavelengths, or one a column beside them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, dropwhile, groupby, islice
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import stated_kind, stated_unit
from instruments.files.table_numbers import (
    THOUSANDS,
    NumberRows,
    checked_axis,
    is_ordered,
    read_axis,
)
from instruments.files.tables import (
    Row,
    column_name,
    named_columns,
    number,
    open_sheets,
    plain_characters,
)
from instruments.readings import Kind, Origin, Spectrum, Unit

_FEWEST_POINTS = 3
# Smaller numbers in a header count replicates or samples; no light is that short in nm.
_LOWEST_POINT = 100
_ROWS_SEARCHED = 200
_ROWS_AHEAD = 12
_NAME_COLUMNS = ("id", "sample id", "sample_id", "name", "sample name", "sample_name", "sample")
_POINT = re.compile(
    r"(?:x|r|a|wl|wn|nm|spec|spectral(?:_nm)?)?[ _.]?(\d[\d.,' ]*(?:e\+?\d+)?)"
    r"[ _]?[(\[]?(?:nm|cm\^?-1|1/cm)?[)\]]?",
    re.IGNORECASE,
)
_AXIS_TITLE = re.compile(
    r"x|nm|cm\^?-1|1/cm|wl|wn|(wave ?(length|number)|lambda|λ|longitud de onda|波长|波数).*",
    re.IGNORECASE,
)
# What a point of the axis looks like once it has been lost or mistyped.
_SPOILT_POINT = re.compile(r"nan|-?inf(inity)?|n/?a|#\S+|\D*\d{3,}[.,]\d\S*", re.IGNORECASE)
_ROW_NUMBERS = (["0", "1", "2"], ["1", "2", "3"])


class NoSpectra(FileProblem):
    """A readable table that holds something else."""


def read_spectrum_table(path: Path) -> list[Spectrum]:
    """Read every spectrum of a CSV, TSV, .dpt or XLSX file, from all its sheets."""
    with open_sheets(path) as sheets:
        spectra = [
            replace(spectrum, sheet=sheet)
            for sheet, rows in enumerate(sheets)
            for spectrum in _read_sheet(path, rows)
        ]
    if not spectra:
        raise NoSpectra(
            path.name,
            "holds no spectra: no header row or first column has wavelengths or wavenumbers",
        )
    return spectra


def _read_sheet(path: Path, rows: Iterator[Row]) -> Iterable[Spectrum]:
    """Go down the sheet until one of the two layouts begins."""
    above: list[Row] = []
    ahead = list(islice(rows, _ROWS_AHEAD))
    while ahead and len(above) < _ROWS_SEARCHED:
        first, *below = ahead
        points = header_points(first)
        if points and not _belongs_to_columns(path, above, ahead, points):
            return _spectra_in_rows(path, above, first, points, chain(below, rows))
        if _starts_columns(ahead):
            return _spectra_in_columns(path, above, chain(ahead, rows))
        above.append(first)
        ahead = [*below, *islice(rows, 1)]
    return []


def header_points(row: Row) -> dict[int, str]:
    """Give the number in each cell that names a spectral point, by column."""
    cells = [(column, _point(cell)) for column, cell in enumerate(row.cells) if cell]
    runs = [list(run) for named, run in groupby(cells, lambda cell: bool(cell[1])) if named]
    points = dict(chain.from_iterable(run for run in runs if len(run) >= _FEWEST_POINTS))
    sizes = [number(text) or 0 for text in points.values() if not THOUSANDS.fullmatch(text)]
    if sizes:
        return points if min(sizes) >= _LOWEST_POINT else {}
    return points if number(row.filled[0]) is None else {}


def _point(cell: str) -> str:
    match = _POINT.fullmatch(plain_characters(cell))
    return match[1].strip() if match and number(match[1].strip()) is not None else ""


def _belongs_to_columns(
    path: Path, above: list[Row], ahead: list[Row], points: dict[int, str]
) -> bool:
    """Whether numbers that look like an axis are rather the names, years or counts of columns."""
    row, *below = ahead
    corner = row.cells[0]
    if any(len(title.cells) == len(row.cells) and _heads_axis(title.cells[0]) for title in above):
        return True
    leading = (number(later.cells[0]) or 0 for later in below)
    down = np.array(list(dropwhile(lambda value: not value, leading))[:_FEWEST_POINTS])
    if len(down) < _FEWEST_POINTS or down.min() < _LOWEST_POINT or not is_ordered(down):
        return False
    if not corner and min(points) == 1:
        raise FileProblem(
            path.name,
            "its first row and first column could both be the axis; write "
            '"id" in the first cell if spectra are in rows, or "x" if they are in columns',
        )
    return 0 in points or _heads_axis(corner)


def _starts_columns(rows: list[Row]) -> bool:
    """Whether the first row is a point of the axis with its values, and the next are like it."""
    numbers = [[number(cell) for cell in row.filled[:2]] for row in rows[:_FEWEST_POINTS]]
    return (
        len(numbers) == _FEWEST_POINTS
        and numbers[0][0] is not None
        and any(len(pair) == 2 and None not in pair for pair in numbers[:2])
        and not all(None in pair for pair in numbers[1:])
    )


def _heads_axis(cell: str) -> bool:
    return bool(_AXIS_TITLE.fullmatch(cell))


def _spectra_in_rows(
    path: Path, above: list[Row], header: Row, points: dict[int, str], rows: Iterator[Row]
) -> Iterator[Spectrum]:
    columns, width = list(points), len(header.cells)
    others = named_columns(
        path, header, (column for column in range(width) if column not in points)
    )
    along_axis = range(max(columns[0] - 1, 1), min(columns[-1] + 2, width))
    untitled = [column for column in along_axis if not header.cells[column]]
    for title, column in others.items():
        is_mistyped = title[0].isdigit() and columns[0] < column < columns[-1]
        is_lost = column in along_axis and _SPOILT_POINT.fullmatch(title)
        if is_mistyped or is_lost or _continues_axis(title, column, points):
            raise _spoilt_axis(path, header, column)
    corner = header.cells[0] if columns[0] == 1 else None
    if corner is not None and (not corner or _is_about_axis(corner)):
        others = {"id": 0}
    numbers = NumberRows(path, columns, width)
    described = []
    for row in rows:
        if not _is_aside(row, columns[0]) and row.cells != header.cells:
            if lost := [column for column in untitled if number(row.cell(column)) is not None]:
                raise _spoilt_axis(path, header, lost[0])
            numbers.add(row)
            described.append({title: row.cell(column) for title, column in others.items()})
    if not described:
        return
    ys = numbers.finish()
    x = read_axis(path, list(points.values()), numbers.first_cells)
    heading = f"{corner or ''} {header.cells[columns[0]]}"
    unit, kind = _stated(heading, heading, above, max(y.max() for y in ys))
    for position, (cells, y) in enumerate(zip(described, ys, strict=True), 1):
        name = _name(cells) or f"{path.name} row {position}"
        yield Spectrum(name, x, y, unit, kind, _origin(cells), cells, path)


def _continues_axis(title: str, column: int, points: dict[int, str]) -> bool:
    """Whether a title holds the very number that the axis would have in its column."""
    nearest, next_nearest = sorted(points, key=lambda at: abs(at - column))[:2]
    start, other = (number(points[at]) or 0 for at in (nearest, next_nearest))
    step = (other - start) / (next_nearest - nearest)
    due = start + step * (column - nearest)
    held = (number(digits) or 0 for digits in re.findall(r"\d{3,}(?:[.,]\d+)?", title))
    return abs(column - nearest) <= _FEWEST_POINTS and any(
        abs(value - due) <= abs(step) / 2 for value in held
    )


def _is_about_axis(cell: str) -> bool:
    return _heads_axis(cell) or stated_unit(cell) is not Unit.UNKNOWN


def _is_aside(row: Row, first_point: int) -> bool:
    """Whether a row is a remark or a total, as against a sample whose values are missing."""
    first, *others = row.filled[:2] if len(row.cells) <= first_point + 1 else row.cells[:2]
    return row.is_total or first.startswith("# ") or (" " in first and not others)


def _spectra_in_columns(path: Path, above: list[Row], rows: Iterator[Row]) -> Iterator[Spectrum]:
    opening = list(islice(rows, _FEWEST_POINTS))
    columns = sorted({column for row in opening for column, cell in enumerate(row.cells) if cell})
    headers = [row for row in above if all(row.cell(column) for column in columns[1:])]
    axes = [column for column in columns if any(_heads_axis(row.cell(column)) for row in headers)]
    axis = (axes or columns)[0]
    columns = [column for column in columns if column != axis and _is_measured(opening, column)]
    if not columns or not _is_measured(opening, axis):
        return
    if above and _SPOILT_POINT.fullmatch(above[-1].cell(axis)) and len(above[-1].cells) > 1:
        raise _spoilt_axis(path, above[-1], axis)
    width = max(len(row.cells) for row in [*headers, *opening])
    numbers = NumberRows(path, [axis, *columns], width)
    axis_cells = []
    for row in filter(_is_point, chain(opening, rows)):
        numbers.add(row)
        axis_cells.append(row.cell(axis))
    _, *ys = np.array(numbers.finish()).T.copy()
    x = read_axis(path, axis_cells, numbers.first_cells[1:])
    titles = [row for row in above if row not in headers]
    for column, y in zip(columns, ys, strict=True):
        if column in axes or np.array_equal(x, y):  # each spectrum may bring its own axis
            axis, x = column, checked_axis(path, y)
            continue
        headings = [" ".join(row.cell(at) for row in headers) for at in (axis, column)]
        unit, kind = _stated(headings[0], " ".join(headings), titles, y.max())
        cells = {
            column_name(row.cell(axis)): row.cell(column)
            for row in headers
            if row.cell(axis) and not _is_about_axis(row.cell(axis))
        }
        name = path.name
        if len(columns) > 1:
            name = headers[0].cell(column) if headers else f"{name} column {column + 1}"
        yield Spectrum(_name(cells) or name, x, y, unit, kind, _origin(cells), cells, path)


def _is_measured(opening: list[Row], column: int) -> bool:
    """Whether a column holds something other than remarks or row numbers."""
    cells = [row.cell(column) for row in opening]
    return cells not in _ROW_NUMBERS and any(number(cell) is not None for cell in cells)


def _spoilt_axis(path: Path, row: Row, column: int) -> FileProblem:
    return FileProblem(
        path.name,
        f'line {row.line}, column {column + 1} holds "{row.cell(column)}" in place of a point '
        "of the axis",
    )


def _is_point(row: Row) -> bool:
    """Tell a point, even a mistyped one, from a remark or a total."""
    if row.filled[0][0] in "#;" or row.is_total:
        return False
    return any(number(cell) is not None for cell in row.filled)


def _stated(
    axis_heading: str, value_heading: str, titles: list[Row], largest_value: float
) -> tuple[Unit, Kind]:
    """Take the word of the headings, or else of the title above them."""
    title = " ".join(cell for row in titles for cell in row.cells)
    unit, kind = stated_unit(axis_heading), stated_kind(value_heading, largest_value)
    return (
        stated_unit(title) if unit is Unit.UNKNOWN else unit,
        stated_kind(title, largest_value) if kind is Kind.UNKNOWN else kind,
    )


def _name(cells: dict[str, str]) -> str:
    return next((cells[title] for title in _NAME_COLUMNS if cells.get(title)), "")


def _origin(cells: dict[str, str]) -> Origin:
    return Origin(simulated=cells.get("simulated", "").lower() in ("true", "yes", "1"))
