"""The midrib as the photo shows it, which may lie to one side of the line between the margins."""

import cv2
import numpy as np

from instruments.readings import Floats
from workbench.features.objects.rasters import depth_px, eroded
from workbench.features.objects.top_view import LENGTH_PX, TopView

_REACH_PX = LENGTH_PX // 8
_STIFFNESS = 0.06
_NEAR_MARGIN = 0.4  # of half the width there
_LOPSIDED = 0.45  # One side of a whole leaf may have only half the other's area.


def visible_midrib(view: TopView) -> Floats:
    """Give (n, 2) the clearest light or dark line from butt to tip, by the Viterbi algorithm."""
    tangents = np.gradient(view.axis, axis=0)
    normals = tangents[:, ::-1] * (-1, 1) / np.linalg.norm(tangents, axis=1, keepdims=True)
    offsets = np.arange(-_REACH_PX, _REACH_PX + 1)
    points = (view.axis[:, None] + offsets[:, None] * normals[:, None]).astype(np.float32)

    lightness = (view.logs[..., 0] + view.logs[..., 1]) / 2
    # Blurring lengthwise keeps a line, and washes out spots and grain.
    fine, coarse = (cv2.GaussianBlur(lightness, (0, 0), 3, sigmaY=sigma) for sigma in (1, 2.5))
    ridges = cv2.absdiff(fine, coarse) * (eroded(view.web, 3) & eroded(view.solid, 6))
    ridges = np.minimum(ridges / (2 * np.median(ridges[view.web > 0]) + 1e-3), 2)
    gains, depth = (
        cv2.remap(image, points[..., 0], points[..., 1], cv2.INTER_LINEAR)
        for image in (cv2.blur(ridges, (5, 3)), depth_px(view.solid))
    )
    gains = gains - 2 * (depth < _NEAR_MARGIN * depth.max(axis=1, keepdims=True))

    costs, totals, origins = _STIFFNESS * np.subtract.outer(offsets, offsets) ** 2, gains[0], []
    for station in gains[1:]:
        reached = totals - costs
        origins.append(reached.argmax(axis=1))
        totals = reached.max(axis=1) + station
    path = [totals.argmax()]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    return np.asarray(points[np.arange(len(points)), path[::-1]], float)


def missing_share(view: TopView, midrib: Floats) -> float:
    """Give what the narrower side lacks, as a share of the leaf. Whole leaves' skew counts as 0."""
    below = np.zeros_like(view.solid)
    height, width = below.shape
    border = [(width, midrib[-1, 1]), (width, height), (0, height), (0, midrib[0, 1])]
    cv2.fillPoly(below, [np.vstack([midrib, border]).astype(np.int32)], 1)
    narrow, wide = sorted(np.bincount(below[view.solid > 0], minlength=2).tolist())
    return float((wide - narrow) / (wide + narrow)) if narrow < _LOPSIDED * wide else 0
