"""The pretreatments of spectra as steps of a pipeline."""

from typing import Self

from numpy.typing import ArrayLike

from workbench.estimators.base import ExportableTransformer
from workbench.estimators.operations import Msc, Smooth, Snv


class SNV(ExportableTransformer):
    """Standard normal variate."""

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._checked(X)
        self.operations_ = (Snv(),)
        return self


class MSC(ExportableTransformer):
    """Multiplicative scatter correction towards the mean training spectrum."""

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self.reference_ = self._checked(X).mean(axis=0)
        self.operations_ = (Msc(self.reference_),)
        return self


class SavitzkyGolay(ExportableTransformer):
    """Smoothing or a derivative, over an odd window of points."""

    def __init__(self, window: int = 15, derivative: int = 1, order: int = 2) -> None:
        self.window = window
        self.derivative = derivative
        self.order = order

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self._checked(X)
        self.operations_ = (Smooth(int(self.window), int(self.order), int(self.derivative)),)
        return self
