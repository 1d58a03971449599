"""The modes, versions and locales of each instrument's export that the real files do not show."""

import re
import struct
from contextlib import suppress

import numpy as np
import pytest
from brukeropus.file.constants import STRUCT_3D_INFO_BLOCK
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from instruments.conversion import conform
from instruments.errors import FileProblem
from instruments.files import spectra as readers
from instruments.files.reflectance import as_reflectance
from instruments.files.spectra import read_spectra
from instruments.files.vendors.nirscan import is_twin
from instruments.ftnir.specimens import opus_container, opus_parameters
from instruments.readings import Kind, Unit
from tests.instruments.files.vendors import made_exports as made
from tests.instruments.files.vendors.made_exports import X_NM

Y = np.linspace(0.1, 0.85, len(X_NM))
KINDS = {
    made.foss: Kind.ABSORBANCE,
    made.asd: Kind.REFLECTANCE,
    made.nircal: Kind.REFLECTANCE,
    made.nirscan: Kind.ABSORBANCE,
    made.nirscan_jdx: Kind.REFLECTANCE,
    made.proximate: Kind.ABSORBANCE,
    made.scio: Kind.REFLECTANCE,
    made.qtx: Kind.REFLECTANCE_PERCENT,
    made.avantes: Kind.ABSORBANCE,
    made.oceanview: Kind.UNKNOWN,
    made.jaz: Kind.UNKNOWN,
    made.sed: Kind.REFLECTANCE,
    made.svc: Kind.REFLECTANCE_PERCENT,
    made.shimadzu: Kind.ABSORBANCE,
    made.bomem: Kind.UNKNOWN,
    made.jasco: Kind.REFLECTANCE_PERCENT,
    made.cary: Kind.REFLECTANCE_PERCENT,
    made.foss_jcamp: Kind.ABSORBANCE,
}
TEXTS = [make for make in KINDS if isinstance(make(Y), str)]
SEPARATED_BY_COMMAS = (made.nirscan, made.nirscan_jdx, made.scio, made.jasco, made.cary)
# Nothing in the others says where they end.
WITH_AN_END = [
    make
    for make in KINDS
    if make not in (made.avantes, made.svc, made.shimadzu, made.bomem, made.cary, made.qtx)
]


def encoded(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("光谱") / "leaf.bin"

    def read(content):
        path.write_bytes(encoded(content))
        return read_spectra(path)

    return read


@pytest.mark.parametrize("make", KINDS)
@given(steps=arrays(int, len(X_NM), elements=st.integers(-999, 19_999)))
def test_each_format_gives_back_the_result_and_no_counts(read, make, steps):
    spectra = read(make(steps / 10_000))
    assert len(spectra) == (2 if make is made.nircal else 1)
    np.testing.assert_allclose(spectra[0].x, X_NM)
    np.testing.assert_allclose(spectra[0].y, steps / 10_000, rtol=1e-6)
    unit = {made.nircal: Unit.WAVENUMBER, made.bomem: Unit.UNKNOWN}.get(make, Unit.NM)
    assert (spectra[0].x_unit, spectra[0].y_kind) == (unit, KINDS[make])


@pytest.mark.parametrize("make", TEXTS)
def test_every_locale_and_way_of_saving_gives_the_same_spectrum(read, make):
    clean = make(Y)
    separated = clean.replace(",", ";") if make in SEPARATED_BY_COMMAS else clean
    forms = [
        *(clean.replace("\n", newline) for newline in ("\r\n", "\r", "\r\r\n")),
        *(clean.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "gbk")),
        re.sub(r"(?<=\d)\.(?=\d\d)", ",", separated),
        f"\n{clean}\n\n",
        clean.rstrip(),
    ]
    for form in forms:
        assert [each.digest() for each in read(form)] == [read(clean)[0].digest()], form


@pytest.mark.parametrize("make", KINDS)
@given(
    damage=st.lists(st.tuples(st.integers(0, 9999), st.binary(max_size=3)), min_size=1, max_size=4)
)
def test_damage_gives_a_problem_or_sound_spectra(read, make, damage):
    content = bytearray(encoded(make(Y)))
    for at, junk in damage:
        at %= len(content)
        content[at : at + 1] = junk
    with suppress(FileProblem):
        for spectrum in read(bytes(content)):
            assert spectrum.x.shape == spectrum.y.shape
            assert np.isfinite([spectrum.x, spectrum.y]).all()


@pytest.mark.parametrize("make", WITH_AN_END)
@given(lost=st.integers(1, 200))
def test_a_cut_file_is_refused_or_gives_the_same_numbers(read, make, lost):
    content = encoded(make(Y))
    whole = [each.digest() for each in read(content)]
    with suppress(FileProblem):
        assert [each.digest() for each in read(content[:-lost])] == whole


@pytest.mark.parametrize("make", [made.avantes, made.svc, made.shimadzu, made.bomem])
def test_a_cut_inside_the_last_number_is_seen_without_a_count(read, make):
    with pytest.raises(FileProblem, match=r'cut short: it ends in "0\.8"'):
        read(make(Y)[:-4])


@pytest.mark.parametrize("make", KINDS)
@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_VALUES"])
def test_limits_are_enforced(read, monkeypatch, make, limit):
    monkeypatch.setattr(readers, limit, 10)
    with pytest.raises(FileProblem, match=r"(larger|more) than"):
        read(make(Y))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (made.asd(Y, b"ASD", data_type=0), "raw counts"),
        (made.asd(Y, data_type=0, white_taken=0), "raw counts"),
        (made.asd(Y, b"as3"), "version"),
        (made.foss(Y, spacing=2), "filter instrument"),
        (made.nircal(Y[:-1]), "different lengths"),
        (made.nirscan(Y).replace("Absorbance", "Intensity"), "raw counts"),
        ("Wavelength (nm),Sample Signal (unitless)\n900,1\n901,2\n902,3\n", "raw counts"),
        (made.nirscan_jdx(Y, "intensity"), "raw counts"),
        (made.nirscan(Y).replace("0.1000", "NaN"), 'line 7 holds "NaN"'),
        (made.nirscan(Y).replace(".", ","), "line 7 has 8 values where 4"),
        (made.proximate(Y, "0\t14\t20;400"), "does not fit"),
        (made.scio(Y).replace("spectrum_", "other_"), "raw counts"),
        (made.qtx(Y).replace("POINTS=16", "POINTS=17"), "16 values where 17"),
        (made.qtx(Y) + "[BATCH_DATA 0]\nSTD_NAME=Leaf\n", "cut short"),
        (made.avantes(Y, "Scope Corrected for Dark"), "raw counts"),
        (made.oceanview(Y).replace("Wavelengths", "Pixels"), '"pixels"'),
        (made.oceanview(Y) * 2, "line 23"),
        (made.jaz(Y) * 2, "several exports"),
        (made.jaz(Y).replace("\tP", ""), "raw counts"),
        (made.jaz(Y).replace("Data File", "Absolute Irradiance File"), "irradiance"),
        ("La Referencia de: No\n" + made.jaz(9000 * Y), "no white reference"),
        (made.sed(Y).replace("Reflect. [1.0]", "DN"), "raw counts"),
        (made.svc(100 + 0 * Y), "white reference"),
        (made.jasco(Y).replace("TYPE,", "TYPE,RAMAN SPECTRUM"), "Raman"),
        (made.cary(Y).replace("leaf", "Baseline 0%T"), "only a baseline"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "binary",
)
def test_what_is_no_sample_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(FileProblem, match=f"leaf.bin: .*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "kind", "y"),
    [
        (made.asd(Y, b"ASD"), Kind.REFLECTANCE, Y),
        (made.asd(Y, b"as6", data_type=0), Kind.REFLECTANCE, Y),
        (made.asd(Y, b"as8", data_type=8), Kind.ABSORBANCE, -np.log10(Y)),
        (made.nircal(Y, "Transmittance"), Kind.TRANSMITTANCE, Y),
        (made.nirscan(Y) + "***End of Scan Data***\ncotton,80\n", Kind.ABSORBANCE, Y),
        (made.avantes(Y, "Reflectance"), Kind.REFLECTANCE_PERCENT, Y),
    ],
    ids=range(6),
)
def test_other_modes(read, content, kind, y):
    spectrum = read(content)[0]
    assert (spectrum.y_kind, spectrum.y) == (kind, pytest.approx(y))


@pytest.mark.parametrize(
    "axis",
    [
        "0\t15\t20;400",
        "4\t19\t0;0;0;0;20;300",
        "0,10\t5,19\t20;400,20;320",
        "0:10\t17:19\t6,666666667;400:20,0;320",
    ],
)
def test_proximate_axes_of_one_detector_or_two(read, axis):
    assert read(made.proximate(Y, axis))[0].x == pytest.approx(X_NM)


@pytest.mark.parametrize(
    ("make", "columns"),
    [
        (made.foss, {"sample": "Té 1", "Protein": "12.5"}),
        (made.nircal, {"sample": "Añil", "N (%)": "2.5", "S (ppm)": "30", "S 2 (ppm)": "31"}),
        (made.proximate, {"sample": "A", "Note": '5" cup', "Moisture": "9.5"}),
        (made.scio, {"sample": "a", "Garden": "Li, east"}),
        (made.foss_jcamp, {"sample": "17", "Fat, crude (%)": "4.25"}),
    ],
)
def test_laboratory_values_are_kept_and_missing_ones_are_not_zero(read, make, columns):
    spectrum = read(make(Y))[0]
    assert {spectrum.headings[key]: text for key, text in spectrum.columns.items()} == columns


def test_names_in_an_old_code_page_are_read_once_it_is_named(tmp_path):
    (path := tmp_path / "leaf.qtx").write_text(made.qtx(Y).replace("Leaf", "烟叶"), "gbk")
    assert read_spectra(path)[0].y == pytest.approx(Y)
    assert read_spectra(path, encoding="gbk")[0].name == "烟叶"


def test_deleted_foss_samples_are_left_out(read):
    content = made.foss(Y, [("a", 0, 1), ("b", 1, 2), ("c", 0, 3)])
    assert [each.name for each in read(content)] == ["a", "c"]


def test_a_black_beside_a_white_keeps_the_scale_of_its_instrument(read):
    black, white = as_reflectance(read(made.qtx(Y) + made.qtx(100 * Y)))
    assert (black.y, white.y) == (pytest.approx(Y / 100), pytest.approx(Y))
    assert black.origin.settings == {"specular": "excluded"}


def test_small_values_from_ocean_are_not_taken_for_fractions(read):
    with pytest.raises(FileProblem, match="set its kind"):
        as_reflectance(read(made.oceanview(Y)))


def test_overlapping_detectors_are_joined_for_a_model_and_for_colour(read):
    x = np.concatenate([np.arange(340.0, 1012, 2), np.arange(972.0, 1912, 4)])
    (spectrum,) = read(made.svc(x / 100, x))
    wanted = np.arange(900.0, 1100, 5)
    assert list(spectrum.x) == list(x)
    assert conform(spectrum, wanted, Unit.NM, Kind.REFLECTANCE) == pytest.approx(wanted / 10_000)
    assert (np.diff(as_reflectance([spectrum])[0].x) > 0).all()


def test_of_a_scans_files_only_the_best_is_no_twin(tmp_path):
    def bare(quantity):
        return f"Wavelength (nm),{quantity}\n{made.rows(X_NM, Y, separator=',')}"

    files = {
        "a.csv": made.nirscan(Y),
        "a_a.csv": bare("Absorbance (AU)"),
        "a_i.csv": bare("Sample Signal (unitless)"),
        "a_r.jdx": made.nirscan_jdx(Y),
        "a.dat": "tpl",
        "b_a.csv": bare("Absorbance (AU)"),
        "b_r.csv": bare("Reflectance (AU)"),
        "c.csv": made.nirscan(Y),
        "c_a.csv": made.nirscan(Y),
        "d.csv": bare("Leaf"),
        "d_r.csv": bare("Root"),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    among = set(tmp_path.iterdir())
    twins = [name for name in files if is_twin(tmp_path / name, among)]
    assert twins == ["a_a.csv", "a_i.csv", "a_r.jdx", "a.dat", "b_r.csv"]


@pytest.mark.parametrize(
    ("own", "shared", "factors"),
    [((0, 0), 4.0, (4, 4)), ((1, 1), 4.0, (4, 4)), ((4, 4), 4.0, (4, 4)), ((2, 3), 1.0, (2, 3))],
)
def test_an_opus_series_is_scaled_once(read, own, shared, factors):
    info = struct.Struct("<" + "".join(field["fmt"] for field in STRUCT_3D_INFO_BLOCK))
    series = struct.pack("<6i", 0, 2, 24, 4 * len(Y), info.size, 0)
    for factor in own:
        fields = (factor if field["key"] == "csf" else 0 for field in STRUCT_3D_INFO_BLOCK)
        series += Y.astype("<f4").tobytes() + info.pack(*fields)
    axis = opus_parameters(DPF=1, NPT=len(Y), FXV=9000.0, LXV=4000.0, CSF=shared, DXU="WN")
    spectra = read(opus_container([(0x10100F, series), (0x10101F, axis)]))
    assert np.array([each.y for each in spectra]) == pytest.approx(np.outer(factors, Y))
