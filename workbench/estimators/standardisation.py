"""Making a second instrument's spectra look like the first's, from samples scanned on both."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from instruments.readings import Floats

_MOST_RANK = 30
_DIRECT_DAMPING = 1e-2
# White noise, as a share of the errors' variance. It keeps the filter from fitting rounding.
_FILTER_FLOOR = 1e-3


class LowRankCorrection(NamedTuple):
    """A linear correction by the whole spectrum. `weights` and `loadings` are (rank, points)."""

    centre: Floats
    weights: Floats
    loadings: Floats

    def __call__(self, spectra: Floats) -> Floats:
        return spectra + (spectra - self.centre) @ self.weights.T @ self.loadings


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


def fit_direct(first: Floats, second: Floats) -> LowRankCorrection:
    """Direct standardisation: a ridge regression of the difference on the whole second spectrum.

    Both are (samples, points), and their means must agree already.
    """
    centre = second.mean(axis=0)
    weights = _ridge_inverse(second - centre, _DIRECT_DAMPING * np.sum((second - centre) ** 2))
    return _low_rank(centre, weights, first - second)


def fit_error_filter(first: Floats, second: Floats, training: Floats) -> LowRankCorrection:
    """Wiener's filter, which takes out the errors that are left after a standardisation.

    It removes a direction in which the instruments differ as far as the `training` spectra do not
    vary in it. Orthogonal projection would remove it whole, and need a new calibration.
    """
    centre = training.mean(axis=0)
    errors = (second - first) / np.sqrt(len(first))
    both = np.vstack([errors, (training - centre) / np.sqrt(len(training))])
    weights = _ridge_inverse(both, _FILTER_FLOOR * np.sum(errors**2) / len(centre))
    return _low_rank(centre, weights[: len(errors)], -errors)


def _ridge_inverse(rows: Floats, ridge: float) -> Floats:
    """Return `rows` times the inverse of their damped scatter matrix, by the smaller dual form."""
    gram = rows @ rows.T
    ridge = max(ridge, 1e-13 * np.trace(gram), 1e-30)
    return np.linalg.solve(gram + ridge * np.eye(len(rows)), rows).astype(float, copy=False)


def _low_rank(centre: Floats, weights: Floats, loadings: Floats) -> LowRankCorrection:
    """Keep the largest directions of `loadings`, so that many samples make no large model."""
    directions = np.linalg.eigh(loadings @ loadings.T)[1][:, -_MOST_RANK:].T
    return LowRankCorrection(centre, directions @ weights, directions @ loadings)


def _windows(spectra: Floats, window: int) -> Floats:
    """Return (..., points, window). The end points stand in for what lies beyond them."""
    padding = [(0, 0)] * (spectra.ndim - 1) + [(window // 2, window // 2)]
    return sliding_window_view(np.pad(spectra, padding, mode="edge"), window, axis=-1)
