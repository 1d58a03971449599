from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import FileProblem
from instruments.files.tables import TableOptions, number, read_file_list, workbooks

RECORDS = [{"file": "a 1.jpg", "label": "good"}, {"file": "b.jpg", "label": "average"}]


def read_rows(path):
    records = read_file_list(path, TableOptions())
    if records.bad:
        raise records.bad[0]
    return records.rows


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "标签.csv").write_bytes(text.encode(encoding))
        return read_rows(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "file,label\na 1.jpg,good\nb.jpg,average",
        "\ufeffFILE; Label \r\na 1.jpg ; good\r\n;\r\nb.jpg;average\r\n",
        "file\tlabel\ra\xa01.jpg\tgood\rb.jpg\taverage\r",
        'sep=;\n"file";"label"\n"a 1.jpg";"good"\n"b.jpg";"average"\n',
        "Tea, spring 2024\n\n,file,,label,\n,a 1.jpg,,good,\n,b.jpg,,average,\n",
        "file,label\na 1.jpg,good\nfile,label\nb.jpg,average\nTotal,2\n\nChecked by Li\n",
        "file,label\n-,(grade)\na 1.jpg,good\nb.jpg,average",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, text):
    assert read(text) == RECORDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_in_unicode_are_kept(read, encoding):
    assert read("file,label\nb.jpg,龙井 Año °C\n", encoding)[0]["label"] == "龙井 Año °C"


@pytest.mark.parametrize("other_rows", [0, 5000])
@pytest.mark.parametrize(("encoding", "label"), [("gb18030", "龙井"), ("cp1252", "Año")])
def test_an_old_code_page_is_refused_rather_than_guessed(read, encoding, label, other_rows):
    with pytest.raises(FileProblem, match="save the table as CSV UTF-8"):
        read("file,label\n" + "a.jpg,x\n" * other_rows + f"b.jpg,{label}\n", encoding)


def test_a_label_at_the_end_of_a_long_file_is_not_garbled(read):
    assert read("file,label\n" + f"{'a' * 999},x\n" * 300 + "b,龙井\n")[-1]["label"] == "龙井"


def test_a_workbook_gives_its_cells_as_they_are_shown(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    sheet.append(["File", "Label", "Day", "Moisture"])
    sheet.append(["a.0", 1.0, datetime(2024, 5, 6), 12.5])
    book.save(path := tmp_path / "labels.xlsx")
    assert read_rows(path) == [
        {"file": "a.0", "label": "1", "day": "2024-05-06", "moisture": "12.5"}
    ]
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_XLSX_BYTES", 1000)
    with pytest.raises(FileProblem, match="unpacks to more than"):
        read_rows(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("a.jpg,x\nb.jpg,y\n", "has no header"),
        ("file,label,Label\na.jpg,x,y\n", 'two columns named "label"'),
        ("file,label\na.jpg,x\nb,c.jpg,y\n", "line 3 has 3 cells"),
        ('file,label\na.jpg,"x\nb.jpg,y\n', "quotation mark in line 2"),
    ],
)
def test_an_unusable_sheet_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(FileProblem, match=cause):
        read(text)


def test_a_missing_file_is_a_problem(tmp_path):
    with pytest.raises(FileProblem, match="cannot be read"):
        read_rows(tmp_path / "absent.csv")


@given(st.floats(-1e9, 1e9))
def test_numbers_read_in_every_spelling(value):
    assert number(repr(value)) == number(repr(value).replace(".", ",")) == value
    english = f"{value:,.2f}"
    for spelling in (english, english.translate(str.maketrans(",.", ".,"))):
        assert number(spelling) == round(value, 2)


@pytest.mark.parametrize("cell", ["", "nan", "inf", "1_1", "1,2,3", "n/a"])
def test_other_text_is_no_number(cell):
    assert number(cell) is None
