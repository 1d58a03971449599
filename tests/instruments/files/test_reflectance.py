import numpy as np
import openpyxl
import pytest
from defusedxml.ElementTree import parse
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import FileProblem
from instruments.files.reflectance import as_reflectance, is_colour_file, read_reflectance
from instruments.readings import Kind, Spectrum, Unit
from workbench.features.colour import colour_coordinates, tristimulus

AXIS_NM = np.arange(400.0, 701, 10)
RAMP = np.linspace(0.05, 0.65, 31).round(4)


def joined(values, separator=" "):
    return separator.join(f"{value:g}" for value in values)


def cgats(values=RAMP, keywords="CGATS.17"):
    return f"""{keywords}
BEGIN_DATA_FORMAT
SAMPLE_ID SAMPLE_NAME LABEL {" ".join(f"SPECTRAL_NM{nm:g}" for nm in AXIS_NM)}
END_DATA_FORMAT
NUMBER_OF_SETS 2
BEGIN_DATA
1 "Hoja añeja" "Deep Orange" {joined(values)}
2 "#2" "" {joined(values / 2)} # a remark
END_DATA
"""


def cxf(values=RAMP, element="ReflectanceSpectrum"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<CxF xmlns="http://colorexchangeformat.com/CxF3-core"><Resources><ObjectCollection>
<Object Name="Hoja añeja" Id="1"><ColorValues>
<{element} ColorSpecification="s">{joined(values)}</{element}></ColorValues>
<TagCollection><Tag Name="Label" Value="Deep Orange"/></TagCollection></Object>
</ObjectCollection><ColorSpecificationCollection><ColorSpecification Id="s"><MeasurementSpec>
<GeometryChoice><SphereGeometry>Specular_Included</SphereGeometry></GeometryChoice>
<WavelengthRange StartWL="400" Increment="10"/>
</MeasurementSpec></ColorSpecification></ColorSpecificationCollection></Resources></CxF>
"""


def spectrasuite(values=100 * RAMP):
    points = "\n".join(f"{nm:.2f}\t{value:g}" for nm, value in zip(AXIS_NM, values, strict=True))
    return f"""SpectraSuite Data File
++++++++++++++++++++++++++++++++++++
Label: Deep Orange
Reference Spectrum Present: Yes
>>>>>Begin Processed Spectral Data<<<<<
{points}
>>>>>End Processed Spectral Data<<<<<
"""


def table(values=RAMP):
    return f"id;label;{joined(AXIS_NM[::-1], ';')}\nleaf;Deep Orange;{joined(values[::-1], ';')}\n"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "烟叶 1.dat"

    def save(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return path

    return save


def spectra_of(*levels, y_kind=Kind.UNKNOWN):
    return [Spectrum(f"at {y}", AXIS_NM, np.full(31, y), y_kind=y_kind) for y in levels]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    "text",
    [
        cgats(),
        cgats(100 * RAMP),
        cgats().replace("0.", "0,"),
        cgats().lower().replace("deep orange", "Deep Orange"),
        cgats().replace(" 0.35 ", " 0.35\n"),
        cxf(),
        spectrasuite(),
        spectrasuite().replace(".", ","),
        spectrasuite().replace("SpectraSuite Data File", "Lot 4"),
        table(),
        table(100 * RAMP),
    ],
    ids=lambda text: text[:5],
)
def test_every_way_of_saving_gives_the_same_spectrum(saved, text, newline, encoding):
    path = saved(text.replace("\n", newline), encoding)
    spectrum = read_reflectance(path)[0]
    assert spectrum.x == pytest.approx(AXIS_NM)
    assert spectrum.y == pytest.approx(RAMP)
    assert (spectrum.x_unit, spectrum.y_kind) == (Unit.NM, Kind.REFLECTANCE)
    assert spectrum.columns["label"] == "Deep Orange"
    assert is_colour_file(path) == text.lower().startswith(("cgats", "<?xml"))


def test_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", *AXIS_NM])
    book.active.append(["leaf", *100 * RAMP])
    book.save(tmp_path / "leaves.xlsx")
    assert read_reflectance(tmp_path / "leaves.xlsx")[0].y == pytest.approx(RAMP)


def test_names_and_geometry_are_kept(saved):
    assert [s.name for s in read_reflectance(saved(cgats()))] == ["Hoja añeja", "#2"]
    (spectrum,) = read_reflectance(saved(cxf()))
    assert (spectrum.name, spectrum.origin.settings) == ("Hoja añeja", {"specular": "included"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (cgats(keywords="SPECT"), "lamp"),
        (cgats(keywords='CTI3\nDEVICE_CLASS "DISPLAY"'), "lamp"),
        (cgats(keywords='CGATS.17\nQUANTITY "transmittance"'), "not reflectance"),
        (cgats().replace(" 0.35 ", " "), "line 7 does not have its 34 fields"),
        (cgats().replace(" 0.35 ", " n/a "), 'line 7 holds "n/a"'),
        (cgats().replace("SETS 2", "SETS 3"), "NUMBER_OF_SETS is 3"),
        (cgats().replace("NM410", "NM420"), "two values at 420"),
        (cgats().replace("NM400", "NM405"), "runs from 405 to 700 nm"),
        (cxf(element="EmissiveSpectrum"), "lamp"),
        (cxf().replace(' Increment="10"', ""), "wavelengths"),
        (cxf().replace("<CxF", '<!DOCTYPE CxF [<!ENTITY a "b">]><CxF'), "entities"),
        (spectrasuite().replace("Yes", "No"), "no white reference"),
        (table(9000 * RAMP), "lamp's spectrum, raw counts"),
        (table().replace(";0.35;", ";35;"), "3500 %"),
        ("id,L,a,b\nleaf,60,20,40\n", "no spectra"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_no_reflectance_is_refused_by_name(saved, text, cause):
    with pytest.raises(FileProblem, match=f"烟叶 1.dat: .*{cause}"):
        read_reflectance(saved(text))


def test_a_missing_file_is_named(tmp_path):
    assert not is_colour_file(tmp_path / "gone.ti3")
    with pytest.raises(FileProblem, match=r"gone\.ti3: cannot be read"):
        read_reflectance(tmp_path / "gone.ti3")


@pytest.mark.parametrize("text", [cgats(), cxf(), spectrasuite()], ids=lambda text: text[:5])
@given(share=st.floats(0, 0.97))
def test_a_file_cut_short_is_refused(saved, text, share):
    with pytest.raises(FileProblem):
        read_reflectance(saved(text[: int(share * (len(text) - 40))]))


@pytest.mark.parametrize("text", [cgats(), cxf(), spectrasuite()], ids=lambda text: text[:5])
@given(share=st.floats(0, 1), junk=st.text(max_size=5), lost=st.integers(0, 40))
def test_damage_gives_spectra_or_a_message(saved, text, share, junk, lost):
    place = int(share * len(text))
    try:
        spectra = read_reflectance(saved(text[:place] + junk + text[place + lost :]))
    except FileProblem:
        return
    assert all(np.isfinite(s.y).all() and (np.diff(s.x) > 0).all() for s in spectra)


@pytest.mark.parametrize(
    ("levels", "kind", "first"),
    [
        ((0.02, 1.1), Kind.UNKNOWN, 0.02),
        ((0.8, 2.5, 90), Kind.UNKNOWN, 0.008),
        ((0.8, 90), Kind.REFLECTANCE_PERCENT, 0.008),
        ((1.5,), Kind.REFLECTANCE, 1.5),
    ],
)
def test_the_scale_is_decided_for_the_whole_file(levels, kind, first):
    assert as_reflectance(spectra_of(*levels), kind)[0].y[0] == pytest.approx(first)


@pytest.mark.parametrize(
    ("spectra", "cause"),
    [
        (spectra_of(1.5), "set its kind"),
        (spectra_of(0.4, 40), "set its kind"),
        (spectra_of(0.4, y_kind=Kind.REFLECTANCE_PERCENT), "set its kind"),
        (spectra_of(0.4, y_kind=Kind.ABSORBANCE), "holds absorbance"),
        ([Spectrum("short", AXIS_NM[:-3], RAMP[:-3])], "400 to 670,"),
        ([Spectrum("infrared", np.arange(400.0, 4001), np.ones(3601))], "400 to 4000,"),
    ],
)
def test_nothing_is_guessed(spectra, cause):
    with pytest.raises(FileProblem, match=cause):
        as_reflectance(spectra)


@pytest.mark.parametrize(
    ("file", "count", "bands", "name", "at_550_nm"),
    [
        ("colorchecker_cgats17.txt", 24, 36, "dark skin", 0.084),
        ("vrhel_objects_cgats17.txt", 170, 171, "Rock 1", 0.1),
        ("ocean_spectrasuite.txt", 1, 3648, "ocean_spectrasuite.txt", 0.088),
    ],
)
def test_real_exports_are_read(shared, file, count, bands, name, at_550_nm):
    first, *others = read_reflectance(shared(f"colour/export_files/{file}"))
    assert (1 + len(others), len(first.x), first.name) == (count, bands, name)
    assert np.interp(550, first.x, first.y) == pytest.approx(at_550_nm, abs=0.02)


def test_a_real_cxf_that_ends_at_680_nm_gives_its_own_lab(shared):
    path = shared("colour/export_files/xrite_colorport.cxf")
    spectra = read_reflectance(path)
    stated = [[float(v.text) for v in lab] for lab in parse(path).iterfind(".//{*}ColorCIELab")]
    found = colour_coordinates(spectra[0].x, [s.y for s in spectra], "D50")[:, 5:]
    assert found == pytest.approx(np.array(stated), abs=0.15)
    assert spectra[0].origin.settings == {"measured_to_nm": 680}


def test_a_real_ti3_gives_its_own_xyz(shared):
    spectra = read_reflectance(shared("colour/export_files/colormunki_chartread.ti3"))
    stated = np.array([[float(s.columns[f"xyz_{c}"]) for c in "xyz"] for s in spectra])
    assert len(spectra) == 596
    found = tristimulus(spectra[0].x, [s.y for s in spectra], "D50")
    assert found == pytest.approx(stated, abs=0.03)


@pytest.mark.parametrize(
    ("file", "cause"),
    [("led_lightbox_emission.sp", "lamp"), ("colorchecker_lab_only.cie", "no spectra")],
)
def test_real_files_without_reflectance_are_refused(shared, file, cause):
    with pytest.raises(FileProblem, match=f"{file}: .*{cause}"):
        read_reflectance(shared(f"colour/export_files/{file}"))
