"""Label sheets and manifests: a record a row, under lower-case column names."""

import re
from dataclasses import dataclass
from pathlib import Path

from instruments.errors import FileProblem
from instruments.files.tables import roles
from instruments.files.tables.cells import Notation, Row, filled_down, named_columns
from instruments.files.tables.options import TableOptions
from instruments.files.tables.sheets import NotUnicode, open_sheets

_UNIT = re.compile(r"[%‰°]\D*|[(\[]\D+[)\]]|[mk]?g/(k?g|m?l)|-", re.IGNORECASE)


@dataclass(frozen=True)
class Records:
    """A table with a row for each file or sample, which is named in the column `key`."""

    path: Path
    rows: list[dict[str, str]]
    key: str
    headings: dict[str, str]
    """The spelling in the file of each column's name."""
    bad: list[FileProblem]
    """The rows that are left out."""
    notation: Notation


def read_file_list(path: Path, options: TableOptions) -> Records:
    """Read a label sheet or manifest, whatever its headings, from the sheet that is most like one.

    Its key is the column `file`, else one of file names, else one of ids, else the first.
    """
    with open_sheets(path, options.encoding_of(path)) as sheets:
        filled = [rows for sheet in sheets if (rows := list(sheet))]
    if not filled:
        raise FileProblem(path.name, "is empty")
    known = [(rows, at) for rows in filled if (at := roles.known_header(rows)) is not None]
    rows, at = (
        known[0] if known else (longest := max(filled, key=len), roles.first_full_row(longest))
    )
    if not known and roles.FILE_NAME.fullmatch(rows[at].filled[0]):
        raise FileProblem(path.name, 'has no header; put one such as "file,label" above its rows')
    return _records(path, rows[at], rows[at + 1 :], options)


def read_returned_list(path: Path, encoding: str) -> Records:
    """Read a list as Unicode, or else in the `encoding` that the station chose for such files."""
    try:
        return read_file_list(path, TableOptions())
    except NotUnicode as problem:
        if not encoding:
            raise FileProblem(path.name, "is not UTF-8; save it as CSV UTF-8 or XLSX") from problem
        return read_file_list(path, TableOptions(encoding))


def _records(path: Path, header: Row, rows: list[Row], options: TableOptions) -> Records:
    if not header.cells[0] and not all(row.cell(0).isdigit() or not row.cell(0) for row in rows):
        header = header._replace(cells=[roles.UNHEADED, *header.cells[1:]])
    columns = named_columns(path, header, range(len(header.cells)))
    while rows and len(columns) > 1 and _is_footer(rows[-1], columns):
        rows.pop()
    has_units = rows and all(map(_UNIT.fullmatch, rows[0].filled))
    units = rows.pop(0) if has_units else Row(0, [])
    records, bad = [], []
    for row in filled_down(rows, [columns[name] for name in options.filled_down & set(columns)]):
        if excess := row.excess(len(header.cells)):
            bad.append(FileProblem(path.name, excess))
        elif row.cells != header.cells:
            records.append({name: row.cell(column) for name, column in columns.items()})
    headings = {name: _with_unit(header.cells[at], units.cell(at)) for name, at in columns.items()}
    key = roles.key_column(list(columns), records)
    return Records(path, records, key, headings, bad, Notation(separator=header.separator))


def _with_unit(heading: str, cell: str) -> str:
    unit = cell.strip("()[]-")
    return f"{heading} ({unit})" if unit and not heading.endswith(f"({unit})") else heading


def _is_footer(row: Row, columns: dict[str, int]) -> bool:
    lead = row.filled[0]
    is_label = "label" in columns and row.cell(columns["label"]) == lead
    return row.is_remark or (roles.is_summary(lead) and not is_label)
