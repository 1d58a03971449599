from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import FileProblem
from instruments.files.spectra import read_spectra
from instruments.files.vendors.jcamp_numbers import decode_ordinates

BLOCK = """##TITLE=Té
##DATA TYPE=INFRARED SPECTRUM
##XUNITS=1/CM
##YUNITS=ABSORBANCE
##FIRSTX=4000
##LASTX=4030
##YFACTOR=0.5 $$ a remark
##NPOINTS=4
##XYDATA=(X++(Y..Y))
4000 2 4 6 -8
##END=
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "leaf.jdx").write_bytes(text.encode(encoding))
        return read_spectra(path)

    return read


def lettered(value, positive, negative):
    first, *rest = str(abs(value))
    return (negative if value < 0 else positive)[int(first)] + "".join(rest)


def compressed_line(values):
    line = "100" + lettered(values[0], "@ABCDEFGHI", " abcdefghi")
    for step, run in groupby(after - before for before, after in pairwise(values)):
        line += lettered(step, "%JKLMNOPQR", " jklmnopqr")
        if (count := len(list(run))) > 1:
            line += lettered(count, " STUVWXYZs", "")
    return line


@given(
    runs=st.lists(st.tuples(st.integers(-(10**9), 10**9), st.integers(1, 30)), min_size=1),
    per_line=st.integers(1, 40),
)
def test_compressed_values_come_back(runs, per_line):
    values = [value for value, count in runs for _ in range(count)]
    lines = [
        compressed_line(values[at : at + per_line + 1]) for at in range(0, len(values), per_line)
    ]
    assert list(decode_ordinates(lines, len(values))) == values


@pytest.mark.parametrize(
    "data", ["4000+2+4+6-8", "4000BDFh", "4000BKT\n4020Fh", "4000 2,.4E+1 6 -8"]
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_every_form_gives_the_same_spectrum(read, data, encoding):
    (spectrum,) = read(BLOCK.replace("4000 2 4 6 -8", data), encoding)
    assert (list(spectrum.x), list(spectrum.y)) == ([4000, 4010, 4020, 4030], [1, 2, 3, -4])
    assert spectrum.columns == {"title": r"T\xe9" if encoding == "cp1252" else "Té"}


def test_linked_blocks_keep_their_axes_and_other_data_is_passed_over(read):
    blocks = BLOCK + BLOCK.replace("SPECTRUM", "INTERFEROGRAM") + BLOCK.replace("4030", "4060")
    spectra = read(f"##TITLE=All\n##DATA TYPE=LINK\n{blocks}##END=\n")
    assert [spectrum.x[-1] for spectrum in spectra] == [4030, 4060]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (" 6 ", " ? ", 'missing values, marked "?"'),
        (" 6 ", " ", "3 points where ##NPOINTS= says 4"),
        (" 2 4 6 -8", "Bs99999999", "repeat count"),
        (" 2 4 6 -8", "BKT\n4020Gh", "check value"),
        ("NPOINTS=4", "NPOINTS=999999999", "more than 1,000,000 points"),
        ("##FIRSTX=4000\n", "", "no number for ##FIRSTX"),
        ("INFRARED", "MASS", "mass spectrum"),
        ("1/CM", "SECONDS", "SECONDS"),
        ("##END=", "", "cut short"),
    ],
)
def test_faults_are_named(read, old, new, cause):
    with pytest.raises(FileProblem) as caught:
        read(BLOCK.replace(old, new))
    assert cause in caught.value.cause
