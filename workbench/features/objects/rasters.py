"""Small operations on masks and images, which the measuring of leaves shares."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint8]
"""(height, width), 1 inside and 0 outside."""
Field = NDArray[np.float32]


def resized(image: NDArray[Any], shape: tuple[int, ...], interpolation: int) -> NDArray[Any]:
    """Resize to the height and width that `shape` starts with, keeping pixel centres aligned."""
    exact = cv2.INTER_NEAREST_EXACT if interpolation == cv2.INTER_NEAREST else interpolation
    return cv2.resize(image, (shape[1], shape[0]), interpolation=exact)


def reduced(image: NDArray[Any], side_px: float) -> NDArray[Any]:
    """Average down until the longer side is `side_px`. A smaller image is returned as it is."""
    scale = side_px / max(image.shape[:2])
    if scale >= 1:
        return image
    shape = tuple(max(1, round(side * scale)) for side in image.shape[:2])
    # Halving is many times as fast as averaging by any other factor.
    while image.shape[0] >= 2 * shape[0] and image.shape[1] >= 2 * shape[1]:
        image = resized(image, (image.shape[0] // 2, image.shape[1] // 2), cv2.INTER_LINEAR)
    return resized(image, shape, cv2.INTER_AREA)


def _disc(radius_px: float) -> NDArray[Any]:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius_px) + 1,) * 2)


def dilated(mask: Mask, radius_px: float) -> Mask:
    return np.asarray(cv2.dilate(mask, _disc(radius_px)), np.uint8)


def eroded(mask: Mask, radius_px: float) -> Mask:
    return np.asarray(cv2.erode(mask, _disc(radius_px)), np.uint8)


def depth_px(mask: Mask) -> Field:
    """Return each pixel's distance from the nearest one outside the mask."""
    return np.asarray(cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5), np.float32)


def closed(mask: Mask, radius_px: float) -> Mask:
    """Fill the gaps that a disc of this radius cannot enter."""
    grown = (depth_px(1 - mask) <= radius_px).astype(np.uint8)
    return (depth_px(grown) > radius_px).astype(np.uint8) | mask


def contours(mask: Mask) -> list[NDArray[Any]]:
    """Return the boundary pixels (n, 1, 2) of each region, largest region first."""
    found, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return sorted(found, key=cv2.contourArea, reverse=True)


def outer_contour(mask: Mask) -> NDArray[Any]:
    return contours(mask)[0]


def filled(mask: Mask) -> Mask:
    """Return the mask with its holes filled."""
    solid = np.zeros_like(mask)
    cv2.drawContours(solid, contours(mask), -1, 1, cv2.FILLED)
    return solid


def regions(mask: Mask, connectivity: int = 4) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Number the connected regions from 1. Return the labels, and each label's area (0 for 0)."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=connectivity)
    stats[0] = 0
    return np.asarray(labels, np.int32), np.asarray(stats[:, cv2.CC_STAT_AREA], np.int32)


def parts_touching(mask: Mask, seed: Mask) -> Mask:
    """Keep the connected regions of `mask` that share a pixel with `seed`."""
    labels, areas = regions(mask, connectivity=8)
    keep = np.zeros(len(areas), np.uint8)
    keep[labels[seed > 0]] = 1
    keep[0] = 0
    return keep[labels]


def local_mean(values: Field, known: Mask, sigma_px: float) -> Field:
    """Average (height, width, channels) over the known pixels nearby, or further where none is."""
    weights = known.astype(np.float32)[..., None]
    stack = np.concatenate([values * weights, weights], axis=2)
    coarse = reduced(stack, max(stack.shape[:2]) / max(1, sigma_px / 2))
    sigma = sigma_px * coarse.shape[0] / stack.shape[0]
    sums = cv2.GaussianBlur(coarse, (0, 0), sigma)
    wide = cv2.GaussianBlur(reduced(coarse, max(coarse.shape[:2]) / 4), (0, 0), sigma)
    sums += 1e-2 * resized(wide, sums.shape, cv2.INTER_LINEAR)
    sums += 1e-5 * coarse.mean(axis=(0, 1))
    return resized(sums[..., :-1] / sums[..., -1:], values.shape, cv2.INTER_LINEAR)
