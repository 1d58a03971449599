import csv

import pytest

from instruments.errors import Problem
from instruments.ftnir.simulator import tea_spectra
from workbench.bench.train.label_list import read_list, write_list
from workbench.project.project import Project
from workbench.samples import Sample

NAMES = ("007", "twin", "twin", "=1+1")
SAMPLES = [Sample(n, (s,)) for n, s in zip(NAMES, tea_spectra(4, points=20), strict=True)]


@pytest.fixture
def dataset(tmp_path):
    with Project.create(tmp_path / "project") as project:
        dataset = project.datasets.create("2026")
        dataset.add(SAMPLES)
        yield dataset


def test_a_list_comes_back_from_a_spreadsheet_that_altered_it(dataset, tmp_path):
    path = tmp_path / "list.csv"
    write_list(path, SAMPLES, {})
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    rows[0][0] = "7"
    for row, label in zip(rows, ("anhui ", "", "Hubei", "HUBEI"), strict=True):
        row[header.index("label")] = label
    lines = [["To label"], [], [name.upper() for name in header], *rows]
    path.write_text("\r\n".join(map(";".join, lines)), "utf-8-sig")
    filled = read_list(path, dataset, ["Anhui"])
    dataset.set_labels(filled.label_by_id)
    assert [row.label for row in dataset.rows()] == ["Anhui", "", "Hubei", "Hubei"]
    dataset.undo()
    assert not any(row.label for row in dataset.rows())


def test_without_ids_only_a_name_that_is_certain_counts(dataset, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("name,label\n'=1+1,A\ntwin,B\nstranger,A\n")
    filled = read_list(path, dataset, [])
    assert (filled.label_by_id, filled.unmatched) == ({SAMPLES[3].id: "A"}, ["twin", "stranger"])


def test_a_class_that_is_spelled_like_a_missing_value_is_a_label(dataset, tmp_path):
    write_list(path := tmp_path / "list.csv", SAMPLES, {SAMPLES[0].id: "NA"})
    assert read_list(path, dataset, ["EU", "NA"]).label_by_id == {SAMPLES[0].id: "NA"}


@pytest.mark.parametrize(
    ("rows", "cause"), [("007,A\n007,B", "two different labels"), ("007,", "has no label for")]
)
def test_a_list_that_says_nothing_or_two_things_is_refused(dataset, tmp_path, rows, cause):
    path = tmp_path / "list.csv"
    path.write_text(f"name,label\n{rows}\n")
    with pytest.raises(Problem, match=cause):
        read_list(path, dataset, [])


def test_a_list_in_the_stations_code_page_is_read(dataset, tmp_path):
    (path := tmp_path / "list.csv").write_text("name,label\n007,龙井\n'=1+1,NA\n", "gbk")
    with pytest.raises(Problem, match="save it as CSV UTF-8"):
        read_list(path, dataset, [])
    assert read_list(path, dataset, [], "gbk").label_by_id == {SAMPLES[0].id: "龙井"}
