"""1,250 is a number only where its table settles which."""

import openpyxl
import pytest

from instruments.errors import Problem
from instruments.files.tables import TableOptions, read_file_list
from workbench.bench.collect.columns import ColumnChoices, columns_of_list
from workbench.bench.collect.loading import load_samples
from workbench.bench.collect.properties import merged
from workbench.bench.train.numeric.references import read_references
from workbench.samples import Property


def weights(path):
    records = read_file_list(path, TableOptions())
    columns = columns_of_list(ColumnChoices(), records)
    return [columns.read(row).properties["weight"].value for row in records.rows]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('file,weight\na,"1,250"\nb,980', "1,250"),
        ("file;weight\na;1,250 kg\nb;980", "1,250 kg"),
        ("file;weight\na;1.250\nb;980", "1.250"),
        ("file;weight\na;1,250\nb;12,5\nc;12.5", "1,250"),
        ("file;weight;bale\na;1,250;12.1", "1,250"),
        ("file,weight\na,1.250\nb,980", 1.25),
        ("file;weight\na;1,250\nb;45,2 kg", 1.25),
        ("file;weight;oil\na;1,250;0,5", 1.25),
        ("file;weight (%)\na;1,250", 1.25),
        ("file;weight;oil\na;1.250;0,5", 1250),
        ('file,weight\na,"1,250"\nb,"1,300.5"', 1250),
    ],
)
def test_a_table_settles_the_mark_or_the_cell_stays_text(tmp_path, text, first):
    (path := tmp_path / "t.csv").write_text(text, "utf-8")
    assert weights(path)[0] == first


@pytest.mark.parametrize(
    ("cells", "read"), [((1.234, "12,5"), [1.234, 12.5]), (("1,250", 12.5), ["1,250", 12.5])]
)
def test_a_workbooks_numbers_and_texts_say_nothing_of_each_other(tmp_path, cells, read):
    book = openpyxl.Workbook()
    for row in [("file", "weight"), *zip("ab", cells, strict=True)]:
        book.active.append(row)
    book.save(path := tmp_path / "t.xlsx")
    assert weights(path) == read


def test_an_ambiguous_replicate_is_not_left_out_of_a_mean():
    assert merged([{"K": Property(980.0)}, {"K": Property("1,250")}]) == {"K": Property("1,250")}


def test_an_ambiguous_laboratory_value_is_named_and_not_learned(tmp_path):
    (path := tmp_path / "t.csv").write_text("id;K;900;910;920\na;1,250;5;6;7\nb;980;6;7;9")
    loaded = load_samples([path])
    assert loaded.ambiguous_numbers == ["a: K “1,250” could be 1250 or 1.25; write 1250 or 1,2500"]
    with pytest.raises(Problem, match="could be 1250"):
        read_references(loaded.dataset("t"), ["K"])
