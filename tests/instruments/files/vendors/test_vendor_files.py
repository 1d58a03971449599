import csv

import numpy as np
import pytest

from instruments.errors import FileProblem
from instruments.files.spectra import looks_like_spectrum_file, read_spectra

REFUSED = {
    "opus/background.0": "background",
    "spc/m_xyxy.spc": "mass spectrum",
    "spc/s_xy.spc": "chromatogram",
    "spc/DOERNER.spc": "Raman",
    "omnic/cylohex.spa": "Raman",
    "omnic/interfero.SPA": "interferogram",
}


@pytest.fixture(scope="module")
def expected(shared):
    with shared("vendor-files/expected.csv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("folder", ["opus", "spc", "jcamp", "omnic", "perkinelmer", "dpt", "table"])
def test_files_give_the_expected_numbers(shared, expected, folder):
    names = [name for name in expected if name.startswith(folder) and name not in REFUSED]
    assert names
    for name in names:
        path, row = shared(f"vendor-files/{name}"), expected[name]
        spectra = read_spectra(path)
        first = spectra[0]
        found = {
            "n_spectra": len(spectra),
            "n_points": len(first.x),
            "x_first": first.x[0],
            "x_last": first.x[-1],
            "y_first": first.y[0],
            "y_last": first.y[-1],
            "y_mean": first.y.mean(),
            "y_mean_all": np.concatenate([spectrum.y for spectrum in spectra]).mean(),
        }
        assert found == pytest.approx({key: float(row[key]) for key in found}, rel=1e-6), name
        may_be = ["unknown"] if folder in ("dpt", "table") else []
        assert first.x_unit in [row["x_unit"], *may_be], name
        assert first.y_kind in [row["y_kind"], *may_be], name
        assert first.source == path
        assert len({spectrum.name for spectrum in spectra}) == len(spectra)
        assert looks_like_spectrum_file(path)


@pytest.mark.parametrize(("name", "what"), REFUSED.items())
def test_other_measurements_are_refused_by_name(shared, name, what):
    with pytest.raises(FileProblem, match=f"{name.split('/')[1]}: holds .*{what}"):
        read_spectra(shared(f"vendor-files/{name}"))


@pytest.mark.parametrize(
    ("name", "instrument", "serial"),
    [
        ("opus/PACIFIC_COD_LPW202001202_1_OA1.0", "MPA II", "200280"),
        ("perkinelmer/spectra.sp", "Spectrum One", "69425"),
        ("jcamp/PE1800.DX", "PERKIN-ELMER 1800", ""),
    ],
)
def test_the_instrument_is_recorded(shared, name, instrument, serial):
    origin = read_spectra(shared(f"vendor-files/{name}"))[0].origin
    assert (origin.instrument, origin.serial, origin.simulated) == (instrument, serial, False)


@pytest.mark.parametrize("folder", ["opus", "spc", "jcamp", "omnic", "perkinelmer"])
def test_a_file_cut_short_is_refused_or_gives_the_same_numbers(shared, tmp_path, folder):
    for path in shared(f"vendor-files/{folder}").iterdir():
        refused = f"{folder}/{path.name}" in REFUSED
        whole = None if refused else [spectrum.digest() for spectrum in read_spectra(path)]
        content = path.read_bytes()
        ends = {*range(0, 600, 29), *np.linspace(0, len(content) - 1, 25, dtype=int)}
        for end in ends | set(range(len(content) - 9, len(content))):
            (cut := tmp_path / path.name).write_bytes(content[:end])
            try:
                digests = [spectrum.digest() for spectrum in read_spectra(cut)]
            except FileProblem:
                continue
            assert digests == whole, (path.name, end)


def test_a_workbook_cut_short_is_refused(shared, tmp_path):
    content = shared("vendor-files/table/micronir_forensic_T_avg.xlsx").read_bytes()
    for end in np.linspace(4, len(content) - 1, 20, dtype=int):
        (cut := tmp_path / "cut.xlsx").write_bytes(content[:end])
        with pytest.raises(FileProblem, match="cut short"):
            read_spectra(cut)


def test_an_export_cut_inside_a_number_is_refused(shared, tmp_path):
    lines = shared("vendor-files/dpt/RS-1.dpt").read_bytes().splitlines(keepends=True)
    for end in range(1, len(lines[50].rstrip())):
        (cut := tmp_path / "cut.dpt").write_bytes(b"".join(lines[:50]) + lines[50][:end])
        with pytest.raises(FileProblem, match=r"cut short|line 51"):
            read_spectra(cut)
