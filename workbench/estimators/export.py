"""From a fitted scikit-learn classifier or pipeline to plain arrays."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from instruments.readings import Floats
from workbench.estimators import class_operations as class_operations
from workbench.estimators import operations
from workbench.estimators.base import Exportable
from workbench.estimators.operations import Operation, column_per_class
from workbench.estimators.runtime import RuntimeClassifier


def export_classifier(fitted: Any) -> RuntimeClassifier:
    """Raises TypeError for a step, or a setting of one, that has no exported form."""
    classes = tuple(str(name) for name in fitted.classes_)
    return RuntimeClassifier(classes, int(_steps(fitted)[0].n_features_in_), operations_of(fitted))


def operations_of(fitted: Any) -> tuple[Operation, ...]:
    chain: list[Operation] = []
    steps = _steps(fitted)
    for step in steps:
        # LDA can also be a transformer, but only its classifying is exported.
        _require(step is steps[-1] or not hasattr(step, "predict"), step)
        if isinstance(step, Exportable):
            chain += step.operations_
        else:
            _require(type(step) in _EXPORTERS, step)
            chain += _EXPORTERS[type(step)](step)
    return tuple(chain)


def _steps(fitted: Any) -> list[Any]:
    if isinstance(fitted, Pipeline):
        return [inner for _, step in fitted.steps for inner in _steps(step)]
    return [] if fitted in (None, "passthrough") else [fitted]


def _require(supported: bool, step: Any) -> None:
    if not supported:
        raise TypeError(f"{step!r} has no exported form.")


def _floats(values: Any) -> Floats:
    return np.array(values, dtype=np.float64)


def _standard_scaler(scaler: StandardScaler) -> list[Operation]:
    centre = scaler.mean_ if scaler.with_mean else np.zeros(scaler.n_features_in_)
    spread = scaler.scale_ if scaler.with_std else np.ones(scaler.n_features_in_)
    return [operations.Scale(_floats(centre), _floats(spread))]


def _min_max_scaler(scaler: MinMaxScaler) -> list[Operation]:
    _require(not scaler.clip, scaler)
    return [operations.Scale(-_floats(scaler.min_) / scaler.scale_, 1 / _floats(scaler.scale_))]


def _decisions(weights: Any, bias: Any) -> Operation:
    return operations.Linear(column_per_class(_floats(weights)), column_per_class(_floats(bias)))


def _softmax_linear(model: Any) -> list[Operation]:
    return [_decisions(model.coef_.T, model.intercept_), operations.LogSoftmax()]


def _sgd(model: SGDClassifier) -> list[Operation]:
    _require(not hasattr(model, "predict_proba"), model)
    return [_decisions(model.coef_.T, model.intercept_)]


def _svc(model: SVC) -> list[Operation]:
    _require(model.kernel in ("rbf", "linear") and not model.break_ties, model)
    classes, points = len(model.classes_), _floats(model.support_vectors_)
    owners = np.repeat(np.arange(classes), model.n_support_)
    duals = np.zeros((len(points), len(model.intercept_)))
    # libsvm lists a vector's coefficients by opposing class, leaving out its own.
    for duel, (first, second) in enumerate(combinations(range(classes), 2)):
        duals[owners == first, duel] = model.dual_coef_[second - 1, owners == first]
        duals[owners == second, duel] = model.dual_coef_[first, owners == second]
    kernel: list[Operation] = []
    if model.kernel == "rbf":
        kernel = [operations.Distances(points), operations.Rbf(float(model._gamma))]
    weights = duals if kernel else points.T @ duals
    if classes == 2:
        return [*kernel, _decisions(weights, model.intercept_)]
    return [
        *kernel,
        operations.Linear(weights, _floats(model.intercept_)),
        class_operations.Duels(classes),
    ]


def _neighbours(model: KNeighborsClassifier) -> list[Operation]:
    euclidean = model.effective_metric_ == "euclidean"
    _require(euclidean and model.weights in ("uniform", "distance"), model)
    owners, classes = model._y.astype(np.intp), len(model.classes_)
    count = min(int(model.n_neighbors), len(owners))
    vote = class_operations.Neighbours(owners, classes, count, model.weights)
    return [operations.Distances(_floats(model._fit_X)), vote, operations.Log()]


def _trees(models: Sequence[DecisionTreeClassifier], values: Sequence[Floats]) -> Operation:
    trees = [model.tree_ for model in models]
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]], dtype=np.intp)
    children = np.hstack([(tree.children_left, tree.children_right) for tree in trees])
    numbered = np.where(children < 0, np.arange(sum(sizes)), children + np.repeat(roots, sizes))
    columns = np.concatenate([tree.feature for tree in trees]).clip(min=0)
    thresholds = np.concatenate([tree.threshold for tree in trees])
    return class_operations.Trees(roots, columns, thresholds, numbered.T, np.vstack(values))


def _forest(models: Sequence[DecisionTreeClassifier]) -> list[Operation]:
    return [_trees(models, [model.tree_.value[:, 0] for model in models]), operations.Log()]


def _adaboost(model: AdaBoostClassifier) -> list[Operation]:
    """SAMME: a tree adds its weight to the class it picks and takes as much from the others."""
    trees, classes = model.estimators_, len(model.classes_)
    _require(type(trees[0]) is DecisionTreeClassifier, model)
    votes = np.where(np.eye(classes), 1, -1 / (classes - 1)) / (classes - 1)
    weights = model.estimator_weights_[: len(trees)]
    values = [
        weight * votes[tree.tree_.value[:, 0].argmax(axis=1)]
        for tree, weight in zip(trees, weights / weights.mean(), strict=True)
    ]
    return [_trees(trees, values), operations.LogSoftmax()]


def _perceptron(model: MLPClassifier) -> list[Operation]:
    *hidden, output = zip(model.coefs_, model.intercepts_, strict=True)
    chain: list[Operation] = []
    for weights, bias in hidden:
        chain.append(operations.Linear(_floats(weights), _floats(bias)))
        chain.append(operations.Activation(model.activation))
    return [*chain, _decisions(*output), operations.LogSoftmax()]


_EXPORTERS: dict[type, Callable[[Any], list[Operation]]] = {
    AdaBoostClassifier: _adaboost,
    DecisionTreeClassifier: lambda tree: _forest([tree]),
    KNeighborsClassifier: _neighbours,
    LinearDiscriminantAnalysis: _softmax_linear,
    LogisticRegression: _softmax_linear,
    MinMaxScaler: _min_max_scaler,
    MLPClassifier: _perceptron,
    RandomForestClassifier: lambda forest: _forest(forest.estimators_),
    SGDClassifier: _sgd,
    StandardScaler: _standard_scaler,
    SVC: _svc,
}
