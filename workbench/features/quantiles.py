"""Quantiles of a picture's values.

NumPy's own are the same, but make dozens of small calls, during which other threads must wait.
"""

import numpy as np


def quantiles(values: np.ndarray, *shares: float) -> list[float]:
    """Interpolate between the sorted `values`, of any shape, at each share from 0 to 1."""
    ranked, last = np.sort(values, axis=None), values.size - 1

    def at(rank: float) -> float:
        below, above = ranked.item(int(rank)), ranked.item(min(int(rank) + 1, last))
        return below + (above - below) * (rank % 1)

    return [at(share * last) for share in shares]


def quantile(values: np.ndarray, share: float) -> float:
    return quantiles(values, share)[0]


def median(values: np.ndarray) -> float:
    return quantile(values, 0.5)
