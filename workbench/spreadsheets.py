"""Tables that open correctly in a spreadsheet, where nobody's text becomes a formula."""

import csv
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from numbers import Real
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.formulas import defused
from workbench.files import replacing

Rows = Iterable[Sequence[object]]

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_SHEET_NAME = re.compile(r"[\\/*?:\[\]]")
_SHEET_NAME_LENGTH = 31
_COLUMN_WIDTH = 20
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384


def write_csv(path: Path, rows: Rows) -> None:
    """Write UTF-8 with the byte-order mark that Excel needs.

    Text that would be taken for a formula gets an apostrophe before it; numbers are left alone.
    """
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([_defused(_plain(value)) for value in row] for row in rows)


def write_xlsx(path: Path, sheets: Mapping[str, Rows]) -> None:
    """Write one sheet for each name, its first row as a header. Text is stored as text."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_SHEET_NAME.sub(" ", name)[:_SHEET_NAME_LENGTH])
        for row_number, row in enumerate(rows, 1):
            if row_number > _SHEET_ROWS or len(row) > _SHEET_COLUMNS:
                limit = f"{_SHEET_ROWS:,} rows and {_SHEET_COLUMNS:,} columns"
                raise FileProblem(path.name, f"can have {limit} at most. Export as CSV.")
            for column_number, value in enumerate(map(_plain, row), 1):
                cell = sheet.cell(row_number, column_number)
                if isinstance(value, str):
                    cell.value = _NOT_IN_XML.sub("\ufffd", value)
                    cell.data_type = "s"
                else:
                    cell.value = value
                if row_number == 1:
                    cell.font = Font(bold=True)
        sheet.sheet_format.defaultColWidth = _COLUMN_WIDTH
        sheet.freeze_panes = "A2"
    with replacing(path) as draft:
        book.save(draft)


def write_table(path: Path, name: str, rows: Rows) -> None:
    """Write CSV, or a workbook with one sheet of this name, as the path's suffix says."""
    require_table_suffix(path)
    if path.suffix.lower() == ".xlsx":
        write_xlsx(path, {name: rows})
    else:
        write_csv(path, rows)


def require_table_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise FileProblem(path.name, "must end in .csv or .xlsx")


def _plain(value: object) -> str | float | date | None:
    """Reduce a value to what a cell can hold. Spreadsheets know no time zones, and no NaN."""
    if isinstance(value, datetime):
        return value.astimezone().replace(tzinfo=None, microsecond=0)
    if value is None or isinstance(value, int | date):
        return value
    if isinstance(value, Real | Decimal):
        number = float(value)
        if not math.isfinite(number):
            return None
        return int(number) if number.is_integer() else number
    return str(value)


def _defused(value: object) -> object:
    return defused(value) if isinstance(value, str) else value
