"""Real exports of many instruments, against values that were obtained separately."""

import csv
import json
import shutil

import numpy as np
import pytest

from instruments.errors import FileProblem
from instruments.files.formats import format_of
from instruments.files.spectra import looks_like_spectrum_file, read_spectra
from instruments.readings import Kind
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.cli.main import main
from workbench.features.colour import colour_coordinates

# Their headers count the points or scans, or their data have an end.
COUNTED = [
    "nirscan_ti_acetaminophen.csv",
    "innospectra_leaf.csv",
    "foss_kaji_one.dx",
    "foss_VALK10.NIR",
    "foss_CALK10.CAL",
    "buchi_nircal_leaf.nir",
    "asd_v7_field.asd",
    "asd_v1_3L9257.000",
    "scio_lab_cheese.csv",
    "ocean_three_blocks.jdx",
    "ocean_comma.jdx",
    "ocean_no_end_marker.txt",
    "ocean_spanish.txt",
    "ocean_jaz.jaz",
    "spectral_evolution.sed",
    "jasco_shift_jis.txt",
]
UNCOUNTED = [
    "innospectra_leaf_r.csv",
    "shimadzu_irtracer.txt",
    "buchi_proximate_soy.tsv",
    "datacolor_sample.qtx",
    "avantes_avasoft8.txt",
    "avantes_nul.ttt",
    "cary_one.csv",
]
TABLES = [
    "foss_wheat_blank_lines.csv",
    "scio_band_headings.csv",
    "r_unsorted_headings.csv",
    "colorchecker_rit.xls",
    "two_axis_rows_honey.csv",
]
AMBIGUOUS = "headerless_rows_with_ids.csv"


@pytest.fixture(scope="module")
def exports(shared):
    return shared("instrument-exports")


@pytest.fixture(scope="module")
def expected(exports):
    with (exports / "expected.csv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture
def leafbench(capsys):
    def run(*words):
        status = main([*map(str, words), "--json"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return json.loads(out)

    return run


@pytest.mark.parametrize("name", COUNTED + UNCOUNTED + TABLES)
def test_inspect_gives_the_expected_values(exports, expected, leafbench, name):
    first, *others = leafbench("inspect", exports / name)
    row = expected[name]
    found = {
        "n_spectra": 1 + len(others),
        "n_points": len(first["x"]),
        "x_first": first["x"][0],
        "x_last": first["x"][-1],
        "y_mean": np.mean(first["y"]),
    }
    assert found == pytest.approx({key: float(row[key]) for key in found}, rel=1e-6)
    may_be = ["unknown"] if name in TABLES else []
    assert first["x_unit"] in [row["x_unit"], *may_be]
    assert first["y_kind"] in [row["y_kind"], *may_be]
    assert looks_like_spectrum_file(exports / name)


def test_the_only_other_file_is_refused_for_its_lack_of_an_axis(exports, expected):
    assert expected.keys() == {*COUNTED, *UNCOUNTED, *TABLES, AMBIGUOUS}
    with pytest.raises(FileProblem, match="has no header of wavelengths"):
        read_spectra(exports / AMBIGUOUS)


@pytest.mark.parametrize("name", COUNTED)
def test_a_file_cut_short_is_refused_or_gives_the_same_numbers(exports, tmp_path, name):
    whole = [spectrum.digest() for spectrum in read_spectra(exports / name)]
    content = (exports / name).read_bytes()
    ends = np.linspace(0, len(content) - 1, 12, dtype=int)
    line_ends = [content.rfind(b"\n", 0, end) + 1 for end in ends[6::2]]
    for end in {*ends, *line_ends, *range(len(content) - 10, len(content), 2)}:
        (cut := tmp_path / name).write_bytes(content[:end])
        try:
            digests = [spectrum.digest() for spectrum in read_spectra(cut)]
        except FileProblem:
            continue
        assert digests == whole, end


@pytest.mark.parametrize(
    ("name", "samples", "readings"),
    [
        ("foss_CALK10.CAL", 205, 205),
        ("buchi_nircal_leaf.nir", 20, 20),
        ("scio_lab_cheese.csv", 48, 145),
        ("datacolor_sample.qtx", 7, 7),
        ("jasco_shift_jis.txt", 1, 1),
        ("ocean_spanish.txt", 1, 1),
        ("ocean_three_blocks.jdx", 1, 1),
        ("avantes_avasoft8.txt", 1, 1),
        ("asd_v1_3L9257.000", 1, 1),
    ],
)
def test_a_folder_gives_each_sample_once(exports, tmp_path, name, samples, readings):
    shutil.copy(exports / name, tmp_path)
    loaded = load_samples([tmp_path])
    assert not loaded.problems
    assert len(loaded.samples) == samples
    assert sum(len(sample.readings) for sample in loaded.samples) == readings


def test_ocean_text_of_the_visible_is_imported_as_reflectance_unless_told_otherwise(shared):
    path = shared("colour/export_files/ocean_spectrasuite.txt")
    (stored,) = read_spectra(path)
    (taken,) = load_samples([path]).samples[0].spectra
    (told,) = load_samples([path], LoadOptions(kind=Kind.TRANSMITTANCE)).samples[0].spectra
    assert (taken.y_kind, taken.y) == (Kind.REFLECTANCE, pytest.approx(stored.y / 100))
    assert told.y_kind is Kind.TRANSMITTANCE_PERCENT


def test_twins_are_one_sample_and_a_twin_alone_is_read(exports, tmp_path):
    for name in ("innospectra_leaf.csv", "innospectra_leaf_r.csv"):
        shutil.copy(exports / name, tmp_path)
    (tmp_path / "innospectra_leaf.dat").write_bytes(b"tpl\0\0\0")
    shutil.copy(exports / "innospectra_leaf_r.csv", tmp_path / "other_r.csv")
    for paths in ([tmp_path], sorted(tmp_path.iterdir())):
        loaded = load_samples(paths)
        assert not loaded.problems
        assert [(each.name, each.spectra[0].y_kind) for each in loaded.samples] == [
            ("innospectra_leaf.csv", Kind.ABSORBANCE),
            ("other_r.csv", Kind.REFLECTANCE),
        ]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("foss_CALK10.CAL", {"REF_1": 83.1772, "REF_2": 1.19, "REF_3": 17.3916}),
        ("foss_kaji_one.dx", {"Anonymized1": 94.63, "Anonymized2": 69.55}),
        ("buchi_proximate_soy.tsv", {"Moisture": 9.52, "Fat": 1.71}),
        ("scio_lab_cheese.csv", {"Milk Type": "Cow", "Protein": 23}),
    ],
)
def test_laboratory_values_become_properties(exports, name, values):
    properties = load_samples([exports / name]).samples[0].properties
    assert {key: properties[key].value for key in values} == values


def test_colour_is_given_for_each_standard_and_batch(exports, leafbench):
    path = exports / "datacolor_sample.qtx"
    colours = leafbench("colour", path, "--illuminant", "D65")
    spectra = read_spectra(path)
    assert [each["name"] for each in colours][1:3] == ["Red_submit_1", "Red_submit_2"]
    assert [each["L"] for each in colours] == pytest.approx(
        [colour_coordinates(each.x, each.y / 100, "D65")[5] for each in spectra]
    )
    assert spectra[0].origin.settings == {"specular": "included"}


@pytest.mark.parametrize(
    "name",
    ["asd_v7_field.asd", "spectral_evolution.sed", "ocean_no_end_marker.txt", "ocean_jaz.jaz"],
)
def test_colour_is_given_for_spectrometers_that_cover_the_visible(exports, leafbench, name):
    (colour,) = leafbench("colour", exports / name)
    (spectrum,) = read_spectra(exports / name)
    fractions = spectrum.y if spectrum.y_kind is Kind.REFLECTANCE else spectrum.y / 100
    assert colour["Y"] == pytest.approx(colour_coordinates(spectrum.x, fractions, "F7")[1])


def test_no_plain_table_is_taken_for_an_instruments_export(shared):
    folders = ("spectra", "calibration", "vendor-files/table", "failing-inputs/tables")
    tables = [path for folder in folders for path in shared(folder).rglob("*.csv")]
    assert tables
    assert not [path for path in tables if format_of(path)]
