"""Grey-level co-occurrence: the features of the tea-glcm method."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from workbench.features.grey import quantise
from workbench.features.histogram import count_into, count_levels, equalising_curves, shares

#: As in scikit-image, angles turn from "right" towards "down".
ANGLES_DEG = (0, 45, 90, 135)
#: Where each pixel's neighbour at each angle lies in a picture from `quantise`.
NEIGHBOURS = np.s_[:-1, 2:], np.s_[1:, 2:], np.s_[1:, 1:-1], np.s_[1:, :-2]

_LEVELS = 8
_PROPERTIES = ("contrast", "correlation", "energy", "homogeneity")
GLCM_NAMES = (
    *(f"glcm_{a}deg_{i}_{j}" for i, j, a in product(range(_LEVELS), range(_LEVELS), ANGLES_DEG)),
    *(f"glcm_{a}deg_{name}" for name, a in product(_PROPERTIES, ANGLES_DEG)),
)


def cooccurrence(grey: np.ndarray, mask: np.ndarray | None, levels: int = _LEVELS) -> np.ndarray:
    """Give (levels, levels, 4) shares: [i, j, angle] is how often level j lies one step from i.

    `grey` is (h, w) uint8, cut into equal steps and not equalised here. A pair counts only if both
    its pixels are on the mask.
    """
    return _matrices(quantise([grey], [mask], levels), levels)[:, :, 0]


def _matrices(steps: np.ndarray, levels: int) -> np.ndarray:
    """Give (levels, levels, pictures, 4) shares of what `quantise` gave."""
    count = _count_by_squares if (levels + 1) ** 2 <= 256 else _count_by_pairs
    return shares(count(steps, levels), axis=(2, 3)).transpose(2, 3, 0, 1)


def _count_by_pairs(steps: np.ndarray, levels: int) -> np.ndarray:
    return np.array(
        [
            [count_levels([each[:-1, 1:-1], each[there]], None, levels) for there in NEIGHBOURS]
            for each in steps
        ]
    )


def _count_by_squares(steps: np.ndarray, levels: int) -> np.ndarray:
    """Count all four angles in one pass, where two levels fit a byte.

    Each square of pixels, a b over c d, holds one pair at each angle.
    """
    base = levels + 1
    pairs = steps[..., :-1] * base
    pairs += steps[..., 1:]
    squares = np.empty((len(steps), base**2, base**2), np.float32)
    for counts, each in zip(squares, pairs, strict=True):
        count_into(counts, [each[:-1], each[1:]], None)
    corners = squares.reshape(-1, base, base, base, base)
    angles = [np.einsum(f"nabcd->n{pair}", corners) for pair in ("ab", "ad", "ac", "bc")]
    return np.array(angles).swapaxes(0, 1)[..., :-1, :-1]


def glcm_rows(greys: Sequence[np.ndarray], masks: Sequence[np.ndarray | None]) -> np.ndarray:
    """Give a row for each of some equally large pictures, ordered as `GLCM_NAMES`.

    It holds the equalised picture's 8 x 8 x 4 matrix, then four properties at each angle. Energy
    is the sum of squared shares.
    """
    steps = quantise(greys, masks, _LEVELS, equalising_curves(greys, masks))
    matrices = _matrices(steps, _LEVELS).reshape(_LEVELS, _LEVELS, -1)
    values = np.concatenate([matrices.reshape(_LEVELS**2, -1), properties(matrices)])
    return values.reshape(len(values), len(greys), -1).swapaxes(0, 1).reshape(len(greys), -1)


def glcm_rows_without(grey: np.ndarray, mask: np.ndarray | None, cells: np.ndarray) -> np.ndarray:
    """Give the row of `glcm_rows` without each cell, and last with all. Each is equalised anew."""
    whole = np.ones(grey.shape, bool) if mask is None else mask
    numbers = cells.astype(np.uint8)
    masks = (whole & (numbers != cell) for cell in range(cells.max() + 2))
    return np.vstack([glcm_rows([grey], [each]) for each in masks])


def properties(matrices: np.ndarray) -> np.ndarray:
    """Give contrast, correlation, energy and homogeneity, (4, angles), of co-occurrence shares."""
    cells = matrices.reshape(-1, matrices.shape[2])
    i, j = np.divmod(np.arange(len(cells)), len(matrices))
    gap_squared = (i - j) ** 2
    weights = np.array([i, j, i * i, j * j, i * j, gap_squared, 1 / (1 + gap_squared)])
    mean_i, mean_j, mean_ii, mean_jj, mean_ij, contrast, homogeneity = weights @ cells
    variances = (mean_ii - mean_i**2) * (mean_jj - mean_j**2)
    # A flat picture is perfectly correlated with itself.
    correlation = np.where(
        variances > 1e-12, (mean_ij - mean_i * mean_j) / np.sqrt(np.maximum(variances, 1e-12)), 1
    )
    return np.array([contrast, correlation, (cells * cells).sum(axis=0), homogeneity])
