"""The visible sheets of XLSX and XLS workbooks, with cells as a spreadsheet shows them."""

import io
import re
import struct
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

from instruments.errors import FileProblem

MAX_UNPACKED_XLSX_BYTES = 500_000_000
MAX_XLS_BYTES = 200_000_000

_XLSX_SIGNATURE = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (_XLSX_SIGNATURE, b"\xd0\xcf\x11\xe0")
_MERGE = re.compile(rb"mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)[\"']")
_BLOCK_BYTES = 1 << 20
# In a number format, a sign in quotes or after a backslash is mere text, and scales nothing.
_FORMAT_TEXT = re.compile(r'"[^"]*"|\\.')
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, AssertionError),
    *(ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError),
)

_Sheet = Iterator[tuple[int, list[str]]]
"""Each row's number, from 1, and its cells."""


class _Merge(NamedTuple):
    lines: range
    columns: range


@contextmanager
def open_workbook(path: Path, file: io.BufferedReader) -> Iterator[Iterable[_Sheet]]:
    """Give the sheets. Every cell of a merged range holds the range's value."""
    with _refusing_damage(path):
        sheets = (_xlsx if file.peek(4).startswith(_XLSX_SIGNATURE) else _xls)(path, file)
    yield (_unmerged(path, rows, merges) for rows, merges in sheets)


def _xlsx(path: Path, file: IO[bytes]) -> list[tuple[_Sheet, Iterable[_Merge]]]:
    import openpyxl  # slow to import, and the window starts without it

    archive = zipfile.ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_XLSX_BYTES:
        limit = f"{MAX_UNPACKED_XLSX_BYTES // 10**6} MB"
        raise FileProblem(path.name, f"unpacks to more than {limit}; save it as CSV")
    with warnings.catch_warnings(action="ignore"):  # about styles and drawings that it drops
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    return [
        (_xlsx_rows(sheet), _xlsx_merges(archive, sheet))
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _xlsx_rows(sheet: Any) -> _Sheet:
    def text(cell: Any) -> str:
        value = cell.value
        return "" if value is None else _text(value, cell.number_format if cell.has_style else "")

    sheet.reset_dimensions()  # the stated size is often wrong
    for line, cells in enumerate(sheet.iter_rows(), 1):
        yield line, list(map(text, cells))


def _xlsx_merges(archive: zipfile.ZipFile, sheet: Any) -> Iterator[_Merge]:
    """Find the merged ranges, which follow the cells and which openpyxl's streaming leaves out."""
    from openpyxl.worksheet.cell_range import CellRange

    with archive.open(sheet._worksheet_path) as part:
        rest = b""
        while block := part.read(_BLOCK_BYTES):
            whole_tags, _, rest = (rest[-200:] + block).rpartition(b"<")
            for name in _MERGE.findall(whole_tags):
                left, top, right, bottom = CellRange(name.decode()).bounds
                yield _Merge(range(top, bottom + 1), range(left - 1, right))


def _xls(path: Path, file: IO[bytes]) -> list[tuple[_Sheet, Iterable[_Merge]]]:
    import xlrd
    from xlrd.biffh import XLRDError
    from xlrd.compdoc import CompDocError

    if path.stat().st_size > MAX_XLS_BYTES:
        raise FileProblem(path.name, f"is larger than {MAX_XLS_BYTES // 10**6} MB; save it as CSV")
    try:
        book = xlrd.open_workbook(
            file_contents=file.read(), logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    except (XLRDError, CompDocError) as error:
        raise FileProblem(
            path.name, "is password-protected, damaged or not a workbook; save it as XLSX or CSV"
        ) from error
    return [
        (
            _xls_rows(book, sheet),
            [_Merge(range(a + 1, b + 1), range(c, d)) for a, b, c, d in sheet.merged_cells],
        )
        for sheet in book.sheets()
        if not sheet.visibility
    ]


def _xls_rows(book: Any, sheet: Any) -> _Sheet:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _text(xlrd.xldate_as_datetime(cell.value, book.datemode), "")
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return _text(value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)

    for line, cells in enumerate(sheet.get_rows(), 1):
        yield line, list(map(text, cells))


def _text(value: object, number_format: str) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        if number_format and "%" in _FORMAT_TEXT.sub("", number_format):
            return f"{100 * value:.15g}%"
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).replace("\xa0", " ").strip()


def _unmerged(path: Path, rows: _Sheet, merges: Iterable[_Merge]) -> _Sheet:
    with _refusing_damage(path):
        starting = defaultdict(list)
        for merge in merges:
            starting[merge.lines.start].append(merge)
        spread: list[tuple[_Merge, str]] = []
        for line, cells in rows:
            spread = [(merge, text) for merge, text in spread if line in merge.lines]
            if len(cells) - cells.count("") > 1:  # a title across the table stays one cell
                begun = (m for m in starting.get(line, ()) if m.columns.start < len(cells))
                spread += [(merge, cells[merge.columns.start]) for merge in begun]
            for (_, columns), text in spread if any(cells) else ():
                cells.extend([""] * (columns.stop - len(cells)))
                cells[columns.start : columns.stop] = [text] * len(columns)
            yield line, cells


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise FileProblem(path.name, "is damaged, cut short or not an Excel workbook") from error
