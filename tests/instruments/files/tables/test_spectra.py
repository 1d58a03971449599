from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from instruments.errors import FileProblem
from instruments.files.tables import NoSpectra, read_spectrum_table


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "t.csv"

    def read(text):
        path.write_bytes(text.encode())
        return read_spectrum_table(path)

    return read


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


@given(st.lists(st.lists(st.sampled_from(["", "x", "id", "400", "410", "420", "0.5", "#", '"']))))
def test_any_table_gives_spectra_or_a_problem(read, rows):
    with suppress(FileProblem):
        spectra = read("\n".join(",".join(row) for row in rows))
        assert all(len(each.x) == len(each.y) for each in spectra)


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


@pytest.mark.parametrize("text", ["file,label\na.jpg,1\n", "n,y\n1,0.5\n2,0.6\n3,0.7\n", ""])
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
