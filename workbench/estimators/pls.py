"""Partial least squares regression of one variable (PLS1), for many training parts at once.

Each component costs two matrix products that all parts share, so no part's rows are copied and no
matrix is deflated. Scores are orthogonalised directly, which gives the predictions of NIPALS.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.operations import Linear

# What orthogonalisation leaves of a score is rounding, once it is this small a share.
_EXHAUSTED = 1e-11
_SCORES_AT_ONCE = 8_000_000


def held_out_paths(
    X: Floats, y: Floats, parts: Sequence[tuple[Indices, Indices]], components: int
) -> list[Floats]:
    """Fit each (training rows, held-out rows) of `X` (n, p), with 1 to `components` components.

    Return each part's predictions as (components, held-out rows). Only training values are read.
    """
    X = X - X.mean(axis=0)
    if X.shape[1] > 2 * len(X):
        X = np.transpose(np.linalg.qr(X.T, mode="r"))  # A rotation changes no prediction.
    paths = []
    step = max(_SCORES_AT_ONCE // (components * len(X)), 1)
    for start in range(0, len(parts), step):
        some = parts[start : start + step]
        trains = np.zeros((len(some), len(X)), dtype=bool)
        for row, (train, _) in zip(trains, some, strict=True):
            row[train] = True
        fits = _Fits(X, y, trains, components)
        for _ in fits.grow():
            pass
        for at, (_, test) in enumerate(some):
            steps = fits.scores[at][:, test] * fits.y_loadings[at, :, None]
            paths.append(fits.means[at] + steps.cumsum(axis=0))
    return paths


def fit_pls(X: Floats, y: Floats, components: int) -> Linear:
    """Return the regression of `y` (n,) on `X` (n, p), which is centred but not scaled."""
    centre = X.mean(axis=0)
    fits = _Fits(X - centre, y, np.ones((1, len(X)), dtype=bool), components)
    rotations = np.zeros((components, X.shape[1]))
    for at, (weights, overlaps, scale) in enumerate(fits.grow()):
        rotations[at] = (weights[0] - overlaps[0] @ rotations[:at]) * scale[0]
    coefficients = fits.y_loadings[0] @ rotations
    return Linear(coefficients[:, None], fits.means - centre @ coefficients)


class _Fits:
    """A fit for each row of `trains` (fits, n). `scores` cover its held-out rows too."""

    def __init__(self, X: Floats, y: Floats, trains: np.ndarray, components: int) -> None:
        self._X, self._trains = X, trains.astype(float)
        self._shares = self._trains / self._trains.sum(axis=1, keepdims=True)
        known = np.where(trains, y, 0.0)
        self.means = np.vecdot(known, self._shares)
        self._residuals = (known - self.means[:, None]) * self._trains
        self.scores = np.zeros((len(trains), components, len(X)))
        self.y_loadings = np.zeros((len(trains), components))

    def grow(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        """Add the components. Yield each one's weights, overlaps with the earlier, and scale."""
        trains, residuals = self._trains, self._residuals
        least = _EXHAUSTED * np.linalg.norm(self._X)
        for at in range(self.scores.shape[1]):
            weights = residuals @ self._X
            score = weights @ self._X.T
            score -= np.vecdot(score, self._shares)[:, None]
            earlier = self.scores[:, :at]
            overlaps = (earlier @ (score * trains)[:, :, None])[:, :, 0]
            score -= (overlaps[:, None] @ earlier)[:, 0]
            length = np.sqrt(np.vecdot(score * trains, score))
            alive = length > least * np.linalg.norm(weights, axis=1)
            alive &= at < trains.sum(axis=1) - 1
            scale = np.divide(1, length, out=np.zeros_like(length), where=alive)
            self.scores[:, at] = score = score * scale[:, None]
            self.y_loadings[:, at] = np.vecdot(score, residuals)
            residuals -= self.y_loadings[:, at, None] * score * trains
            residuals -= np.vecdot(residuals, self._shares)[:, None] * trains
            yield weights, overlaps, scale
