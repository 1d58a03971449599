"""Principal components."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA

from instruments.readings import Floats
from workbench.estimators.base import ExportableTransformer
from workbench.estimators.operations import Linear

# A share of the total variance that is only rounding.
_NOTHING = 1e-13
# A share of the variance is first sought among this many components.
_LEADING_COMPONENTS = 30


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
            pca = self._solve(X)
            kept = slice(self._count(pca.explained_variance_ratio_))
            self.components_ = pca.components_[kept]
            self.explained_variance_ = pca.explained_variance_[kept]
            self.explained_variance_ratio_ = pca.explained_variance_ratio_[kept]
        self.n_components_ = len(self.components_)
        self.operations_ = (Linear(self.components_.T, -self.components_ @ self.mean_),)
        return self

    def _solve(self, X: Floats) -> PCA:
        """Use an exact solver: left to itself, scikit-learn may pick a randomised one."""
        by_share = isinstance(self.keep, float)
        leading = _LEADING_COMPONENTS if by_share else self.keep
        tall = len(X) >= 10 * X.shape[1]
        if not tall and 2 * leading < min(X.shape):
            pca = PCA(leading, svd_solver="arpack", random_state=0).fit(X)
            if not by_share or pca.explained_variance_ratio_.sum() >= self.keep:
                return pca
        # The covariance solver loses its digits on data that are not centred.
        return PCA(svd_solver="covariance_eigh" if tall else "full").fit(X - self.mean_)

    def _count(self, shares: Floats) -> int:
        by_share = isinstance(self.keep, float)
        wanted = np.searchsorted(shares.cumsum(), self.keep) + 1 if by_share else self.keep
        return min(int(wanted), int((shares > _NOTHING).sum()))
