"""Tables as people and spreadsheets save them: CSV, TSV and XLSX become rows of text."""

import csv
import io
import math
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from instruments.errors import FileProblem, unreadable
from instruments.files.text import encoding_of

MAX_TABLE_BYTES = 2_000_000_000
MAX_UNPACKED_XLSX_BYTES = 500_000_000

_XLSX_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
WORKBOOK_SIGNATURES = (_XLSX_SIGNATURE, _XLS_SIGNATURE)
# In order of preference. Commas come last because they may be decimal marks.
_SEPARATORS = "\t;| ,"
_LINES_SAMPLED = 100
# Not "average", which is also a grade.
_TOTAL = re.compile(r"(grand )?(totals?|sum|合计|总计):?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?\d{1,3}(?P<mark>[.,' ])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")


class Row(NamedTuple):
    """A row that is not empty, without blanks around its cells or empty cells at its end."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_total(self) -> bool:
        """Whether this is a total that a spreadsheet user put under the data."""
        return bool(_TOTAL.fullmatch(next(filter(None, self.cells))))


def read_records(path: Path, expected: Collection[str]) -> list[dict[str, str]]:
    """Read a label sheet or manifest: a record a row, under lower-case column names.

    The header is the first row that holds one of the `expected` names.
    """
    wanted = {column_name(name) for name in expected}
    with open_sheets(path) as sheets:
        for rows in sheets:
            for row in rows:
                if not wanted.isdisjoint(map(column_name, row.cells)):
                    return _records(path, row, list(rows))
    names = " or ".join(f'"{name}"' for name in sorted(wanted))
    raise FileProblem(path.name, f"has no column named {names}")


@contextmanager
def open_sheets(path: Path) -> Iterator[Iterable[Iterator[Row]]]:
    """Give each sheet's rows, read only as they are asked for. A text file is one sheet."""
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise FileProblem(path.name, f"is larger than {MAX_TABLE_BYTES // 10**6} MB")
        with path.open("rb") as file:
            signature = file.read(4)
        if signature == _XLS_SIGNATURE:
            raise FileProblem(
                path.name, "is an old or password-protected workbook; save it as XLSX or CSV"
            )
        with (_workbook if signature == _XLSX_SIGNATURE else _text)(path) as sheets:
            yield sheets
    except OSError as error:
        raise unreadable(path.name, error) from error


def column_name(cell: str) -> str:
    return " ".join(cell.lower().split())


def named_columns(path: Path, header: Row, columns: Iterable[int]) -> dict[str, int]:
    """Give the position of each of `columns` that has a name."""
    positions: dict[str, int] = {}
    for column in columns:
        name = column_name(header.cells[column])
        if name and positions.setdefault(name, column) != column:
            raise FileProblem(path.name, f'has two columns named "{name}"')
    return positions


def check_width(path: Path, row: Row, width: int) -> None:
    """Refuse a row that is too long, since its cells may have slipped into the wrong columns."""
    if len(row.cells) > width:
        raise FileProblem(
            path.name,
            f"line {row.line} has {len(row.cells)} cells where the table has {width} columns; "
            "name every column, and put quotes around a cell that holds the separator",
        )


def plain_characters(cell: str) -> str:
    """Turn full-width and raised digits, typeset minus signs and fixed blanks into plain ones."""
    return unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")


def number(cell: str) -> float | None:
    """Read a finite number with a decimal point or comma. A lone mark is a decimal mark."""
    cell = plain_characters(cell)
    grouped = _GROUPED.fullmatch(cell)
    if grouped and not re.fullmatch(r"[+-]?\d+[.,]\d+", cell):
        cell = cell.replace(grouped["mark"], "")
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None


def _records(path: Path, header: Row, rows: list[Row]) -> list[dict[str, str]]:
    columns = named_columns(path, header, range(len(header.cells)))
    records = []
    for row in _without_footer(rows) if len(columns) > 1 else rows:
        if row.cells != header.cells:
            check_width(path, row, len(header.cells))
            records.append({name: row.cell(column) for name, column in columns.items()})
    return records


def _without_footer(rows: list[Row]) -> list[Row]:
    """Drop totals and remarks at the end. A lone word stays: it may be a name with no label."""

    def is_footer(row: Row) -> bool:
        first, *others = row.filled
        is_remark = first.startswith("#") or (" " in first and not re.search(r"\.\w+$", first))
        return row.is_total or (is_remark and not others)

    end = len(rows)
    while end and is_footer(rows[end - 1]):
        end -= 1
    return rows[:end]


def _tidy(numbered: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    for line, raw in numbered:
        cells = list(map(str.strip, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


@contextmanager
def _text(path: Path) -> Iterator[Iterable[Iterator[Row]]]:
    try:
        with path.open("rb") as raw, io.TextIOWrapper(raw, encoding_of(raw.peek(4))) as file:
            yield [_tidy(_split(line.strip("\ufeff\x1a").replace("\xa0", " ") for line in file))]
    except UnicodeError as error:
        raise FileProblem(
            path.name, "is not Unicode text; save the table as CSV UTF-8 or XLSX"
        ) from error
    except csv.Error as error:
        raise FileProblem(path.name, f"is not a readable table ({error})") from error


def _split(lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    sample = list(islice(lines, _LINES_SAMPLED))
    if sample and (stated := re.match(r'"?sep=(.)', sample[0], re.IGNORECASE)):
        separator, sample[0] = stated[1], ""
    else:
        separator = _separator(sample)
    reader = csv.reader(chain(sample, lines), delimiter=separator, skipinitialspace=True)
    last_line = 0
    for cells in reader:
        if reader.line_num > last_line + 1 and any(
            separator in cell and cell.endswith("\n") for cell in cells
        ):
            raise csv.Error(f"a quotation mark in line {last_line + 1} is never closed")
        last_line = reader.line_num
        yield last_line, cells


def _separator(sample: list[str]) -> str:
    """Choose the separator that cuts the most lines into the same number of cells."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in sample]

    def agreeing_lines(separator: str) -> int:
        if separator == " ":
            counts = [len(line.split()) - 1 for line in bare if _is_blank_separated(line)]
        else:
            counts = [line.count(separator) for line in bare]
        return max(Counter(filter(None, counts)).values(), default=0)

    best = max(_SEPARATORS, key=agreeing_lines)
    return best if agreeing_lines(best) else ","


def _is_blank_separated(line: str) -> bool:
    """Trust blanks only between numbers, as spectrometers write them."""
    last_words = line.rsplit(maxsplit=2)[-2:]
    return all(number(word) is not None and not word.endswith(",") for word in last_words)


@contextmanager
def _workbook(path: Path) -> Iterator[Iterable[Iterator[Row]]]:
    import openpyxl  # slow to import, and the window starts without it

    with path.open("rb") as file:
        with _workbook_faults(path):
            unpacked_bytes = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            if unpacked_bytes > MAX_UNPACKED_XLSX_BYTES:
                limit = f"{MAX_UNPACKED_XLSX_BYTES // 10**6} MB"
                raise FileProblem(path.name, f"unpacks to more than {limit}; save it as CSV")
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        yield (
            _tidy(_sheet_cells(path, sheet))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        )


def _sheet_cells(path: Path, sheet: Any) -> Iterator[tuple[int, Iterable[str]]]:
    sheet.reset_dimensions()  # the stated size is often wrong
    with _workbook_faults(path):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, map(_cell_text, values)


@contextmanager
def _workbook_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        EOFError,
        RuntimeError,
        zlib.error,
        LookupError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise FileProblem(path.name, "is damaged, cut short or not an XLSX workbook") from error


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).replace("\xa0", " ")
