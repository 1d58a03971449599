"""The fuzzy support vector machine (Lin and Wang, 2002), one class against the rest."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_class_weight

from instruments.readings import Floats
from workbench.estimators.base import DecisionClassifier, scale_gamma
from workbench.estimators.operations import Distances, Linear, Rbf, column_per_class

# The paper's delta, as a share of the radius so that the features' unit does not matter.
DELTA = 1e-3


def memberships(X: Floats, positive: NDArray[np.bool_]) -> Floats:
    """Each point's weight: 1 - distance to its side's mean / (that side's radius + delta)."""
    weights = np.ones(len(X))
    for side in (positive, ~positive):
        distances = np.linalg.norm(X[side] - X[side].mean(axis=0), axis=1)
        # A side whose points all lie on its rim, as two always do, has no outlier to discount.
        if np.ptp(distances) > DELTA * distances.max():
            weights[side] -= distances / (distances.max() * (1 + DELTA))
    return weights


class FuzzySVM(DecisionClassifier):
    """One SVM a class, in which outlying points count less; the largest output wins.

    With `fuzzy=False` it is the plain one-against-the-rest SVM. `class_weight="balanced"` gives
    the two sides of each machine the same total weight; a mapping weighs samples by their class.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: Literal["rbf", "linear"] = "rbf",
        gamma: float | Literal["scale"] = "scale",
        fuzzy: bool = True,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.fuzzy = fuzzy
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.kernel not in ("rbf", "linear"):
            raise ValueError(f"The kernel must be rbf or linear, not {self.kernel}.")
        X, codes = self._labelled(X, y)
        gamma = scale_gamma(X) if self.gamma == "scale" else float(self.gamma)
        positives = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        duals, bias = np.zeros((len(X), len(positives))), np.zeros(len(positives))
        for column, code in enumerate(positives):
            positive = codes == code
            machine = SVC(C=self.C, kernel=self.kernel, gamma=gamma, random_state=0)
            machine.fit(X, positive, sample_weight=self._weights(X, codes, positive))
            duals[machine.support_, column] = machine.dual_coef_[0]
            bias[column] = machine.intercept_[0]
        duals, bias = column_per_class(duals), column_per_class(bias)
        if self.kernel == "linear":
            self.operations_ = (Linear(X.T @ duals, bias),)
        else:
            support = duals.any(axis=1)
            self.operations_ = (Distances(X[support]), Rbf(gamma), Linear(duals[support], bias))
        return self

    def _weights(self, X: Floats, codes: NDArray[np.intp], positive: NDArray[np.bool_]) -> Floats:
        weights = memberships(X, positive) if self.fuzzy else np.ones(len(X))
        if self.class_weight == "balanced":
            sides = np.where(positive, weights[positive].sum(), weights[~positive].sum())
            return weights * weights.sum() / (2 * sides)
        labels = self.classes_[codes]
        by_class = compute_class_weight(self.class_weight, classes=self.classes_, y=labels)
        # libsvm drops points of weight zero and then numbers its support vectors without them.
        return np.maximum(weights * by_class[codes], 1e-12)
