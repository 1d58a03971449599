"""A small perceptron that labels pixels, taught by full masks or by a few brush strokes."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from workbench.estimators.export import export_classifier
from workbench.estimators.runtime import RuntimeClassifier

_HIDDEN_UNITS = 24
_ITERATIONS = 80
_MOST_UNPAINTED_WEIGHT = 5
_EVEN_SHARE = 0.09  # at this share of rare pixels, the unpainted weigh as much as the painted rare


def fit_pixel_classifier(
    X: NDArray[Any], y: NDArray[np.str_], unpainted: NDArray[Any], usual: str, photos: int
) -> RuntimeClassifier:
    """Fit to the pixels `X` (n, features) of so many `photos`, and export to plain arrays.

    People paint rare classes far more than their share, and a classifier then finds them
    everywhere. So `unpainted` (m, features), a random sample of the other pixels, counts weakly as
    the `usual` class, and hardly at all where the rare classes turn out to be common.
    """
    penalty = float(np.clip(100 / photos, 2, 20))  # few photos show little of what varies
    fitted = _fit(X, y, np.ones(len(y)), penalty)
    if len(unpainted):
        rare_share = max(float(np.mean(fitted.predict(unpainted) != usual)), 1e-3)
        total = np.sum(y != usual) * min(_MOST_UNPAINTED_WEIGHT, (_EVEN_SHARE / rare_share) ** 2)
        weights = np.r_[np.ones(len(y)), np.full(len(unpainted), total / len(unpainted))]
        labels = np.r_[y, np.full(len(unpainted), usual)]
        fitted = _fit(np.vstack([X, unpainted]), labels, weights, penalty)
    return export_classifier(fitted)


def _fit(X: NDArray[Any], y: NDArray[np.str_], weights: NDArray[Any], penalty: float) -> Any:
    perceptron = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=penalty, solver="lbfgs", max_iter=_ITERATIONS, random_state=0
    )
    # Stopping early is intended, and the products are too small to gain from threads.
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        threadpool_limits(1),
    ):
        pipeline = make_pipeline(StandardScaler(), perceptron)
        return pipeline.fit(X, y, mlpclassifier__sample_weight=weights)
