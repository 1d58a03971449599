"""Counting and measuring scattered grains."""

from collections.abc import Iterator

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import (
    CameraCalibration,
    PlaneMapping,
    Triple,
    as_polygon,
)
from workbench.features.objects.exposure import is_clipped, require_contrast
from workbench.features.objects.grain_mask import GrainField, disc, find_grain_field
from workbench.features.objects.grain_sample import (
    BrokenRule,
    Grain,
    GrainSample,
    Unmeasured,
    judged,
)
from workbench.features.objects.parting import (
    Part,
    components,
    contact_share,
    notch_depth_px,
    parted,
)
from workbench.features.objects.reduction import reduced, restored
from workbench.verdicts import Cause, RefusedError

_LONGEST_PX = 3000
_PARTING_WIDTH_PX = 22
"""Photos are resized for parting so that a grain is this wide."""
_MOST_ZOOM = 2
_MOST_SLENDER = 9
"""Length over width. Beyond it lie hairs and the edges of sheets."""


class NoGrainsError(RefusedError):
    """A photo in which no grain could be measured."""

    def __init__(self) -> None:
        super().__init__(
            Cause.EMPTY,
            "No separate grains were found. Scatter them in one layer on a plain backdrop of "
            "another colour, near enough for each to be 8 pixels wide.",
        )


def measure_grains(
    pixels: Pixels, calibration: CameraCalibration | None = None, rule: BrokenRule | None = None
) -> GrainSample:
    """Count and measure the grains of a photo (height, width, 3), in mm where it has a scale."""
    calibration, rule = calibration or CameraCalibration(), rule or BrokenRule()
    small, step = reduced(pixels, _LONGEST_PX)
    field = find_grain_field(small, calibration.excluded_mask(small.shape, 1 / step))
    if field is None:
        raise NoGrainsError
    zoom = min(_PARTING_WIDTH_PX / field.typical.width_px, _MOST_ZOOM)
    grains, clumps, cut_off, colours = [], [], [], []
    for part, touching, size, is_clump in _parts(field, zoom):
        contour = cv2.findContours(part.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        outline = (contour[:, 0] + part.origin + 0.5) / zoom - 0.5
        at_edge = (outline < 1).any() or (outline > np.subtract(small.shape[1::-1], 2)).any()
        outline = restored(outline, step)
        if is_clump:
            clumps.append(Unmeasured(outline=as_polygon(outline), count=max(1, round(size))))
        elif at_edge:
            cut_off.append(Unmeasured(outline=as_polygon(outline), count=1))
        else:
            length, width, area = _sizes(part, outline, step / zoom, calibration.plane)
            colours.append(_inner_rgb(small, part, zoom))
            lab = calibration.colour.to_lab(colours[-1].mean(axis=0))
            grains.append(
                Grain(
                    outline=as_polygon(outline),
                    length=length,
                    width=width,
                    area=area,
                    lab=tuple(lab),
                    touching=touching,
                )
            )
    if not grains:
        raise NoGrainsError
    if overexposed := is_clipped(np.vstack(colours)):
        require_contrast(small)
    unjudged = GrainSample(
        unit="mm" if calibration.plane else "px",
        grains=tuple(grains),
        clumps=tuple(clumps),
        cut_off=tuple(cut_off),
        rule=rule,
        whole_length=0,
        whole_length_known=False,
        overexposed=overexposed,
    )
    return judged(unjudged, rule)


def _parts(field: GrainField, zoom: float) -> Iterator[tuple[Part, bool, float, bool]]:
    """Yield each part, whether it touched another, its area in grains, and if it is a clump."""
    method = cv2.INTER_LINEAR if zoom > 0.5 else cv2.INTER_AREA
    contrast = cv2.resize(field.contrast, None, fx=zoom, fy=zoom, interpolation=method)
    width_px, area_px = field.typical.width_px * zoom, field.typical.area_px * zoom**2
    above = (contrast > field.level).view(np.uint8)
    mask = np.asarray(cv2.morphologyEx(above, cv2.MORPH_OPEN, disc(0.2 * width_px)), np.uint8)
    for blob in components(mask, 0.1 * area_px):
        parts = parted(blob, width_px, area_px)
        for part in parts:
            size = float(np.count_nonzero(part.mask) / area_px)
            across, along = sorted(cv2.minAreaRect(cv2.findNonZero(part.mask))[1])
            if along > _MOST_SLENDER * across:
                continue
            notch = notch_depth_px(part.mask) / width_px if size > 1.6 else 0
            is_clump = notch > (0.1 if across > 1.45 * width_px else 0.3)
            # A small part that others hem in may be the visible end of a whole grain.
            is_clump |= size < 0.7 and contact_share(part, blob) > 0.25
            if size > 0.25 or not is_clump:
                yield part, len(parts) > 1, size, is_clump


def _sizes(part: Part, outline_px: Floats, pixel_px: float, plane: PlaneMapping | None) -> Triple:
    """Give the length along the long axis, the width across it, and the area."""
    pixel, outline = pixel_px, outline_px
    if plane:
        pixel *= float(np.sqrt(plane.pixel_area_mm2(outline_px.mean(axis=0))))
        outline = plane.to_mm(outline_px)
    outline = (outline - outline.mean(axis=0)) / pixel
    moments = cv2.moments(outline.astype(np.float32))
    angle = np.arctan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
    turned = (outline @ (1, 1j)) * np.exp(-1j * angle)
    width, length = sorted(np.ptp(along) for along in (turned.real, turned.imag))
    # The outline joins the centres of pixels. Along a flank some reach the edge; at a tip none.
    return (length + 0.5) * pixel, width * pixel, np.count_nonzero(part.mask) * pixel**2


def _inner_rgb(pixels: Pixels, part: Part, zoom: float) -> Pixels:
    """Give the pixels (n, 3) away from the rim, where the backdrop's colour bleeds in."""
    depth = cv2.distanceTransform(part.mask, cv2.DIST_L2, 3)
    points = (np.argwhere(depth >= 0.4 * depth.max()) + part.origin[::-1] + 0.5) / zoom
    y, x = np.minimum(points.astype(int), np.subtract(pixels.shape[:2], 1)).T
    return pixels[y, x]
