"""Making a second instrument's spectra look like the first's, from samples scanned on both."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from instruments.readings import Floats


def fit_standardisation(
    first: Floats, second: Floats, window: int = 0, damping: float = 0.0
) -> Floats:
    """Regress the difference between two instruments' (samples, points) on the second's points.

    Return (points, 1 + window): each point's offset, and the weights of its odd `window` of
    neighbours. No window gives the mean difference, one point a slope and bias, and more piecewise
    direct standardisation. The ridge, `damping` times the window's variance, pulls the result
    towards the mean difference: undamped, a few samples fit noise.
    """
    difference = first - second
    offsets = difference.mean(axis=0)
    if not window:
        return offsets[:, None]
    mean = second.mean(axis=0)
    windows = _windows(second - mean, window).transpose(1, 2, 0)
    gram = windows @ windows.mT
    ridge = np.maximum(damping * np.trace(gram, axis1=1, axis2=2), 1e-30)
    weights = np.linalg.solve(
        gram + ridge[:, None, None] * np.eye(window), windows @ (difference - offsets).T[..., None]
    )[..., 0]
    return np.column_stack([offsets - (weights * _windows(mean, window)).sum(axis=1), weights])


def standardise(spectra: Floats, coefficients: Floats) -> Floats:
    """Apply the result of `fit_standardisation` to (..., points)."""
    shifted, weights = spectra + coefficients[:, 0], coefficients[:, 1:]
    if not weights.size:
        return shifted
    return shifted + (_windows(spectra, weights.shape[1]) * weights).sum(axis=-1)


def _windows(spectra: Floats, window: int) -> Floats:
    """Return (..., points, window). The end points stand in for what lies beyond them."""
    padding = [(0, 0)] * (spectra.ndim - 1) + [(window // 2, window // 2)]
    return sliding_window_view(np.pad(spectra, padding, mode="edge"), window, axis=-1)
