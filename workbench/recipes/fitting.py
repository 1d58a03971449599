"""Fitting a settled recipe to some of a table's samples."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.estimators.columns import OneColumn, Root, Standardiser, TotalVariance
from workbench.estimators.export import export_classifier, operations_of
from workbench.estimators.operations import Operation, run
from workbench.estimators.pca import ExactPCA
from workbench.estimators.pretreatment import MSC, SNV, SavitzkyGolay
from workbench.estimators.runtime import Chain
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.undersampling import balance
from workbench.estimators.ward import WardClasses
from workbench.features.colour import COORDINATES
from workbench.recipes.classifiers import Classifier, Discriminant, Neighbours
from workbench.recipes.feature_sets import FeatureSet, Histogram, SpectralPoints
from workbench.recipes.fitted import FittedPipeline, split_sets
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import ColourClasses, Photos, Preparation, Pretreatment
from workbench.recipes.table import FeatureTable
from workbench.validation.splits import Names

# Of a histogram bin's share, and of its root: a change of less is noise.
_LEAST_SHARE_SPREAD = 0.005
_LEAST_ROOT_SPREAD = 0.03


class _Prepared(NamedTuple):
    sets: tuple[Chain, ...]
    joint: Chain
    rows: Floats
    labels: Names


class Fitter:
    """Fits recipes to one training set. Those that prepare it alike share that work."""

    def __init__(self, table: FeatureTable, samples: Indices) -> None:
        self._table = table
        self._samples = samples
        self._prepared: dict[tuple[Pretreatment, Preparation], _Prepared] = {}
        # Only the latest is kept: each is as large as the training data.
        self._latest_scaled: dict[object, _Prepared] = {}

    def fit(self, recipe: Recipe) -> FittedPipeline:
        try:
            key = recipe.part(Pretreatment), recipe.part(Preparation)
            if key not in self._prepared:
                self._prepared[key] = self._prepare(recipe)
            sets, joint, rows, labels = self._prepared[key]
            _check_size(recipe.learner, rows)
            return FittedPipeline(
                sets, joint, export_classifier(_estimator(recipe, rows, labels).fit(rows, labels))
            )
        except (ValueError, np.linalg.LinAlgError) as error:
            raise Problem(f"{recipe.name} cannot be fitted to these samples: {error}") from error

    def _prepare(self, recipe: Recipe) -> _Prepared:
        settings = recipe.part(Preparation)
        key = recipe.part(Pretreatment), settings.scaling, settings.equal_sets
        if key not in self._latest_scaled:
            self._latest_scaled = {key: self._scale(recipe)}
        sets, joint, rows, labels = self._latest_scaled[key]
        if settings.pca:
            keep = settings.pca if settings.pca < 1 else round(settings.pca)
            joint, rows = fit_chain([ExactPCA(keep)], rows)
        if settings.undersampling != "none":
            kept = balance(rows, labels, settings.undersampling)
            rows, labels = rows[kept], labels[kept]
        return _Prepared(sets, joint, rows, labels)

    def _scale(self, recipe: Recipe) -> _Prepared:
        photos = recipe.part(Photos)
        too_many = photos.augment and len(self._samples) > (photos.augment_up_to or np.inf)
        rows, labels = self._table.training(self._samples, use_rows=not too_many)
        fitted = [
            fit_chain(_set_steps(recipe, feature_set, rows.shape[1]), columns)
            for feature_set, columns in zip(
                recipe.feature_sets, split_sets(rows, self._table.widths), strict=True
            )
        ]
        sets, scaled = zip(*fitted, strict=True)
        return _Prepared(sets, Chain(rows.shape[1]), np.hstack(scaled), labels)


def fit_chain(steps: Sequence[Any], rows: Floats) -> tuple[Chain, Floats]:
    """Fit transformers in turn; return them as a chain, and what they make of `rows`."""
    inputs = rows.shape[1]
    operations: tuple[Operation, ...] = ()
    for step in steps:
        added = operations_of(step.fit(rows))
        operations, rows = operations + added, run(added, rows)
    return Chain(inputs, operations), rows


def pretreatment_steps(settings: Pretreatment) -> list[Any]:
    steps = [] if settings.scatter == "none" else [{"snv": SNV, "msc": MSC}[settings.scatter]()]
    if settings.derivative:
        steps.append(SavitzkyGolay(settings.window, settings.derivative))
    return steps


def colour_estimator(recipe: Recipe) -> Any:
    """Make the tobacco method's estimator, which takes readings' colour coordinates."""
    settings = recipe.part(ColourClasses)
    selector = (
        OneColumn(COORDINATES.index("Y"))
        if settings.variables == "Y"
        else StepwiseSelector(max_variables=1 if settings.variables == "best" else None)
    )
    estimator = make_pipeline(selector, Standardiser(), recipe.learner.estimator())
    return WardClasses(estimator) if settings.classes == "clusters" else estimator


def _estimator(recipe: Recipe, rows: Floats, labels: Names) -> Any:
    if isinstance(recipe.learner, Discriminant):
        _, first, class_of = np.unique(labels, return_index=True, return_inverse=True)
        if np.array_equal(rows, rows[first[class_of]]):
            # With no spread within classes, as with one sample of each, the nearest mean decides.
            return Neighbours(neighbours=1).estimator()
    return colour_estimator(recipe) if recipe.grades_readings else recipe.learner.estimator()


def _check_size(learner: Classifier, rows: Floats) -> None:
    if len(rows) > learner.most_rows:
        raise Problem(
            f"{learner.title} learns from at most {learner.most_rows} samples, readings or "
            f"augmented photos, and these are {len(rows)}. Choose another classifier."
        )
    if rows.shape[1] > learner.most_features:
        raise Problem(f"{learner.title} takes at most {learner.most_features} features. Set PCA.")


def _set_steps(recipe: Recipe, feature_set: FeatureSet, all_widths: int) -> list[Any]:
    if recipe.grades_readings:
        return []
    settings, least_spread = recipe.part(Preparation), 0.0
    steps: list[Any] = []
    if isinstance(feature_set, SpectralPoints):
        steps = pretreatment_steps(recipe.part(Pretreatment))
    elif isinstance(feature_set, Histogram):
        steps = [Root()] if feature_set.root else []
        least_spread = _LEAST_ROOT_SPREAD if feature_set.root else _LEAST_SHARE_SPREAD
    if settings.scaling != "none":
        steps.append(MinMaxScaler() if settings.scaling == "range" else Standardiser(least_spread))
    if settings.equal_sets:
        steps.append(TotalVariance(all_widths / len(recipe.features)))
    return steps
