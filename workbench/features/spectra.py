"""Pretreatments of spectra. Each takes (n, points), and treats every spectrum alone."""

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

Spectra = NDArray[np.float64]

# Variation this small beside a spectrum's level is rounding, not signal.
_FLAT = 1e-12


def snv(spectra: Spectra) -> Spectra:
    """Standard normal variate: mean 0 and spread 1 (divisor n). A flat spectrum gives zeros."""
    level = spectra.mean(axis=1, keepdims=True)
    centred = spectra - level
    spread = np.sqrt(np.einsum("ij,ij->i", centred, centred) / spectra.shape[1])[:, None]
    return centred / np.where(spread > _FLAT * np.abs(level), spread, np.inf)


def msc(spectra: Spectra, reference: Spectra) -> Spectra:
    """Multiplicative scatter correction: fit `a + b * reference`, give `(spectrum - a) / b`.

    A spectrum with nothing of the reference's shape in it is only moved to the reference's level.
    """
    level = spectra.mean(axis=1, keepdims=True)
    centred = spectra - level
    shape = snv(reference[None])[0]
    amplitude = (centred @ shape)[:, None] / len(shape)
    slope = np.divide(
        amplitude,
        reference.std(),
        out=np.ones_like(amplitude),
        where=np.abs(amplitude) > _FLAT * np.abs(level),
    )
    return centred / slope + reference.mean()


def polynomial_basis(axis: Spectra, order: int = 2) -> Spectra:
    """(points, order + 1): orthonormal polynomials over an axis, which may have gaps."""
    position = (axis - axis.mean()) / np.ptp(axis)
    return np.asarray(np.linalg.qr(polynomial.polyvander(position, order))[0], np.float64)


def detrend(spectra: Spectra, basis: Spectra) -> Spectra:
    """Subtract each spectrum's least-squares baseline in a `polynomial_basis`."""
    return spectra - (spectra @ basis) @ basis.T


def emsc(spectra: Spectra, reference: Spectra, basis: Spectra) -> Spectra:
    """Extended MSC: fit `baseline + b * reference`, and give `(spectrum - baseline) / b`.

    A spectrum with nothing of the reference's shape in it only loses its baseline.
    """
    flat, shape = detrend(spectra, basis), detrend(reference[None], basis)[0]
    overlap = (flat @ shape)[:, None]
    has_shape = np.abs(overlap) > _FLAT * (reference @ reference)
    slope = np.divide(overlap, shape @ shape, out=np.ones_like(overlap), where=has_shape)
    return flat / slope + (reference - shape)


def savitzky_golay(spectra: Spectra, window: int, order: int, derivative: int) -> Spectra:
    """Smooth, or differentiate per point, by a polynomial fitted over a sliding odd window.

    The ends take the polynomial of the first and last window (SciPy's mode "interp"), and a
    spectrum shorter than the window is fitted whole.
    """
    if window % 2 == 0 or not 0 <= derivative <= order < window:
        raise ValueError("The window must be odd, and 0 <= derivative <= order < window.")
    points = spectra.shape[1]
    if points <= window:
        return spectra @ _window_filters(points, min(order, points - 1), derivative).T
    filters = _window_filters(window, order, derivative)
    half = window // 2
    # One pass over all rows; only their ends, replaced below, see a neighbouring row.
    result = np.correlate(spectra.ravel(), filters[half], "same").reshape(spectra.shape)
    result[:, :half] = spectra[:, :window] @ filters[:half].T
    result[:, points - half :] = spectra[:, -window:] @ filters[half + 1 :].T
    return result.astype(np.float64, copy=False)


def noise_levels(spectra: Spectra) -> Spectra:
    """(points,): the noise at each point as a multiple of the median noise, and at least 1.

    Noise is how much the spectra differ in what smoothing takes from them.
    """
    rough = spectra - savitzky_golay(spectra, 5, 2, 0)
    noise = np.median(np.abs(rough - np.median(rough, axis=0)), axis=0)
    noise = savitzky_golay(noise[None], 9, 0, 0)[0]
    usual = np.median(noise)
    return np.maximum(noise / usual, 1) if usual > _FLAT else np.ones_like(noise)


def _window_filters(window: int, order: int, derivative: int) -> Spectra:
    """(window, window): row i weighs a window's values into the answer at its point i."""
    position = np.linspace(-1, 1, window)
    fit = np.linalg.pinv(polynomial.polyvander(position, order))
    derived = polynomial.polyder(fit, derivative, scl=2 / max(window - 1, 1))
    return np.asarray(polynomial.polyvander(position, len(derived) - 1) @ derived, np.float64)
