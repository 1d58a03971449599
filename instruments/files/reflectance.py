"""Reflectance from files, whichever program wrote them. The content decides, not the suffix."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem, unreadable
from instruments.files.spectrum_tables import read_spectrum_table
from instruments.files.text import encoding_of
from instruments.files.vendors.cgats import read_cgats
from instruments.files.vendors.cxf import read_cxf
from instruments.files.vendors.spectrasuite import read_spectrasuite
from instruments.readings import Floats, Kind, Spectrum, Unit

Reader = Callable[[Path, str], list[Spectrum]]

READERS: dict[bytes, Reader] = {
    rb"<(\w+:)?CxF[\s>]": read_cxf,
    rb"(?i)BEGIN_DATA_FORMAT": read_cgats,
    rb"(?i)>{5}Begin Processed|SpectraSuite[^\r\n]{0,40}\s{1,9}\+{5}": read_spectrasuite,
}
"""Each reader, under what marks its format near the start of a file."""

MAX_FILE_BYTES = 200_000_000
VISIBLE_NM = (400, 700)

_OPENING_BYTES = 65_536
_LONGEST_NM = 2600
"""No colour instrument reaches further, so a longer axis with no unit is in wavenumbers."""
_LEAST_RED_END_NM = 680
"""X-Rite's ColorPort exports end here. The eye sees next to nothing beyond."""
_BRIGHTEST_USUAL = 1.2
_BRIGHTEST_POSSIBLE = 2.0
"""Gloss and fluorescence pass 1, but not this."""
_BLACK_PERCENT = 3.0
_PER_UNIT = {Kind.REFLECTANCE: 1, Kind.REFLECTANCE_PERCENT: 100}
SAY_KIND = f"set its kind to {Kind.REFLECTANCE} or {Kind.REFLECTANCE_PERCENT}"


def is_colour_file(path: Path) -> bool:
    """Say whether a file is CGATS, CxF or SpectraSuite text. One that cannot be read is not."""
    try:
        return _reader(path) is not None
    except OSError:
        return False


def read_reflectance(path: Path, kind: Kind = Kind.UNKNOWN) -> list[Spectrum]:
    """Read a colour file, CSV or XLSX as `as_reflectance` gives it."""
    try:
        reader = _reader(path)
        spectra = reader(path, _text(path)) if reader else read_spectrum_table(path)
    except OSError as error:
        raise unreadable(path.name, error) from error
    if not spectra:
        raise FileProblem(path.name, "holds no spectra; export it again with spectral data")
    return as_reflectance(spectra, kind)


def as_reflectance(spectra: Sequence[Spectrum], kind: Kind = Kind.UNKNOWN) -> list[Spectrum]:
    """Give one file's spectra in fractions, over rising nm that cover the visible range.

    Percent or fractions is decided for the file as a whole, unless `kind` says which.
    """
    if not spectra:
        return []
    file = spectra[0].source.name if spectra[0].source else spectra[0].name
    stated = {spectrum.y_kind for spectrum in spectra} if kind is Kind.UNKNOWN else {kind}
    if others := stated - {Kind.UNKNOWN, *_PER_UNIT}:
        raise FileProblem(file, f"holds {min(others).replace('_', ' ')}, not reflectance")
    rising = [_over_rising_nm(file, spectrum) for spectrum in spectra]
    if kind is Kind.UNKNOWN:
        kind = _percent_or_fractions(file, rising, Kind.REFLECTANCE_PERCENT in stated)
    fractions = [replace(s, y=s.y / _PER_UNIT[kind], y_kind=Kind.REFLECTANCE) for s in rising]
    for spectrum in fractions:
        visible = _visible(spectrum)
        extreme = visible[np.abs(visible - 0.5).argmax()]
        if not -0.5 < extreme <= _BRIGHTEST_POSSIBLE:
            raise FileProblem(
                file,
                f'"{spectrum.name}" would reflect {100 * extreme:.0f} % of the light, so it is a '
                "lamp's spectrum, raw counts or mistyped",
            )
    return fractions


def _reader(path: Path) -> Reader | None:
    with path.open("rb") as file:
        # The marks are ASCII, so without its zero bytes UTF-16 shows them too.
        opening = file.read(_OPENING_BYTES).replace(b"\0", b"")
    return next((reader for mark, reader in READERS.items() if re.search(mark, opening)), None)


def _text(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise FileProblem(path.name, f"is larger than {MAX_FILE_BYTES // 10**6} MB")
    return path.read_text(encoding_of(path.read_bytes()), errors="backslashreplace").strip(
        "\ufeff\x1a"
    )


def _over_rising_nm(file: str, spectrum: Spectrum) -> Spectrum:
    order = np.argsort(spectrum.x)
    x, y = spectrum.x[order], spectrum.y[order]
    unit = spectrum.x_unit
    if unit is Unit.UNKNOWN and x[-1] <= _LONGEST_NM:
        unit = Unit.NM
    first_nm, last_nm = VISIBLE_NM
    if unit is not Unit.NM or x[0] > first_nm or x[-1] < _LEAST_RED_END_NM:
        ends = f"{x[0]:g} to {x[-1]:g}" + ("" if spectrum.x_unit is Unit.UNKNOWN else f" {unit}")
        raise FileProblem(file, f"runs from {ends}, but colour needs {first_nm} to {last_nm} nm")
    if not np.diff(x).all():
        raise FileProblem(file, f"has two values at {x[np.diff(x).argmin()]:g} nm")
    rising = replace(spectrum, x=x, y=y, x_unit=Unit.NM)
    if not (_visible(rising).size and np.isfinite(_visible(rising)).all()):
        raise FileProblem(file, f'"{spectrum.name}" lacks values in the visible range')
    return rising if x[-1] >= last_nm else _with_red_end_held(rising)


def _with_red_end_held(spectrum: Spectrum) -> Spectrum:
    """Repeat the last value up to 700 nm, as ASTM E308 does, and say so in the origin."""
    last_nm = float(spectrum.x[-1])
    added_nm = [nm for nm in (690, 700) if nm > last_nm]
    settings = {**spectrum.origin.settings, "measured_to_nm": last_nm}
    return replace(
        spectrum,
        x=np.append(spectrum.x, added_nm),
        y=np.pad(spectrum.y, (0, len(added_nm)), "edge"),
        origin=replace(spectrum.origin, settings=settings),
    )


def _percent_or_fractions(file: str, spectra: list[Spectrum], says_percent: bool) -> Kind:
    """Judge by each spectrum's bright part, within the visible: ends and spikes can be wild."""
    levels = np.array([np.quantile(_visible(s), 0.9, method="lower") for s in spectra])
    like_fractions = levels <= _BRIGHTEST_USUAL
    if like_fractions.all() and not says_percent:
        return Kind.REFLECTANCE
    if levels.max() <= _BRIGHTEST_POSSIBLE:
        raise FileProblem(file, f"could be fractions, or very dark samples in percent; {SAY_KIND}")
    # True blacks in a percent file have other dark samples near them.
    if like_fractions.any() and levels[~like_fractions].min() > _BLACK_PERCENT:
        raise FileProblem(
            file,
            f'"{spectra[levels.argmin()].name}" looks like fractions and '
            f'"{spectra[levels.argmax()].name}" like percent; if they share a scale, {SAY_KIND}',
        )
    return Kind.REFLECTANCE_PERCENT


def _visible(spectrum: Spectrum) -> Floats:
    return spectrum.y[(spectrum.x >= VISIBLE_NM[0]) & (spectrum.x <= VISIBLE_NM[1])]
