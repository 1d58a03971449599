"""Bring a spectrum to the axis, unit and kind that a model expects, inventing nothing."""

from dataclasses import replace

import numpy as np

from instruments.errors import FileProblem
from instruments.files.axis_words import IN_PERCENT, scaled_kind
from instruments.readings import Floats, Kind, Spectrum, Unit

_NM_PER_CM = 1e7
_AS_FRACTION = {percent: fraction for fraction, percent in IN_PERCENT.items()}
# Exports round their axes. This share of a point's spacing is still the same point.
_ROUNDING = 0.02
# A step this many times its neighbours is a region left out, not a coarser sampling.
_GAP = 5
# Spectrometers have up to three detectors, each with at least this many pixels.
_MOST_JOINS = 2
_FEWEST_PIXELS = 50


class Unstated(FileProblem):
    """The file leaves open something that matters, so the user has to be asked."""

    def __init__(self, name: str, *, needs_unit: bool, needs_kind: bool) -> None:
        questions = ["whether its axis is in nm or cm-1"] * needs_unit
        questions += ["whether it is absorbance, reflectance or transmittance"] * needs_kind
        super().__init__(name, f"does not say {', or '.join(questions)}")
        self.needs_unit = needs_unit
        self.needs_kind = needs_kind


def stating(spectrum: Spectrum, unit: Unit, kind: Kind) -> Spectrum:
    """Fill in what the file left unknown. What it does say stands."""
    if spectrum.y_kind is Kind.UNKNOWN and kind in IN_PERCENT:
        kind = scaled_kind(kind, spectrum.y.max())
    return replace(
        spectrum,
        x_unit=unit if spectrum.x_unit is Unit.UNKNOWN else spectrum.x_unit,
        y_kind=kind if spectrum.y_kind is Kind.UNKNOWN else spectrum.y_kind,
    )


def conform(spectrum: Spectrum, x: Floats, x_unit: Unit, y_kind: Kind) -> Floats:
    """Give the spectrum's values at `x`, as `y_kind`. The result may be `spectrum.y` itself."""
    unit_is_open = (spectrum.x_unit == Unit.UNKNOWN) != (x_unit == Unit.UNKNOWN)
    is_other_unit = spectrum.x_unit != x_unit and not unit_is_open
    order = None if is_other_unit else _same_points(spectrum.x, x)
    needs_unit = unit_is_open and order is None
    needs_kind = spectrum.y_kind == Kind.UNKNOWN != y_kind
    if needs_unit and x_unit == Unit.UNKNOWN:
        raise FileProblem(
            spectrum.name,
            f"has {len(spectrum.x)} points over {_span(spectrum.x, spectrum.x_unit)}, and cannot "
            f"be matched to {len(x)} points over {_span(x, x_unit)} whose unit was never stated",
        )
    if needs_unit or needs_kind:
        raise Unstated(spectrum.name, needs_unit=needs_unit, needs_kind=needs_kind)
    with np.errstate(all="ignore"):  # a value without a logarithm matters only inside the range
        y = _as_kind(spectrum, y_kind)
        y = _resample(spectrum, y, x, x_unit) if order is None else y[order]
    if not np.isfinite(y).all():
        raise FileProblem(spectrum.name, f"has values that cannot be expressed as {_words(y_kind)}")
    return y


def without_overlaps(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Where a rising axis steps back as the next detector takes over, keep the first one's points.

    Any other axis comes back unchanged.
    """
    joins = np.flatnonzero(np.diff(x) <= 0) + 1
    if not 0 < len(joins) <= _MOST_JOINS:
        return x, y
    is_new = np.append(True, x[1:] > np.maximum.accumulate(x)[:-1])
    if any(part.sum() < max(_FEWEST_PIXELS, len(part) / 2) for part in np.split(is_new, joins)):
        return x, y
    return x[is_new], y[is_new]


def _same_points(own: Floats, wanted: Floats) -> slice | None:
    """Give the order in which `own` is the same numbers as `wanted`, if there is one."""
    if own is wanted or np.array_equal(own, wanted):
        return slice(None)
    if len(own) == len(wanted) > 1:
        tolerance = _ROUNDING * np.abs(np.diff(wanted)).min()
        for order in (slice(None), slice(None, None, -1)):
            if np.abs(own[order] - wanted).max() <= tolerance:
                return order
    return None


def _resample(spectrum: Spectrum, y: Floats, x: Floats, x_unit: Unit) -> Floats:
    own, y = without_overlaps(spectrum.x, y)
    if own[0] > own[-1]:
        own, y = own[::-1], y[::-1]
    steps = np.diff(own)
    if not steps.size or steps.min() <= 0:
        raise FileProblem(spectrum.name, "has an axis that neither rises nor falls throughout")
    wanted = x if spectrum.x_unit == x_unit else _NM_PER_CM / x
    rising = np.sort(wanted)
    wanted_steps = np.diff(rising) if len(rising) > 1 else steps
    if (
        own[0] - rising[0] >= min(steps[0], wanted_steps[0]) / 2
        or rising[-1] - own[-1] >= min(steps[-1], wanted_steps[-1]) / 2
    ):
        raise FileProblem(
            spectrum.name,
            f"covers {_span(own, spectrum.x_unit)}, but {_span(x, x_unit)} is needed",
        )
    _check_gaps(spectrum, own, wanted)
    return np.interp(wanted, own, y)


def _check_gaps(spectrum: Spectrum, own: Floats, wanted: Floats) -> None:
    steps = np.diff(own)
    beside = np.pad(steps, 1, mode="reflect")
    usual = np.maximum(beside[:-2], beside[2:])
    for at in np.flatnonzero(steps > _GAP * usual):
        if ((wanted > own[at] + usual[at]) & (wanted < own[at + 1] - usual[at])).any():
            gap = _span(own[at : at + 2], spectrum.x_unit)
            raise FileProblem(spectrum.name, f"has no points from {gap}, where they are needed")


def _as_kind(spectrum: Spectrum, wanted: Kind) -> Floats:
    """Convert by way of the fraction of light: A = -log10 R, and K-M = (1 - R)^2 / 2R."""
    if wanted in (spectrum.y_kind, Kind.UNKNOWN):
        return spectrum.y
    bases = {_AS_FRACTION.get(kind, kind) for kind in (spectrum.y_kind, wanted)}
    if Kind.TRANSMITTANCE in bases and bases & {Kind.REFLECTANCE, Kind.KUBELKA_MUNK}:
        raise FileProblem(
            spectrum.name,
            f"is {_words(spectrum.y_kind)}, which cannot be turned into {_words(wanted)}",
        )
    light = _fraction(spectrum.y, spectrum.y_kind)
    if wanted == Kind.ABSORBANCE:
        return -np.log10(light)
    if wanted == Kind.KUBELKA_MUNK:
        return np.where(light > 0, (1 - light) ** 2 / (2 * light), np.nan)
    return light * 100 if wanted in _AS_FRACTION else light


def _fraction(y: Floats, kind: Kind) -> Floats:
    if kind == Kind.ABSORBANCE:
        return 10**-y
    if kind == Kind.KUBELKA_MUNK:
        return 1 + y - np.sqrt(y**2 + 2 * y)
    return y / 100 if kind in _AS_FRACTION else y


def _span(x: Floats, unit: Unit) -> str:
    return f"{x.min():g} to {x.max():g}" + ("" if unit == Unit.UNKNOWN else f" {unit}")


def _words(kind: Kind) -> str:
    return "Kubelka-Munk" if kind == Kind.KUBELKA_MUNK else kind.replace("_", " in ")
