"""Steps that pick and scale the columns of a feature table."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from workbench.estimators.base import ExportableTransformer
from workbench.estimators.operations import Activation, Scale, Select


class OneColumn(ExportableTransformer):
    def __init__(self, column: int = 0) -> None:
        self.column = column

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._checked(X)
        self.operations_ = (Select(np.array([self.column])),)
        return self


class Standardiser(ExportableTransformer):
    """Standard scaling in which no spread counts as less than `least_spread`.

    That keeps a nearly empty histogram bin from outweighing the rest when it fills.
    """

    def __init__(self, least_spread: float = 0.0) -> None:
        self.least_spread = least_spread

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = self._checked(X)
        self.mean_, spread = X.mean(axis=0), X.std(axis=0)
        spread[spread <= 1e-12 * np.abs(self.mean_)] = 0
        spread = np.maximum(spread, self.least_spread)
        self.scale_ = np.where(spread > 0, spread, 1.0)
        self.operations_ = (Scale(self.mean_, self.scale_),)
        return self


class TotalVariance(ExportableTransformer):
    """Centres the columns, and scales all by one factor so that their variances sum to `total`."""

    def __init__(self, total: float = 1.0) -> None:
        self.total = total

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = self._checked(X)
        factor = np.sqrt(X.var(axis=0).sum() / self.total) or 1.0
        self.operations_ = (Scale(X.mean(axis=0), np.full(X.shape[1], factor)),)
        return self


class Root(ExportableTransformer):
    """Takes the square root of shares, after which small and large ones are equally noisy."""

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._checked(X)
        self.operations_ = (Activation("root"),)
        return self
