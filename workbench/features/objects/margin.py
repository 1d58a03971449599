"""What a leaf's margin shows: tears, and the notches where one leaf lies across another."""

from itertools import combinations
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d
from scipy.spatial.distance import pdist

from instruments.readings import Floats
from workbench.features.objects.midrib import resampled
from workbench.features.objects.rasters import Mask, closed, contours, depth_px, regions

_SIDE_PX = 400
_PAD_PX = 40
_ARM, _LONG_ARM = 0.22, 0.3  # a corner's sides, over the root of the blade's area
_BOW = 0.09  # how far a side may stray from straight, over its length
_CORNERS_DEG = 55
_NARROW, _BROAD = 0.175, 0.22  # half the width over the length
_LEAST_NOTCH, _NOTCH_ARM = 0.025, 0.1  # over the root of the blade's area
_NOTCH_DEG = 16
_LEAST_PART = 0.15
_RAG, _SURE_STALK = (0.2, 2), (0.3, 4.5)  # length over the blade's half width, and over its own
_ALONG, _WIDEST_BITE = 0.9, 0.4  # a cosine with the axis, and a share of the length
_NEXT_BAY = 0.5  # of the depth of a bite; crossing margins make two notches alike
_BITE_REACH, _LEAST_BITE = 3, 0.15  # over half the blade's width


class _Cut(NamedTuple):
    """A blade cut in two between notches. Bays are what a part lacks of its convex hull."""

    bays_left: float
    """As a share of the bays of the uncut blade."""
    bays_share: float
    """As a share of its area."""
    between_corners: bool


class Margin:
    """An outline (n, 2) on a plane without perspective, drawn at a fixed size."""

    def __init__(self, outline: Floats) -> None:
        self._zoom = _SIDE_PX / np.ptp(outline, axis=0).max()
        self._origin = outline.min(axis=0) - _PAD_PX / self._zoom
        points = (outline - self._origin) * self._zoom
        width, height = points.max(axis=0).astype(int) + _PAD_PX
        self._mask = np.zeros((height, width), np.uint8)
        cv2.fillPoly(self._mask, [np.rint(points).astype(np.int32)], 1)
        self._span_px = 2 * cv2.minEnclosingCircle(points.astype(np.float32))[1]
        self._radius_px = float(depth_px(self._mask).max())

    def tears(self) -> list[Floats]:
        """Return the outline (n, 2) of each gap in the margin that is deeper than it is wide."""
        reach_px = max(2.0, 0.12 * self._radius_px)
        mended = closed(self._mask, reach_px)
        depth = depth_px(mended)
        return [
            gap[:, 0] / self._zoom + self._origin
            for gap in contours(mended - self._mask)
            if depth[gap[:, 0, 1], gap[:, 0, 0]].max() > max(3.0, reach_px)
        ]

    def bites(self) -> list[Floats]:
        """Return the outline (n, 2) of each deep bay in the blade, where web is lost or folded."""
        blade = _opened(self._mask, 0.15 * self._radius_px)
        pad_px = int(_BITE_REACH * self._radius_px)
        mended = closed(np.pad(blade, pad_px), pad_px)[pad_px:-pad_px, pad_px:-pad_px]
        depth = depth_px(mended)
        return [
            gap[:, 0] / self._zoom + self._origin
            for gap in contours(mended & (1 - self._mask))
            if depth[gap[:, 0, 1], gap[:, 0, 0]].max() > _LEAST_BITE * self._radius_px
        ]

    def shows_two_leaves(self) -> bool:
        """Whether this is two leaves, and not one with a large piece torn from its side."""
        if not self._has_crossing():
            return False
        mended = self._with_side_mended()
        return mended is None or Margin(mended)._has_crossing()

    def _with_side_mended(self) -> Floats | None:
        """Return the outline with its deepest bay bridged, if that opens across the leaf's axis."""
        contour = contours(self._mask)[0]
        defects = _defects(contour)
        if not len(defects):
            return None
        start, end, _, depth = defects[defects[:, 3].argmax()]
        points = np.roll(contour[:, 0], -end, axis=0)[: (start - end) % len(contour) + 1]
        mouth, axis = points[0] - points[-1], cv2.fitLine(points, cv2.DIST_L2, 0, 0.01, 0.01)[:2, 0]
        mouth_px = float(np.hypot(*mouth))
        along = abs(mouth @ axis) > _ALONG * mouth_px and mouth_px < _WIDEST_BITE * self._span_px
        others = np.sort(defects[:, 3])[:-1]
        return points.astype(float) if along and (others < _NEXT_BAY * depth).all() else None

    def _has_crossing(self) -> bool:
        """Whether the blade has the notches that two crossing margins make.

        One leaf's bend is a single bay, its bites and frills are small, and its lobes or leaflets
        are many.
        """
        blade = _opened(self._mask, 0.15 * self._radius_px)
        parts = [part for part in contours(blade) if cv2.contourArea(part) > 0.05 * blade.sum()]
        bays = self._deep_bays(blade)
        if len(parts) > 2 or sum(share > 0.015 for share, _ in bays) > 4:
            return False
        if self._has_second_stalk(blade, *_SURE_STALK):
            return True
        crossed = sum(share > 0.04 for share, _ in bays) >= 2
        forked = any(share > 0.06 and 0.3 < steepness < 1.2 for share, steepness in bays)
        cuts = _cuts(contours(closed(blade, 0.12 * self._radius_px))[0])
        lobed = bool(cuts) and min(cuts).bays_left > 0.5
        if crossed or forked or (not lobed and self._has_waist()):
            return True
        # Two leaves nearly in line: one cut leaves two blades that are all but convex.
        if any(a.between_corners and a.bays_left < 0.4 and a.bays_share < 0.02 for a in cuts):
            return True
        # Frills make corners too. But two leaves together are broad, and their corners are long.
        breadth, contour = self._radius_px / self._span_px, parts[0][:, 0].astype(float)
        if breadth > _BROAD:
            return _corners_deg(contour, _ARM) > _CORNERS_DEG or self._has_second_stalk(
                blade, *_RAG
            )
        return breadth > _NARROW and all(
            _corners_deg(contour, arm) > _CORNERS_DEG for arm in (_ARM, _LONG_ARM)
        )

    def _has_second_stalk(self, blade: Mask, length: float, slenderness: float) -> bool:
        """Whether slender parts stick out at places that are not the two ends of one leaf."""
        from_blade = depth_px(1 - blade)
        ends = []
        for part in contours(self._mask - blade):
            reach = from_blade[part[:, 0, 1], part[:, 0, 0]]
            least_px = max(length * self._radius_px, np.sqrt(slenderness * cv2.contourArea(part)))
            if reach.max() > least_px:
                ends.append(part[reach.argmax(), 0])
        apart = pdist(ends) if len(ends) > 1 else []
        return any(0.2 * self._radius_px < each < 0.75 * self._span_px for each in apart)

    def _has_waist(self) -> bool:
        """Whether two thick bodies are joined by a neck of under three quarters their width."""
        if self._radius_px < 0.07 * self._span_px:  # One bite makes a waist in a blade of grass.
            return False
        depth = depth_px(self._mask) / self._radius_px
        for neck in (0.1, 0.25, 0.4, 0.5, 0.56, 0.62, 0.68):
            labels, _ = regions((depth > neck).astype(np.uint8))
            if len(np.unique(labels[depth > max(0.7, neck / 0.75)])) == 2:
                return True
        return False

    def _deep_bays(self, blade: Mask) -> list[tuple[float, float]]:
        """Return each deep bay's area over the blade's, and its depth over its mouth's width."""
        hull = np.zeros_like(blade)
        cv2.fillConvexPoly(hull, cv2.convexHull(np.vstack(contours(blade))), 1)
        depth, bays = depth_px(hull), []
        for bay in contours(((depth > 2) & (self._mask == 0)).astype(np.uint8)):
            depths = depth[bay[:, 0, 1], bay[:, 0, 0]]
            if depths.max() > 0.45 * self._radius_px:
                mouth_px = max(1.0, float(np.hypot(*np.ptp(bay[depths < depths.min() + 2, 0], 0))))
                share = cv2.contourArea(bay) / cv2.countNonZero(blade)
                bays.append((share, float(depths.max()) / mouth_px))
        return bays


def _defects(contour: NDArray[Any]) -> NDArray[np.intp]:
    """Return (n, 4) each bay's first, last and deepest point, and 256 times its depth."""
    try:
        defects = cv2.convexityDefects(contour, cv2.convexHull(contour, returnPoints=False))
    except cv2.error:  # The outline touches itself, at a neck one pixel wide.
        defects = None
    return np.array([] if defects is None else defects, np.intp).reshape(-1, 4)


def _cuts(contour: NDArray[Any]) -> list[_Cut]:
    """Try each cut between two of the deepest notches that leaves two parts of some size."""

    def hull_area(points: NDArray[Any]) -> float:
        return cv2.contourArea(cv2.convexHull(points))

    area, z = cv2.contourArea(contour), contour[:, 0] @ (1, 1j)
    found = _defects(contour)
    deep = found[found[:, 3] > 256 * _LEAST_NOTCH * np.sqrt(area)]
    notches = sorted(deep[np.argsort(-deep[:, 3])[:5], 2])
    arm = round(_NOTCH_ARM * np.sqrt(area))
    turn_deg = np.angle((np.roll(z, -arm) - z) * (z - np.roll(z, arm)).conj(), deg=True)
    cuts = []
    for start, end in combinations(notches, 2):
        parts = contour[start : end + 1], np.vstack([contour[end:], contour[: start + 1]])
        if min(map(cv2.contourArea, parts)) > _LEAST_PART * area:
            left = sum(map(hull_area, parts)) - area
            sharp = bool(turn_deg[[start, end]].min() > _NOTCH_DEG)
            cuts.append(_Cut(left / (hull_area(contour) - area), left / area, sharp))
    return cuts


def _corners_deg(contour: Floats, arm: float) -> float:
    """Add up how far the margin turns at the inward corners between two long, smooth stretches."""
    count = 300
    ring = np.vstack([contour, contour[:1]])
    points = resampled(ring, count + 1)[:-1]
    area = cv2.contourArea(points.astype(np.float32), oriented=True)
    step = np.linalg.norm(np.diff(ring, axis=0), axis=1).sum() / count
    reach = max(3, round(arm * np.sqrt(abs(area)) / step))
    z = points @ (1, 1j)
    arms = z[(np.arange(count)[:, None] + np.arange(-reach, reach + 1)) % count] - z[:, None]
    before, after = arms[:, :reach], arms[:, reach + 1 :]
    turn_deg = -np.sign(area) * np.angle(after[:, -1] * -before[:, 0].conj(), deg=True)
    bow = np.maximum(
        np.abs((before * before[:, :1].conj()).imag).max(axis=1),
        np.abs((after * after[:, -1:].conj()).imag).max(axis=1),
    )
    turn_deg[bow > _BOW * (reach * step) ** 2] = 0
    peaks = turn_deg == maximum_filter1d(turn_deg, 2 * reach + 1, mode="wrap")
    return float(turn_deg[peaks & (turn_deg > 25) & (turn_deg < 110)].sum())


def _opened(mask: Mask, radius_px: float) -> Mask:
    return 1 - closed(1 - mask, radius_px)
