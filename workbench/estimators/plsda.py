"""Partial least squares discriminant analysis."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from workbench.estimators.base import DecisionClassifier
from workbench.estimators.operations import Linear


class PLSDA(DecisionClassifier):
    """PLS2 regression on class indicators, centred and not scaled; the largest response wins.

    It uses Dayal and MacGregor's kernel algorithm (1997), which gives NIPALS's answer without
    iterating. `components_` is the number fitted, fewer than asked when the data run out.
    """

    def __init__(self, components: int = 10) -> None:
        self.components = components

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y)
        indicators = np.eye(len(self.classes_))[codes]
        mean, shares = X.mean(axis=0), indicators.mean(axis=0)
        centred = X - mean
        covariance = centred.T @ (indicators - shares)
        exhausted = 1e-10 * np.linalg.norm(centred) * np.sqrt(len(X))
        weights = np.zeros_like(covariance)
        rotations = loadings = np.empty((0, X.shape[1]))
        for _ in range(min(self.components, len(X) - 1, X.shape[1])):
            directions, strengths, _ = np.linalg.svd(covariance, full_matrices=False)
            if strengths[0] <= exhausted:
                break
            rotation = directions[:, 0] - (loadings @ directions[:, 0]) @ rotations
            rotation /= np.linalg.norm(centred @ rotation)
            loading, response = (centred @ rotation) @ centred, rotation @ covariance
            covariance -= np.outer(loading, response)
            weights += np.outer(rotation, response)
            rotations, loadings = np.vstack([rotations, rotation]), np.vstack([loadings, loading])
        self.components_ = len(rotations)
        self.operations_ = (Linear(weights, shares - mean @ weights),)
        return self
