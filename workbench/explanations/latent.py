"""The loadings of a PLS model, and the variables' importance in its projection (VIP)."""

from typing import NamedTuple

import numpy as np

from instruments.readings import Floats

_EXHAUSTED = 1e-10


class Projection(NamedTuple):
    """`loadings` is (components, variables). The squares of `vip` (variables,) average 1."""

    loadings: Floats
    vip: Floats


def pls_projection(X: Floats, y: Floats, components: int) -> Projection:
    """Fit PLS of `y` (samples, responses) on `X` as NIPALS does, centred and not scaled."""
    X, y = X - X.mean(axis=0), y - y.mean(axis=0)
    least = _EXHAUSTED * np.linalg.norm(X) * np.linalg.norm(y)
    loadings, squares, explained = [], np.zeros(X.shape[1]), 1e-300
    for _ in range(min(components, len(X) - 1, X.shape[1])):
        directions, strengths, _ = np.linalg.svd(X.T @ y, full_matrices=False)
        if strengths[0] <= least:
            break
        weights = directions[:, 0] * np.sign(directions[np.abs(directions[:, 0]).argmax(), 0])
        score = X @ weights
        loadings.append(score @ X / (score @ score))
        X -= np.outer(score, loadings[-1])
        variance = ((score @ y) ** 2).sum() / (score @ score)
        squares, explained = squares + variance * weights**2, explained + variance
    vip = np.sqrt(len(squares) * squares / explained)
    return Projection(np.reshape(loadings, (-1, len(squares))), vip)
