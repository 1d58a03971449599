"""Histograms of colour and grey level, over the sample's pixels only.

`rgb` is (h, w, 3) uint8 and `grey` (h, w) uint8. `mask` is (h, w) bool, True on the sample, or None
for the whole frame.
"""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

_BINS = tuple(product(range(4), repeat=3))
_NAMES = tuple(f"colour_r{red}g{green}b{blue}" for red, green, blue in _BINS)

#: The colour at the middle of each of the 64 bins, (64, 3) uint8 RGB.
BIN_COLOURS = (np.array(_BINS) * 64 + 32).astype(np.uint8)


def count_levels(planes: Sequence[np.ndarray], mask: np.ndarray | None, levels: int) -> np.ndarray:
    """Count the joint values 0..levels-1 of uint8 or uint16 planes; one axis for each plane.

    OpenCV counts several times as fast as NumPy, and lets other threads run meanwhile.
    """
    axes = len(planes)
    counts = cv2.calcHist(
        planes, list(range(axes)), _as_bytes(mask), [levels] * axes, [0, levels] * axes
    )
    return counts.reshape((levels,) * axes).astype(np.float64)


def shares(counts: np.ndarray, axis: int | tuple[int, ...] | None = None) -> np.ndarray:
    """Scale counts to sum to 1 along `axis`. Where nothing was counted, all shares are 0."""
    return counts / np.maximum(counts.sum(axis=axis, keepdims=True), 1)


def entropy_bits(probabilities: np.ndarray) -> float:
    """Give the Shannon entropy, -sum(p log2 p), of shares of any shape."""
    present = probabilities[probabilities > 0]
    return float(present @ np.log2(1 / present))


def colour_histogram(rgb: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Give the (64,) shares of the 4 x 4 x 4 RGB bins; red varies slowest and blue fastest."""
    counts = cv2.calcHist([rgb], [0, 1, 2], _as_bytes(mask), [4] * 3, [0, 256] * 3)
    return shares(counts.ravel().astype(np.float64))


def histogram_features(rgb: np.ndarray, mask: np.ndarray | None) -> dict[str, float]:
    """Name the 64 shares, from `colour_r0g0b0` (black) to `colour_r3g3b3` (white)."""
    return dict(zip(_NAMES, colour_histogram(rgb, mask).tolist(), strict=True))


def channel_histograms(rgb: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Give the (3, 256) shares of each level of red, green and blue."""
    return shares(np.array([count_levels([plane], mask, 256) for plane in cv2.split(rgb)]), axis=1)


def equalise(grey: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Spread the sample's grey levels evenly over 0..255; the backdrop follows the same curve.

    A level becomes round(255 (cdf - cdf_min) / (n - cdf_min)). A flat sample stays as it is.
    """
    counts = count_levels([grey], mask, 256)
    above_darkest = counts.cumsum() - counts[(counts > 0).argmax()]
    if above_darkest[-1] == 0:
        return grey.copy()
    curve = np.rint(np.maximum(above_darkest, 0) * 255 / above_darkest[-1])
    return cv2.LUT(grey, curve.astype(np.uint8))


def _as_bytes(mask: np.ndarray | None) -> np.ndarray | None:
    return None if mask is None else mask.view(np.uint8)
