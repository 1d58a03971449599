"""What a picture's pixels show of its framing."""

import cv2
import numpy as np

from instruments.files.photos import Size, shrink
from instruments.readings import Pixels
from workbench.features.grey import to_grey

_MARGIN_PX = 64
# In grey levels, once noise is averaged away. A fall of light stays below it, and a grain does not.
_MOST_BLANK_STEP = 8
_LEAST_SOURCE_PX = 32
# Rounding to whole levels leaves an error of 0.29 levels, and OpenCV's fixed point a little more.
_ROUNDING_LEVELS = 0.4


def margins_are_blank(rgb: Pixels, window_px: Size) -> bool:
    """Whether an (h, w, 3) picture shows only backdrop or bars outside a window at its centre."""
    height, width = rgb.shape[:2]
    left, top = (width - window_px[0]) // 2, (height - window_px[1]) // 2
    margins = rgb[:, :left], rgb[:, left + window_px[0] :], rgb[:top], rgb[top + window_px[1] :]
    return all(_is_blank(margin) for margin in margins if margin.size)


def size_before_enlarging(rgb: Pixels) -> Size:
    """Give the (width, height) from which `resize` enlarged a picture, or else its own size.

    Linear interpolation from n pixels leaves every line in a space of n dimensions.
    """
    green = rgb[..., 1].astype(float)
    return _source_length(green[::8].T), _source_length(green[:, ::8])


def _is_blank(rgb: Pixels) -> bool:
    grey = to_grey(shrink(rgb, _MARGIN_PX, _MARGIN_PX))
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return bool(steps.max() <= _MOST_BLANK_STEP)


def _source_length(lines: np.ndarray) -> int:
    """Give the fewest pixels from which the columns of (length, lines) can be interpolated."""
    from scipy.linalg import solveh_banded
    from scipy.sparse import csr_array

    length, count = lines.shape
    for source in range(_LEAST_SOURCE_PX, length):
        places = np.clip((np.arange(length) + 0.5) * source / length - 0.5, 0, source - 1)
        left = np.minimum(places.astype(int), source - 2)
        weights = np.column_stack([left + 1 - places, places - left]).ravel()
        columns = np.column_stack([left, left + 1]).ravel()
        basis = csr_array((weights, columns, np.arange(0, 2 * length + 1, 2)))
        normal = basis.T @ basis
        bands = [np.append(0, normal.diagonal(1)), normal.diagonal()]
        fitted = basis @ solveh_banded(bands, basis.T @ lines)
        if ((lines - fitted) ** 2).sum() < _ROUNDING_LEVELS**2 * (length - source) * count:
            return source
    return int(length)
