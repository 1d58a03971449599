"""Maximum-likelihood fits of the integral Weibull density, many at once, from histograms.

The density is proportional to exp(-|x / beta| ** lambda / lambda). For a given lambda the best
beta ** lambda is the mean of |x| ** lambda, so a histogram of |x| holds all that a fit needs.
"""

from math import lgamma

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats

# In grey levels. Flat, clipped and black areas give less, and would ruin the fit.
SMALLEST_RESPONSE = 0.001

_LOG_LAMBDAS, _LOG_LAMBDA_STEP = np.linspace(np.log(0.1), np.log(20), 192, retstep=True)
_LAMBDAS = np.exp(_LOG_LAMBDAS)

# Steering goes by blocks that stay in the processor's cache, and counting by larger ones.
_STEERED_PIXELS = 8192
_COUNTED_PIXELS = 16 * _STEERED_PIXELS


def density(responses: Floats, beta: float, lambda_: float) -> Floats:
    """Give the integral Weibull density at `responses`."""
    return np.exp(_log_peak(lambda_) - np.abs(responses / beta) ** lambda_ / lambda_) / beta


def _log_peak(lambda_: float) -> float:
    """Give the log of the density at 0 when beta is 1."""
    return (1 - 1 / lambda_) * np.log(lambda_) - lgamma(1 / lambda_) - np.log(2)


class HistogramFitter:
    """Counts magnitudes on a logarithmic scale, and fits the counts.

    A float32's leading bits are such a scale, and cost nothing to compute. Five bits of the
    exponent span the 32 octaves from 2, and each of the `mantissa_bits` halves the bins.
    """

    def __init__(self, mantissa_bits: int, code_type: type[np.uint8 | np.uint16]) -> None:
        self._dropped_bits = 23 - mantissa_bits
        self._code_type = code_type
        self._bins = 32 << mantissa_bits
        first_code = np.float32(2).view(np.uint32) >> self._dropped_bits
        codes = first_code + np.arange(self._bins + 1, dtype=np.uint32)
        start = int(first_code.astype(code_type))
        self._code_range = [start, start + self._bins]

        # Responses are scaled so that those too small end where the first bin does.
        edges = (codes[1:] << self._dropped_bits).view(np.float32).astype(np.float64)
        self._gain = np.float32(edges[0] / SMALLEST_RESPONSE)
        log_edges = np.log(edges / self._gain)
        widths = np.diff(log_edges)
        self._log_centres = log_edges[:-1] + widths / 2
        self._bin_variance = np.average(widths**2, weights=widths) / 12
        self._powers = np.exp(np.outer(self._log_centres, _LAMBDAS))
        self._log_peaks = np.array([_log_peak(lambda_) for lambda_ in _LAMBDAS])

    def count(self, weights: NDArray[np.float32], basis: NDArray[np.float32]) -> Floats:
        """Give a histogram of each row of |`weights @ basis`|, from `SMALLEST_RESPONSE` up."""
        counts = np.zeros((len(weights), self._bins))
        found = np.empty(counts.shape, np.float32)
        sizes = [self._bins]
        for start in range(0, basis.shape[1], _COUNTED_PIXELS):
            codes = self._codes(weights * self._gain, basis[:, start : start + _COUNTED_PIXELS])
            for row, histogram in zip(codes[:, None], found, strict=True):
                cv2.calcHist([row], [0], None, sizes, self._code_range, histogram)
            counts += found
        return counts[:, 1:]

    def fit(self, counts: Floats) -> tuple[Floats, Floats]:
        """Give beta and lambda for each row of `counts`. Lambda stays within 0.1 to 20."""
        shares = counts / counts.sum(axis=1, keepdims=True)
        log_betas = self._log_beta(shares @ self._powers, _LAMBDAS)
        likelihood = self._log_peaks - 1 / _LAMBDAS - log_betas

        # The top of the parabola through the grid's best lambda and its two neighbours.
        best = likelihood.argmax(axis=1).clip(1, len(_LAMBDAS) - 2)
        before, at, after = np.take_along_axis(likelihood, best[:, None] + [-1, 0, 1], axis=1).T
        curvature = np.maximum(2 * at - before - after, 1e-12)
        steps = ((after - before) / (2 * curvature)).clip(-1, 1)
        lambda_ = np.exp(_LOG_LAMBDAS[best] + steps * _LOG_LAMBDA_STEP)

        moments = np.vecdot(shares, np.exp(np.outer(lambda_, self._log_centres)))
        return np.exp(self._log_beta(moments, lambda_)), lambda_

    def _codes(self, weights: NDArray[np.float32], basis: NDArray[np.float32]) -> np.ndarray:
        codes = np.empty((len(weights), basis.shape[1]), self._code_type)
        for start in range(0, basis.shape[1], _STEERED_PIXELS):
            block = np.s_[:, start : start + _STEERED_PIXELS]
            responses = weights @ basis[block]
            np.abs(responses, out=responses)
            # A byte wraps round, so the tiniest responses would pass for the largest.
            cv2.threshold(responses, 2, 0, cv2.THRESH_TOZERO, dst=responses)
            bits = responses.view(np.uint32)
            np.right_shift(bits, self._dropped_bits, out=codes[block], casting="unsafe")
        return codes

    def _log_beta(self, moments: Floats, lambda_: Floats) -> Floats:
        # The second term is Sheppard's correction for putting each response at its bin's centre.
        return np.log(moments) / lambda_ - lambda_ * self._bin_variance / 2


# OpenCV counts bytes ten times as fast as wider codes.
COARSE = HistogramFitter(mantissa_bits=3, code_type=np.uint8)
FINE = HistogramFitter(mantissa_bits=7, code_type=np.uint16)
