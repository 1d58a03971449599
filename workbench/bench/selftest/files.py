"""The self-test's part that writes a small file of each format, and reads it back."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from instruments.files.photo_colour import ADOBE_RGB
from instruments.files.photos import PHOTO_SUFFIXES, load_pixels, stating_depth
from instruments.files.reflectance import read_reflectance
from instruments.files.spectra import read_spectra
from instruments.files.tables import TableOptions, read_file_list
from instruments.ftnir.specimens import ENCODERS, write_specimen
from instruments.readings import Photo
from workbench.assets import RESOURCES
from workbench.bench.selftest.runner import Check, Scratch, expect
from workbench.features.colour import tristimulus
from workbench.spreadsheets import write_csv, write_xlsx

_AXIS_NM = range(400, 701, 10)
_PERCENT = range(10, 41)
_ORANGE = (200, 120, 40)
_ORANGE_IN_ADOBE_RGB = (180, 119, 52)
_LABELS = [("sample", "label"), ("第一批", "西湖龙井"), ("第二批", "黄山毛峰")]


def checks(scratch: Scratch) -> Iterator[Check]:
    folder = scratch.folder
    for suffix in ENCODERS:
        yield f"Infrared spectrum ({suffix})", partial(_infrared, folder / f"infrared{suffix}")
    for name, text in _reflectance_files().items():
        yield f"Reflectance ({name})", partial(_reflectance, folder / f"{name}.txt", text)
    yield "Colour from reflectance", _colour
    for suffix in sorted(PHOTO_SUFFIXES):
        yield f"Photo ({suffix})", partial(_photo, folder / f"photo{suffix}")
    yield "Photo with a colour profile", partial(_profiled_photo, folder / "adobe.png")
    yield "Photo of 12 bits in 16", _deep_photo
    yield "Table in Chinese", partial(_chinese_table, folder / "labels.csv")
    yield "CSV and XLSX exports", partial(_exports, folder)


def _infrared(path: Path) -> str:
    x = np.linspace(4000, 9000, 201)
    y = 0.5 + 0.25 * np.sin(x / 300)
    (spectrum,) = read_spectra(write_specimen(path, x, y))
    expect(np.allclose([spectrum.x, spectrum.y], [x, y]), "It is read with other values.")
    return f"{len(x)} points"


def _reflectance_files() -> dict[str, str]:
    points = "".join(f"{nm}\t{value}\n" for nm, value in zip(_AXIS_NM, _PERCENT, strict=True))
    return {
        "CGATS": (
            "CGATS.17\nBEGIN_DATA_FORMAT\n"
            f"SAMPLE_ID {' '.join(f'SPECTRAL_NM{nm}' for nm in _AXIS_NM)}\n"
            f"END_DATA_FORMAT\nBEGIN_DATA\n1 {' '.join(map(str, _PERCENT))}\nEND_DATA\n"
        ),
        "CxF": (
            '<CxF><Resources><ObjectCollection><Object Name="Leaf"><ColorValues>'
            '<ReflectanceSpectrum StartWL="400" Increment="10">'
            f"{' '.join(str(value / 100) for value in _PERCENT)}</ReflectanceSpectrum>"
            "</ColorValues></Object></ObjectCollection></Resources></CxF>"
        ),
        "SpectraSuite": (
            f">>>>>Begin Processed Spectral Data<<<<<\n{points}"
            ">>>>>End Processed Spectral Data<<<<<\n"
        ),
        "QTX": (
            "[STANDARD_DATA 0]\nSTD_NAME=Leaf\nSTD_REFLLOW=400,\nSTD_REFLINTERVAL=10,\n"
            f"STD_REFLPOINTS={len(_PERCENT)},\nSTD_R={','.join(map(str, _PERCENT))},\n"
        ),
        "Avantes": f"Wave\tReflectance\n[nm]\t[%]\n{points}",
        "table": f"nm\tLeaf\n{points}",
    }


def _reflectance(path: Path, text: str) -> str:
    path.write_text(text, "ascii")
    (spectrum,) = read_reflectance(path)
    same = np.allclose([spectrum.x, 100 * spectrum.y], [_AXIS_NM, _PERCENT])
    expect(same, "It is read with other values.")
    return f"{len(spectrum.x)} bands"


def _colour() -> str:
    white = tristimulus(_AXIS_NM, np.ones(len(_AXIS_NM)), "D65")
    expect(np.allclose(white, (95.047, 100, 108.883), atol=0.02), f"White comes out as {white}.")
    return "White under D65 is as the CIE gives it"


def _photo(path: Path) -> str:
    if path.suffix in (".heic", ".heif"):  # Nothing here can write one.
        path = RESOURCES / "selftest" / "photo.heic"
    else:
        Image.new("RGB", (64, 48), _ORANGE).save(path, lossless=True)
    return _orange(Photo(path.name, path))


def _profiled_photo(path: Path) -> str:
    Image.new("RGB", (64, 48), _ORANGE_IN_ADOBE_RGB).save(path, icc_profile=ADOBE_RGB)
    return _orange(Photo(path.name, path))


def _deep_photo() -> str:
    import cv2  # Late: without OpenCV, the other formats are still checked.

    tiff = cv2.imencode(".tif", np.full((48, 64, 3), _ORANGE[::-1], np.uint16) * 16)[1]
    return _orange(stating_depth(Photo("photo.tif", tiff.tobytes()), 12))


def _orange(photo: Photo) -> str:
    pixels = load_pixels(photo)
    expect(pixels.shape == (48, 64, 3) and np.allclose(pixels, _ORANGE, atol=3), "It is misread.")
    return "Size and colour as written"


def _chinese_table(path: Path) -> str:
    path.write_text("\n".join(map(",".join, _LABELS)), "utf-16")
    return _labels(path)


def _exports(folder: Path) -> str:
    write_csv(folder / "export.csv", _LABELS)
    write_xlsx(folder / "export.xlsx", {"Labels": _LABELS})
    _labels(folder / "export.csv")
    return _labels(folder / "export.xlsx")


def _labels(path: Path) -> str:
    rows = [tuple(record.values()) for record in read_file_list(path, TableOptions()).rows]
    expect(rows == _LABELS[1:], f"{path.name} is read as {rows}.")
    return "Chinese text as written"
