"""Haralick's 14 statistics of the co-occurrence matrix (Haralick, Shanmugam and Dinstein, 1973)."""

from collections.abc import Sequence

import numpy as np

from workbench.features.glcm import NEIGHBOURS, cooccurrence, properties
from workbench.features.grey import quantise
from workbench.features.histogram import counts_by_cell, entropy_bits, shares, without_each


def haralick_features(
    grey: np.ndarray, mask: np.ndarray | None, levels: Sequence[int] = (8, 32, 64)
) -> dict[str, float]:
    """Give the 14 statistics at each number of levels, named like `haralick_32_contrast`.

    They describe one symmetric matrix, the mean over the four angles at distance 1, since a poured
    pile has no direction. Levels count from 0 and entropies are in bits.
    """
    features = {}
    for count in levels:
        matrix = cooccurrence(grey, mask, count).mean(axis=2)
        for name, value in _statistics((matrix + matrix.T) / 2).items():
            features[f"haralick_{count}_{name}"] = float(value)
    return features


def haralick_without(
    grey: np.ndarray, mask: np.ndarray | None, cells: np.ndarray, levels: Sequence[int]
) -> np.ndarray:
    """Give `haralick_features` without the pairs that begin in each cell, and last with all."""
    blocks = []
    for count in levels:
        steps, base = quantise([grey], [mask], count)[0].astype(np.intp), count + 1
        pairs = np.array([steps[:-1, 1:-1] * base + steps[there] for there in NEIGHBOURS])
        counts = counts_by_cell(pairs, None, cells, base**2).reshape(-1, base, base)[:, :-1, :-1]
        matrices = shares(without_each(counts + counts.swapaxes(1, 2)), axis=(1, 2))
        blocks.append([list(_statistics(each).values()) for each in matrices])
    return np.hstack(blocks)


def _statistics(matrix: np.ndarray) -> dict[str, float]:
    contrast, correlation, energy, homogeneity = properties(matrix[..., None])[:, 0]
    i, j = np.indices(matrix.shape).reshape(2, -1)
    marginal = matrix.sum(axis=1)
    sums = np.bincount(i + j, matrix.ravel())
    differences = np.bincount(abs(i - j), matrix.ravel())
    entropy, marginal_entropy = entropy_bits(matrix), entropy_bits(marginal)
    # Haralick's HXY1 and HXY2 both equal HX + HY.
    information = max(2 * marginal_entropy - entropy, 0)
    return {
        "energy": energy,
        "contrast": contrast,
        "correlation": correlation,
        "variance": _variance(marginal),
        "homogeneity": homogeneity,
        "sum_average": sums @ np.arange(len(sums)),
        "sum_variance": _variance(sums),
        "sum_entropy": entropy_bits(sums),
        "entropy": entropy,
        "difference_variance": _variance(differences),
        "difference_entropy": entropy_bits(differences),
        "information_correlation_1": -information / max(marginal_entropy, 1e-12),
        "information_correlation_2": np.sqrt(1 - 4.0**-information),
        "maximal_correlation": _maximal_correlation(matrix, marginal),
    }


def _variance(distribution: np.ndarray) -> float:
    values = np.arange(len(distribution))
    return distribution @ (values - distribution @ values) ** 2


def _maximal_correlation(matrix: np.ndarray, marginal: np.ndarray) -> float:
    """Give the root of the second eigenvalue of Haralick's Q, from a symmetric root of Q."""
    present = marginal > 0
    if present.sum() < 2:
        return 1.0
    root = np.sqrt(marginal[present])
    scaled = matrix[np.ix_(present, present)] / np.outer(root, root)
    return np.sort(abs(np.linalg.eigvalsh(scaled)))[-2]
