"""The readings in one file. Photos stay on disk; visible reflectance is brought to fractions."""

from pathlib import Path

from instruments.conversion import stating
from instruments.errors import FileProblem
from instruments.files.photos import PHOTO_SUFFIXES
from instruments.files.reflectance import as_reflectance, is_colour_file, read_reflectance
from instruments.files.spectra import read_spectra
from instruments.readings import Kind, Photo, Reading, Spectrum, Unit

_REFLECTANCES = (Kind.REFLECTANCE, Kind.REFLECTANCE_PERCENT)
_OTHER_PHOTO_SUFFIXES = (".avif", ".gif", ".dng", ".cr2", ".cr3", ".nef")
# Where the axes of colour instruments begin and end.
_BLUE_END_NM = (300, 400)
_RED_END_NM = (680, 850)


def read_readings(path: Path, unit: Unit, kind: Kind, for_colour: bool) -> list[Reading]:
    """Read a file. `unit` and `kind` fill in what it does not say.

    `for_colour` takes any spectrum for reflectance, or refuses it if it cannot be.
    """
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return [Photo(path.name, path)]
    if path.suffix.lower() in _OTHER_PHOTO_SUFFIXES:
        raise FileProblem(
            path.name, "is a kind of photo that cannot be read; save it as JPEG, PNG or TIFF"
        )
    return [*_read_spectra(path, unit, kind, for_colour)]


def read_colour(path: Path, kind: Kind) -> list[Spectrum]:
    """Read a file of any format as visible reflectance."""
    return _read_spectra(path, Unit.UNKNOWN, kind, for_colour=True)


def _read_spectra(path: Path, unit: Unit, kind: Kind, for_colour: bool) -> list[Spectrum]:
    scale = kind if kind in _REFLECTANCES else Kind.UNKNOWN
    is_numbered_as_opus = path.suffix[1:].isdigit()
    if not is_numbered_as_opus and is_colour_file(path):
        return read_reflectance(path, scale)
    spectra = [stating(spectrum, unit, kind) for spectrum in read_spectra(path)]
    if for_colour or all(map(_is_plainly_visible, spectra)):
        stated_otherwise = any(spectrum.y_kind not in _REFLECTANCES for spectrum in spectra)
        return as_reflectance(spectra, Kind.UNKNOWN if stated_otherwise else scale)
    return spectra


def _is_plainly_visible(spectrum: Spectrum) -> bool:
    return bool(
        spectrum.x_unit is not Unit.WAVENUMBER
        and spectrum.y_kind in (Kind.UNKNOWN, *_REFLECTANCES)
        and _BLUE_END_NM[0] <= spectrum.x.min() <= _BLUE_END_NM[1]
        and _RED_END_NM[0] <= spectrum.x.max() <= _RED_END_NM[1]
    )
