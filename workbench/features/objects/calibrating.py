"""The calibration that a photo shows: its mat or dots, and its colour chart."""

from dataclasses import dataclass

from instruments.errors import Problem
from instruments.readings import Pixels
from workbench.features.objects.calibration import (
    ASSUMED_SRGB,
    CameraCalibration,
    PlaneMapping,
    Polygon,
)
from workbench.features.objects.chart import find_chart
from workbench.features.objects.colour_fit import fit_chart
from workbench.features.objects.dots import find_dots
from workbench.features.objects.mat import find_mat


@dataclass(frozen=True)
class ScaleOptions:
    """A stated scale, or the side of a square of dots. With neither, a mat is looked for."""

    mm_per_px: float | None = None
    marks_mm: float | None = None


def calibrate(
    pixels: Pixels, options: ScaleOptions | None = None, within_mat: bool = False
) -> CameraCalibration:
    """Find a photo's scale and colour correction, and what in it is no object.

    `within_mat` also excludes all round the mat, which suits grain but would
    cut a leaf. A scale that cannot be trusted is a `Problem`. A chart that fits poorly leaves
    the colour uncorrected, and says why in `chart_refusal`.
    """
    plane, excluded = _scale(pixels, options or ScaleOptions(), within_mat)
    colour, refusal = ASSUMED_SRGB, ""
    if chart := find_chart(pixels):
        excluded += (chart.outline,)
        try:
            colour = fit_chart(chart.rgb)
        except Problem as problem:
            refusal = str(problem)
    return CameraCalibration(plane=plane, colour=colour, excluded=excluded, chart_refusal=refusal)


def summary(calibration: CameraCalibration) -> dict[str, str | float | None]:
    """Say where the scale and the colour came from, and how good they are."""
    plane, colour = calibration.plane, calibration.colour
    return {
        "scale": plane.source if plane else None,
        "scale_error_mm": plane.error_mm if plane else None,
        "colour": colour.source,
        "colour_error_de00": colour.error_de00,
        "illuminant": colour.illuminant,
    }


def _scale(
    pixels: Pixels, options: ScaleOptions, within_mat: bool
) -> tuple[PlaneMapping | None, tuple[Polygon, ...]]:
    if options.marks_mm:
        dots = find_dots(pixels, options.marks_mm)
        return dots.plane, dots.marks
    stated = PlaneMapping.from_mm_per_px(options.mm_per_px) if options.mm_per_px else None
    try:
        mat = find_mat(pixels)
    except Problem:
        if stated is None:
            raise
        mat = None
    if mat is None:
        return stated, ()
    excluded = (*mat.seen_marks, *mat.hidden_marks)
    if within_mat:
        excluded += (_around(mat.outline, pixels),)
    return stated or mat.plane, excluded


def _around(outline: Polygon, pixels: Pixels) -> Polygon:
    """Give a polygon beyond the frame, with `outline` as a hole in it."""
    height, width = pixels.shape[:2]
    frame = ((-1, -1), (width, -1), (width, height), (-1, height))
    return (*frame, frame[0], *outline, outline[0])
