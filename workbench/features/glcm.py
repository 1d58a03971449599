"""Grey-level co-occurrence: the features of the tea-glcm method."""

from itertools import product

import cv2
import numpy as np

from workbench.features.grey import quantise
from workbench.features.histogram import count_levels, equalise, shares

#: As in scikit-image, angles turn from "right" towards "down".
ANGLES_DEG = (0, 45, 90, 135)

_LEVELS = 8
_PROPERTIES = ("contrast", "correlation", "energy", "homogeneity")
_NAMES = (
    *(f"glcm_{a}deg_{i}_{j}" for i, j, a in product(range(_LEVELS), range(_LEVELS), ANGLES_DEG)),
    *(f"glcm_{a}deg_{name}" for name, a in product(_PROPERTIES, ANGLES_DEG)),
)


def cooccurrence(grey: np.ndarray, mask: np.ndarray | None, levels: int = _LEVELS) -> np.ndarray:
    """Give (levels, levels, 4) shares: [i, j, angle] is how often level j lies one step from i.

    `grey` is (h, w) uint8, cut into equal steps and not equalised here. A pair counts only if both
    its pixels are on the mask.
    """
    # A frame of "off the mask" makes the four neighbours plain shifted views.
    steps = cv2.copyMakeBorder(
        quantise(grey, mask, levels), 0, 1, 1, 1, cv2.BORDER_CONSTANT, value=[levels]
    )
    count = _count_by_squares if (levels + 1) ** 2 <= 256 else _count_by_pairs
    return shares(np.array(count(steps, levels)), axis=(1, 2)).transpose(1, 2, 0)


def _count_by_pairs(steps: np.ndarray, levels: int) -> list[np.ndarray]:
    neighbours = steps[:-1, 2:], steps[1:, 2:], steps[1:, 1:-1], steps[1:, :-2]
    return [count_levels([steps[:-1, 1:-1], there], None, levels) for there in neighbours]


def _count_by_squares(steps: np.ndarray, levels: int) -> list[np.ndarray]:
    """Count all four angles in one pass, where two levels fit a byte.

    Each square of pixels, a b over c d, holds one pair at each angle.
    """
    base = levels + 1
    pairs = steps[:, :-1] * base + steps[:, 1:]
    squares = count_levels([pairs[:-1], pairs[1:]], None, base**2).reshape((base,) * 4)
    return [np.einsum(f"abcd->{pair}", squares)[:-1, :-1] for pair in ("ab", "ad", "ac", "bc")]


def glcm_features(grey: np.ndarray, mask: np.ndarray | None) -> dict[str, float]:
    """Give the equalised picture's 8 x 8 x 4 matrix, then four properties at each angle.

    Names are like `glcm_45deg_2_3` and `glcm_45deg_contrast`. Energy is the sum of squared shares.
    """
    matrices = cooccurrence(equalise(grey, mask), mask)
    cells = matrices.reshape(-1, len(ANGLES_DEG))
    return dict(zip(_NAMES, np.vstack([cells, properties(matrices)]).ravel().tolist(), strict=True))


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
