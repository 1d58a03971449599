"""A photo's calibration: what its camera had, and what its mat, dots and colour chart show."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from instruments.camera.mat import MATS
from instruments.errors import Problem
from instruments.files.photos import load_pixels
from instruments.readings import COLOUR_LAPSED, MEASURED_MATS, Origin, Photo, Pixels, Region
from workbench.features.objects.calibration import (
    ASSUMED_SRGB,
    CameraCalibration,
    CameraScale,
    ColourCorrection,
    MeasuredMats,
    PlaneMapping,
    Polygon,
)
from workbench.features.objects.chart import find_chart
from workbench.features.objects.chart_patches import patch_cluster
from workbench.features.objects.colour_fit import fit_chart
from workbench.features.objects.dots import find_dots
from workbench.features.objects.exposure import require_light
from workbench.features.objects.lighting import light_changed
from workbench.features.objects.mat import MatView, TooFewMarksError, find_mat
from workbench.features.objects.mat_span import print_scale

UNREAD_CHART = (
    "A colour chart seems to be in view, but cannot be read. Lay it flat and uncovered, "
    "out of any glare."
)
_LAPSED = "The camera's colour calibration had lapsed. Calibrate it again."
_LIGHT_CHANGED = (
    "The light or the backdrop has changed since the colour was calibrated. Do it again."
)
_Stored = CameraScale | ColourCorrection | MeasuredMats
_STORED: TypeAdapter[_Stored] = TypeAdapter(_Stored)


@dataclass(frozen=True)
class ScaleOptions:
    """A stated scale, or the side of a square of dots. With neither, a mat is looked for.

    `mat_mm` is that mat's measured span.
    """

    mm_per_px: float | None = None
    marks_mm: float | None = None
    mat_mm: float | None = None


@dataclass(frozen=True)
class Rig:
    """What was known of the camera when a photo was taken. Pixels are the whole frame's."""

    scale: CameraScale | None = None
    colour: ColourCorrection | None = None
    colour_lapsed: bool = False
    region: Region | None = None
    mat_spans_mm: Mapping[str, float] = field(default_factory=dict)
    mat_needs_tape: bool = False
    """True at a station, which can measure its mats. Other photos' mats are taken on trust."""

    @classmethod
    def of(cls, origin: Origin, region: Region | None = None) -> "Rig":
        try:
            stored = [_STORED.validate_json(each) for each in origin.calibrations.values()]
        except ValidationError as error:
            raise Problem("The photo's calibration is damaged, or of a newer release.") from error
        return cls(
            next((each for each in stored if isinstance(each, CameraScale)), None),
            next((each for each in stored if isinstance(each, ColourCorrection)), None),
            COLOUR_LAPSED in origin.settings,
            region,
            next((each.spans_mm for each in stored if isinstance(each, MeasuredMats)), {}),
            MEASURED_MATS in origin.settings,
        )


UNKNOWN_RIG = Rig()


def whole_frame(photo: Photo) -> Pixels:
    """Give the pixels that a calibration speaks of: corrected, but not cropped to the region."""
    return load_pixels(replace(photo, region=None))


def calibrate(
    pixels: Pixels,
    options: ScaleOptions | None = None,
    within_mat: bool = False,
    rig: Rig = UNKNOWN_RIG,
) -> CameraCalibration:
    """Find a photo's scale and colour correction, and what in it is no object.

    `options` come first, then the rig's own calibrations, then what the photo shows; but a mat in
    view replaces a stored one. `within_mat` also excludes all round the mat, which suits grain but
    would cut a leaf. A dark photo, or a scale that cannot be trusted, is a `Problem`. Colour that
    should have been corrected and is not says why in `chart_refusal`.
    """
    require_light(pixels)
    scale = _scale(pixels, options or ScaleOptions(), rig)
    colour, refusal, excluded = _colour(pixels, rig)
    if scale:
        excluded += scale.marks
        if within_mat and scale.mat_outline:
            excluded += (_around(scale.mat_outline, pixels),)
    if rig.region:
        excluded += (_around(_corners(rig.region, pixels), pixels),)
    return CameraCalibration(
        plane=scale.plane if scale else None,
        colour=colour,
        excluded=excluded,
        chart_refusal=refusal,
        scale_in_doubt=bool(scale and scale.plane.trusts_printer and rig.mat_needs_tape),
    )


def mat_scale(mat: MatView, span_mm: float | None = None) -> CameraScale:
    """Give the scale of a mat in view, corrected by its measured span if that is known."""
    plane = mat.plane.as_printed(print_scale(MATS[mat.name], span_mm)) if span_mm else mat.plane
    marks = (*mat.seen_marks, *mat.hidden_marks)
    return CameraScale(plane=plane, marks=marks, mat_outline=mat.outline)


def dots_scale(pixels: Pixels, side_mm: float) -> CameraScale:
    dots = find_dots(pixels, side_mm)
    return CameraScale(plane=dots.plane, marks=dots.marks)


def summary(calibration: CameraCalibration) -> dict[str, str | float | None]:
    """Say where the scale and the colour came from, and how good they are."""
    plane, colour = calibration.plane, calibration.colour
    return {
        "scale": plane.source if plane else None,
        "scale_error_mm": plane.error_mm if plane else None,
        "print_scale": plane.print_scale if plane else None,
        "colour": colour.source,
        "colour_error_de00": colour.error_de00,
        "illuminant": colour.illuminant,
    }


def _scale(pixels: Pixels, options: ScaleOptions, rig: Rig) -> CameraScale | None:
    known = rig.scale
    if options.marks_mm:
        return dots_scale(pixels, options.marks_mm)
    if options.mm_per_px:
        known = CameraScale(plane=PlaneMapping.from_mm_per_px(options.mm_per_px))
    from_mat = known is None or known.plane.source == "mat"
    try:
        mat = find_mat(pixels)
    except Problem as problem:
        # Covered marks leave a stored scale good. A buckled mat does not.
        if known is None or (from_mat and not isinstance(problem, TooFewMarksError)):
            raise
        return known
    seen = mat_scale(mat, options.mat_mm or rig.mat_spans_mm.get(mat.name)) if mat else None
    if known is None or (seen and from_mat):
        return seen
    if seen:
        return seen.model_copy(update={"plane": known.plane, "marks": known.marks + seen.marks})
    return CameraScale(plane=known.plane) if from_mat else known


def _colour(pixels: Pixels, rig: Rig) -> tuple[ColourCorrection, str, tuple[Polygon, ...]]:
    """Give the correction, why there is none if there should be, and the chart's place."""
    patches = patch_cluster(pixels)
    stored = None if rig.colour and light_changed(rig.colour, pixels) else rig.colour
    chart = find_chart(pixels) if patches or not rig.colour else None
    place = (chart.outline,) if chart else (patches,) if patches else ()
    if stored:
        return stored, "", place
    if chart is None:
        why = _LIGHT_CHANGED if rig.colour else _LAPSED * rig.colour_lapsed
        return ASSUMED_SRGB, UNREAD_CHART if patches else why, place
    try:
        return fit_chart(chart.rgb).refined_as(rig.colour or ASSUMED_SRGB), "", place
    except Problem as problem:
        return ASSUMED_SRGB, str(problem), place


def _corners(region: Region, pixels: Pixels) -> Polygon:
    height, width = pixels.shape[:2]
    left, top = region.left * width - 1, region.top * height - 1
    right, bottom = left + region.width * width + 1, top + region.height * height + 1
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _around(outline: Polygon, pixels: Pixels) -> Polygon:
    """Give a polygon beyond the frame, with `outline` as a hole in it."""
    height, width = pixels.shape[:2]
    frame = ((-1, -1), (width, -1), (width, height), (-1, height))
    return (*frame, frame[0], *outline, outline[0])
