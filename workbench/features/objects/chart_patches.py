"""Noticing a colour chart by its patches alone, even where it is half covered or in glare."""

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import Polygon, as_polygon
from workbench.features.objects.rasters import contours, reduced

_SEARCH_PX = 800
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 12)
_FLAT = 0.16  # the largest step within a patch, in logarithms of its levels
_LEAST_AREA_PX = 16
_MOST_SQUARES = 1000
_FEWEST_PATCHES = 8
_FEWEST_COLOURS = 5
_OTHER_COLOUR = 0.25


def patch_cluster(pixels: Pixels) -> Polygon:
    """Outline a cluster of flat squares of one size and many colours, or give an empty polygon."""
    small = reduced(pixels, _SEARCH_PX)
    logs = np.asarray(cv2.LUT(cv2.blur(small, (2, 2)), _LOG_LEVELS), np.float32)
    squares = _flat_squares(logs)
    if len(squares) < _FEWEST_PATCHES:
        return ()
    centres, sides = squares[:, :2], squares[:, 2]
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    near = (np.abs(np.log(sides[:, None] / sides)) < 0.3) & (apart < 7 * sides[:, None] + 16)
    x, y = np.rint(centres).astype(int).T
    tints = logs[y, x] - logs[y, x].mean(axis=1, keepdims=True)
    for members in near[np.argsort(-near.sum(axis=1))[:30]]:
        if members.sum() >= _FEWEST_PATCHES and _colours(tints[members]) >= _FEWEST_COLOURS:
            centre, size, turn = cv2.minAreaRect(centres[members].astype(np.float32))
            margin = 2.5 * float(np.median(sides[members])) + 8
            card = cv2.boxPoints((centre, (size[0] + margin, size[1] + margin), turn))
            return as_polygon(card * pixels.shape[1] / small.shape[1])
    return ()


def _flat_squares(logs: np.typing.NDArray[np.float32]) -> Floats:
    """Give the x, y and side (squares, 3) of each flat region that is nearly square."""
    red, green, blue = cv2.split(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    flat = (np.maximum(np.maximum(red, green), blue) < _FLAT).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    sized = (areas >= _LEAST_AREA_PX) & (areas < flat.size / 30)
    sized &= areas > 0.4 * stats[:, 2:4].max(axis=1) ** 2
    squares = []
    for label in np.flatnonzero(sized[1:])[:_MOST_SQUARES] + 1:
        left, top, width, height, area = stats[label]
        region = (labels[top : top + height, left : left + width] == label).astype(np.uint8)
        (x, y), size, _ = cv2.minAreaRect(contours(region)[0])
        short, long = sorted(side + 1 for side in size)
        if long < 1.6 * short and area > 0.78 * short * long:
            squares.append((left + x, top + y, np.sqrt(area)))
    return np.reshape(squares, (-1, 3))


def _colours(tints: Floats) -> int:
    """Count the tints (n, 3) that differ clearly from each other."""
    distinct: list[Floats] = []
    for tint in tints:
        if all(np.linalg.norm(tint - other) > _OTHER_COLOUR for other in distinct):
            distinct.append(tint)
    return len(distinct)
