"""A whole leaf's measurements, as features to learn grades from."""

from dataclasses import replace

from instruments.errors import FileProblem, Problem
from instruments.readings import Photo
from workbench.features.objects.calibrating import Rig, calibrate, whole_frame
from workbench.features.objects.calibration import ASSUMED_SRGB, CameraCalibration
from workbench.features.objects.leaf import SEEMS_COVERED, measure_leaf
from workbench.features.objects.surface import SHADES
from workbench.verdicts import Cause, RefusedError

_SIZES = ("length_mm", "width_mm", "area_cm2")
_SHAPE = ("width_percent", "tip_angle_deg", "holes_percent", "holes", "tears")
_COLOUR = (*"Lab", "chroma", "evenness_percent", *(f"{shade}_percent" for shade in SHADES))


def leaf_features(photo: Photo, size: bool = True, chart: bool = False) -> dict[str, float]:
    """Measure the photo's leaf. `width_percent` is of its length.

    A model must never mix corrected colour with the camera's own. So with `chart` an uncorrected
    photo is refused, and without it no photo is corrected.
    """
    try:
        pixels, rig = whole_frame(photo), Rig.of(photo.origin, photo.region)
        calibration = calibrate(pixels, rig=rig if chart else replace(rig, colour=ASSUMED_SRGB))
    except (FileProblem, RefusedError):
        raise
    except Problem as problem:
        raise RefusedError(Cause.WRONG_INPUT, str(problem)) from problem
    _require(calibration, size, chart)
    leaf = measure_leaf(pixels, calibration)
    if leaf.seems_covered:
        raise RefusedError(Cause.SEEMS_COVERED, SEEMS_COVERED)
    values = leaf.measurements() | {"width_percent": 100 * leaf.width_ratio.value}
    names = (*_SIZES * size, *_SHAPE, *_COLOUR)
    return {name: value for name in names if (value := values[name]) is not None}


def _require(calibration: CameraCalibration, size: bool, chart: bool) -> None:
    if size and calibration.plane is None:
        raise RefusedError(
            Cause.WRONG_INPUT,
            "The leaf's size needs a scale. Lay it on the mat, calibrate the camera, "
            "or train with the setting size switched off.",
        )
    if chart and calibration.colour.source == "assumed":
        raise RefusedError(
            Cause.UNCALIBRATED_COLOUR,
            calibration.chart_refusal
            or "The colour cannot be corrected. Lay the chart in view, or calibrate the camera.",
        )
