import csv
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings, strategies
from openpyxl import load_workbook

from instruments.errors import FileProblem
from instruments.files.formulas import defused, restored
from workbench.spreadsheets import write_csv, write_xlsx

FORMULAS = ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " =1"]


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_csv_keeps_text_and_numbers(tmp_path):
    row = ["云南", 'a,"b"\nc', -1.5, np.float64(0.25), np.int64(-3), None, float("nan")]
    write_csv(path := tmp_path / "lot.csv", [row])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert read_csv(path) == [["云南", 'a,"b"\nc', "-1.5", "0.25", "-3", "", ""]]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_csv_cell_is_a_formula_whichever_separator_the_reader_assumes(tmp_path, delimiter):
    write_csv(path := tmp_path / "lot.csv", [[text] for text in [*FORMULAS, "a;=1", "a\n=1"]])
    starts = {cell.strip()[:1] for row in read_csv(path, delimiter) for cell in row}
    assert "'" in starts
    assert starts.isdisjoint("=+-@")


@settings(max_examples=400, derandomize=True)
@given(strategies.text("'=-; \t\n\"a", max_size=7))
def test_reading_takes_off_just_the_apostrophes_that_writing_put(text):
    assert restored(defused(text)) == text


def test_xlsx_refuses_more_columns_than_a_spreadsheet_has(tmp_path):
    with pytest.raises(FileProblem, match="Export as CSV"):
        write_xlsx(tmp_path / "wide.xlsx", {"Wide": [range(16_385)]})


def test_xlsx_stores_text_as_text_and_numbers_as_numbers(tmp_path):
    texts, when = [*FORMULAS, "#N/A", "007", "云南"], datetime(2026, 3, 1, 8, 30)
    rows = [texts, [np.float32(0.5), 3, when.astimezone(), "a\x00b"]]
    write_xlsx(path := tmp_path / "lot.xlsx", {"Lot 1/2": rows})
    sheet = load_workbook(path)["Lot 1 2"]
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in texts]
    assert [cell.value for cell in sheet[2][:4]] == [0.5, 3, when, "a\ufffdb"]
