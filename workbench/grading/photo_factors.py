"""What the camera measures of a leaf or of grains, as factors."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.grading.factors import LAB, Factor, Source, measured_factor
from workbench.grading.table import Subject, TableScheme
from workbench.samples import Sample
from workbench.verdicts import Cause, Status, Verdict

if TYPE_CHECKING:
    from workbench.features.objects.grain_sample import BrokenRule
    from workbench.grading.findings import Findings
    from workbench.models.injury import InjuryModel

INJURY_FACTORS = ("injury_percent", "waste_percent")
"""What an injury model predicts."""
COLOUR_FACTORS = (*LAB, "chroma", "hue_deg")
"""What the spectrophotometer gives in the camera's place, where a scheme asks for that."""

_SHADES = tuple(f"{each}_percent" for each in ("evenness", "green", "lemon", "orange", "brown"))
PHOTO_FACTORS: dict[Subject, tuple[str, ...]] = {
    "": (),
    "leaf": (
        *("length_mm", "width_mm", "width_ratio", "area_cm2", "tip_angle_deg"),
        *("holes_percent", "holes", "tears", *COLOUR_FACTORS, *_SHADES),
    ),
    "grains": (
        *("broken_percent", "count", "length_mm", "width_mm", "area_mm2", "length_to_width"),
        *LAB,
    ),
}
"""The measured factors of each subject."""
WITH_OWN_ERROR = (
    *("length_mm", "width_mm", "width_ratio", "area_cm2", "holes_percent", "broken_percent"),
)
"""Those that the camera gives with an error."""

_SIZES = ("length_mm", "width_mm", "area_cm2", "area_mm2")
_UNITS = {"mm": "mm", "mm2": "mm²", "cm2": "cm²", "percent": "%", "deg": "°"}


def unit_of(name: str) -> str:
    """Return the unit that a measurement's name ends in."""
    return _UNITS.get(name.rpartition("_")[2], "")


def broken_rule(scheme: TableScheme) -> BrokenRule:
    from workbench.features.objects.grain_sample import BrokenRule

    return BrokenRule(fraction=scheme.broken_below, whole_length_mm=scheme.whole_grain_mm)


def measure_sample(sample: Sample, scheme: TableScheme, injury: InjuryModel | None) -> Findings:
    """Measure the scheme's subject in the sample's photo."""
    from workbench.grading.findings import Findings, measure_photo

    assert scheme.subject
    if len(sample.photos) != 1:
        detail = f"The scheme measures one photo, and the sample has {len(sample.photos)}."
        return Findings(cause=Cause.WRONG_INPUT, detail=detail)
    return measure_photo(sample.photos[0], scheme.subject, injury, broken_rule(scheme))


def photo_factors(found: Findings, scheme: TableScheme, injury_model: str = "") -> list[Factor]:
    """Turn findings into factors, each with the doubt that bears on it."""
    if not found.measurements:
        refused = Verdict(Status.REFUSED, cause=found.cause, detail=found.detail)
        return [Factor("photo", Source.MEASURED, "", model=injury_model, prediction=refused)]
    factors = []
    for name in (*PHOTO_FACTORS[scheme.subject], *INJURY_FACTORS):
        value, margin = found.measurements.get(name), found.errors.get(name)
        if value is None or (scheme.illuminant and name in COLOUR_FACTORS):
            continue
        # A share that is broken by a stated length is as doubtful as the lengths.
        rests_on = "length_mm" if name == "broken_percent" and scheme.whole_grain_mm else name
        doubt = _doubt(name, found) or _doubt(rests_on, found)
        factor = measured_factor(name, value, _unit(name, found), margin, doubt)
        if name in INJURY_FACTORS:
            factor = replace(factor, source=Source.PREDICTED, model=injury_model)
        factors.append(factor)
    return factors


def _unit(name: str, found: Findings) -> str:
    if name in LAB and found.calibration:
        return f"{found.calibration.colour.illuminant}/{found.calibration.colour.observer}°"
    return unit_of(name)


def _doubt(name: str, found: Findings) -> Cause | None:
    calibration = found.calibration
    if name in _SIZES and calibration and calibration.scale_in_doubt:
        return Cause.UNMEASURED_MAT
    is_colour = name in (*COLOUR_FACTORS, *_SHADES)
    if is_colour and calibration and calibration.colour.source == "assumed":
        return Cause.UNCALIBRATED_COLOUR
    if is_colour and found.overexposed:
        return Cause.GLARE
    spoils = {
        Cause.OTHER_COLOUR: name in INJURY_FACTORS,
        Cause.NO_WHOLE_GRAINS: name == "broken_percent",
        Cause.POOR_CHART: is_colour,
        Cause.GLARE: is_colour,
    }
    return found.cause if found.cause and spoils.get(found.cause, True) else None
