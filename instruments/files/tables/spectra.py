"""Spectra in tables: one a row under a header of wavelengths, or one a column beside them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.axis_words import names_axis, without_unit
from instruments.files.tables.cells import Row, number
from instruments.files.tables.found import SpectrumTable
from instruments.files.tables.in_columns import read_columns
from instruments.files.tables.in_rows import read_rows
from instruments.files.tables.layout import ROWS_COMPARED, ROWS_SEARCHED, find_layout, no_axis
from instruments.files.tables.options import Layout, NoSpectra, TableOptions, UnclearLayout
from instruments.files.tables.sheets import NotUnicode, open_sheets
from instruments.readings import Spectrum

_LONG_ROWS_SEARCHED = 30_000
_WIDEST_LONG_TABLE = 30


def read_spectrum_table(path: Path) -> list[Spectrum]:
    """Read every spectrum of a Unicode table or a workbook, or refuse it for one bad row."""
    table = read_table(path, TableOptions())
    if table.bad:
        raise FileProblem(path.name, table.bad[0].cause)
    return table.spectra


def read_table(path: Path, options: TableOptions) -> SpectrumTable:
    """Read the spectra of all the visible sheets. Sheets that hold none are passed over."""
    try:
        return _read_sheets(path, options)
    except NotUnicode:
        raise
    except FileProblem:
        with open_sheets(path, options.encoding_of(path)) as sheets:
            for rows in sheets:
                _refuse_long_format(path, rows)
        raise


def _read_sheets(path: Path, options: TableOptions) -> SpectrumTable:
    parts: dict[int, SpectrumTable] = {}
    refusals = []
    with open_sheets(path, options.encoding_of(path)) as sheets:
        for sheet, rows in enumerate(sheets):
            try:
                parts[sheet] = _read_sheet(path, rows, options)
            except (NoSpectra, UnclearLayout) as refusal:
                refusals.append(refusal)
    if not parts:
        raise refusals[0] if refusals else NoSpectra(path.name, "has no visible sheet")
    table = SpectrumTable(parts[min(parts)].layout, notation=parts[min(parts)].notation)
    table.bad = [each for each in refusals if isinstance(each, UnclearLayout)]
    for sheet, part in parts.items():
        table.spectra += (replace(each, sheet=sheet) if sheet else each for each in part.spectra)
        table.headings = table.headings | part.headings
        table.point_headings = table.point_headings or part.point_headings
        table.name_columns[sheet] = part.name_columns.get(0, "")
        table.bad += part.bad
        table.passed_over += part.passed_over
    if not table.spectra:
        raise FileProblem(path.name, table.bad[0].cause)
    return table


def _read_sheet(path: Path, rows: Iterator[Row], options: TableOptions) -> SpectrumTable:
    # Spectra in rows are found at once, and their wide rows are best not held as text.
    opening = list(islice(rows, 2 * ROWS_COMPARED))
    place = find_layout(path, opening, options)
    if not place or place.start > ROWS_COMPARED:
        opening += islice(rows, ROWS_SEARCHED - ROWS_COMPARED)
        place = find_layout(path, opening, options)
    if not place:
        raise no_axis(path, opening, options)
    above, body = opening[: place.start], chain(opening[place.start :], rows)
    del opening
    if place.layout is Layout.ROWS:
        table = read_rows(path, above, next(body), body, options)
    else:
        table = read_columns(path, above, body, options)
    if not (table.spectra or table.bad):
        raise NoSpectra(path.name, "holds an axis, but no sample's spectrum")
    return table


def _refuse_long_format(path: Path, rows: Iterator[Row]) -> None:
    """Give the true cause for a table whose column of wavelengths repeats for each sample."""
    for header in islice(rows, ROWS_COMPARED):
        axis = next((at for at, cell in enumerate(header.cells) if names_axis(cell)), None)
        if axis is not None and 2 < len(header.cells) <= _WIDEST_LONG_TABLE:
            cells = (without_unit(row.cell(axis)) for row in islice(rows, _LONG_ROWS_SEARCHED))
            x = list(filter(None, map(number, cells)))
            if len(x) > 1.5 * len(set(x)):
                raise FileProblem(
                    path.name,
                    f'is in long format: "{header.cells[axis]}" repeats for each sample, with one '
                    "value a row; pivot it so that each spectrum has a row or a column",
                )
