"""Spectra in tables: one a row under a header of wavelengths, or one a column beside them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.tables.cells import Row, number
from instruments.files.tables.found import SpectrumTable
from instruments.files.tables.in_columns import read_columns
from instruments.files.tables.in_rows import read_rows
from instruments.files.tables.layout import (
    LOWEST_POINT,
    NO_AXIS,
    ROWS_COMPARED,
    ROWS_SEARCHED,
    find_layout,
    numeric_blocks,
)
from instruments.files.tables.options import Layout, NoSpectra, TableOptions, UnclearLayout
from instruments.files.tables.sheets import open_sheets
from instruments.readings import Spectrum

_MANY_NUMBERS = 10


def read_spectrum_table(path: Path) -> list[Spectrum]:
    """Read every spectrum of a Unicode table or a workbook, or refuse it for one bad row."""
    table = read_table(path, TableOptions())
    if table.bad:
        raise FileProblem(path.name, table.bad[0].cause)
    return table.spectra


def read_table(path: Path, options: TableOptions) -> SpectrumTable:
    """Read the spectra of all the visible sheets. Sheets that hold none are passed over."""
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
    table = SpectrumTable(parts[min(parts)].layout)
    table.bad = [each for each in refusals if isinstance(each, UnclearLayout)]
    for sheet, part in parts.items():
        table.spectra += (replace(each, sheet=sheet) if sheet else each for each in part.spectra)
        table.headings = table.headings | part.headings
        table.point_headings = table.point_headings or part.point_headings
        table.name_columns[sheet] = part.name_columns.get(0, "")
        table.decimal_mark = table.decimal_mark or part.decimal_mark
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
        raise NoSpectra(path.name, _what_is_lacking(opening, options))
    above, body = opening[: place.start], chain(opening[place.start :], rows)
    del opening
    if place.layout is Layout.ROWS:
        table = read_rows(path, above, next(body), body, options)
    else:
        table = read_columns(path, above, body, options)
    if not (table.spectra or table.bad):
        raise NoSpectra(path.name, "holds an axis, but no sample's spectrum")
    return table


def _what_is_lacking(rows: list[Row], options: TableOptions) -> str:
    for row in rows:
        blocks = numeric_blocks(row, options)
        if blocks and len(blocks[0]) >= _MANY_NUMBERS:
            lowest = min(blocks[0], key=lambda column: number(blocks[0][column]) or 0)
            return (
                f"has no header of wavelengths or wavenumbers: line {row.line} holds "
                f'"{row.cells[lowest]}", and points are {LOWEST_POINT} or more, in nm or cm-1'
            )
    return NO_AXIS
