"""Measured grains drawn on their photo."""

import cv2
import numpy as np

from instruments.readings import Pixels
from workbench.features.objects.calibration import CameraCalibration, Polygon
from workbench.features.objects.grain_sample import GrainSample

WHOLE = (0, 190, 110)
BROKEN = (240, 70, 30)
CLUMP = (225, 60, 225)
IGNORED = (140, 140, 140)

_SHIFT = 3
"""OpenCV draws between pixels when given coordinates with this many fractional bits."""


def draw_grains(
    pixels: Pixels, sample: GrainSample, calibration: CameraCalibration | None = None
) -> Pixels:
    """Outline every grain on a copy of the photo. Broken ones bear a dot, clumps their count."""
    canvas = pixels.copy()
    line_px = max(1, round(max(pixels.shape[:2]) / 1400))

    def outline(polygon: Polygon, colour: tuple[int, int, int], thickness: int = line_px) -> None:
        points = np.rint(np.multiply(polygon, 2**_SHIFT)).astype(np.int32)
        cv2.polylines(canvas, [points], True, colour, thickness, cv2.LINE_AA, _SHIFT)

    for polygon in calibration.excluded if calibration else ():
        outline(polygon, IGNORED)
    for group in sample.cut_off:
        outline(group.outline, IGNORED)
    for grain in sample.grains:
        outline(grain.outline, BROKEN if grain.broken else WHOLE)
        if grain.broken:
            cv2.circle(canvas, _middle(grain.outline), 2 * line_px, BROKEN, -1, cv2.LINE_AA)
    for clump in sample.clumps:
        outline(clump.outline, CLUMP, 2 * line_px)
        x, y = _middle(clump.outline)
        corner, font = (x - 6 * line_px, y + 6 * line_px), cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(canvas, str(clump.count), corner, font, 0.6 * line_px, CLUMP, 2 * line_px)
    return canvas


def _middle(polygon: Polygon) -> tuple[int, int]:
    x, y = (np.min(polygon, axis=0) + np.max(polygon, axis=0)) / 2
    return round(x), round(y)
