"""Reflectance from files, whichever program wrote them. The content decides, not the suffix."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from instruments.conversion import without_overlaps
from instruments.errors import FileProblem
from instruments.files.formats import format_of
from instruments.files.spectra import read_spectra
from instruments.files.vendors import ocean
from instruments.readings import Floats, Kind, Spectrum, Unit

VISIBLE_NM = (400, 700)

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
    """Say whether a file's format holds nothing but colours. One that cannot be read does not."""
    file_format = format_of(path)
    return file_format is not None and file_format.is_colour


def read_reflectance(path: Path, kind: Kind = Kind.UNKNOWN, encoding: str = "") -> list[Spectrum]:
    """Read a file of any format as `as_reflectance` gives it."""
    return as_reflectance(read_spectra(path, encoding=encoding), kind)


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
        kind = _percent_or_fractions(file, rising)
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


def _over_rising_nm(file: str, spectrum: Spectrum) -> Spectrum:
    x, y = without_overlaps(spectrum.x, spectrum.y)
    order = np.argsort(x)
    x, y = x[order], y[order]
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


def _percent_or_fractions(file: str, spectra: list[Spectrum]) -> Kind:
    """Judge by each spectrum's bright part, within the visible: ends and spikes can be wild."""
    levels = np.array([np.quantile(_visible(s), 0.9, method="lower") for s in spectra])
    like_fractions = levels <= _BRIGHTEST_USUAL
    says_percent = any(s.y_kind is Kind.REFLECTANCE_PERCENT for s in spectra)
    instrument = spectra[0].origin.instrument
    # Ocean's programs give reflectance in percent, but their files do not say what they hold.
    if like_fractions.all() and not says_percent and instrument != ocean.INSTRUMENT:
        return Kind.REFLECTANCE
    # An instrument keeps to one scale, where a table may have been pasted together.
    if says_percent and instrument and not like_fractions.all():
        return Kind.REFLECTANCE_PERCENT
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
