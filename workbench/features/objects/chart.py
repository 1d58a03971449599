"""Finding a 24-patch colour chart in a photo, and reading its patches."""

from collections.abc import Iterator

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import (
    Point,
    Polygon,
    Record,
    Triple,
    as_polygon,
    project,
)
from workbench.features.objects.reduction import reduced, restored

_SEARCH_PX = 1100
_LEAST_PX = 64
"""No chart fits in less, and OpenCV's detector crashes on a sliver."""
_GRID = np.array([(column, row) for row in range(4) for column in range(6)], float)
"""The patches' centres, from dark skin to black, in steps from one patch to the next."""
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_CARD = (2.5, 1.5) + _SQUARE * (4.0, 2.6)
"""The card with its lettering, which is widest on the pocket sizes."""
_READ_REACH = 0.22


class ChartView(Record):
    """A chart as found in a photo: its card, and each patch's centre and levels from 0 to 255."""

    outline: Polygon
    centres: tuple[Point, ...]
    rgb: tuple[Triple, ...]


def find_chart(pixels: Pixels) -> ChartView | None:
    """Find a chart at any angle, also in a linear photo with no white balance, or give None."""
    small, step = reduced(pixels, _SEARCH_PX)
    if min(small.shape[:2]) < _LEAST_PX:
        return None
    for rendering in _renderings(small):
        detector = cv2.mcc.CCheckerDetector.create()
        detector.setColorChartType(cv2.mcc.MCC24)
        if not detector.process(cv2.cvtColor(rendering, cv2.COLOR_RGB2BGR)):
            continue
        patches = np.reshape(detector.getBestColorChecker().getColorCharts(), (24, 4, 2))
        homography, _ = cv2.findHomography(_GRID, restored(patches.mean(axis=1), step))
        if homography is None:
            continue
        rgb = _read_patches(pixels, np.asarray(homography, float))
        if _is_chart(rgb):
            return ChartView(
                outline=as_polygon(project(homography, _CARD)),
                centres=as_polygon(project(homography, _GRID)),
                rgb=tuple((r, g, b) for r, g, b in rgb.round(2).tolist()),
            )
    return None


def _renderings(pixels: Pixels) -> Iterator[Pixels]:
    """Yield the photo, and then as it would look had a linear camera balanced and encoded it."""
    yield pixels
    white = np.maximum(np.percentile(pixels[::4, ::4], 99.5, axis=(0, 1)), 1)
    table = 255 * np.minimum(np.arange(256)[:, None] / white, 1) ** (1 / 2.2)
    yield np.asarray(cv2.LUT(pixels, table.astype(np.uint8)[None]), np.uint8)


def _read_patches(pixels: Pixels, grid_to_px: Floats) -> Floats:
    """Give the interquartile mean (24, 3) of each patch's middle, which a speck does not move."""
    across = np.linspace(-_READ_REACH, _READ_REACH, 24)
    offsets = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 2)
    points = project(grid_to_px, _GRID[:, None] + offsets).astype(np.float32)
    levels = np.sort(cv2.remap(pixels, points[..., 0], points[..., 1], cv2.INTER_NEAREST), axis=1)
    quarter = len(offsets) // 4
    return levels[:, quarter:-quarter].mean(axis=1)


def _is_chart(rgb: Floats) -> bool:
    """The last row falls from white to black, and the third starts with blue, green and red."""
    greys = rgb[18:].sum(axis=1)
    primaries = rgb[12:15] / np.maximum(rgb[21], 1)
    falls = (np.diff(greys) <= 0).all() and greys[0] > 1.5 * greys[-1]
    return bool(falls and primaries.argmax(axis=1).tolist() == [2, 1, 0])
