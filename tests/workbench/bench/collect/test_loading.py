import codecs
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from instruments.errors import Problem
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Kind, Spectrum, Unit
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.project.project import Project
from workbench.samples import Sample

VISIBLE = ",".join(map(str, range(400, 701, 10)))


@pytest.fixture
def write(tmp_path):
    """Write a file. Photos are not opened when they are loaded, so any text will do for one."""

    def write(name, text=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name if text is None else text, encoding="utf-8", newline="")
        return path

    return write


def flat(level):
    return ",".join([str(level)] * 31)


def described(loaded, *fields):
    fields = fields or ("name", "label")
    return [tuple(getattr(sample, field) for field in fields) for sample in loaded.samples]


def test_subfolders_are_classes_and_clutter_is_passed_over(write, tmp_path):
    for name in ("Light/10.JPG", "Light/2.jpg", "Dark/deep/1.png", "SOURCE.md", "LICENSE.txt"):
        write(name)
    for name in (".DS_Store", "Thumbs.db", "~$x.xlsx", "._2.jpg", "remarks.txt", "__MACOSX/a.jpg"):
        write(f"Light/{name}")
    loaded = load_samples([tmp_path])
    assert described(loaded) == [
        ("Dark/deep/1.png", "Dark"),
        ("Light/2.jpg", "Light"),
        ("Light/10.JPG", "Light"),
    ]
    assert loaded.problems == []
    assert loaded.samples[1].photos[0].content == tmp_path / "Light/2.jpg"


def test_each_level_of_folder_can_have_a_role(write, tmp_path):
    write("2024/x/Anhui/1.jpg")
    loaded = load_samples([tmp_path], LoadOptions(folders=("batch", "", "label")))
    assert described(loaded, "batch", "label") == [("2024", "Anhui")]


def test_several_folders_are_classes_but_one_alone_is_not(write):
    dark, light = write("Dark/1.jpg").parent, write("Light/1.jpg").parent
    assert described(load_samples([dark, light])) == [
        ("Dark/1.jpg", "Dark"),
        ("Light/1.jpg", "Light"),
    ]
    assert described(load_samples([dark])) == [("1.jpg", "")]


def test_bad_files_are_named_and_the_rest_are_read(write, tmp_path):
    write("data/A/1.jpg"), write("data/A/2.dng", "\0\0"), write("data/A/3.0", "")
    loaded = load_samples([tmp_path / "data", tmp_path / "absent.jpg"])
    assert described(loaded) == [("A/1.jpg", "A")]
    names = [Path(problem.name).name for problem in loaded.problems]
    assert names == ["2.dng", "3.0", "absent.jpg"]


def test_a_manifest_ties_photos_and_spectra_into_samples(write, tmp_path):
    write("Photos/Leaf 1.jpg"), write("unlisted.jpg")
    write("spots.csv", f"{VISIBLE}\n{flat(30)}\n{flat(32)}\n")
    rows = "photos\\LEAF 1.JPG,L1,Orange,14.5\nspots.csv,l1,,\ngone.jpg,L2,Lemon,\n"
    write("Manifest.CSV", f"File,Sample,Label,Moisture\n{rows}")
    loaded = load_samples([tmp_path])
    (leaf,) = loaded.samples
    assert (leaf.name, leaf.label, leaf.properties["Moisture"].value) == ("L1", "Orange", 14.5)
    assert [spectrum.y[0] for spectrum in leaf.spectra] == [0.30, 0.32]
    assert leaf.photos[0].content.samefile(tmp_path / "Photos/Leaf 1.jpg")
    assert [problem.name for problem in loaded.problems] == ["gone.jpg"]


@pytest.mark.parametrize(
    "text",
    [
        "file,label,batch\n1.jpg,2.5,7\n2.jpg,3,8\n",
        codecs.BOM_UTF8.decode()
        + "Harvest\r\n\r\nFILE;Label;Batch\r\n1.jpg;2,5;7\r\n;;\r\n2.jpg;3;8",
        "batch\tlabel\tfile\n7\t2.5\t./1.jpg\n8\t3\t2.jpg\n",
    ],
)
def test_a_table_of_files_reads_alike_however_it_was_saved(write, text):
    photos = [write("1.jpg"), write("2.jpg")]
    table, expected = write("list.csv", text), [("2.5", "7"), ("3", "8")]
    assert described(load_samples([table]), "label", "batch") == expected
    assert described(load_samples(photos, LoadOptions(sheet=table)), "label", "batch") == expected


@pytest.mark.parametrize(
    "text",
    [
        "file,900,910,920\na.0,7,2,3\nb.0,4,5,6\n",
        "File,a.0,b.0\n900,7,4\n910,2,5\n920,3,6\n",
    ],
)
def test_spectra_may_name_the_files_that_they_came_from(write, text):
    loaded = load_samples([write("t.csv", text)])
    assert [list(sample.spectra[0].y) for sample in loaded.samples] == [[7, 2, 3], [4, 5, 6]]


def test_spellings_of_a_label_are_one_class(write):
    labels = ["light  brown", "Light Brown", "Light Brown", "LIGHTBROWN\u200b", "2,5", "2.50"]
    rows = "".join(f"{label};{at};1;1\n" for at, label in enumerate(labels))
    dataset = load_samples([write("t.csv", f"label;900;910;920\n{rows}")]).dataset("t")
    assert dataset.balance == {"Light Brown": 4, "2.5": 2}


def test_readings_that_disagree_are_a_problem_by_name(write):
    table = write("t.csv", "sample,label,900,910,920\na,X,1,2,3\na,Y,1,2,4\nb,X,1,2,5\nb,x,1,2,6\n")
    loaded = load_samples([table])
    assert described(loaded) == [("b", "X")]
    assert [str(problem) for problem in loaded.problems] == [
        'a: has readings that disagree on the label: "X" and "Y"'
    ]


def test_two_tables_may_number_their_samples_alike(write):
    tables = [write(f"{n}.csv", f"sample,900,910,920\n1,{n},2,3\n") for n in (1, 2)]
    assert len(load_samples(tables).samples) == 2


def test_columns_are_named_in_any_case_and_must_exist(write):
    table = write("t.csv", "Origin,Garden,900,910,920\nAnhui,g1,1,2,3\n")
    loaded = load_samples([table], LoadOptions(label="ORIGIN", group="garden"))
    assert described(loaded, "label", "group") == [("Anhui", "g1")]
    with pytest.raises(Problem, match=r'no column "year".*origin, garden'):
        load_samples([table], LoadOptions(batch="year"))


def test_a_pattern_reads_file_names(write, tmp_path):
    write("old/Anhui_g1_2024_a_b.jpg"), write("old/odd.jpg")
    loaded = load_samples([tmp_path], LoadOptions(pattern="{label}_{group}_{year}_*"))
    assert described(loaded, "label", "group", "batch") == [("Anhui", "g1", "2024"), ("", "", "")]
    assert loaded.unmatched_files == ["old/odd.jpg"]


@pytest.mark.parametrize("pattern", ["*", "{grade}_*", "{label}_{label}", "{label"])
def test_a_pattern_that_says_nothing_usable_is_refused(pattern):
    with pytest.raises(Problem, match="pattern"):
        load_samples([], LoadOptions(pattern=pattern))


def test_a_sheet_matches_with_or_without_suffix_and_lists_the_rest(write, tmp_path):
    for name in ("a.jpg", "b.jpg", "c.jpg", "d.jpg"):
        write(f"photos/{name}")
    sheet = write("labels.csv", "name,label\nA,X\nC:\\old\\b.JPG,Y\nd,X\nd,Y\nz,X\n")
    loaded = load_samples([tmp_path], LoadOptions(sheet=sheet))
    assert [label for (label,) in described(loaded, "label")] == ["X", "Y", ""]
    assert (loaded.unmatched_rows, loaded.unmatched_files) == (["z"], ["photos/c.jpg"])
    assert [problem.name for problem in loaded.problems] == ["photos/d.jpg"]


def test_one_row_does_not_label_two_files_of_the_same_name(write, tmp_path):
    write("A/1.jpg"), write("B/1.jpg")
    loaded = load_samples([tmp_path], LoadOptions(sheet=write("s.csv", "file,label\n1.jpg,X\n")))
    assert "add the folder" in str(loaded.problems[0])


def test_only_plainly_visible_tables_are_taken_for_reflectance(write):
    visible = load_samples([write("v.csv", f"{VISIBLE}\n{flat(40)}\n")])
    spectrum = visible.samples[0].spectra[0]
    assert (spectrum.x_unit, spectrum.y_kind, spectrum.y[0]) == (Unit.NM, Kind.REFLECTANCE, 0.4)
    wide = write("w.csv", f"{VISIBLE},1500,1510,1520\n{flat(0.4)},0.4,0.4,0.4\n")
    loaded = load_samples([wide])
    assert (loaded.unit_unstated, loaded.kind_unstated) == (True, True)
    assert not load_samples([wide], LoadOptions(for_colour=True)).kind_unstated
    stated = load_samples([wide], LoadOptions(unit=Unit.NM, kind=Kind.ABSORBANCE))
    assert stated.samples[0].spectra[0].y_kind is Kind.ABSORBANCE


def test_files_share_their_axis_and_duplicates_are_listed(write, tmp_path):
    x = np.linspace(9000, 4000, 5)
    for name, y in (("a.0", x), ("b.0", x[::-1]), ("c.0", x)):
        write_specimen(tmp_path / name, x, y)
    write("d.jpg", "same"), write("e.jpg", "else"), write("f.jpg", "same")
    loaded = load_samples([tmp_path])
    assert loaded.duplicates == [("a.0", "c.0"), ("d.jpg", "f.jpg")]
    assert loaded.samples[0].spectra[0].x is loaded.samples[2].spectra[0].x


def test_a_project_is_read_while_another_program_writes_to_it(tmp_path):
    spectrum = Spectrum("s", np.arange(900.0, 903), np.ones(3))
    with Project.create(tmp_path) as project:
        project.datasets.create("Other")
        leaves = project.datasets.create("Leaves", ("B", "A"))
        leaves.add([Sample("s", (spectrum,), "A", "lot", "2024")])
        loaded = load_samples([tmp_path], LoadOptions(dataset="leaves", group="batch"))
        with pytest.raises(Problem, match="“Other”, “Leaves”"):
            load_samples([tmp_path])
    assert (described(loaded, "label", "group"), loaded.scale) == ([("A", "2024")], ("B", "A"))


def test_a_day_is_one_batch_however_it_is_spelled(write):
    days = "2024-03-13;13/03/2024;3/13/24;13.3.2024;13-Mar-24;March 13, 2024;2024年3月13日"
    batches = [*days.split(";"), "2024-03-13 00:00:00", "01/02/2024", "02/01/2024"]
    rows = "".join(f'{at // 2},"{batch}",{flat(0.5)}\n' for at, batch in enumerate(batches[:8]))
    rows += "".join(f"{batch},{batch},{flat(0.5)}\n" for batch in batches[8:])
    loaded = load_samples([write("a.csv", f"sample,batch,{VISIBLE}\n{rows}")])
    assert [sample.batch for sample in loaded.samples] == ["2024-03-13"] * 4 + batches[8:]


def test_a_day_that_may_be_another_is_asked_about(write):
    table = write("a.csv", f"batch,{VISIBLE}\n01/02/2024,{flat(0.5)}\n2024-02-01,{flat(0.4)}\n")
    with pytest.raises(Problem, match='"01/02/2024" may or may not be the same day as "2024-02'):
        load_samples([table])


def test_a_full_stop_makes_no_new_class(write):
    table = write("a.csv", f"label,{VISIBLE}\nDark,{flat(0.5)}\nDark.,{flat(0.4)}\n")
    assert described(load_samples([table]), "label") == [("Dark",), ("Dark",)]


def test_a_sample_name_on_two_sheets_is_named_and_not_tied(tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, "AAB"), (book.create_sheet(), "BCC")):
        sheet.append(["sample", 400, 500, 600])
        for name in names:
            sheet.append([name, 0.1, 0.2, 0.3])
    book.save(tmp_path / "book.xlsx")
    loaded = load_samples([tmp_path / "book.xlsx"])
    assert [(each.name, len(each.readings)) for each in loaded.samples] == [("A", 2), ("C", 2)]
    (problem,) = loaded.problems
    assert str(problem).startswith("B: is on several sheets of one workbook")
