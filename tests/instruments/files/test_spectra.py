import struct
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from instruments.errors import FileProblem
from instruments.files import spectra as readers
from instruments.files.spectra import looks_like_spectrum_file, read_spectra
from instruments.files.stored import SIMULATED_INSTRUMENT
from instruments.files.vendors import spc
from instruments.ftnir.specimens import ENCODERS, opus_bytes, write_specimen

X = np.linspace(9000, 4000, 11)
Y = np.arange(11) / 8
FIRST_OPUS_RESULT = 24 + 12


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("光谱")

    def read(content, name="leaf.bin"):
        (folder / name).write_bytes(content)
        return read_spectra(folder / name)

    return read


@pytest.mark.parametrize("suffix", ENCODERS)
@given(y=arrays(float, 11, elements=st.floats(-8, 8, width=32)), falling=st.booleans())
def test_each_format_is_known_by_content_and_gives_back_its_numbers(read, suffix, y, falling):
    x = X if falling else X[::-1]
    (spectrum,) = read(ENCODERS[suffix](x, y))
    np.testing.assert_allclose(spectrum.x, x)
    np.testing.assert_allclose(spectrum.y, y, rtol=1e-14)
    stated = ("unknown", "unknown") if suffix == ".dpt" else ("cm-1", "absorbance")
    assert (spectrum.x_unit, spectrum.y_kind) == stated


@pytest.mark.parametrize("suffix", ENCODERS)
@given(damage=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), max_size=6))
def test_damage_gives_a_problem_or_a_sound_spectrum(read, suffix, damage):
    content = bytearray(ENCODERS[suffix](X, Y))
    for at, byte in damage:
        content[at % len(content)] = byte
    with suppress(FileProblem):
        for spectrum in read(content):
            assert spectrum.x.shape == spectrum.y.shape
            assert np.isfinite(spectrum.y).all()


def test_a_simulated_file_stays_marked(read, tmp_path):
    assert read(opus_bytes(X, Y, SIMULATED_INSTRUMENT))[0].origin.simulated
    assert not read_spectra(write_specimen(tmp_path / "leaf.12", X, Y))[0].origin.simulated


@pytest.mark.parametrize("code", [0x0407, 0x2100F], ids=["single beam", "derivative"])
def test_opus_without_a_plain_result_says_what_to_save(read, code):
    content = bytearray(opus_bytes(X, Y))
    struct.pack_into("<i", content, FIRST_OPUS_RESULT, code)
    struct.pack_into("<i", content, FIRST_OPUS_RESULT + 12, code | 0x10)
    with pytest.raises(FileProblem, match="no absorbance, reflectance or transmittance block"):
        read(content)


def test_spc_spectra_keep_their_own_axes_and_exponents(read):
    flags = 0x01 | 0x04 | 0x40 | 0x80
    content = spc.HEADER.pack(flags, spc.NEW_LAYOUT, 0, 0, 0, 0, 0, 2, 3, 2).ljust(512, b"\0")
    content += spc.SUBHEADER.pack(16, 2) + struct.pack("<2f2h", 900, 910, 1, -2)
    content += spc.SUBHEADER.pack(15, 3) + struct.pack("<3f3h", 950, 960, 980, 1, 2, 3)
    assert [(each.name, list(each.x), list(each.y)) for each in read(content)] == [
        ("leaf.bin #1", [900, 910], [1, -2]),
        ("leaf.bin #2", [950, 960, 980], [0.5, 1, 1.5]),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("uv.spc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Shimadzu"),
        ("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "save it as XLSX"),
        ("leaf.0", b"\x89PNG\r\n\x1a\n" + bytes(50), "none of the formats"),
        ("leaf.0", b"some notes\n", "holds no spectra"),
        ("leaf.0", b"", "is empty"),
        ("leaf.spa", ENCODERS[".spa"](X, Y * np.nan), "missing values"),
    ],
)
def test_other_files_are_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(FileProblem, match=f"{name}: .*{cause}"):
        read(content, name)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_VALUES"])
def test_limits_are_enforced(read, monkeypatch, limit):
    monkeypatch.setattr(readers, limit, 10)
    with pytest.raises(FileProblem, match=r"(larger|more) than"):
        read(opus_bytes(X, Y))


def test_folder_scans_pick_files_by_suffix():
    names = ["a.0", "a.0012", "A.SPA", "a.jpg", "._a.0", "~$a.xlsx", "a.0.part", "12"]
    assert [name for name in names if looks_like_spectrum_file(Path(name))] == names[:3]
