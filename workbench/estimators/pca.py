"""Principal components."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh
from sklearn.decomposition import PCA
from sklearn.utils.extmath import svd_flip

from instruments.readings import Floats
from workbench.estimators.base import ExportableTransformer
from workbench.estimators.operations import Linear

# A share of the total variance that is only rounding.
_NOTHING = 1e-13
# A share of the variance is first sought among this many components.
_LEADING_COMPONENTS = 30
# The Gram matrix costs the cube of its rows to solve.
_MOST_GRAM_ROWS = 2000


class PrincipalComponents(ExportableTransformer):
    """scikit-learn's PCA, kept to between one component and the data's rank.

    `keep` is a share of the variance (a float) or a number of components (an int).
    """

    def __init__(self, keep: float = 0.999) -> None:
        self.keep = keep

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        if self.keep <= 0 or (isinstance(self.keep, float) and self.keep > 1):
            raise ValueError("Keep a share of the variance up to 1.0, or a whole number above 0.")
        X = self._checked(X)
        self.mean_ = X.mean(axis=0)
        if (X[0] == X).all():
            self.components_ = np.eye(1, X.shape[1])
            self.explained_variance_ = self.explained_variance_ratio_ = np.zeros(1)
        else:
            centred = X - self.mean_
            total = float(np.vdot(centred, centred)) / (len(X) - 1)
            components, variances = self._solve(centred, total)
            kept = slice(self._count(variances / total))
            self.components_, self.explained_variance_ = components[kept], variances[kept]
            self.explained_variance_ratio_ = self.explained_variance_ / total
        self.n_components_ = len(self.components_)
        self.operations_ = (Linear(self.components_.T, -self.components_ @ self.mean_),)
        return self

    def _solve(self, centred: Floats, total: float) -> tuple[Floats, Floats]:
        """Give components and their variances. scikit-learn may itself pick a randomised solver."""
        by_share = isinstance(self.keep, float)
        leading = _LEADING_COMPONENTS if by_share else int(self.keep)
        tall = len(centred) >= 10 * centred.shape[1]
        if not tall and 2 * leading < min(centred.shape):
            components, variances = _leading(centred, leading)
            if not by_share or variances.sum() >= self.keep * total:
                return components, variances
        pca = PCA(svd_solver="covariance_eigh" if tall else "full").fit(centred)
        return pca.components_, pca.explained_variance_

    def _count(self, shares: Floats) -> int:
        by_share = isinstance(self.keep, float)
        wanted = np.searchsorted(shares.cumsum(), self.keep) + 1 if by_share else self.keep
        return min(int(wanted), int((shares > _NOTHING).sum()))


def _leading(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """Give the first components and their variances."""
    rows, columns = centred.shape
    if rows > min(columns, _MOST_GRAM_ROWS):
        pca = PCA(count, svd_solver="arpack", random_state=0).fit(centred)
        return pca.components_, pca.explained_variance_
    # On wide spectra the Gram matrix is some three times as fast as ARPACK, and as exact.
    _, basis = eigh(centred @ centred.T, subset_by_index=(rows - count, rows - 1))
    _, singular, components = np.linalg.svd(basis.T @ centred, full_matrices=False)
    return svd_flip(None, components, u_based_decision=False)[1], singular**2 / (rows - 1)
