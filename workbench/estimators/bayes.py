"""Discriminant analysis through Bayes' theorem: a Gaussian for each class."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from instruments.readings import Floats
from workbench.estimators.base import ProbabilityClassifier, class_means
from workbench.estimators.class_operations import Gaussians
from workbench.estimators.operations import LogSoftmax

# Keeps a covariance invertible when readings repeat or variables are collinear.
_RIDGE = 1e-6


class GaussianBayes(ProbabilityClassifier):
    """Each class has its own mean and covariance (`means_`, `covariances_`).

    A class of fewer than 2 p + 5 readings, for p variables, is made up to that number with
    pseudo-observations of the pooled covariance. Larger classes keep their own.
    """

    def __init__(self, priors: Literal["equal", "observed"] = "equal") -> None:
        self.priors = priors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.priors not in ("equal", "observed"):
            raise ValueError(f"The priors must be equal or observed, not {self.priors}.")
        X, codes = self._labelled(X, y)
        counts = np.bincount(codes)
        self.means_ = class_means(X, codes)
        residuals = X - self.means_[codes]
        overall = np.where(np.ptp(X, axis=0) > 0, X.var(axis=0), 1.0)
        within = residuals.var(axis=0)
        variances = np.diag(np.where(within > 1e-12 * overall, within, overall / len(X) ** 2))
        pooled = _covariance(residuals, len(X) - len(counts), variances)
        self.covariances_ = (
            np.array(
                [_covariance(residuals[codes == c], n - 1, pooled) for c, n in enumerate(counts)]
            )
            + _RIDGE * variances
        )
        factors = np.linalg.cholesky(self.covariances_)
        log_peaks = -np.log(factors.diagonal(axis1=1, axis2=2)).sum(axis=1)
        if self.priors == "observed":
            log_peaks += np.log(counts)
        self.operations_ = (
            Gaussians(self.means_, np.linalg.inv(factors).mT, log_peaks),
            LogSoftmax(),
        )
        return self


def _covariance(residuals: Floats, freedom: int, prior: Floats) -> Floats:
    """The residuals' covariance, with the degrees of freedom it lacks taken from the prior."""
    borrowed = max(0, 2 * len(prior) + 4 - freedom)
    return (residuals.T @ residuals + borrowed * prior) / (freedom + borrowed)
