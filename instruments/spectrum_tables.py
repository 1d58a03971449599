"""Spectra in tables: one a row under a header of wavelengths, or one a column beside them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from instruments.axis_words import stated_kind, stated_unit
from instruments.errors import FileProblem
from instruments.readings import Floats, Origin, Spectrum, Unit
from instruments.tables import Row, check_width, column_name, named_columns, number, open_sheets

_FEWEST_POINTS = 3
# Smaller numbers in a header count replicates or samples; no light is that short in nm.
_LOWEST_POINT = 100
_ROWS_SEARCHED = 200
_NAME_COLUMNS = ("id", "sample id", "sample_id", "name", "sample name", "sample_name", "sample")
_POINT = re.compile(
    r"(?:x|r|a|wl|wn|nm|spec|spectral(?:_nm)?)?[ _.]?(\d[\d.,' \xa0\u202f]*(?:e\+?\d+)?)"
    r"[ _]?[(\[]?(?:nm|cm\^?-1|cm⁻¹|1/cm)?[)\]]?",
    re.IGNORECASE,
)
_AXIS_TITLE = re.compile(r"^x$|wave ?length|lambda|λ|longitud de onda|波长", re.IGNORECASE)


class NoSpectra(FileProblem):
    """A readable table that holds something else."""


def read_spectrum_table(path: Path) -> list[Spectrum]:
    """Read every spectrum of a CSV, TSV, .dpt or XLSX file, from all its sheets."""
    with open_sheets(path) as sheets:
        spectra = [spectrum for rows in sheets for spectrum in _read_sheet(path, rows)]
    if not spectra:
        raise NoSpectra(
            path.name,
            "holds no spectra: no header row or first column has wavelengths or wavenumbers",
        )
    return spectra


def _read_sheet(path: Path, rows: Iterator[Row]) -> Iterable[Spectrum]:
    above: list[Row] = []
    ahead = list(islice(rows, _FEWEST_POINTS + 1))
    while ahead and len(above) < _ROWS_SEARCHED:
        first, *below = ahead
        points = _header_points(first)
        if points and not _heads_columns(path, first, below, points):
            return _spectra_in_rows(path, above, first, points, chain(below, rows))
        if not points and _starts_columns(ahead):
            return _spectra_in_columns(path, above, chain(ahead, rows))
        if points and number(first.cells[0]) is not None:
            return _spectra_in_columns(path, above, chain(ahead, rows))
        above.append(first)
        ahead = [*below, *islice(rows, 1)]
    return []


def _header_points(row: Row) -> dict[int, str]:
    """Give the number in each cell that names a spectral point, by column."""
    cells = [(column, _point(cell)) for column, cell in enumerate(row.cells) if cell]
    runs = [list(run) for named, run in groupby(cells, lambda cell: bool(cell[1])) if named]
    points = dict(chain.from_iterable(run for run in runs if len(run) >= _FEWEST_POINTS))
    sizes = [
        number(re.sub(r"^(\d\d?)[.,](\d{3})$", r"\1\2", text)) or 0 for text in points.values()
    ]
    if not points or np.median(sizes) < _LOWEST_POINT or min(sizes[1:]) < max(sizes) / 100:
        return {}
    return points


def _point(cell: str) -> str:
    match = _POINT.fullmatch(cell)
    return match[1].strip() if match and number(match[1].strip()) is not None else ""


def _heads_columns(path: Path, header: Row, below: list[Row], points: dict[int, str]) -> bool:
    """Tell numbered samples over a column of wavelengths from wavelengths over numbered samples."""
    down = np.array([number(row.cells[0]) or 0 for row in below])
    if len(down) < _FEWEST_POINTS or down.min() < _LOWEST_POINT or not _is_ordered(down):
        return False
    corner = header.cells[0]
    if not corner and min(points) == 1:
        raise FileProblem(
            path.name,
            "its first row and first column could both be the axis; write "
            '"id" in the first cell if spectra are in rows, or "x" if they are in columns',
        )
    return 0 in points or _is_axis_title(corner)


def _starts_columns(rows: list[Row]) -> bool:
    """Whether the first row is a point of the axis and its values, and more points follow."""
    leading = [number(row.filled[0]) for row in rows[:_FEWEST_POINTS]]
    values = rows[0].filled[1:]
    return (
        len(leading) == _FEWEST_POINTS
        and None not in leading
        and any(number(cell) is not None for cell in values or rows[1].filled[1:])
    )


def _is_axis_title(cell: str) -> bool:
    return bool(_AXIS_TITLE.search(cell)) or stated_unit(cell) is not Unit.UNKNOWN


def _spectra_in_rows(
    path: Path, titles: list[Row], header: Row, points: dict[int, str], rows: Iterator[Row]
) -> Iterator[Spectrum]:
    width = len(header.cells)
    others = named_columns(path, header, (c for c in range(width) if c not in points))
    name_column = next((others[name] for name in _NAME_COLUMNS if name in others), None)
    corner = header.cells[0] if min(points) == 1 else ""
    if name_column is None and min(points) == 1 and (not corner or _is_axis_title(corner)):
        name_column = 0
    columns = list(points)
    data = (row for row in rows if not _is_aside(row, columns) and row.cells != header.cells)
    table = _Numbers(path, columns, width)
    described = []
    for row in data:
        table.add(row)
        name = "" if name_column is None else row.cell(name_column)
        described.append((name, {title: row.cell(column) for title, column in others.items()}))
    if not described:
        return
    ys = table.finish()
    x = _axis(path, list(points.values()), table.first_cells)
    words = " ".join([*(cell for row in titles for cell in row.cells), corner])
    words += " " + header.cells[columns[0]] if _is_axis_title(header.cells[columns[0]]) else ""
    unit, kind = stated_unit(words), stated_kind(words, max(y.max() for y in ys))
    for position, ((name, cells), y) in enumerate(zip(described, ys, strict=True), 1):
        name = name or f"{path.name} row {position}"
        yield Spectrum(name, x, y, unit, kind, _origin(cells), cells, path)


def _is_aside(row: Row, columns: list[int]) -> bool:
    """Whether a row is a remark or a total, as against a sample whose values are missing."""
    if len(row.cells) <= columns[0] and len(row.filled) == 1:
        return " " in row.filled[0] or row.is_summary
    return row.is_summary or row.cells[0].startswith("# ")


def _spectra_in_columns(path: Path, above: list[Row], rows: Iterator[Row]) -> Iterator[Spectrum]:
    sample = list(islice(rows, _FEWEST_POINTS))
    columns = sorted({c for row in sample for c, cell in enumerate(row.cells) if cell})
    headers = [row for row in above if all(row.cell(column) for column in columns[1:])]
    titles = headers[0] if len(columns) > 2 and headers else (headers or [Row(0, [])])[-1]
    axes = [column for column in columns if _is_axis_title(titles.cell(column))]
    if axes and not re.search(r"^x$|wave|^nm$", titles.cell(axes[0]), re.IGNORECASE):
        axes = [column for column in axes if column == columns[0]]
    columns = [column for column in columns if column >= (axes or columns)[0]]
    if len(columns) < 2 or _is_no_axis([row.cell(columns[0]) for row in sample]):
        return
    table = _Numbers(path, columns, max(columns[-1] + 1, len(titles.cells)))
    axis_cells = []
    for row in chain(sample, rows):
        if _is_point(row):
            table.add(row)
            axis_cells.append(row.cell(columns[0]))
    values = np.array(table.finish()).T.copy()
    x = _axis(path, axis_cells, table.first_cells[1:])
    for column, y in zip(columns[1:], values[1:], strict=True):
        if (
            np.array_equal(x, y)
            or titles.cell(column).lower() == titles.cell(columns[0]).lower() != ""
        ):
            x = _checked_axis(path, y)
            continue
        notes = [row.cell(c) for row in headers for c in (columns[0], column)]
        words = " ".join([*(" ".join(row.cells) for row in above if row not in headers), *notes])
        cells = {column_name(row.cell(columns[0])): row.cell(column) for row in headers}
        name = next((cells[name] for name in _NAME_COLUMNS if name in cells), "")
        if len(columns) > 2:
            name = name or titles.cell(column) or f"{path.name} column {columns.index(column) + 1}"
        cells = {
            title: cell for title, cell in cells.items() if title and not _is_axis_title(title)
        }
        unit, kind = stated_unit(words), stated_kind(words, y.max())
        cells = cells if len(headers) > 1 else {}
        yield Spectrum(name or path.name, x, y, unit, kind, _origin(cells), cells, path)


def _is_no_axis(cells: list[str]) -> bool:
    """Row numbers are no axis, and neither is text."""
    values = [number(cell) for cell in cells]
    return None in values or values in ([0, 1, 2], [1, 2, 3])


def _is_point(row: Row) -> bool:
    """Tell a point, even a mistyped one, from a remark or a total."""
    first, *values = row.filled
    if first[0] in "#;" or row.is_summary:
        return False
    return number(first) is not None or any(number(cell) is not None for cell in values)


def _origin(cells: dict[str, str]) -> Origin:
    return Origin(simulated=cells.get("simulated", "").lower() in ("true", "yes", "1"))


def _axis(path: Path, cells: list[str], value_cells: Sequence[str]) -> Floats:
    marked = [cell for cell in cells if not cell.isdigit()]
    if marked and all(re.fullmatch(r"\d\d?[.,]\d{3}", cell) for cell in marked):
        if not any(marked[0][-4] in cell for cell in value_cells):
            raise FileProblem(
                path.name,
                f'"{marked[0]}" on its axis may hold a thousands separator; save it without one',
            )
    return _checked_axis(path, np.array([number(cell) for cell in cells], dtype=np.float64))


def _checked_axis(path: Path, x: Floats) -> Floats:
    if not _is_ordered(x):
        steps = np.sign(np.diff(x))
        at = np.flatnonzero((steps == 0) | (steps != steps[0]))[0]
        raise FileProblem(
            path.name,
            f"its axis neither rises nor falls throughout: {x[at + 1]:g} follows {x[at]:g}",
        )
    return x


def _is_ordered(x: Floats) -> bool:
    steps = np.diff(x)
    return bool((steps > 0).all() or (steps < 0).all())


class _Numbers:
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
