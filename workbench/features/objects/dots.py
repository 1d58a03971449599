"""Scale and perspective from four dots at the corners of a square."""

from itertools import combinations

import cv2
import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import (
    PlaneMapping,
    Polygon,
    Record,
    as_matrix,
    as_polygon,
)
from workbench.features.objects.reduction import reduced, restored

_SEARCH_PX = 1400
_MOST_CANDIDATES = 24
_RADII = (0.002, 0.035)
"""The least and the most, as shares of the photo's longer side."""
_WORST_SKEW = 1.5
"""The ratio of the longest side to the shortest, and of the diagonals, that a slant may give."""
_WORST_SIZE_RATIO = 1.6


class DotsView(Record):
    """Four dots as found in a photo, clockwise. `marks` are polygons around them, in pixels."""

    plane: PlaneMapping
    marks: tuple[Polygon, ...]


def find_dots(pixels: Pixels, side_mm: float) -> DotsView:
    """Find four like dots, dark on light or light on dark, whose centres are `side_mm` apart."""
    if not 0 < side_mm < np.inf:
        raise Problem(f"The distance between the dots must be above 0 mm, not {side_mm:g}.")
    small, step = reduced(pixels, _SEARCH_PX)
    grey = np.asarray(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), np.uint8)
    dots = _best_square(_round_spots(grey if np.median(grey) > 80 else ~grey))
    if dots is None:
        raise Problem(
            "Four dots in a square were not found. Keep all four in view, uncovered and "
            "out of any glare."
        )
    centres = restored(dots[:, :2], step)
    square = side_mm * np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    homography = cv2.getPerspectiveTransform(centres.astype(np.float32), square)
    turn = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ring = 1.6 * step * dots[:, 2].max() * np.column_stack([np.cos(turn), np.sin(turn)])
    return DotsView(
        plane=PlaneMapping(homography=as_matrix(homography), source="dots"),
        marks=tuple(as_polygon(centre + ring) for centre in centres),
    )


def _round_spots(grey: Pixels) -> Floats:
    """Give x, y and radius (spots, 3) of the dark round spots, the most striking first."""
    least, most = np.multiply(_RADII, max(grey.shape))
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    window = np.ones((2 * int(most) + 1,) * 2, np.uint8)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, window)
    paper = np.minimum(paper, cv2.medianBlur(paper, 2 * int(most) + 1))
    darkness = 1 - smooth / np.maximum(paper, np.float32(1))
    spots: list[tuple[float, float, float, float]] = []
    # Glare pales a dot, and a shadow joins it to its neighbours: no one level serves both.
    for level in (0.35, 0.5, 0.22):
        dark = (darkness > level).view(np.uint8)
        for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            is_hole = cv2.contourArea(contour, oriented=True) > 0
            if is_hole or not max(8, 4 * least) <= len(contour) <= 12 * most:
                continue
            hull = cv2.convexHull(contour)
            moments, (_, reach) = cv2.moments(hull), cv2.minEnclosingCircle(hull)
            area = moments["m00"]
            if area < 0.66 * np.pi * reach**2 or cv2.contourArea(contour) < 0.7 * area:
                continue
            x, y, radius = moments["m10"] / area, moments["m01"] / area, np.sqrt(area / np.pi)
            if all(np.hypot(x - spot[0], y - spot[1]) > radius for spot in spots):
                depth = darkness[round(y), round(x)]
                spots.append((x, y, radius, radius * max(depth, level) * (radius / reach) ** 4))
    spots.sort(key=lambda spot: -spot[3])
    return np.array(spots[:_MOST_CANDIDATES]).reshape(-1, 4)[:, :3]


def _best_square(spots: Floats) -> Floats | None:
    """Choose the four spots (4, 3) most like a large square of equal dots, clockwise."""
    if len(spots) < 4:
        return None
    fours = spots[np.array(list(combinations(range(len(spots)), 4)))]
    offsets = fours[..., :2] - fours[..., :2].mean(axis=1, keepdims=True)
    order = np.argsort(np.arctan2(offsets[..., 1], offsets[..., 0]), axis=1)
    fours = np.take_along_axis(fours, order[..., None], axis=1)
    corners, radii = fours[..., :2], fours[..., 2]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    diagonals = np.linalg.norm(corners[:, :2] - corners[:, 2:], axis=2)
    lengths = np.hstack([sides, diagonals / np.sqrt(2)])
    skew, unlike = lengths.max(axis=1) / lengths.min(axis=1), radii.max(axis=1) / radii.min(axis=1)
    possible = (skew < _WORST_SKEW) & (unlike < _WORST_SIZE_RATIO)
    possible &= sides.min(axis=1) > 8 * radii.max(axis=1)
    merit = sides.mean(axis=1) * radii.mean(axis=1) / (skew * unlike)
    return fours[np.argmax(merit * possible)] if possible.any() else None
