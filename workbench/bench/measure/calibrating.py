"""Calibrating the camera's scale and colour from what lies under it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.conversion import conform
from instruments.errors import Problem
from instruments.readings import (
    COLOUR_LAPSED,
    MEASURED_MATS,
    Channel,
    Floats,
    Kind,
    Origin,
    Photo,
    Pixels,
)
from workbench.bench.camera.session import CameraBench
from workbench.bench.measure.calibrations import Aspect, CameraState, Standing
from workbench.features.colour import colour_coordinates
from workbench.features.objects.calibrating import (
    UNREAD_CHART,
    Rig,
    dots_scale,
    mat_scale,
    whole_frame,
)
from workbench.features.objects.calibration import (
    ASSUMED_SRGB,
    CameraScale,
    ColourCorrection,
    PlaneMapping,
    Point,
)
from workbench.features.objects.chart import find_chart
from workbench.features.objects.chart_patches import patch_cluster
from workbench.features.objects.colour_fit import FEWEST_SAMPLES, fit_chart, refine
from workbench.features.objects.exposure import require_light
from workbench.features.objects.lighting import with_backdrop
from workbench.features.objects.mat import MatView, find_mat
from workbench.grading.findings import measure_photo
from workbench.progress import Progress, unwatched
from workbench.samples import Sample


@dataclass(frozen=True)
class MatPhoto:
    """The mat under the camera, with its span if that has been measured before."""

    photo: Photo
    camera: CameraState
    view: MatView
    last_span_mm: float | None


def photograph_mat(bench: CameraBench) -> MatPhoto:
    photo, camera = bench.calibration_photo()
    if (view := find_mat(_lit_frame(photo))) is None:
        raise Problem("No mat is in view. Lay it flat under the camera, with its marks showing.")
    return MatPhoto(photo, camera, view, bench.calibrations.mat_spans_mm(camera).get(view.name))


def scale_from_mat(bench: CameraBench, mat: MatPhoto, span_mm: float) -> CameraScale:
    """Calibrate from the mat's marks, and its `Mat.span_mm` as measured with a tape."""
    scale = mat_scale(mat.view, span_mm)
    if span_mm != mat.last_span_mm:
        bench.calibrations.record_mat(mat.camera, mat.view.name, span_mm, mat.photo)
    bench.calibrations.record(mat.camera, "scale", scale.model_dump_json(), mat.photo)
    return scale


def scale_from_dots(bench: CameraBench, side_mm: float) -> CameraScale:
    photo, camera = bench.calibration_photo()
    scale = dots_scale(_lit_frame(photo), side_mm)
    bench.calibrations.record(camera, "scale", scale.model_dump_json(), photo)
    return scale


def scale_from_length(
    bench: CameraBench,
    taken: tuple[Photo, CameraState],
    ends_px: tuple[Point, Point],
    length_mm: float,
) -> CameraScale:
    """Calibrate from two points that were picked on a `calibration_photo`."""
    scale = CameraScale(plane=PlaneMapping.from_length(*ends_px, length_mm))
    bench.calibrations.record(taken[1], "scale", scale.model_dump_json(), taken[0])
    return scale


def colour_from_chart(bench: CameraBench) -> ColourCorrection:
    """Fit the chart in view. The simulator lays its own.

    A refinement makes up for the spectra of the lamp and the camera, so it stays while they do.
    """
    photo, camera = bench.calibration_photo(of_chart=True)
    pixels = _lit_frame(photo)
    if (chart := find_chart(pixels)) is None:
        absent = "No colour chart is in view. Lay it where the samples lie."
        raise Problem(UNREAD_CHART if patch_cluster(pixels) else absent)
    correction = with_backdrop(fit_chart(chart.rgb), pixels)
    last = bench.calibrations.last(camera, "colour")
    if last and bench.calibrations.standing(camera, "colour") is not Standing.OTHER_SETTINGS:
        correction = correction.refined_as(ColourCorrection.model_validate(last.details["result"]))
    bench.calibrations.record(camera, "colour", correction.model_dump_json(), photo)
    return correction


def colour_from_leaves(
    bench: CameraBench, samples: Sequence[Sample], progress: Progress = unwatched
) -> ColourCorrection:
    """Refine the colour in force from leaves that have both a photo and reflectance spectra.

    Only photos with a colour calibration under the camera's present settings count.
    """
    camera = bench.state
    last = bench.calibrations.last(camera, "colour") if camera else None
    if not (camera and last) or bench.calibrations.standing(camera, "colour") != Standing.IN_FORCE:
        raise Problem("Calibrate the colour with the chart first.")
    chart_photo = bench.calibrations.photo(last)
    correction = ColourCorrection.model_validate(last.details["result"])
    pairs = list(_pairs(samples, chart_photo, progress))
    if len(pairs) < FEWEST_SAMPLES:
        raise Problem(
            f"Refining needs {FEWEST_SAMPLES} leaves with both spectra and a calibrated photo "
            f"under the present settings, and there are {len(pairs)}. In Collect, tick "
            '"Add to the selected sample" to give a leaf both.'
        )
    refined = refine(correction, *np.swapaxes(pairs, 0, 1))
    bench.calibrations.record(camera, "colour", refined.model_dump_json(), chart_photo, last.at)
    return refined


def withdraw(bench: CameraBench, aspect: Aspect) -> None:
    if camera := bench.state:
        bench.calibrations.withdraw(camera, aspect)


def _lit_frame(photo: Photo) -> Pixels:
    require_light(pixels := whole_frame(photo))
    return pixels


def _pairs(
    samples: Sequence[Sample], chart: Photo, progress: Progress
) -> Iterator[tuple[Floats, Floats]]:
    """Yield each leaf's Lab by the camera, through its chart's fit, and by the other instrument."""
    for done, sample in enumerate(samples):
        progress(done, len(samples), "Measuring")
        spectra = [each for each in sample.spectra if each.channel is Channel.REFLECTANCE]
        photo = next((each for each in sample.photos if _taken_alike(each, chart)), None)
        if not (spectra and photo and (rig := Rig.of(photo.origin)).colour):
            continue
        results = rig.scale, rig.colour.refined_as(ASSUMED_SRGB)
        carried = {str(at): each.model_dump_json() for at, each in enumerate(results) if each}
        found = measure_photo(replace(photo, origin=Origin(calibrations=carried)), "leaf")
        if found.status == "measured":
            spots = [
                colour_coordinates(each.x, conform(each, each.x, each.x_unit, Kind.REFLECTANCE))
                for each in spectra
            ]
            camera_lab = np.array([found.measurements[name] for name in "Lab"])
            yield camera_lab, np.mean(spots, axis=0)[-3:]


def _taken_alike(photo: Photo, chart: Photo) -> bool:
    def light(each: Photo) -> object:
        origin = each.origin
        ignored = "file", "frame", "width_px", "height_px", COLOUR_LAPSED, MEASURED_MATS
        settings = {name: value for name, value in origin.settings.items() if name not in ignored}
        return origin.instrument, settings, each.references is None

    return light(photo) == light(chart)
