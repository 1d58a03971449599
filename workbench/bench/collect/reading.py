"""The readings in one file. Photos stay on disk; visible reflectance is brought to fractions."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from instruments.conversion import stating
from instruments.errors import FileProblem
from instruments.files.photos import PHOTO_SUFFIXES
from instruments.files.reflectance import as_reflectance, is_colour_file, read_reflectance
from instruments.files.spectra import read_spectra
from instruments.files.tables import SpectrumTable, TableOptions, read_table
from instruments.files.vendors import ocean
from instruments.readings import Kind, Photo, Reading, Spectrum, Unit

_REFLECTANCES = (Kind.REFLECTANCE, Kind.REFLECTANCE_PERCENT)
_OTHER_PHOTO_SUFFIXES = (".avif", ".gif", ".dng", ".cr2", ".cr3", ".nef")
# Where the axes of colour instruments begin and end.
_BLUE_END_NM = (300, 400)
_RED_END_NM = (680, 850)


class FileContent(NamedTuple):
    """A file's readings and, if it is a plain table, what was made of the rest of it."""

    readings: Sequence[Reading]
    table: SpectrumTable | None = None


def read_readings(
    path: Path, unit: Unit, kind: Kind, for_colour: bool, options: TableOptions
) -> FileContent:
    """Read a file. `unit` and `kind` fill in what it does not say.

    `for_colour` takes any spectrum for reflectance, or refuses it if it cannot be. Infrared
    spectra are left as they are, since a sample may have both.
    """
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return FileContent([Photo(path.name, path)])
    if path.suffix.lower() in _OTHER_PHOTO_SUFFIXES:
        raise FileProblem(
            path.name, "is a kind of photo that cannot be read; save it as JPEG, PNG or TIFF"
        )
    return _read_spectra(
        path, unit, kind, _reaches_visible if for_colour else _is_plainly_visible, options
    )


def read_colour(path: Path, kind: Kind, options: TableOptions) -> FileContent:
    """Read a file of any format as visible reflectance."""
    return _read_spectra(path, Unit.UNKNOWN, kind, lambda _: True, options)


def read_as_stored(path: Path, unit: Unit, kind: Kind, options: TableOptions) -> FileContent:
    """Read a file's spectra without turning visible reflectance into fractions."""
    if is_colour_file(path):
        return FileContent(read_reflectance(path, kind, options.encoding))
    return FileContent(*_stored(path, unit, kind, options))


def _stored(
    path: Path, unit: Unit, kind: Kind, options: TableOptions
) -> tuple[list[Spectrum], SpectrumTable | None]:
    tables = []

    def read_plain_table(path: Path) -> list[Spectrum]:
        tables.append(read_table(path, options))
        return tables[0].spectra

    spectra = read_spectra(path, read_plain_table, options.encoding_of(path))
    if (unit, kind) != (Unit.UNKNOWN, Kind.UNKNOWN):
        spectra = [stating(each, unit, kind) for each in spectra]
    return spectra, next(iter(tables), None)


def _read_spectra(
    path: Path, unit: Unit, kind: Kind, is_colour: Callable[[Spectrum], bool], options: TableOptions
) -> FileContent:
    scale = kind if kind in _REFLECTANCES else Kind.UNKNOWN
    is_numbered_as_opus = path.suffix[1:].isdigit()
    if not is_numbered_as_opus and is_colour_file(path):
        return FileContent(read_reflectance(path, scale, options.encoding))
    spectra, table = _stored(path, unit, kind, options)
    if all(map(is_colour, spectra)):
        stated_otherwise = any(spectrum.y_kind not in _REFLECTANCES for spectrum in spectra)
        spectra = as_reflectance(spectra, Kind.UNKNOWN if stated_otherwise else scale)
    return FileContent(spectra, table)


def _reaches_visible(spectrum: Spectrum) -> bool:
    in_wavenumbers = spectrum.x_unit is Unit.WAVENUMBER
    shortest_nm = 1e7 / max(spectrum.x.max(), 1) if in_wavenumbers else spectrum.x.min()
    return bool(shortest_nm < _RED_END_NM[0])


def _is_plainly_visible(spectrum: Spectrum) -> bool:
    # Ocean's spectrometers export their whole detector, which reaches well past both ends.
    is_whole = spectrum.origin.instrument == ocean.INSTRUMENT
    return bool(
        spectrum.x_unit is not Unit.WAVENUMBER
        and spectrum.y_kind in (Kind.UNKNOWN, *_REFLECTANCES)
        and (0 if is_whole else _BLUE_END_NM[0]) <= spectrum.x.min() <= _BLUE_END_NM[1]
        and _RED_END_NM[0] <= spectrum.x.max() <= (math.inf if is_whole else _RED_END_NM[1])
    )
