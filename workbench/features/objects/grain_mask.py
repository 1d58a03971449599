"""Which pixels of a photo are grain, as against backdrop, shadow, labels and the rig."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from instruments.readings import Pixels
from workbench.features.objects.reduction import reduced

Integers = NDArray[Any]
"""Contours, labels and boxes, which OpenCV gives as int32 but does not declare so."""
Mask = NDArray[np.bool_]
Field = NDArray[np.float32]

_LEVELS = (8, 12, 18, 27, 40, 60, 90)
_LEAST_AREA_PX = 20
_SHADOW = 0.55
"""The least share of the backdrop's light that a shadow leaves."""
_SHADOW_WEIGHT = 0.12


@dataclass(frozen=True)
class TypicalGrain:
    """The medians of the grains that lie alone. `tint` is their direction from the backdrop."""

    area_px: float
    width_px: float
    contrast: float
    tint: Field


@dataclass(frozen=True)
class GrainField:
    """`contrast` (height, width) is above `level` on grain, and 0 on whatever else lies there."""

    contrast: Field
    level: float
    typical: TypicalGrain


def find_grain_field(pixels: Pixels, excluded: Mask) -> GrainField | None:
    """Learn the backdrop and the grain from the photo itself. None where no grain lies alone."""
    if excluded.all():
        return None
    difference = _difference(pixels, _backdrop(pixels, excluded))
    contrast = np.sqrt(np.einsum("ijk,ijk->ij", difference, difference))
    contrast[excluded] = 0
    typical = _typical_grain(contrast, difference)
    if typical is None:
        return None
    level = 0.45 * typical.contrast
    # The edge of a pale or shaded grain lies halfway up its own contrast, not the others'.
    peaks = cv2.dilate(contrast, np.ones((int(0.6 * typical.width_px) | 1,) * 2, np.uint8))
    contrast /= np.clip(peaks / np.float32(typical.contrast), 0.65, 1)
    contrast[_foreign(contrast, level, difference, typical)] = 0
    return GrainField(contrast, level, typical)


def disc(diameter_px: float) -> NDArray[np.uint8]:
    """Give a round structuring element of the nearest odd size."""
    size = 2 * int(diameter_px / 2) + 1
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)), np.uint8)


def _backdrop(pixels: Pixels, excluded: Mask) -> Field:
    """Fit a smooth surface (height, width, 3) to the commonest colour, so light may be uneven."""
    step = max(1, max(pixels.shape[:2]) // 120)
    sampled, usable = pixels[::step, ::step], ~excluded[::step, ::step].ravel()
    usable |= not usable.any()
    colours = sampled.reshape(-1, 3).astype(np.float32)
    y, x = (2 * axis.ravel() / max(axis.max(), 1) - 1 for axis in np.indices(sampled.shape[:2]))
    terms = np.column_stack([x**i * y**j for i in range(5) for j in range(5 - i)])
    # The middle of the frame has most say, because a sheet lies there on a table.
    votes = usable * np.exp(-(x**2) - y**2)
    tried = colours[usable][:: max(1, usable.sum() // 200)]
    support = (np.linalg.norm(colours - tried[:, None], axis=2) < 20) @ votes
    surface = np.broadcast_to(tried[support.argmax()], colours.shape)
    for _ in range(4):
        near = usable & (np.linalg.norm(colours - surface, axis=1) < 20)
        fitted, mean = terms[near], colours[near].mean(axis=0)
        normal = fitted.T @ fitted + 1e-4 * near.sum() * np.eye(terms.shape[1])
        surface = mean + terms @ np.linalg.solve(normal, fitted.T @ (colours[near] - mean))
    small = np.clip(surface, 1, 255).astype(np.float32).reshape(sampled.shape)
    return np.asarray(cv2.resize(small, pixels.shape[1::-1]), np.float32)


def _difference(pixels: Pixels, backdrop: Field) -> Field:
    """Give each pixel's RGB less the backdrop's, with little weight on what a shadow explains."""
    colours = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 0.7)
    light = np.einsum("ijk,ijk->ij", colours, backdrop)
    light /= np.einsum("ijk,ijk->ij", backdrop, backdrop)
    explained = 1 + (1 - _SHADOW_WEIGHT) * (np.clip(light, _SHADOW, 1.05) - 1)
    return np.asarray(colours - explained[..., None] * backdrop, np.float32)


def _typical_grain(contrast: Field, difference: Field) -> TypicalGrain | None:
    """Try several levels, and describe the oval blobs of the one that shows them best."""
    rough = max((_ovals(contrast, level) for level in _LEVELS), key=_prominence)
    if not rough:
        return None
    strength = _weighted_median([_core(contrast, oval) for oval in rough], rough)
    ovals = _ovals(contrast, 0.45 * strength) or rough
    tint = np.median([_core(difference, oval) for oval in ovals], axis=0)
    return TypicalGrain(
        area_px=_weighted_median([cv2.contourArea(oval) for oval in ovals], ovals),
        width_px=_weighted_median([min(cv2.minAreaRect(oval)[1]) + 1 for oval in ovals], ovals),
        contrast=strength,
        tint=tint / max(float(np.linalg.norm(tint)), 1e-6),
    )


def _ovals(contrast: Field, level: float) -> list[Integers]:
    """Give the contours of the convex blobs that stand well above `level`."""
    above = (contrast > level).view(np.uint8)
    ovals = []
    for contour in cv2.findContours(above, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(contour, oriented=True)
        if not _LEAST_AREA_PX <= area <= contrast.size / 25:
            continue
        left, top, width, height = cv2.boundingRect(contour)
        sides = cv2.minAreaRect(contour)[1]
        if (
            min(left, top, above.shape[1] - left - width, above.shape[0] - top - height) > 0
            and area + 0.2 * cv2.arcLength(contour, True)
            > 0.95 * cv2.contourArea(cv2.convexHull(contour))
            and max(sides) < 7 * min(sides)
            and min(sides) >= 4
            and _core(contrast, contour) > 1.5 * level
        ):
            ovals.append(np.asarray(contour, np.int32))
    return ovals


def _core(values: Field, contour: Integers) -> Field:
    """Give the median of `values` halfway between a convex contour and its middle."""
    points = contour[:, 0]
    x, y = np.rint((points + (points.min(axis=0) + points.max(axis=0)) / 2) / 2).astype(int).T
    return np.median(values[y, x], axis=0)


def _prominence(ovals: list[Integers]) -> float:
    return sum(cv2.contourArea(oval) ** 0.75 for oval in ovals)


def _weighted_median(values: list[float] | list[Field], ovals: list[Integers]) -> float:
    """Weigh by size, so that dust does not outvote grain."""
    weights = np.array([cv2.contourArea(oval) ** 0.75 for oval in ovals])
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _foreign(contrast: Field, level: float, difference: Field, typical: TypicalGrain) -> Mask:
    """Mark the table round a sheet, print, dust, and whatever lies amid print.

    A blob of a grain's size and shape stays whatever its colour, unless it lies amid print.
    """
    above = contrast > level
    count, labels, stats, centres = cv2.connectedComponentsWithStats(above.view(np.uint8))
    area = stats[:, cv2.CC_STAT_AREA]
    depth = cv2.distanceTransform(above.view(np.uint8), cv2.DIST_L2, 3)[above]
    owner, colours = labels[above].astype(np.intp), difference[above]
    thickness = np.zeros(count, np.float32)
    np.maximum.at(thickness, owner, 2 * depth / np.float32(typical.width_px))
    alike = colours @ typical.tint > 0.8 * np.linalg.norm(colours, axis=1)
    likeness = np.bincount(owner, alike, count) / np.maximum(area, 1)
    tinted = likeness > 0.5
    left, top, width, height = stats[:, :4].T
    at_edge = (left == 0) | (top == 0)
    at_edge |= (left + width == above.shape[1]) | (top + height == above.shape[0])
    size = area / typical.area_px
    stout = np.bincount(owner, depth, count) > 0.085 * typical.width_px * area
    single = (thickness > 0.65) & (size > 0.4) & (size < 1.7) & ~at_edge
    grain = (thickness > 0.4) & (size > 0.08) & stout & (tinted | single)
    strength = np.bincount(owner, contrast[above], count) / np.maximum(area, 1)
    grain &= _surroundings(contrast, labels, count, typical) < 0.45 * strength
    grain &= ~(at_edge & (thickness > 5))  # A table of the grain's own colour.
    # Grains that touch make a scalloped outline, and a card or a table a straight one.
    scallops = _scallops(labels, stats[:, :4], grain & (size > 8), typical.width_px)
    grain &= scallops > np.where(likeness > 0.85, 0.02, 0.06)
    clutter = ~grain & (thickness < 2.5) & ~(at_edge & (size > 8))
    clutter[0] = grain[0] = False
    sure = grain & tinted & (thickness > 0.7) & ~at_edge
    grain &= ~_outweighed(labels, centres, clutter, sure, typical)
    kept = grain[labels]
    return (above & ~kept) | _off_sheet(contrast, kept, typical)


def _surroundings(contrast: Field, labels: Integers, count: int, typical: TypicalGrain) -> Field:
    """Give the mean contrast of a ring round each blob, which is low on the backdrop."""
    inner, outer = (
        cv2.dilate(labels.astype(np.float32), np.ones((2 * reach + 1,) * 2, np.uint8))
        for reach in (int(0.15 * typical.width_px) + 1, int(0.5 * typical.width_px) + 2)
    )
    ring = (outer > 0) & (inner == 0)
    owner = outer[ring].astype(int)
    total = np.bincount(owner, contrast[ring], count)
    return np.asarray(total / np.maximum(np.bincount(owner, minlength=count), 1), np.float32)


def _scallops(labels: Integers, boxes: Integers, asked: Mask, width_px: float) -> Field:
    """Give the mean depth, in grain widths, of each asked blob's notches. The others get 1."""
    depths, closer = np.ones(len(asked), np.float32), disc(1.5 * width_px)
    for label in np.flatnonzero(asked[1:]) + 1:
        left, top, width, height = boxes[label]
        blob = np.pad(labels[top : top + height, left : left + width] == label, len(closer))
        outer = cv2.findContours(blob.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        solid = cv2.drawContours(np.zeros(blob.shape, np.uint8), outer, 0, 1, cv2.FILLED)
        notches = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, closer) > solid
        depths[label] = notches.sum() / len(outer[0]) / width_px
    return depths


def _off_sheet(contrast: Field, grain: Mask, typical: TypicalGrain) -> Mask:
    """Mark what is joined to the frame's edge by anything unlike the backdrop, and is not grain."""
    unlike = contrast > 0.25 * typical.contrast
    labels, last = ndimage.label(unlike, np.ones((3, 3)))
    grain_px, all_px = (np.bincount(labels[each], minlength=last + 1) for each in (grain, unlike))
    outer = np.zeros(last + 1, bool)
    outer[labels[[0, -1]]] = outer[labels[:, [0, -1]]] = True
    return np.asarray((outer & (grain_px < 0.15 * all_px))[labels])


def _outweighed(
    labels: Integers, centres: NDArray[Any], clutter: Mask, sure: Mask, typical: TypicalGrain
) -> Mask:
    """Tell which blobs have more clutter than grain around them."""
    balance = (128 + 127 * clutter - 127 * sure).astype(np.uint8)[labels]
    small, step = reduced(balance, 4 * max(labels.shape) / typical.width_px)
    around = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 2 * typical.width_px / step)
    last = np.array(small.shape[::-1]) - 1
    x, y = np.minimum(np.nan_to_num(centres) / step, last).astype(int).T
    return np.asarray(around[y, x] > 129)
