"""Principal components."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import eigh
from scipy.sparse.linalg import svds

from instruments.readings import Floats
from workbench.estimators.base import ExportableTransformer
from workbench.estimators.operations import Linear

# A share of the total variance that is only rounding.
_NOTHING = 1e-13
# Up to this size, finding every eigenvector is as quick as picking some.
_SMALL_MATRIX = 300
# From this size, iterating for a few components is quicker than forming the matrix.
_LARGE_MATRIX = 2000
_FEW_COMPONENTS = 60


class ExactPCA(ExportableTransformer):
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
        total = float(np.einsum("ij,ij", centred, centred))
        if total > 0:
            squares, axes = self._by_lanczos(centred, total) or self._by_scatter(centred, total)
        else:
            squares, axes = np.zeros(1), np.eye(1, X.shape[1])
        largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
        self.components_ = axes * np.sign(largest)
        self.n_components_ = len(axes)
        self.explained_variance_ = squares / max(len(X) - 1, 1)
        self.explained_variance_ratio_ = squares / (total or 1.0)
        self.operations_ = (Linear(self.components_.T, -self.components_ @ self.mean_),)
        return self

    def _by_lanczos(self, centred: Floats, total: float) -> tuple[Floats, Floats] | None:
        """The sums of squares and axes kept, if the data are large and a few components do."""
        by_share = isinstance(self.keep, float)
        tried = _FEW_COMPONENTS // 2 if by_share else self.keep
        if min(centred.shape) < _LARGE_MATRIX or tried > _FEW_COMPONENTS:
            return None
        _, singular, axes = svds(centred, tried, random_state=0)
        squares = singular[::-1] ** 2
        if by_share and squares.sum() < self.keep * total:
            return None
        count = self._count(squares, total)
        return squares[:count], axes[::-1][:count]

    def _by_scatter(self, centred: Floats, total: float) -> tuple[Floats, Floats]:
        """The same from the Gram or the scatter matrix, whichever is smaller."""
        wide = centred.shape[1] > len(centred)
        scatter = centred @ centred.T if wide else centred.T @ centred
        size = len(scatter)
        wanted: dict[str, object]
        if size <= _SMALL_MATRIX:
            wanted = {"driver": "evd"}
        elif isinstance(self.keep, float):
            # All the eigenvalues below this bound together hold less than may be dropped.
            wanted = {"subset_by_value": ((1 - self.keep) * total / size, np.inf)}
        else:
            wanted = {"subset_by_index": (max(size - self.keep, 0), size - 1)}
        # The transpose is the same matrix in the order that LAPACK can overwrite.
        values, vectors = eigh(scatter.T, overwrite_a=True, check_finite=False, **wanted)
        count = self._count(values[::-1], total)
        squares, rows = values[::-1][:count], vectors.T[::-1][:count].copy()
        return squares, rows @ centred / np.sqrt(squares)[:, None] if wide else rows

    def _count(self, squares: Floats, total: float) -> int:
        wanted = self.keep
        if isinstance(self.keep, float):
            wanted = int(np.searchsorted(squares.cumsum(), self.keep * total)) + 1
        return min(int(wanted), int((squares > _NOTHING * total).sum()))
