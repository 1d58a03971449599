from contextlib import suppress
from datetime import datetime

import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import FileProblem
from instruments.files.tables import TableOptions, read_file_list, workbooks

DAY = datetime(2024, 5, 6)


def write_xlsx(path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        ["Spring tea"],
        ["File", "Lot", "Day", "Oil"],
        ["a.jpg", 7, DAY, 0.4197],
        ["b.jpg", None, None, "#N/A"],
    ):
        sheet.append(row)
    sheet["D3"].number_format = "0.00%"
    sheet.merge_cells("A1:D1")
    sheet.merge_cells("B3:B4")
    book.save(path)


def write_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Tea")
    sheet.write_merge(0, 0, 0, 3, "Spring tea")
    for column, heading in enumerate(["File", "Lot", "Day", "Oil"]):
        sheet.write(1, column, heading)
    sheet.write(2, 0, "a.jpg")
    sheet.write_merge(2, 3, 1, 1, 7)
    sheet.write(2, 2, DAY, xlwt.easyxf(num_format_str="DD/MM/YY"))
    sheet.write(2, 3, 0.4197, xlwt.easyxf(num_format_str="0.00%"))
    sheet.write(3, 0, "b.jpg")
    sheet.row(3).set_cell_error(3, 0x2A)
    book.save(path)


@pytest.fixture(scope="module", params=[write_xlsx, write_xls])
def workbook(request, tmp_path_factory):
    request.param(path := tmp_path_factory.mktemp("books") / "book.xlsx")
    return path


def test_cells_are_read_as_they_are_shown(workbook):
    assert read_file_list(workbook, TableOptions()).rows == [
        {"file": "a.jpg", "lot": "7", "day": "2024-05-06", "oil": "41.97%"},
        {"file": "b.jpg", "lot": "7", "day": "", "oil": "#N/A"},
    ]


def test_a_merged_range_is_found_across_blocks(workbook, monkeypatch):
    monkeypatch.setattr(workbooks, "_BLOCK_BYTES", 7)
    assert read_file_list(workbook, TableOptions()).rows[1]["lot"] == "7"


@given(place=st.floats(0, 0.999), byte=st.none() | st.binary(min_size=1, max_size=1))
def test_a_damaged_workbook_is_read_or_refused(workbook, place, byte):
    content, damaged = workbook.read_bytes(), workbook.with_name("damaged.xls")
    at = int(place * len(content))
    damaged.write_bytes(content[:at] + (byte + content[at + 1 :] if byte else b""))
    with suppress(FileProblem):
        rows = read_file_list(damaged, TableOptions()).rows
        assert byte or len(rows) in (0, 2)


def test_the_size_limits_hold(workbook, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_XLSX_BYTES", 1000)
    monkeypatch.setattr(workbooks, "MAX_XLS_BYTES", 1000)
    with pytest.raises(FileProblem, match="MB; save it as CSV"):
        read_file_list(workbook, TableOptions())
