"""Maximum-likelihood fits of the integral Weibull density, many at once, from histograms.

The density is proportional to exp(-|x / beta| ** lambda / lambda). For a given lambda the best
beta ** lambda is the mean of |x| ** lambda, so a histogram of |x| holds all that a fit needs.
"""

from math import lgamma

import cv2
import numpy as np
from numpy.typing import NDArray

# In grey levels. Flat, clipped and black areas give less, and would ruin the fit.
SMALLEST_RESPONSE = 0.001

# The leading bits of a float32 are a logarithmic scale that costs nothing to compute: five of the
# exponent and three of the mantissa make a byte that spans 32 octaves from 2, in 8 bins each.
_DROPPED_BITS = 20
_BINS = 256
_FIRST_EDGE_BITS = np.float32(2).view(np.uint32)
_EDGES = (_FIRST_EDGE_BITS + (np.arange(_BINS + 1, dtype=np.uint32) << _DROPPED_BITS)).view("f4")
# Responses are scaled so that the first bin takes exactly those that are too small.
_GAIN = float(_EDGES[1]) / SMALLEST_RESPONSE
_LOG_EDGES = np.log(_EDGES[1:].astype(np.float64) / _GAIN)
_LOG_CENTRES = (_LOG_EDGES[:-1] + _LOG_EDGES[1:]) / 2
_BIN_VARIANCE = np.average(np.diff(_LOG_EDGES) ** 2, weights=np.diff(_LOG_EDGES)) / 12

_LOG_LAMBDAS, _LOG_LAMBDA_STEP = np.linspace(np.log(0.1), np.log(20), 192, retstep=True)
_LAMBDAS = np.exp(_LOG_LAMBDAS)
_POWERS = np.exp(np.outer(_LOG_CENTRES, _LAMBDAS))

_CACHED_PIXELS = 8192
_COUNTED_PIXELS = 16 * _CACHED_PIXELS


def magnitude_histograms(
    weights: NDArray[np.float32], basis: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Count the magnitudes in each row of `weights @ basis`, giving (rows, bins).

    Those under `SMALLEST_RESPONSE` are left out.
    """
    scaled = weights * np.float32(_GAIN)
    counts = np.zeros((len(weights), _BINS))
    for start in range(0, basis.shape[1], _COUNTED_PIXELS):
        bins = _bin_numbers(scaled, basis[:, start : start + _COUNTED_PIXELS])
        found = [cv2.calcHist([row[None]], [0], None, [_BINS], [0, _BINS]) for row in bins]
        counts += np.reshape(found, counts.shape)
    return counts[:, 1:]


def fit_histograms(counts: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Give beta and lambda for each row of `magnitude_histograms`. Lambda stays in 0.1 to 20."""
    shares = counts / counts.sum(axis=1, keepdims=True)
    likelihood = _LOG_PEAKS - 1 / _LAMBDAS - _log_beta(shares @ _POWERS, _LAMBDAS)

    # The top of the parabola through the best lambda of the grid and its two neighbours.
    best = likelihood.argmax(axis=1).clip(1, len(_LAMBDAS) - 2)
    before, at, after = np.take_along_axis(likelihood, best[:, None] + [-1, 0, 1], axis=1).T
    curvature = np.maximum(2 * at - before - after, 1e-12)
    steps = ((after - before) / (2 * curvature)).clip(-1, 1)
    lambda_ = np.exp(_LOG_LAMBDAS[best] + steps * _LOG_LAMBDA_STEP)

    moments = np.vecdot(shares, np.exp(np.outer(lambda_, _LOG_CENTRES)))
    return np.exp(_log_beta(moments, lambda_)), lambda_


def density(responses: NDArray[np.float64], beta: float, lambda_: float) -> NDArray[np.float64]:
    """Give the integral Weibull density at `responses`."""
    return np.exp(_log_peak(lambda_) - np.abs(responses / beta) ** lambda_ / lambda_) / beta


def _bin_numbers(weights: NDArray[np.float32], basis: NDArray[np.float32]) -> NDArray[np.uint8]:
    bins = np.empty((len(weights), basis.shape[1]), np.uint8)
    for start in range(0, basis.shape[1], _CACHED_PIXELS):
        block = np.s_[:, start : start + _CACHED_PIXELS]
        responses = weights @ basis[block]
        np.abs(responses, out=responses)
        # The byte wraps round, so the tiniest responses would pass for the largest.
        cv2.threshold(responses, float(_EDGES[0]), 0, cv2.THRESH_TOZERO, dst=responses)
        np.right_shift(responses.view(np.uint32), _DROPPED_BITS, out=bins[block], casting="unsafe")
    return bins


def _log_beta(moments: NDArray[np.float64], lambda_: NDArray[np.float64]) -> NDArray[np.float64]:
    # The second term is Sheppard's correction for putting each response at its bin's centre.
    return np.log(moments) / lambda_ - lambda_ * _BIN_VARIANCE / 2


def _log_peak(lambda_: float) -> float:
    """Give the log of the density at 0 when beta is 1."""
    return (1 - 1 / lambda_) * np.log(lambda_) - lgamma(1 / lambda_) - np.log(2)


_LOG_PEAKS = np.array([_log_peak(lambda_) for lambda_ in _LAMBDAS])
