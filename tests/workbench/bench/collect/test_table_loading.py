"""Tables as people keep them: ids, groups, missing values, encodings and properties."""

import csv

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import Problem
from instruments.files.tables import Notation
from workbench.bench.collect.load_options import BlankGroups, LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.bench.collect.properties import PropertyReader
from workbench.samples import Property


@pytest.fixture
def failing(shared):
    def load(name, **options):
        return load_samples([shared(f"failing-inputs/tables/{name}")], LoadOptions(**options))

    return load


@pytest.fixture
def load(tmp_path):
    """Load a table of these lines, each with a spectrum added."""

    def load(header, *rows, **options):
        lines = [f"{header};900;910;920", *(f"{r};0.5;0.25;{at}" for at, r in enumerate(rows))]
        (tmp_path / "t.csv").write_text("\n".join(lines), "utf-8")
        return load_samples([tmp_path / "t.csv"], LoadOptions(**options))

    return load


def described(loaded):
    return [(s.name, s.label, s.group, len(s.readings)) for s in loaded.samples]


@pytest.mark.parametrize("name", ["merged_groups.xlsx", "merged_labels.xlsx"])
def test_a_merged_cell_holds_for_all_its_rows(failing, name):
    assert described(failing(name)) == described(failing("not_merged.xlsx"))


def test_repeats_of_an_id_are_as_under_the_heading_sample(failing):
    found = described(failing("replicates_under_sample_id.csv"))
    assert found == described(failing("replicates_under_sample_id.csv", sample="Sample ID"))
    assert (len(found), found[0]) == (60, ("oil01", "Greece", "", 2))


@pytest.mark.parametrize(
    ("name", "years"),
    [("property_headed_2024.csv", ["2024"]), ("years_apart.csv", ["2022", "2023", "2024"])],
)
def test_a_year_stays_a_property(failing, name, years):
    first = failing(name).samples[0]
    assert first.properties == dict.fromkeys(years, Property(5.479603))
    assert (len(first.spectra[0].x), first.spectra[0].x[0]) == (101, 7398.337)


def test_an_id_may_start_with_a_hash(failing):
    names = [sample.name for sample in failing("hash_ids.csv").samples]
    assert (len(names), names[:2]) == (8, ["# 1", "No 2"])


def test_a_missing_label_is_no_class(failing):
    dataset = failing("na_labels.csv").dataset("t")
    assert (len(dataset.samples), dataset.balance) == (310, {"A": 64, "B": 74, "C": 74, "D": 74})


def test_one_blank_cell_costs_one_row(failing):
    loaded = failing("one_blank_cell.csv")
    assert len(loaded.samples) == 309
    assert [str(problem) for problem in loaded.problems] == [
        "T20_10: is left out of one_blank_cell.csv: line 201, column 51 has no value"
    ]


@pytest.mark.parametrize(
    ("name", "encoding", "said"),
    [
        ("gbk_labels.csv", "gbk", ("一级", {}, "unknown", "unknown")),
        ("cp1252_heading.csv", "cp1252", ("A", {"año": Property(2024)}, "unknown", "unknown")),
        ("gbk_bare_spectrum.csv", "gbk", ("", {}, "cm-1", "absorbance")),
        ("cp1252_bare_spectrum.csv", "cp1252", ("", {}, "cm-1", "absorbance")),
    ],
)
def test_an_old_code_page_is_read_once_it_is_named(failing, name, encoding, said):
    assert "name its encoding" in str(failing(name).problems[0])
    first = failing(name, encoding=encoding).samples[0]
    (spectrum,) = first.spectra
    assert (first.label, first.properties, spectrum.x_unit, spectrum.y_kind) == said
    assert (len(spectrum.y), spectrum.y[0]) == (101, 1.314189)


@pytest.mark.parametrize(
    "name",
    [
        "colorchecker_rit.xls",
        "foss_wheat_blank_lines.csv",
        "r_unsorted_headings.csv",
        "scio_band_headings.csv",
        "two_axis_rows_honey.csv",
    ],
)
def test_laboratories_plain_tables_give_the_expected_spectra(shared, name):
    with shared("instrument-exports/expected.csv").open(encoding="utf-8") as file:
        row = next(row for row in csv.DictReader(file) if row["file"] == name)
    loaded = load_samples([shared(f"instrument-exports/{name}")])
    first, *_ = spectra = [each for sample in loaded.samples for each in sample.spectra]
    found = len(spectra), len(first.x), first.x[0], first.x[-1], first.y.mean()
    expected = [float(row[key]) for key in ("n_spectra", "n_points", "x_first", "x_last", "y_mean")]
    np.testing.assert_allclose(found, expected, rtol=1e-6)
    assert first.x_unit in (row["x_unit"], "unknown")
    assert first.y_kind in (row["y_kind"], "unknown")
    assert not loaded.problems


def test_rows_with_no_header_are_refused_for_that(shared):
    (problem,) = load_samples([shared("instrument-exports/headerless_rows_with_ids.csv")]).problems
    assert "has no header of wavelengths" in problem.cause


@pytest.mark.parametrize("heading", ["id", "Sample_ID", "样品编号", "Muestra", "Probe", ""])
def test_rows_that_repeat_an_id_are_one_sample(load, heading):
    loaded = load(f"{heading};label", "a;X", "a;X", "b;X", "b;Y", "c;NA", "c;Y", "-;X", "-;X")
    assert described(loaded)[:2] == [("a", "X", "", 2), ("c", "Y", "", 2)]
    assert len(loaded.samples) == 4
    assert [str(each) for each in loaded.problems] == [
        'b: has readings that disagree on the label: "X" and "Y"'
    ]


def test_a_first_column_of_classes_ties_nothing(load):
    assert len(load("Sorte", *"AAABBB").samples) == 6
    assert len(load("Sorte", *"AABBCC", label="sorte").samples) == 6
    assert len(load("id", *"AABBCC", properties=("ID",)).samples) == 6


def test_neither_row_numbers_nor_replicate_numbers_are_ids(load):
    loaded = load("No.;Rep no;Hoja", "1;1;a", "2;2;a", "3;1;b", "4;2;b", "5;1;c", "6;2;c")
    assert [(sample.name, len(sample.readings)) for sample in loaded.samples] == [
        (name, 2) for name in "abc"
    ]


def test_a_partly_filled_group_column_is_asked_about(load):
    lines = "id;label;group", "a;X;g1", "b;X;", "c;Y;g2", "d;Y;"
    with pytest.raises(Problem, match='"group" is empty for 2 of 4 samples, such as b'):
        load(*lines).dataset("t")
    for meaning, groups in (
        (BlankGroups.ABOVE, ["g1", "g1", "g2", "g2"]),
        (BlankGroups.ALONE, ["g1", "", "g2", ""]),
    ):
        assert [s.group for s in load(*lines, blank_groups=meaning).dataset("t").samples] == groups


def test_other_columns_are_typed_properties_and_replicates_merge(load):
    first, second = load(
        "id;label;Moisture (%);Oil;Protein (Dumas);Code;Weight [g];Farm",
        "a;X;12,5;41.97%;NA;007;1,250;East",
        "a;X;13,5;#N/A;9;007;1,250;West",
        "b;X;-;<0.1;;8;12.5;East",
    ).samples
    assert first.properties == {
        "Moisture": Property(13.0, "%"),
        "Oil": Property(41.97, "%"),
        "Protein (Dumas)": Property(9.0),
        "Code": Property("007"),
        "Weight": Property(1250.0, "g"),
        "Farm": Property("East; West"),
    }
    assert (second.properties["Oil"], "Moisture" in second.properties) == (Property("<0.1"), False)


@given(st.floats(-1e6, 1e6), st.sampled_from(".,"), st.sampled_from(["", "%", " %"]))
def test_a_number_is_typed_in_any_spelling(value, mark, sign):
    row = {"oil": f"{value:.2f}{sign}".replace(".", mark)}
    typed = PropertyReader({"oil": "Oil"}, [row], Notation()).read(row)
    assert typed == {"Oil": Property(round(value, 2), sign.strip())}


def test_an_instruments_laboratory_values_are_properties(shared):
    path = shared("instrument-exports/buchi_proximate_soy.tsv")
    with path.open(encoding="utf-8-sig") as file:
        headings = next(csv.reader(file, delimiter="\t"))
    properties = load_samples([path]).samples[0].properties
    assert any(isinstance(each.value, float) for each in properties.values())
    assert all(any(name in heading for heading in headings) for name in properties)


@pytest.mark.parametrize("as_sheet", [False, True])
def test_a_list_of_files_may_be_in_any_language(tmp_path, as_sheet):
    photos = [tmp_path / f"{name}.jpg" for name in "abcd"]
    for photo in photos:
        photo.write_text(photo.name)
    rows = "a.jpg,L1,一级,12.5\nb.jpg,L1,一级,13.5\nc.jpg,L2,-,\nd.jpg,L3,二级,9,5\n"
    (table := tmp_path / "表.csv").write_bytes(
        f"春茶\n照片,Sample ID,等级,水分(%)\n{rows}".encode("gbk")
    )
    options = LoadOptions(label="等级", encoding="gbk", sheet=table if as_sheet else None)
    loaded = load_samples(photos[:3] if as_sheet else [table], options)
    assert described(loaded) == [("L1", "一级", "", 2), ("c.jpg", "", "", 1)]
    assert loaded.samples[0].properties == {"水分": Property(13.0, "%")}
    assert [each.cause[:18] for each in loaded.problems] == ["line 6 has 5 cells"]


@pytest.mark.parametrize("heading", ["garden", "Farm", "Finca", "茶园", "garden_id", "protein"])
def test_a_lot_or_a_laboratory_value_is_no_id(load, heading):
    assert len(load(heading, *"112233").samples) == 6
    assert len(load(f"origin;{heading}", *(f"X;g{n}" for n in "112233")).samples) == 6


@pytest.mark.parametrize(("heading", "count"), [("Tuin", 6), ("Probe", 3), ("Sample ID", 3)])
def test_grading_ties_rows_only_under_a_heading_that_says_so(load, heading, count):
    assert len(load(heading, *"aabbcc", tie_any_names=False).samples) == count


def test_a_sample_name_ties_rows_that_have_ids_of_their_own(load):
    rows = [f"{at};{name}" for at, name in enumerate("aabbcc")]
    assert described(load("id;Sample Name", *rows)) == [(name, "", "", 2) for name in "abc"]


def test_a_lone_class_named_like_a_summary_keeps_its_sample(load):
    loaded = load("label;id", "SD;a", "ND;b", "reference;c")
    assert [sample.label for sample in loaded.samples] == ["SD", "ND", "reference"]


X = [1100, 1102, 1104, 1106]
Y = np.random.default_rng(0).random((4, 4)).round(4)
ROWS = [["id", "label", *X], *([f"s{at}", "BCX"[at % 3], *y] for at, y in enumerate(Y))]


def written(path, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
    return path


def turned(rows):
    return list(zip(*rows, strict=True))


FOOTER = [["Mittelwert", "", *Y.mean(0).round(4)], ["Streuung", "", *Y.std(0, ddof=1)]]


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(turned(ROWS), id="a class X in columns"),
        pytest.param(ROWS + FOOTER, id="a footer in any language"),
        pytest.param(turned(ROWS + FOOTER), id="the same in columns"),
        pytest.param([ROWS[0], ["", "", 1, 2, 3, 4], *ROWS[1:]], id="numbered points"),
        pytest.param([["id", "label", "nm"], ["", "", *X], *ROWS[1:]], id="two header rows"),
        pytest.param([*ROWS[:3], ["ID", "Label", *map(float, X)], *ROWS[3:]], id="pasted below"),
    ],
)
def test_tables_as_people_keep_them_give_the_same_samples(tmp_path, rows):
    samples = load_samples([written(tmp_path / "t.csv", rows)]).samples
    assert [[s.name, s.label, *s.spectra[0].y] for s in samples] == ROWS[1:]


def test_a_table_pasted_below_with_other_points_is_refused(tmp_path):
    rows = [*ROWS[:3], ["id", "label", 1200, 1202, 1204, 1206], *ROWS[3:]]
    (problem,) = load_samples([written(tmp_path / "t.csv", rows)]).problems
    assert "line 4 starts a table with other points" in problem.cause


def test_a_labelled_blend_is_no_footer(tmp_path):
    rows = [*ROWS, ["s4", "blend", *Y.mean(0)]]
    assert len(load_samples([written(tmp_path / "t.csv", rows)]).samples) == 5


def test_a_row_with_one_group_is_not_taken_for_a_title(tmp_path):
    rows = turned(ROWS)
    rows.insert(2, ["group", "g1"])
    assert "empty for 3 of 4" in load_samples([written(tmp_path / "t.csv", rows)]).partly_grouped


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ("ab", [["id", "Archivo", "label"], [1, "a", "B"], [2, "b", "C"]]),
        ("ab", [["Prüfer", "Kennung", "label"], ["Li", "a", "B"], ["Wu", "b", "C"]]),
        ("ab", [["", "label"], ["a", "B"], ["b", "C"]]),
        (["007", "010"], [["file", "label"], [7, "B"], [10, "C"]]),
    ],
)
def test_a_label_sheet_finds_its_files(tmp_path, files, rows):
    paths = [written(tmp_path / f"{name}.dpt", turned([X, Y[0]])) for name in files]
    options = LoadOptions(sheet=written(tmp_path / "labels.csv", rows))
    assert [sample.label for sample in load_samples(paths, options).samples] == ["B", "C"]


def test_a_label_sheet_joins_a_table_on_the_column_that_they_share(load, tmp_path):
    sheet = written(tmp_path / "labels.csv", [["No", "label"], [2, "C"], [1, "B"]])
    assert [sample.label for sample in load("No", "1", "2", sheet=sheet).samples] == ["B", "C"]


def test_a_manifest_may_follow_a_cover_sheet_and_name_its_files_last(tmp_path):
    written(tmp_path / "a.dpt", turned([X, Y[0]]))
    book = openpyxl.Workbook()
    book.active.append(["Harvest of 2024"])
    sheet = book.create_sheet()
    for row in ["label", "Oil (%)", "Farm", "Ruta"], [None, "%"], ["B", 4.5, "East", "a.dpt"]:
        sheet.append(row)
    book.save(tmp_path / "list.xlsx")
    (sample,) = load_samples([tmp_path / "list.xlsx"]).samples
    assert (sample.label, sample.properties["Oil"]) == ("B", Property(4.5, "%"))


def test_a_bare_spectrum_may_step_by_one(tmp_path):
    path = written(tmp_path / "a.dpt", turned([range(4000, 4004), Y[0]]))
    assert load_samples([path]).samples[0].spectra[0].x.tolist() == [4000, 4001, 4002, 4003]


def test_the_statistics_of_replicates_are_no_readings(load):
    loaded = load("id;Rep", "a;1", "a;2", "a;mean", "a;SD", "b;1")
    assert [(sample.name, len(sample.readings)) for sample in loaded.samples] == [
        ("a", 2),
        ("b", 1),
    ]
    assert loaded.tables[0].passed_over == ["a mean", "a SD"]


def test_all_that_joining_does_to_rows_is_counted(load):
    rows = "a;X;1", "a;;3", "b;X;2", "b;Y;2", "c;Y;5", "C;Y;5", "d;X;1", ";X;1"
    loaded = load("Tuin;label;Oil", *rows)
    assert [str(each) for each in loaded.joins] == [
        '4 rows joined into 2 samples by "Tuin" (rows left out for disagreeing: 2; unlabelled '
        "rows that take their sample's label: 1; rows with no name, which stay apart: 1; "
        'averaged: "Oil")'
    ]
    assert sum(len(sample.readings) for sample in loaded.samples) == len(rows) - 2
    for undoing in {"properties": ("tuin",)}, {"group": "tuin"}:
        apart = load("Tuin;label;Oil", *rows, **undoing)
        assert (len(apart.samples), apart.joins, apart.problems) == (len(rows), [], [])


def test_rows_are_joined_on_each_sheet_whatever_its_heading(tmp_path):
    book = openpyxl.Workbook()
    for sheet, heading in (book.active, "tuin"), (book.create_sheet(), "perceel"):
        sheet.append([heading, *X])
        for at, name in enumerate("aabbcc"):
            sheet.append([heading + name, 0.5, 0.1, 0.2, at**2])
    book.save(tmp_path / "t.xlsx")
    assert [len(each.readings) for each in load_samples([tmp_path / "t.xlsx"]).samples] == [2] * 6
