"""The rice paper's texture: Weibull fits to Gaussian derivative responses in every direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline

from instruments.readings import Floats, Indices
from workbench.features.histogram import without_each
from workbench.features.weibull_filters import basis_responses, steering_weights
from workbench.features.weibull_fit import (
    COARSE,
    FINE,
    SMALLEST_RESPONSE,
    HistogramFitter,
    density,
)
from workbench.verdicts import Cause, RefusedError

ORDERS = (1, 2, 3)
SIGMAS_PX = (1.0, 2**0.5, 2.0, 2 * 2**0.5)
# Anticlockwise from the image's right. The opposite direction gives the same fit.
DIRECTIONS_DEG = np.arange(0.0, 180.0, 2.0)
FEWEST_RESPONSES = 1000

# In a smaller sample, skipping pixels moves a fit by more than a few percent.
_FEWEST_PIXELS_TO_THIN = 2**15

# The fits change slowly with direction, but for a cusp on each axis, along which whole grey levels
# and JPEG's blocks leave many responses near zero. So the fitted directions crowd there.
_QUADRANT_DEG = np.array([0.0, 2, 6, 16, 26, 38, 52, 64, 74, 84, 88])
_FITTED_DEG = np.concatenate([_QUADRANT_DEG, _QUADRANT_DEG + 90])
# (fitted directions, all directions): a spline round the circle is linear in the fitted values.
_INTERPOLATION = CubicSpline(
    [*_FITTED_DEG, 180], np.eye(len(_FITTED_DEG))[[*range(len(_FITTED_DEG)), 0]], bc_type="periodic"
)(DIRECTIONS_DEG).T


@dataclass(frozen=True)
class DirectionalFits:
    """Beta and lambda, each of shape (`orders`, `SIGMAS_PX`, `DIRECTIONS_DEG`)."""

    orders: tuple[int, ...]
    beta: Floats
    lambda_: Floats


@dataclass(frozen=True)
class ResponseHistogram:
    """One filter's responses as a density between `edges`, and the fit over the same bins."""

    edges: Floats
    observed: Floats
    fitted: Floats
    beta: float
    lambda_: float

    @property
    def centres(self) -> Floats:
        return (self.edges[:-1] + self.edges[1:]) / 2


def fit_directions(
    grey: NDArray[np.uint8],
    mask: NDArray[np.bool_] | None = None,
    orders: Sequence[int] = ORDERS,
    exact: bool = False,
) -> DirectionalFits:
    """Fit the responses of an (h, w) image, where `mask` is true, at each scale and direction.

    Unless `exact`, the bins are coarser, most directions are interpolated, and a large sample is
    read at every second row and column at the two larger scales.
    """
    fitter, directions_deg = (FINE, DIRECTIONS_DEG) if exact else (COARSE, _FITTED_DEG)
    pixels = grey.size if mask is None else int(np.count_nonzero(mask))
    weights = [steering_weights(order, directions_deg) for order in orders]
    histograms = []
    for sigma_px in SIGMAS_PX:
        stride = 1 if exact else _stride(sigma_px, pixels)
        bases = basis_responses(grey, mask, orders, sigma_px, stride)
        histograms.append(np.array(list(map(fitter.count, weights, bases))) * stride**2)
    counts = np.stack(histograms, axis=1)
    fits = np.reshape(_fit(fitter, counts.reshape(-1, counts.shape[-1])), (2, *counts.shape[:-1]))
    beta, lambda_ = fits if exact else np.exp(np.log(fits) @ _INTERPOLATION)
    return DirectionalFits(tuple(orders), beta, lambda_)


def response_histogram(
    grey: NDArray[np.uint8],
    mask: NDArray[np.bool_] | None = None,
    order: int = 1,
    sigma_px: float = 1.0,
    direction_deg: float = 0.0,
    bins: int = 101,
) -> ResponseHistogram:
    """Give one filter's histogram and fitted density, over all but the largest 0.5 %."""
    (basis,) = basis_responses(grey, mask, [order], sigma_px)
    weights = steering_weights(order, np.array([direction_deg]))
    beta, lambda_ = (fit.item() for fit in _fit(FINE, FINE.count(weights, basis)))
    responses = weights[0] @ basis
    responses = responses[np.abs(responses) >= SMALLEST_RESPONSE]
    reach = float(np.quantile(np.abs(responses), 0.995))
    counts, _ = np.histogram(responses, bins, (-reach, reach))
    edges, width = np.linspace(-reach, reach, bins + 1, retstep=True)
    fitted = density(edges[:-1] + width / 2, beta, lambda_)
    return ResponseHistogram(edges, counts / (len(responses) * width), fitted, beta, lambda_)


def weibull_features(
    grey: NDArray[np.uint8],
    mask: NDArray[np.bool_] | None,
    orders: Sequence[int] = ORDERS,
    directions: bool = False,
    exact: bool = False,
) -> dict[str, float]:
    """Summarise `fit_directions` for each order and scale.

    With `directions`, as the paper's equation 17: the largest and smallest beta and lambda, and
    the direction of each in degrees. Without, only what neither turning the sample nor dimming
    the light changes: beta becomes its log less the mean log over all of the image's fits.
    """
    summaries = _summaries(fit_directions(grey, mask, orders, exact), directions)
    return {
        f"weibull_order{order}_sigma{sigma_px:.2g}_{name}": float(values[row, column])
        for (row, order), (column, sigma_px) in product(enumerate(orders), enumerate(SIGMAS_PX))
        for name, values in summaries.items()
    }


def summaries_without(
    grey: NDArray[np.uint8],
    mask: NDArray[np.bool_] | None,
    cells: Indices,
    orders: Sequence[int] = ORDERS,
    directions: bool = False,
) -> Floats:
    """Give the values of `weibull_features` without each cell's responses, and last with all.

    `cells` numbers each pixel. The photo is filtered once, and the fits are never `exact`.
    """
    kept = np.ones(grey.shape, bool) if mask is None else mask
    weights = [steering_weights(order, _FITTED_DEG) for order in orders]
    by_scale = []
    for sigma_px in SIGMAS_PX:
        stride = _stride(sigma_px, int(np.count_nonzero(kept)))
        numbers = cells[::stride, ::stride][kept[::stride, ::stride]]
        by_cell = np.argsort(numbers, kind="stable")
        starts = np.searchsorted(numbers[by_cell], np.arange(1, cells.max() + 1))
        bases = basis_responses(grey, mask, orders, sigma_px, stride)
        by_scale.append(
            [
                [COARSE.count(own, part) for part in np.split(basis[:, by_cell], starts, axis=1)]
                for own, basis in zip(weights, bases, strict=True)
            ]
        )
    counts = without_each(np.array(by_scale, np.float32).transpose(2, 1, 0, 3, 4))

    def summarise(own: NDArray[np.float32]) -> Floats:
        # A trace of the whole keeps the fit sound where one cell holds all of the sample.
        fits = COARSE.fit((own + 1e-6 * counts[-1]).reshape(-1, own.shape[-1]).astype(float))
        beta, lambda_ = np.exp(np.log(np.reshape(fits, (2, *own.shape[:-1]))) @ _INTERPOLATION)
        summaries = _summaries(DirectionalFits(tuple(orders), beta, lambda_), directions)
        return np.stack(list(summaries.values()), axis=-1).ravel()

    rows = np.tile(summarise(counts[-1]), (len(counts), 1))
    for cell in np.unique(cells[kept]):
        rows[cell] = summarise(counts[cell])
    return rows


def _stride(sigma_px: float, pixels: int) -> int:
    return 1 if sigma_px < 2 or pixels < _FEWEST_PIXELS_TO_THIN else 2


def _summaries(fits: DirectionalFits, directions: bool) -> dict[str, Floats]:
    return _published_summaries(fits) if directions else _invariant_summaries(fits)


def _published_summaries(fits: DirectionalFits) -> dict[str, Floats]:
    summaries = {}
    for name, values in (("beta", fits.beta), ("lambda", fits.lambda_)):
        summaries[f"{name}_max"] = values.max(axis=-1)
        summaries[f"{name}_max_deg"] = DIRECTIONS_DEG[values.argmax(axis=-1)]
        summaries[f"{name}_min"] = values.min(axis=-1)
        summaries[f"{name}_min_deg"] = DIRECTIONS_DEG[values.argmin(axis=-1)]
    return summaries


def _invariant_summaries(fits: DirectionalFits) -> dict[str, Floats]:
    log_beta = np.log(fits.beta)
    log_beta -= log_beta.mean()
    return {
        "log_beta_max": log_beta.max(axis=-1),
        "log_beta_min": log_beta.min(axis=-1),
        "lambda_max": fits.lambda_.max(axis=-1),
        "lambda_min": fits.lambda_.min(axis=-1),
    }


def _fit(fitter: HistogramFitter, counts: Floats) -> tuple[Floats, Floats]:
    if counts.sum(axis=1).min() < FEWEST_RESPONSES:
        raise RefusedError(
            Cause.NO_TEXTURE,
            "The photo shows too little texture. Fill the frame with the sample and check the "
            "focus and the light.",
        )
    return fitter.fit(counts)
