"""Standard scaling and principal components."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh

from workbench.learning.staged import StagedTransformer
from workbench.learning.stages import Floats, Linear, Scale

# A share of the total variance that is only rounding.
_NOTHING = 1e-13
# Up to this size, finding every eigenvector is as quick as picking some.
_SMALL_MATRIX = 300


class Standardiser(StagedTransformer):
    """Standard scaling in which no spread counts as less than `floor` times the mean spread.

    The floor keeps a nearly empty histogram bin from outweighing the rest when it fills.
    """

    def __init__(self, floor: float = 0.0) -> None:
        self.floor = floor

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = self._checked(X)
        self.mean_, spread = X.mean(axis=0), X.std(axis=0)
        spread[spread <= 1e-12 * np.abs(self.mean_)] = 0
        spread = np.maximum(spread, self.floor * spread.mean())
        self.scale_ = np.where(spread > 0, spread, 1.0)
        self.stages_ = (Scale(self.mean_, self.scale_),)
        return self


class ExactPCA(StagedTransformer):
    """Keeps a share of the variance (a float) or a number of components (an int).

    It keeps at least one and no more than the data's rank. The fitted attributes and the signs
    of the components are those of scikit-learn's PCA.
    """

    def __init__(self, keep: float = 0.999) -> None:
        self.keep = keep

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        if self.keep <= 0 or (isinstance(self.keep, float) and self.keep > 1):
            raise ValueError("Keep a share of the variance up to 1.0, or a whole number above 0.")
        X = self._checked(X)
        self.mean_ = X.mean(axis=0)
        centred = X - self.mean_
        wide = X.shape[1] > len(X)
        scatter = centred @ centred.T if wide else centred.T @ centred
        total = float(scatter.trace())
        if total > 0:
            squares, vectors = self._leading(scatter, total)
            axes = vectors.T @ centred / np.sqrt(squares)[:, None] if wide else vectors.T
        else:
            squares, axes = np.zeros(1), np.eye(1, X.shape[1])
        largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
        self.components_ = axes * np.sign(largest)
        self.n_components_ = len(axes)
        self.explained_variance_ = squares / max(len(X) - 1, 1)
        self.explained_variance_ratio_ = squares / (total or 1.0)
        self.stages_ = (Linear(self.components_.T, -self.components_ @ self.mean_),)
        return self

    def _leading(self, scatter: Floats, total: float) -> tuple[Floats, Floats]:
        """The eigenvalues kept, largest first, and their vectors as columns."""
        size, by_share = len(scatter), isinstance(self.keep, float)
        wanted: dict[str, object]
        if size <= _SMALL_MATRIX:
            wanted = {"driver": "evd"}
        elif by_share:
            # All the eigenvalues below this bound together hold less than may be dropped.
            wanted = {"subset_by_value": ((1 - self.keep) * total / size, np.inf)}
        else:
            wanted = {"subset_by_index": (max(size - self.keep, 0), size - 1)}
        # The transpose is the same matrix in the order that LAPACK can overwrite.
        values, vectors = eigh(scatter.T, overwrite_a=True, check_finite=False, **wanted)
        values, vectors = values[::-1], vectors[:, ::-1]
        count = np.searchsorted(values.cumsum(), self.keep * total) + 1 if by_share else self.keep
        count = min(int(count), int((values > _NOTHING * total).sum()))
        return values[:count], np.ascontiguousarray(vectors[:, :count])
