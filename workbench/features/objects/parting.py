"""Parting grains that touch, by cuts between the notches where their outlines meet.

A grain is convex, so each notch in a blob's outline is a contact. Lengths are judged against the
typical grain's width, and no grain is assumed to be whole.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d, maximum_filter1d
from scipy.spatial import KDTree

from instruments.readings import Floats

Blob = NDArray[np.uint8]

_LEAST_TURN = np.radians(32)
_SHARP_TURN = np.radians(60)
_MOST_ROUNDS = 20


class Part(NamedTuple):
    """A mask (height, width) of 0 and 1 with an empty rim, and its top left pixel (x, y)."""

    mask: Blob
    origin: NDArray[np.int64]


class _Notches(NamedTuple):
    """Points (n, 2), unit directions into the blob (n, 2), and the outline's turns (n,)."""

    points: Floats
    inward: Floats
    turns: Floats


def components(mask: Blob, least_area_px: float) -> Iterator[Part]:
    """Yield the 4-connected blobs of a mask, but for those under `least_area_px`."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    for label, (left, top, width, height, area) in enumerate(stats.tolist()):
        if label and area >= least_area_px:
            blob = np.zeros((height + 2, width + 2), np.uint8)
            blob[1:-1, 1:-1] = labels[top : top + height, left : left + width] == label
            yield Part(blob, np.array([left - 1, top - 1]))


def parted(blob: Part, width_px: float, area_px: float) -> list[Part]:
    """Part a blob into grains, as far as its outline allows. The sizes are a typical grain's."""
    parts = _cut(blob, width_px, area_px, _MOST_ROUNDS)
    return _rejoined(parts, width_px, area_px) if len(parts) > 1 else parts


def _rejoined(parts: list[Part], width_px: float, area_px: float) -> list[Part]:
    """Undo the cuts that ran through a grain: its pieces together are one smooth, slim body."""
    areas = np.array([np.count_nonzero(part.mask) for part in parts]) / area_px
    lows = np.array([part.origin for part in parts])
    highs = lows + [part.mask.shape[::-1] for part in parts]
    kept = dict(enumerate(parts))
    for piece in np.argsort(areas)[: (areas < 0.7).sum()].tolist():
        near = ((lows <= highs[piece]) & (highs >= lows[piece])).all(axis=1)
        options = []
        for other in np.flatnonzero(near & (areas + areas[piece] < 1.4)).tolist():
            if other != piece and other in kept and (union := _union(kept[piece], kept[other])):
                options.append((notch_depth_px(union.mask), other, union))
        if options and (best := min(options))[0] < 0.22 * width_px:
            _, other, union = best
            del kept[piece]
            kept[other], areas[other] = union, areas[other] + areas[piece]
            lows[other], highs[other] = union.origin, union.origin + union.mask.shape[::-1]
    return list(kept.values())


def _union(*parts: Part) -> Part | None:
    """Close the cut between parts, or give None if they are not neighbours."""
    low = np.min([part.origin for part in parts], axis=0) - 1
    high = np.max([part.origin + part.mask.shape[::-1] for part in parts], axis=0) + 1
    mask = np.zeros((high - low)[::-1], np.uint8)
    for part in parts:
        left, top = part.origin - low
        mask[top : top + part.mask.shape[0], left : left + part.mask.shape[1]] |= part.mask
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    joined = cv2.connectedComponents(closed, connectivity=4)[0] == 2
    return Part(np.asarray(closed, np.uint8), low) if joined else None


def _cut(blob: Part, width_px: float, area_px: float, rounds: int) -> list[Part]:
    """Cut until no part has a notch to cut from."""
    if not rounds or _is_convex(blob.mask, width_px, area_px):
        return [blob]
    notches = _find_notches(blob.mask, width_px)
    cuts = _paired_cuts(blob.mask, notches, width_px) or _lone_cut(
        blob.mask, notches, width_px, area_px
    )
    if not cuts:
        return [blob]
    mask = blob.mask.copy()
    for start, end in cuts:
        first, last = np.rint([start, end]).astype(int).tolist()
        cv2.line(mask, first, last, 0, lineType=cv2.LINE_4)
    return [
        part
        for piece, origin in components(mask, 0.1 * area_px)
        for part in _cut(Part(piece, origin + blob.origin), width_px, area_px, rounds - 1)
    ] or [blob]


def notch_depth_px(mask: Blob) -> float:
    """Give how far a blob's outline lies, at most, inside its convex hull."""
    contour = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    hull = cv2.convexHull(contour)[:, 0].astype(float)
    edges = np.roll(hull, -1, axis=0) - hull
    normals = edges[:, ::-1] * (1, -1) / np.maximum(np.hypot(*edges.T), 1)[:, None]
    return float(np.abs(contour[:, 0] @ normals.T - (hull * normals).sum(axis=1)).min(axis=1).max())


def contact_share(part: Part, blob: Part) -> float:
    """Give the share of a part's outline that was cut from the rest of its blob."""
    rim = np.argwhere(cv2.dilate(part.mask, np.ones((3, 3), np.uint8)) > part.mask)
    y, x = (rim + (part.origin - blob.origin)[::-1]).T
    return float(blob.mask[y, x].mean())


def _is_convex(mask: Blob, width_px: float, area_px: float) -> bool:
    """A blob no larger than one grain needs a deeper notch to be taken for two."""
    size = float(np.count_nonzero(mask) / area_px)
    return size < 2 and notch_depth_px(mask) < width_px * (0.22 if size < 1.35 else 0.12)


def _find_notches(mask: Blob, width_px: float) -> _Notches:
    found = [np.empty((0, 5))]
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        arm = max(1, min(round(0.3 * width_px), len(contour) // 5))
        points = contour[:, 0].astype(float)
        smooth = gaussian_filter1d(points, arm / 5, axis=0, mode="wrap") @ (1, 1j)
        before, after = smooth - np.roll(smooth, arm), np.roll(smooth, -arm) - smooth
        inward = before / (abs(before) + 1e-9) - after / (abs(after) + 1e-9)
        inward /= abs(inward) + 1e-9
        # OpenCV keeps the blob on the left, so a turn to the right is a notch. The tip of a
        # slit turns right about, which would read as either.
        x, y = np.rint(points + 2 * np.column_stack([inward.real, inward.imag])).astype(int).T
        ahead = mask[y.clip(0, mask.shape[0] - 1), x.clip(0, mask.shape[1] - 1)] > 0
        turns = np.angle(after * before.conj())
        turns = np.where((turns < -2.5) & ahead, -turns, turns)
        peaks = turns == maximum_filter1d(turns, 2 * arm - 1, mode="wrap")
        rows = np.column_stack([points, inward.real, inward.imag, turns])
        found.append(rows[peaks & (turns > _LEAST_TURN)])
    table = np.vstack(found)
    return _Notches(table[:, :2], table[:, 2:4], table[:, 4])


def _paired_cuts(mask: Blob, notches: _Notches, width_px: float) -> list[tuple[Floats, Floats]]:
    """Join notches that face each other, the nearest and sharpest first, and each only once."""
    points, inward, turns = notches
    first, second = KDTree(points).query_pairs(3 * width_px, output_type="ndarray").T
    spans = points[second] - points[first]
    lengths = np.maximum(np.hypot(*spans.T), 1e-9)
    facing = np.array([(inward[first] * spans).sum(1), -(inward[second] * spans).sum(1)]) / lengths
    facing[:, lengths < 0.15 * width_px] = np.where(
        (inward[first] * inward[second]).sum(1)[lengths < 0.15 * width_px] < 0, 1, -1
    )
    sharpness = np.minimum(turns[first], 2) + np.minimum(turns[second], 2)
    costs = lengths / width_px + 1.5 * (2 - facing.sum(axis=0)) - 0.5 * sharpness
    possible = np.flatnonzero((facing.min(axis=0) > 0.35) & (costs < 1.6))
    cuts: list[tuple[Floats, Floats]] = []
    used, taken, limit = set[int](), np.zeros_like(mask), np.inf
    for pair in possible[np.argsort(costs[possible])]:
        if costs[pair] > limit:
            break
        start, end = points[first[pair]], points[second[pair]]
        x, y = np.rint(np.linspace(start, end, int(lengths[pair]) + 2)).astype(int).T
        if used & {first[pair], second[pair]} or taken[y, x].any() or (mask[y, x] == 0).sum() > 2:
            continue
        # Doubtful cuts wait for a later round, in which the parts may prove to need none.
        limit = min(limit, max(costs[pair], 0) + 0.5)
        used |= {first[pair], second[pair]}
        taken[y, x] = 1
        cuts.append((start, end))
    return cuts


def _lone_cut(
    mask: Blob, notches: _Notches, width_px: float, area_px: float
) -> list[tuple[Floats, Floats]]:
    """Cut straight across from the sharpest notch, where a contact left none opposite."""
    if not len(notches.turns):
        return []
    sharpest = notches.turns.argmax()
    if notches.turns[sharpest] < _SHARP_TURN and np.count_nonzero(mask) < 1.5 * area_px:
        return []
    start, (dx, dy) = notches.points[sharpest], notches.inward[sharpest]
    swings = np.linspace(-0.6, 0.6, 13)
    headings = np.arctan2(dy, dx) + swings
    steps = np.arange(2, 2.5 * width_px)
    rays = start + steps[:, None, None] * np.column_stack([np.cos(headings), np.sin(headings)])
    x, y = np.rint(rays).astype(int).clip(0, np.array(mask.shape[::-1]) - 1).T
    outside = mask[y, x] == 0
    exits = outside.argmax(axis=1)
    costs = np.where(outside.any(axis=1), steps[exits] * (1 + swings**2), np.inf)
    best = costs.argmin()
    return [(start, rays[exits[best], best])] if np.isfinite(costs[best]) else []
