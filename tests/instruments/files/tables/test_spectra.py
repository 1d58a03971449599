from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from instruments.errors import FileProblem
from instruments.files.tables import (
    Layout,
    NoSpectra,
    TableOptions,
    UnclearLayout,
    read_spectrum_table,
    read_table,
    sheets,
)

AFFIXES = ("band{}", "spc.{}", "V{}", "wavelength_{}", "{} cm-1", "Abs ({} nm)", "{}_R")
AFFIXES += ("m5_{}", "2024_{}", "{}_m5", "NIR2 {} nm")
R_ROWS = '"1" "a" 0.1 0.2 0.3\n"2" "b" 0.4 0.5 0.6\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "t.csv"

    def read(text):
        path.write_bytes(text.encode())
        return read_spectrum_table(path)

    return read


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "t.csv"

    def table(text, **options):
        path.write_bytes(text.encode())
        return read_table(path, TableOptions(**options))

    return table


ROWS = "a,0.1,0.2,0.3\nb,0.4,0.5,0.6\n"


@pytest.mark.parametrize(
    "text",
    [
        "id,400,410.5,420\na,0.1,0.2,0.3\nb,0.4,0.5,0.6\n",
        "Tea, 2024\r\n\r\nID;400;410,5;420\r\na;0,1;0,2;0,3\r\n;;;\r\nb;0,4;0,5;0,6\r\n",
        'id,400,"410,5",420\na,"0,1","0,2","0,3"\nb,"0,4","0,5","0,6"\nMeasured by Li\n',
        "name,X400,X410.5,X420,id,2024\nq,0.1,0.2,0.3,a,7\nr,0.4,0.5,0.6,b,8\n",
        ",400,410.5,420\na,0.1,0.2,0.3\nb,0.4,0.5,0.6\nTotal,0.5,0.7,0.9\n",
        "sample,V1,V2,V3,label,nm400,410.5nm,420 nm\na,1,2,3,x,.1,.2,.3\nb,1,2,3,x,.4,.5,.6\n",
        "nm,a,b\n400,0.1,0.4\n410.5,0.2,0.5\n420,0.3,0.6\n# the end\n",
        ",Wavelength,a,b\n0,400,0.1,0.4\n1,410.5,0.2,0.5\n2,420,0.3,0.6\n",
        "a,b,nm,remark\n0.1,0.4,400,ok\n0.2,0.5,410.5,ok\n0.3,0.6,420,ok\n",
        "id,400,410\uff0e5,\uff1420\na,0.1,0.2,0.3\nb,0.4,0.5,0.6\n",
        "nm,a,nm,b\n400,0.1,400,0.4\n410.5,0.2,410.5,0.5\n420,0.3,420,0.6\n",
        *(f"id,{f.format(400)},{f.format(410.5)},{f.format(420)}\n{ROWS}" for f in AFFIXES),
        "\n" * 500 + "id;400;410,5;420\n" + "\n" * 500 + ROWS.replace(",", ";") + "\n" * 500,
        "id,400,410.5,420\na,10%,20 %,30.0%\nb,40%,50%,60%\n",
        "nm,a,b\n400,10%,40%\n410.5,20%,50%\n420,30%,60%\n",
        f"编号,400,410.5,420\n{ROWS}平均值,0.25,0.35,0.45\n",
        f"id,400,410.5,420\n{ROWS}Average,0.25,0.35,0.45\nSD,0.2,0.2,0.2\n",
        f"Probe,400,410.5,420\n{ROWS},0.25,0.35,0.45\n",
        f"id,400,410.5,420\n,25000,24400,23800\n{ROWS}",
        f"id,400,410.5,420\nunit 2,400.4,410.9,420.3\n{ROWS}",
        f"id,400,410.5,420\n,Abs,Abs,Abs\n{ROWS}",
        f"id,400,410.5,420\nWhite reference,9,9,9\nDark,1,1,1\n{ROWS}",
        "nm,cm-1,Dark,White,a,b,Mean\n400,25000,5,900,0.1,0.4,0.25\n"
        "410.5,24360,5,950,0.2,0.5,0.35\n420,23810,5,990,0.3,0.6,0.45\nMean,,5,946,0.2,0.5,0.35\n",
        "Wavelength,a,b\n400 nm,0.1,0.4\n410.5 nm,0.2,0.5\n420nm,0.3,0.6\n",
        f'"id" "X400" "X410.5" "X420"\n{R_ROWS}',
        f'"id" "X400" "X410.5" "X420"\n{R_ROWS}'.replace(" ", ";").replace("0.", "0,"),
        f'"id" "X400" "X410.5" "X420"\n{R_ROWS}'.replace(" ", "\t").replace('"', ""),
        '"400" "410.5" "420"\n"a" 0.1 0.2 0.3\n"b" 0.4 0.5 0.6\n',
        f"X400,X410.5,X420\n{ROWS}",
        f'"" "id" "X400" "X410.5" "X420"\n{R_ROWS}'.replace(" ", ","),
        '"id","400","410.5","420"\n"a",0.1,0.2,0.3,\n"b",0.4,0.5,0.6,\n',
        '"a" "b"\n"400" 0.1 0.4\n"410.5" 0.2 0.5\n"420" 0.3 0.6\n',
        "Operator:,Li\nScans:,32\nnm,a,b\n400,0.1,0.4\n410.5,0.2,0.5\n420,0.3,0.6\n",
    ],
)
def test_every_layout_gives_the_same_spectra(read, text):
    assert [(each.name, list(each.x), list(each.y)) for each in read(text)] == [
        ("a", [400, 410.5, 420], [0.1, 0.2, 0.3]),
        ("b", [400, 410.5, 420], [0.4, 0.5, 0.6]),
    ]


@given(
    ys=arrays(float, (4, 5), elements=st.floats(-50, 50)),
    separator=st.sampled_from(";\t"),
    mark=st.sampled_from(".,"),
    in_columns=st.booleans(),
    step=st.sampled_from([-7.5, 2.0]),
)
def test_any_values_come_back_exactly(read, ys, separator, mark, in_columns, step):
    x = 4000 + step * np.arange(5)
    grid = [["x", *x], *([name, *y] for name, y in zip("abcd", ys, strict=True))]
    rows = zip(*grid, strict=True) if in_columns else grid
    spectra = read("".join(separator.join(map(str, row)) + "\n" for row in rows).replace(".", mark))
    np.testing.assert_array_equal([each.y for each in spectra], ys)
    np.testing.assert_array_equal(spectra[0].x, x)
    assert spectra[0].x is spectra[-1].x


@given(
    st.lists(
        st.lists(st.sampled_from(["", "x", "id", "400", "410", "420", "0.5", "#", '"', "nm", "5%"]))
    )
)
def test_any_table_gives_spectra_or_a_problem(read, rows):
    with suppress(FileProblem):
        spectra = read("\n".join(",".join(row) for row in rows))
        assert all(len(each.x) == len(each.y) for each in spectra)


@given(
    start=st.integers(200, 11_000),
    step=st.sampled_from([0.5, 2, 3.857, 10]),
    count=st.integers(20, 120),
    as_text=st.booleans(),
)
def test_each_value_keeps_its_point_however_the_headings_are_sorted(
    read, start, step, count, as_text
):
    x = [round(start + step * at, 3) for at in range(count)]
    order = sorted(x, key=str) if as_text else x
    headings, values = (",".join(form.format(each) for each in order) for form in ("X{}", "-{}"))
    (spectrum,) = read(f"id,{headings}\na,{values}\n")
    assert list(spectrum.x) == list(-spectrum.y) == x


@given(st.integers(0, 400))
def test_a_cut_table_never_gives_other_numbers(table, lost):
    ys = np.random.default_rng(0).random((20, 4)).round(4)
    rows = (",".join([f"s{at}", *(f"{value:.4f}" for value in y)]) for at, y in enumerate(ys))
    text = "\n".join(["id,400,410,420,430", *rows])
    spectra = table(text[: len(text) - lost]).spectra
    np.testing.assert_array_equal([each.y for each in spectra], ys[: len(spectra)])


@pytest.mark.parametrize("before", ["", "2024,", "2021,2022,2023,", "950,"])
@pytest.mark.parametrize("after", ["", ",2025"])
@pytest.mark.parametrize("x", [range(400, 720, 10), range(1100, 2500, 2), range(9000, 4000, -8)])
def test_a_property_with_a_numeric_heading_is_no_point(read, before, after, x):
    header = f"id,{before}{','.join(map(str, x))}{after}"
    (spectrum,) = read(f"{header}\na{',0.5' * header.count(',')}\n")
    assert list(spectrum.x) == list(x)
    assert list(spectrum.columns) == ["id", *filter(None, f"{before}{after}".split(","))]


def test_the_user_has_the_last_word_on_a_point_and_on_the_layout(table):
    text = "id,400,410,420,430,1940\na,1,2,3,4,5\n"
    (spectrum,) = table(text, points=frozenset(["1940"]), not_points=frozenset(["400"])).spectra
    assert list(spectrum.x) == [410, 420, 430, 1940]
    text = ",400,410,420\n101,1,2,3\n102,4,5,6\n103,7,8,9\n"
    assert list(table(text, layout=Layout.ROWS).spectra[0].y) == [1, 2, 3]
    assert list(table(text, layout=Layout.COLUMNS).spectra[0].y) == [1, 4, 7]


@pytest.mark.parametrize(
    "text",
    [
        "id,protein,moisture\n101,9.5,12\n102,9.7,13\n103,9.9,11\n",
        "1001,.1,.2,.3,.4\n1005,.1,.2,.3,.5\n1006,.1,.2,.3,.6\n",
        "Wellenlänge,S101,S105,S112\n400,.1,.2,.3\n410,.1,.2,.3\n420,.1,.2,.3\n",
        "Lot,m5_400,m5_410,m5_420\n101,.1,.2,.3\n105,.1,.2,.3\n112,.1,.2,.3\n",
        "id,S101,S102,S103\n400,.1,.2,.3\n410,.1,.2,.3\n420,.1,.2,.3\n",
    ],
)
def test_ids_are_not_taken_for_an_axis_unasked(table, text):
    with pytest.raises(UnclearLayout):
        table(text)


def test_headings_that_count_pixels_are_refused_for_that(read):
    headings = ",".join(f"V{at}" for at in range(1, 301))
    with pytest.raises(NoSpectra, match='line 1 holds "V1", and points are 100 or more'):
        read(f"id,{headings}\na{',0.5' * 300}\n")


def test_counts_are_no_samples(table):
    points = "".join(f"{x},5,900,450,0.3\n" for x in (900, 910, 920))
    found = table(f"nm,Dark,Reference,Sample,Absorbance\n{points}")
    assert [list(each.y) for each in found.spectra] == [[0.3] * 3]
    assert found.passed_over == ["Dark", "Reference", "Sample"]
    with pytest.raises(FileProblem, match="only detector counts"):
        table("nm,Intensity (counts)\n900,5\n910,6\n920,7\n")


def test_roasts_and_grades_are_no_references_or_means(read):
    assert len(read("nm,Dark,Light,Average\n900,5,2,2\n910,6,2,3\n920,7,3,9\n")) == 3
    rows = "good,1,2,3\nSD,4,5,6\nSD,2,2,2\naverage,9,2,4\nMean,4,2.75,3.75\n"
    labels = [each.columns["label"] for each in read(f"label,900,910,920\n{rows}")]
    assert labels == ["good", "SD", "SD", "average"]
    assert len(read("origin,YN,SD,SD\n900,5,2,2\n910,6,2,3\n920,7,3,9\n")) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,400,410,420\na,1,2,3\nb,1,,3\nc,4,5,6\n", "line 3, column 3 has no value"),
        ("id,400,410,420\na,1,2,3\nb,1,2,3,4\nc,4,5,6\n", "line 3 has 5 cells"),
        ("nm,a,b,c\n400,5,1,4\n410,2,#N/A,5\n420,3,3,6\n", 'line 3, column 3 holds "#N/A"'),
    ],
)
def test_one_bad_spectrum_is_named_and_the_rest_are_read(table, text, cause):
    found = table(text)
    assert [each.name for each in found.spectra] == ["a", "c"]
    assert [(each.name, each.cause[: len(cause)]) for each in found.bad] == [("b", cause)]


def test_columns_with_axes_of_their_own_may_differ_in_length(read):
    first, second = read("nm,a,nm,b\n400,5,500,4\n410,6,510,5\n420,7,520,6\n430,8\n")
    assert (list(first.y), list(second.x)) == ([5, 6, 7, 8], [500, 510, 520])


@pytest.mark.parametrize("limit", ["MAX_TABLE_BYTES", "MAX_LINE_CHARACTERS"])
def test_the_size_limits_hold(read, monkeypatch, limit):
    monkeypatch.setattr(sheets, limit, 10)
    with pytest.raises(FileProblem, match=r"larger than|over 10 characters"):
        read(f"id,400,410,420\n{ROWS}")


def test_other_cells_describe_the_spectrum(read):
    first, second = read("Label,Year,400,410,420\naverage,2023,1,2,3\ngood,2024,4,5,6\n")
    assert (first.name, second.name) == ("t.csv row 1", "t.csv row 2")
    assert first.columns == {"label": "average", "year": "2023"}


def test_a_number_in_a_title_beside_the_axis_is_no_point(read):
    (spectrum,) = read("id,yield 2023,400,410,420\na,7,1,2,3\n")
    assert (list(spectrum.x), spectrum.columns["yield 2023"]) == ([400, 410, 420], "7")


def test_numbered_columns_and_their_years_are_not_the_axis(read):
    head = "Wavenumber,101,102,103\nyear,2021,2022,2023\n"
    spectra = read(head + "4000,1,2,3\n4004,4,5,6\n4008,7,8,9\n")
    assert [each.name for each in spectra] == ["101", "102", "103"]
    assert (list(spectra[1].y), spectra[1].columns) == ([2, 5, 8], {"year": "2022"})


@pytest.mark.parametrize(
    ("head", "unit", "kind"),
    [
        ("", "unknown", "unknown"),
        ("Wavelength (nm),%R\n", "nm", "reflectance_percent"),
        ("cm-1,log(1/R)\n", "cm-1", "absorbance"),
        ("Leaf at 12 % moisture\nx,Transmittance\n", "unknown", "transmittance"),
        ("Absorbance of leaf at 12 % moisture\n", "unknown", "absorbance"),
        ("Humidity (%):,40\nx,Transmittance\n", "unknown", "transmittance"),
        ("Check: absorbance\nResolution 8 cm-1\nx,y\n", "unknown", "unknown"),
        ("Wavelength,Blend 5% R\n", "nm", "unknown"),
        ("X units: nm\nMode: absorbance\n", "nm", "absorbance"),
        ("nm,Leaf\n,Absorbance\n", "nm", "absorbance"),
    ],
)
def test_unit_and_kind_are_only_what_the_file_states(read, head, unit, kind):
    (spectrum,) = read(head + "900,0.1\n910,0.2\n920,0.3\n")
    assert (spectrum.name, spectrum.x_unit, spectrum.y_kind) == ("t.csv", unit, kind)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,400,410,420\n\na,1,,3\n", "line 3, column 3 has no value"),
        ("id,400,410,420\na,1,2,3\nb\n", "line 3, column 2 has no value"),
        ("id,400,410,420\na,1,NaN,3\n", 'line 2, column 3 holds "NaN"'),
        ("id,400,410,420\na,0,1,0,2,0,3\n", "line 2 has 7 cells"),
        ("id,400,410,420\n1,1,2,3,7\n2,4,5,6,8\n", "line 2 has 5 cells"),
        ('"id",400,410,420\n"a",1,2,3,7\n"b",4,5,6,8\n', "line 2 has 5 cells"),
        ("id;1,100;1,102.5;1,105;1,107.5\na;0.1;0.2;0.3;0.4\n", "thousands separator"),
        ("id;1.100;1.102,5;1.105;1.107,5\na;0,1;0,2;0,3;0,4\n", "thousands separator"),
        ("nm;a\n996;0.1\n998;0.2\n1.000;0.3\n1.002;0.4\n", "thousands separator"),
        ("id;4,000;3,996.1;3,992.3;3,988.4\na;0.1;0.2;0.3;0.4\n", '"4,000"'),
        ("id,m5.400,m5.410,m5.420\na,.1,.2,.3\n", '"m5.400" may be 5.400 or 400'),
        ("id,400,420,410\na,1,2,3\n", "410 follows 420"),
        ('id,"4,000","4,004","4,008"\na,0.1,0.2,0.3\n', "thousands separator"),
        ("400,0.1\n410,n/a\n420,0.3\n430,0.4\n", "line 2, column 2"),
        ("400,0.1\n41O,0.2\n420,0.3\n430,0.4\n", "line 2, column 1"),
        ("id,#REF!,410,420,430\na,1,2,3,4\n", "line 1, column 2 .* of the axis"),
        ("id,about 400,410,420,430\na,1,2,3,4\n", "line 1, column 2 .* of the axis"),
        ("id,400,410,420,band 430\na,1,2,3,4\n", "line 1, column 5 .* of the axis"),
        ("id,400,410,?,430,440,450\na,1,2,3,4,5,6\n", "line 1, column 4 .* of the axis"),
        ("id,,410,420,430\na,1,2,3,4\n", "line 1, column 2 .* of the axis"),
        ("nm,a\nNaN,0.1\n410,0.2\n420,0.3\n430,0.4\n", "line 2, column 1 .* of the axis"),
        (",400,410,420\n101,1,2,3\n102,1,2,3\n103,1,2,3\n", "could both be the axis"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(FileProblem, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text", ["file,label\na.jpg,1\n", "n,y\n1,0.5\n2,0.6\n3,0.7\n", "L,a\n50,2\n50,3\n49,2\n", ""]
)
def test_no_axis_is_invented(read, text):
    with pytest.raises(NoSpectra):
        read(text)


@pytest.mark.parametrize("folder", ["spectra", "colour/munsell", "colour/leaves"])
def test_public_tables_match_a_plain_read(shared, folder):
    for path in shared(folder).rglob("*.csv"):
        spectra = read_spectrum_table(path)
        plain = np.loadtxt(path, str, delimiter=",", quotechar='"', comments=None, encoding="utf-8")
        first_point = next(at for at, cell in enumerate(plain[0]) if cell[0].isdigit())
        numbers = plain[:, first_point:].astype(float)
        np.testing.assert_array_equal([spectra[0].x, *(each.y for each in spectra)], numbers)
        assert [each.name for each in spectra] == list(plain[1:, 0])


@pytest.mark.parametrize("head", ["", "Band;Leaf\n"])
@pytest.mark.parametrize("unit", ["nm", "cm-1"])
def test_a_unit_may_follow_each_point_of_a_column(read, head, unit):
    (spectrum,) = read(head + "".join(f"{1100 + at} {unit};0,{at}\n" for at in (1, 2, 3)))
    assert (list(spectrum.x), list(spectrum.y)) == ([1101, 1102, 1103], [0.1, 0.2, 0.3])
    assert spectrum.x_unit == unit


@pytest.mark.parametrize("ids", ["ab", "12", ["101", "102", "103"]])
@pytest.mark.parametrize("by_point", [False, True])
@pytest.mark.parametrize("form", ["{0},{1},{2}\n", "{1},{0},{2}\n"])
def test_a_long_table_is_refused_for_that(read, ids, by_point, form):
    cells = [(name, x, 0.5) for name in ids for x in range(1100, 1140, 2)]
    cells.sort(key=lambda row: row[by_point])
    with pytest.raises(FileProblem, match='long format: "Wavelength" repeats'):
        read("".join(form.format(*row) for row in [("id", "Wavelength", "value"), *cells]))


def test_dates_and_detection_limits_are_no_axis(read):
    with pytest.raises(NoSpectra):
        read("id,a,b,c,d,e,f\nx,2024-01-05,2024-01-05,2024-01-05,<100,<200,<300\ny,1,2,3,4,5,6\n")


def test_a_prefix_may_end_in_a_digit_and_a_dot_as_in_r(read):
    (spectrum,) = read("id,m5.1100,m5.1102,m5.1104\na,.1,.2,.3\n")
    assert list(spectrum.x) == [1100, 1102, 1104]


@pytest.mark.parametrize("corner", ["id", "", "Lot"])
def test_a_prefix_with_a_digit_states_no_unit(read, corner):
    spectra = read(f"{corner},m5_1100,m5_1102,m5_1104\n1,.1,.2,.3\n2,.5,.1,.3\n3,.2,.9,.3\n")
    assert [(list(each.x), each.x_unit) for each in spectra] == [
        ([1100, 1102, 1104], "unknown")
    ] * 3


@pytest.mark.parametrize(
    ("corner", "x"), [("Wellenlänge", [400, 401, 402]), ("", [400, 410, 420]), ("x", [2, 4, 6])]
)
def test_samples_in_columns_may_be_named_by_two_numbers(table, corner, x):
    names = ["1001_1", "1002_1", "1003_1"]
    points = (f"{point},.1,.2,.7\n" for point in [*x, *range(x[2], 600, x[1] - x[0])[1:]])
    spectra = table(",".join([corner, *names]) + "\n" + "".join(points)).spectra
    assert [(each.name, list(each.x[:3])) for each in spectra] == [(name, x) for name in names]


def test_a_reference_takes_no_sample_with_it(read):
    spectra = read("id,400,410,420\nReference,9,9,9\nABS-1,.1,.2,.3\nK-1,.4,.5,.6\n")
    assert [each.name for each in spectra] == ["ABS-1", "K-1"]


def test_dark_and_white_in_a_row_of_labels_are_teas(read):
    spectra = read("label,dark,white,green\n400,.1,.2,.7\n410,.2,.3,.9\n420,.1,.4,.8\n")
    assert [each.columns["label"] for each in spectra] == ["dark", "white", "green"]
