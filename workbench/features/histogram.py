"""Histograms of colour and grey level, over the sample's pixels only.

`rgb` is (h, w, 3) uint8 and `grey` (h, w) uint8. `mask` is (h, w) bool, True on the sample, or None
for the whole frame.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import cv2
import numpy as np

_BINS = tuple(product(range(4), repeat=3))
_NAMES = tuple(f"colour_r{red}g{green}b{blue}" for red, green, blue in _BINS)

#: The colour at the middle of each of the 64 bins, (64, 3) uint8 RGB.
BIN_COLOURS = (np.array(_BINS) * 64 + 32).astype(np.uint8)


def count_levels(planes: Sequence[np.ndarray], mask: np.ndarray | None, levels: int) -> np.ndarray:
    """Count the joint values 0..levels-1 of uint8 or uint16 planes; one axis for each plane."""
    counts = np.empty((levels,) * len(planes), np.float32)
    count_into(counts, planes, mask)
    return counts


def count_into(counts: np.ndarray, planes: Sequence[np.ndarray], mask: np.ndarray | None) -> None:
    """Fill contiguous float32 `counts` as `count_levels` would.

    OpenCV counts several times as fast as NumPy, and lets other threads run meanwhile.
    """
    ranges = (0, len(counts)) * counts.ndim
    cv2.calcHist(planes, range(counts.ndim), _as_bytes(mask), counts.shape, ranges, counts)


def counts_by_cell(
    plane: np.ndarray, mask: np.ndarray | None, cells: np.ndarray, levels: int
) -> np.ndarray:
    """Count the values 0..levels-1 in each cell, as (cells, levels). `cells` numbers each pixel."""
    codes = cells * levels + plane
    counted = codes.ravel() if mask is None else codes[mask]
    return np.bincount(counted, minlength=(cells.max() + 1) * levels).reshape(-1, levels)


def without_each(counts: np.ndarray) -> np.ndarray:
    """Turn counts (cells, ...) into their totals without each cell, and last with all."""
    total = counts.sum(axis=0, keepdims=True)
    return np.concatenate([total - counts, total])


def shares(counts: np.ndarray, axis: int | tuple[int, ...] | None = None) -> np.ndarray:
    """Scale counts to sum to 1 along `axis`. Where nothing was counted, all shares are 0."""
    counts = counts.astype(np.float64)
    return counts / np.maximum(counts.sum(axis=axis, keepdims=True), 1)


def entropy_bits(probabilities: np.ndarray, axis: int | None = None) -> Any:
    """Give the Shannon entropy, -sum(p log2 p), of shares of any shape, or along one `axis`."""
    surprise = np.log2(1 / np.where(probabilities > 0, probabilities, 1))
    return (probabilities * surprise).sum(axis=axis)


def colour_histogram(rgb: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Give the (64,) shares of the 4 x 4 x 4 RGB bins; red varies slowest and blue fastest."""
    counts = cv2.calcHist([rgb], [0, 1, 2], _as_bytes(mask), [4] * 3, [0, 256] * 3)
    return shares(counts.ravel())


def colour_bins(rgb: np.ndarray) -> np.ndarray:
    """Give each pixel's bin of `colour_histogram`."""
    red, green, blue = cv2.split(rgb >> 6)
    return 16 * red + 4 * green + blue


def histograms_without(rgb: np.ndarray, mask: np.ndarray | None, cells: np.ndarray) -> np.ndarray:
    """Give `colour_histogram` without each cell, and last with all."""
    return shares(without_each(counts_by_cell(colour_bins(rgb), mask, cells, len(_BINS))), axis=1)


def histogram_features(rgb: np.ndarray, mask: np.ndarray | None) -> dict[str, float]:
    """Name the 64 shares, from `colour_r0g0b0` (black) to `colour_r3g3b3` (white)."""
    return dict(zip(_NAMES, colour_histogram(rgb, mask).tolist(), strict=True))


def channel_histograms(rgb: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Give the (3, 256) shares of each level of red, green and blue."""
    return shares(np.array([count_levels([plane], mask, 256) for plane in cv2.split(rgb)]), axis=1)


def equalise(grey: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Spread the sample's grey levels evenly over 0..255; the backdrop follows the same curve."""
    (curve,) = equalising_curves([grey], [mask])
    return cv2.LUT(grey, curve.astype(np.uint8))


def equalising_curves(
    greys: Sequence[np.ndarray], masks: Sequence[np.ndarray | None]
) -> np.ndarray:
    """Give (pictures, 256): the whole number that each level of each picture becomes.

    That is round(255 (cdf - cdf_min) / (n - cdf_min)). A flat sample stays as it is.
    """
    counts = np.empty((len(greys), 256), np.float32)
    for row, grey, mask in zip(counts, greys, masks, strict=True):
        count_into(row, [grey], mask)
        row[row.nonzero()[0][:1]] = 0  # The darkest level present is cdf_min.
    above_darkest = counts.cumsum(axis=1, dtype=np.float64)
    span = above_darkest[:, -1:]
    spread = np.rint(above_darkest * 255 / np.maximum(span, 1))
    return np.where(span > 0, spread, np.arange(256))


def _as_bytes(mask: np.ndarray | None) -> np.ndarray | None:
    return None if mask is None else mask.view(np.uint8)
