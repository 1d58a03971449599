"""Find the one leaf in a photo, with no training.

Green, lemon and brown leaves all reflect little blue, and a shadow leaves the ratio of the
channels much as it was. So yellowness finds the leaf, the surface round it gives the backdrop, and
a watershed parts the two at the sharpest edge between them. The edge is then placed at full
resolution, halfway between the colours on its two sides.
"""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Pixels
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.rasters import (
    Field,
    Mask,
    depth_px,
    dilated,
    eroded,
    filled,
    local_mean,
    outer_contour,
    parts_touching,
    reduced,
    regions,
    resized,
)
from workbench.verdicts import Cause, RefusedError

UNCALIBRATED = CameraCalibration()
SEARCH_SIDE_PX = 1024
"""The longer side of the copy in which the leaf is sought."""

LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 12)  # the offset damps noise near black
_SEED_SIDE_PX = 320
_MIN_FRAME_SHARE = 0.0015
_MIN_YELLOWNESS = 0.08
_RIG_CONTACT = 0.36  # the share of a region's perimeter on the frame, above which it is the rig
_SECOND_LEAF = 0.35  # of the first leaf's area
DEEPEST_SHADOW = 1.25  # natural logarithms of the backdrop's level over the pixel's
_LIGHT_SHADOW = 0.45
_FOREIGN_REACH, _FOREIGN_CONTACT = 0.3, 0.05  # over the root of the leaf's area
_BARE, _LEAF, _GAP = 1, 2, 3


@dataclass(frozen=True, eq=False)
class Silhouette:
    """The leaf's pixels, without its holes, in the box of the photo that starts at `corner_px`."""

    mask: Mask
    corner_px: tuple[int, int]
    frame_contact_px: int
    """How many of them lie on the edge of the photo."""

    @property
    def box(self) -> tuple[slice, slice]:
        (left, top), (height, width) = self.corner_px, self.mask.shape
        return slice(top, top + height), slice(left, left + width)


def find_leaf(
    pixels: Pixels, calibration: CameraCalibration = UNCALIBRATED, side_px: int = SEARCH_SIDE_PX
) -> Silhouette:
    """Segment the leaf of a photo (height, width, 3), outside what the calibration excludes.

    Raises `RefusedError` if there is no leaf, more than one, or one that reaches what is excluded.
    """
    small = reduced(pixels, side_px)
    excluded = calibration.excluded_mask(small.shape, small.shape[1] / pixels.shape[1])
    allowed = (~excluded).astype(np.uint8)
    coarse = _flooded(small, _seed(small, allowed), allowed)
    if dilated(coarse, 2)[excluded].any():
        raise RefusedError(Cause.CUT_OFF, "The leaf touches a mark or the chart. Move it in.")
    return _refined(pixels, small, coarse)


def yellowness(logs: NDArray[Any]) -> NDArray[Any]:
    """Give (...) how little blue there is in `LOG_LEVELS` (..., 3). A shadow hardly changes it."""
    return np.asarray(np.maximum(logs[..., 0], logs[..., 1]) - logs[..., 2])


def _seed(small: Pixels, allowed: Mask) -> Mask:
    """Return the yellow body of the leaf, roughly."""
    tiny = cv2.GaussianBlur(reduced(small, _SEED_SIDE_PX), (0, 0), 0.7)
    yellows = yellowness(LOG_LEVELS[np.asarray(tiny, np.uint8)])
    usable = resized(allowed, tiny.shape, cv2.INTER_NEAREST) > 0
    if min(tiny.shape[:2]) < 16 or not usable.any():
        raise _empty()
    floor, peak = np.percentile(yellows[usable], (15, 100 * (1 - _MIN_FRAME_SHARE)))
    excess = np.clip(yellows - floor, 0, 1)
    otsu, _ = cv2.threshold((255 * excess[usable]).astype(np.uint8), 0, 1, cv2.THRESH_OTSU)
    # A small leaf hardly moves Otsu's threshold, which then splits the backdrop's own tints.
    stands_out = excess > max(otsu / 255, 0.4 * min(1, peak - floor), _MIN_YELLOWNESS)
    # Beside blue, even grey stands out.
    yellow = (stands_out & (yellows > 0.3 * min(1, peak)) & usable).astype(np.uint8)
    leaves = _leaf_like(yellow)
    if not leaves:
        labels, areas = regions(yellow)
        areas[labels[[0, 0, -1, -1], [0, -1, 0, -1]]] = 0  # the rig reaches a corner
        if areas.max() > 0.03 * yellow.size and _frame_contact_px(labels == areas.argmax()):
            raise cut_off()
        raise _empty()
    leaves.sort(key=np.count_nonzero, reverse=True)
    return resized(leaves[0], small.shape, cv2.INTER_NEAREST)


def _leaf_like(yellow: Mask) -> list[Mask]:
    """Return the regions that are neither specks, nor the rig, nor the patches of a chart."""
    labels, areas = regions(yellow)
    found = []
    for label in np.flatnonzero(areas >= _MIN_FRAME_SHARE * yellow.size):
        region = (labels == label).astype(np.uint8)
        contour = outer_contour(region)
        if _frame_contact_px(region) > _RIG_CONTACT * len(contour):
            continue
        short, long = sorted(cv2.minAreaRect(contour)[1])
        if long > 2 * short or cv2.contourArea(contour) < 0.92 * short * long:
            found.append(region)
    return found


def _frame_contact_px(mask: Mask | NDArray[np.bool_]) -> int:
    return int(np.count_nonzero(mask[[0, -1]]) + np.count_nonzero(mask[:, [0, -1]]))


def _backdrop(small: Pixels, seed: Mask, allowed: Mask) -> Field:
    """Estimate the logarithms of the bare surface's levels everywhere, under the leaf too."""
    tiny = reduced(small, 160)
    logs = LOG_LEVELS[tiny]
    body, free = (resized(each, tiny.shape, cv2.INTER_NEAREST) for each in (filled(seed), allowed))
    free = eroded(free, 1) & (1 - dilated(body, 2))
    ring = dilated(body, 10) & free
    if not ring.any():
        raise RefusedError(Cause.CUT_OFF, "No backdrop shows round the leaf. Raise the camera.")
    # Sharp edges fence off the rig, and any glossy part of the leaf that the seed has missed.
    labels, areas = regions(free & (_steps(logs).max(axis=2) < 0.15))
    shares = np.bincount(labels[ring > 0], minlength=len(areas)) / np.count_nonzero(ring)
    shares[0] = 0
    bare = (shares > 0.1)[labels].astype(np.uint8)
    estimate = local_mean(logs, bare if bare.any() else ring, 5)
    return resized(estimate, small.shape, cv2.INTER_LINEAR)


def _steps(field: Field) -> Field:
    return np.asarray(cv2.morphologyEx(field, cv2.MORPH_GRADIENT, np.ones((3, 3))), np.float32)


def _flooded(small: Pixels, seed: Mask, allowed: Mask) -> Mask:
    """Grow the sure leaf and the sure backdrop until they meet, and return the leaf."""
    logs = cv2.LUT(cv2.GaussianBlur(small, (3, 3), 0.6), LOG_LEVELS)
    contrast = np.asarray(logs, np.float32) - _backdrop(small, seed, allowed)
    typical = np.median(contrast[::3, ::3][seed[::3, ::3] > 0], axis=0)
    if yellowness(typical) < _MIN_YELLOWNESS:
        raise _empty()
    hue = typical - typical.mean()
    # 0 for the backdrop and its shadows, and 1 for the leaf's usual colour.
    tint = np.maximum(yellowness(contrast) / yellowness(typical), contrast @ (hue / (hue @ hue)))
    darkness = -np.maximum(contrast[..., 0], contrast[..., 1])
    leaf_darkness = -float(typical[:2].max())
    leaf = _sure_leaf(tint, darkness, leaf_darkness)
    markers = _backdrop_markers(tint, darkness, leaf_darkness)
    markers[leaf] = _LEAF
    markers[allowed == 0] = _BARE
    # The watershed gives up the outermost pixels, so it gets a border of its own.
    markers = cv2.watershed(
        cv2.copyMakeBorder(small, 1, 1, 1, 1, cv2.BORDER_REPLICATE), np.pad(markers, 1)
    )[1:-1, 1:-1].astype(np.int32)
    gloss = _tinted((markers == _GAP).astype(np.uint8), tint)
    found = ((markers == _LEAF) | ((markers < 0) & leaf)).astype(np.uint8)
    found |= dilated(gloss, 1) & (markers < 0) | gloss
    mask = parts_touching(found, seed & leaf)
    if not mask.any():
        raise _empty()
    _require_alone(mask, ((found > mask) & (tint > 0.6)).astype(np.uint8))
    _require_uncovered(mask, contrast, allowed)
    return mask


def _sure_leaf(tint: Field, darkness: Field, leaf_darkness: float) -> NDArray[np.bool_]:
    leaf = (tint > 0.6) & (darkness > min(0.4 * leaf_darkness, 1.5 * leaf_darkness) - 0.3)
    leaf |= darkness > max(DEEPEST_SHADOW, 0.8 * leaf_darkness)
    if leaf_darkness > _LIGHT_SHADOW:
        # Stalks and tips so thin that blur has washed their colour out.
        side = 2 * max(2, max(tint.shape) // 150) + 1
        ridges = cv2.morphologyEx(darkness, cv2.MORPH_TOPHAT, np.ones((side, side), np.uint8))
        leaf |= (ridges > max(0.3, 0.4 * leaf_darkness)) & (
            darkness > min(0.7, 0.6 * leaf_darkness)
        )
    return leaf


def _backdrop_markers(tint: Field, darkness: Field, leaf_darkness: float) -> NDArray[np.int32]:
    """Mark wide, smooth, untinted surface as bare, and other untinted pixels as possible gaps."""
    shadow = float(np.clip(0.6 * leaf_darkness, _LIGHT_SHADOW, 2 * _LIGHT_SHADOW))
    # A shadow takes a little colour from the leaf that casts it.
    untinted = tint < 0.12 + np.clip(darkness - 0.1, 0, 0.13)
    smooth = untinted & ((_steps(darkness) < 0.08) & (darkness < shadow) | (abs(darkness) < 0.1))
    labels, areas = regions(smooth.astype(np.uint8))
    wide = (areas > 0.02 * tint.size)[labels]
    gaps = (tint < 0.15) & (smooth | (np.abs(darkness) < _LIGHT_SHADOW))
    return np.where(wide, np.int32(_BARE), gaps * np.int32(_GAP))


def _tinted(gaps: Mask, tint: Field) -> Mask:
    """Return the gaps that keep some of the leaf's tint: they are gloss, not holes or shadows."""
    labels, areas = regions(gaps)
    inner = eroded(gaps, 2) > 0
    votes = np.bincount(labels[inner], np.where(tint[inner] > 0.2, 1, -1), len(areas))
    return (votes > 0).astype(np.uint8)[labels]


def _require_alone(leaf: Mask, rest: Mask) -> None:
    share = np.count_nonzero(leaf) / leaf.size
    for other in _leaf_like(reduced(rest, _SEED_SIDE_PX)):
        if not _frame_contact_px(other) and other.mean() > _SECOND_LEAF * share:
            raise RefusedError(
                Cause.SEVERAL_LEAVES, "More than one leaf is in view. Lay down one at a time."
            )


def _require_uncovered(leaf: Mask, contrast: Field, allowed: Mask) -> None:
    """Refuse a leaf that something large touches which is neither backdrop nor shadow."""
    leaf = reduced(leaf, _SEED_SIDE_PX)
    contrast, allowed = (resized(a, leaf.shape, cv2.INTER_NEAREST) for a in (contrast, allowed))
    red, green, blue = cv2.split(contrast)
    level = (red + green + blue) / 3
    colour = np.sqrt((red - level) ** 2 + (green - level) ** 2 + (blue - level) ** 2)
    unlike = (colour > 0.12 + 0.25 * np.abs(level)) | (np.abs(level) > 2 * _LIGHT_SHADOW)
    from_leaf_px, size_px = depth_px(1 - leaf), np.sqrt(np.count_nonzero(leaf))
    labels, areas = regions(dilated(eroded(allowed * (unlike & (from_leaf_px > 1)), 1), 1))
    contact_px = np.bincount(labels[from_leaf_px < 4], minlength=len(areas)) / 2
    far = np.unique(labels[(from_leaf_px > _FOREIGN_REACH * size_px) & (labels > 0)])
    if (contact_px[far] > _FOREIGN_CONTACT * size_px).any():
        raise RefusedError(
            Cause.COVERED, "Something touches the leaf, such as a hand. Leave it lying alone."
        )


def _refined(pixels: Pixels, small: Pixels, coarse: Mask) -> Silhouette:
    """Decide each pixel near an edge by whether its colour is nearer the leaf's or the other."""
    left, top, width, height = cv2.boundingRect(dilated(coarse, 8))
    near = slice(top, top + height), slice(left, left + width)
    step_y, step_x = np.divide(pixels.shape[:2], small.shape[:2])
    rows = slice(round(top * step_y), round((top + height) * step_y))
    columns = slice(round(left * step_x), round((left + width) * step_x))
    crop, coarse, colours = pixels[rows, columns], coarse[near], small[near].astype(np.float32)

    core, outside = eroded(coarse, 1), 1 - dilated(coarse, 1)
    inner = local_mean(colours, core if core.any() else coarse, 4)
    outer = local_mean(colours, outside, 4) if outside.any() else inner
    mask = resized(coarse, crop.shape, cv2.INTER_NEAREST)
    band = dilated(coarse, 2) - eroded(coarse, 2)
    y, x = np.divmod(np.flatnonzero(resized(band, crop.shape, cv2.INTER_NEAREST)), crop.shape[1])
    at = y * height // crop.shape[0], x * width // crop.shape[1]
    inner, outer = inner[at], outer[at]
    mask[y, x] = np.einsum("ij,ij->i", crop[y, x] - (inner + outer) / 2, inner - outer) > 0

    if not mask.any():
        raise _empty()
    solid = np.zeros_like(mask)
    cv2.drawContours(solid, [outer_contour(mask)], 0, 1, cv2.FILLED)
    mask &= solid
    contact = sum(
        np.count_nonzero(edge)
        for edge, on_frame in (
            (mask[0], rows.start == 0),
            (mask[-1], rows.stop == pixels.shape[0]),
            (mask[:, 0], columns.start == 0),
            (mask[:, -1], columns.stop == pixels.shape[1]),
        )
        if on_frame
    )
    return Silhouette(mask, (columns.start, rows.start), int(contact))


def cut_off() -> RefusedError:
    return RefusedError(
        Cause.CUT_OFF, "The leaf runs out of the picture. Move it in, or raise the camera."
    )


def _empty() -> RefusedError:
    return RefusedError(
        Cause.EMPTY, "No whole leaf is in view. Lay one on plain white, grey, blue or black."
    )
