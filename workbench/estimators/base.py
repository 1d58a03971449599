"""Bases for estimators that fit to `operations_` and answer by them, and so export as they are."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from instruments.readings import Floats, Indices
from workbench.estimators.operations import Operation, run


class Exportable(BaseEstimator):
    operations_: tuple[Operation, ...]

    def _checked(self, X: ArrayLike) -> Floats:
        return validate_data(self, X, dtype=np.float64)

    def _labelled(self, X: ArrayLike, y: ArrayLike, **checks: Any) -> tuple[Floats, Indices]:
        """Check training data, note `classes_`, and give each row's index into them."""
        values, labels = validate_data(self, X, y, dtype=np.float64, **checks)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Training needs more than one class.")
        return values, codes

    def _run(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "operations_")
        return run(self.operations_, validate_data(self, X, dtype=np.float64, reset=False))


class ExportableTransformer(TransformerMixin, Exportable):
    def transform(self, X: ArrayLike) -> Floats:
        return self._run(X)


class ExportableClassifier(ClassifierMixin, Exportable):
    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self._run(X).argmax(axis=1)
        return self.classes_[best]


class DecisionClassifier(ExportableClassifier):
    """Its operations end in one decision value a class."""

    def decision_function(self, X: ArrayLike) -> Floats:
        scores = self._run(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores


class ProbabilityClassifier(ExportableClassifier):
    """Its operations end in log-probabilities."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        return softmax(self._run(X), axis=1)


def class_means(X: Floats, codes: Indices) -> Floats:
    """(classes, columns), for codes that use every number from 0 up."""
    return np.array([X[codes == code].mean(axis=0) for code in range(codes.max() + 1)])


def varies_within_classes(X: Floats, labels: NDArray[Any]) -> bool:
    """Tell whether any class has two different rows."""
    _, first, codes = np.unique(labels, return_index=True, return_inverse=True)
    return not np.array_equal(X, X[first[codes]])


def scale_gamma(X: Floats) -> float:
    """The RBF width that scikit-learn calls "scale"."""
    return float(1 / (X.shape[1] * X.var())) if X.var() > 0 else 1.0
