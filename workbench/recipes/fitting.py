"""Fitting a recipe that has no choices left to some of a table's samples."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.estimators.base import varies_within_classes
from workbench.estimators.columns import OneColumn, Root, Standardiser, TotalVariance
from workbench.estimators.export import export_classifier, operations_of
from workbench.estimators.operations import Linear, Operation, run
from workbench.estimators.pca import PrincipalComponents
from workbench.estimators.pretreatment import MSC, SNV, SavitzkyGolay
from workbench.estimators.runtime import Chain, RuntimeClassifier
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.undersampling import balance
from workbench.estimators.ward import WardClasses
from workbench.features.colour import COORDINATES
from workbench.recipes.classifiers import Classifier, Discriminant, Neighbours
from workbench.recipes.feature_sets import FeatureSet, Histogram, LeafMeasurements, SpectralPoints
from workbench.recipes.fitted import FittedPipeline, Preprocessor, split_sets
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import ColourClasses, Photos, Preparation, Pretreatment
from workbench.recipes.table import FeatureTable
from workbench.validation.splits import Names

# Of a histogram bin's share, and of its root: a change of less is noise.
_LEAST_SHARE_SPREAD = 0.005
_LEAST_ROOT_SPREAD = 0.03
_LEAST_LEAF_SPREAD = 1.0  # a millimetre, a degree, a point, a hole or a unit of Lab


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
            return FittedPipeline(sets, joint, _fit_classifier(recipe, rows, labels))
        except (ValueError, np.linalg.LinAlgError) as error:
            raise Problem(f"{recipe.name} cannot be fitted to these samples: {error}") from error

    def preprocessor(self, recipe: Recipe) -> Preprocessor:
        """Fit all but the classifier."""
        return Preprocessor(
            *self._prepare(
                recipe.model_copy(update={"settings": recipe.settings | {"undersampling": "none"}})
            )[:2]
        )

    def _prepare(self, recipe: Recipe) -> _Prepared:
        settings = recipe.part(Preparation)
        key = recipe.part(Pretreatment), settings.scaling, settings.equal_sets
        if key not in self._latest_scaled:
            self._latest_scaled = {key: self._scale(recipe)}
        sets, joint, rows, labels = self._latest_scaled[key]
        if settings.pca:
            keep = settings.pca if settings.pca < 1 else round(settings.pca)
            joint, rows = fit_chain([PrincipalComponents(keep)], rows)
        if settings.undersampling != "none" and len(set(labels)) > 1:
            kept = balance(rows, labels, settings.undersampling)
            rows, labels = rows[kept], labels[kept]
        return _Prepared(sets, joint, rows, labels)

    def _scale(self, recipe: Recipe) -> _Prepared:
        rows, labels = _training_rows(recipe, self._table, self._samples)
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
    estimator = make_pipeline(selector, Standardiser(), recipe.classifier_settings.estimator())
    return WardClasses(estimator) if settings.classes == "clusters" else estimator


def check_size(recipe: Recipe, table: FeatureTable, samples: Indices) -> None:
    """Refuse before validation what the refit to all of `samples` would refuse after it."""
    for candidate in recipe.candidates():
        limited = np.isfinite(candidate.classifier_settings.most_rows)
        if limited and candidate.part(Preparation).undersampling == "none":
            _check_size(
                candidate.classifier_settings, len(_training_rows(candidate, table, samples)[0]), 0
            )


def substitution_notes(recipe: Recipe, table: FeatureTable, parts: Sequence[Indices]) -> list[str]:
    """Say if the recipe's classifier gives way to another on any of these training parts."""
    if not isinstance(recipe.classifier_settings, Discriminant) or len(set(table.labels)) == 1:
        return []
    count = sum(_is_degenerate(recipe, *_training_rows(recipe, table, part)) for part in parts)
    if not count:
        return []
    return [
        f"In {count} of {len(parts)} fits the samples of each class were all alike, which LDA "
        "cannot learn from. The nearest training sample decided in its place. Add samples."
    ]


@contextmanager
def tolerating_early_stops() -> Iterator[None]:
    """A solver that stops early is judged by its held-out score, like any other."""
    # Recorded too: scikit-learn's forests empty the filters for a moment, for every thread.
    with warnings.catch_warnings(record=True):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "`sklearn.utils.parallel.delayed`")
        warnings.filterwarnings("ignore", "(?i).*line search")
        yield


def _training_rows(recipe: Recipe, table: FeatureTable, samples: Indices) -> tuple[Floats, Names]:
    photos = recipe.part(Photos)
    too_many = photos.augment and len(samples) > (photos.augment_up_to or np.inf)
    return table.training(samples, use_rows=not too_many)


def _fit_classifier(recipe: Recipe, rows: Floats, labels: Names) -> RuntimeClassifier:
    width = rows.shape[1]
    if (labels == labels[0]).all():
        return RuntimeClassifier(
            (str(labels[0]),), width, (Linear(np.zeros((width, 1)), np.zeros(1)),)
        )
    _check_size(recipe.classifier_settings, len(rows), width)
    if _is_degenerate(recipe, rows, labels):
        estimator = Neighbours(neighbours=1).estimator()
    elif ColourClasses in recipe.parts:
        estimator = colour_estimator(recipe)
    else:
        estimator = recipe.classifier_settings.estimator()
    return export_classifier(estimator.fit(rows, labels))


def _is_degenerate(recipe: Recipe, rows: Floats, labels: Names) -> bool:
    """LDA divides by the spread within classes, and one sample of each has none."""
    return isinstance(recipe.classifier_settings, Discriminant) and not varies_within_classes(
        rows, labels
    )


def _check_size(kind: Classifier, rows: int, features: int) -> None:
    if rows > kind.most_rows:
        raise Problem(
            f"{kind.title} learns from at most {kind.most_rows} samples, readings or "
            f"augmented photos, and these are {rows}. Choose another classifier."
        )
    if features > kind.most_features:
        raise Problem(f"{kind.title} takes at most {kind.most_features} features. Set PCA.")


def _set_steps(recipe: Recipe, feature_set: FeatureSet, all_widths: int) -> list[Any]:
    if Preparation not in recipe.parts:
        return []
    settings, least_spread = recipe.part(Preparation), 0.0
    steps: list[Any] = []
    if isinstance(feature_set, SpectralPoints):
        steps = pretreatment_steps(recipe.part(Pretreatment))
    elif isinstance(feature_set, Histogram):
        steps = [Root()] if feature_set.root else []
        least_spread = _LEAST_ROOT_SPREAD if feature_set.root else _LEAST_SHARE_SPREAD
    elif isinstance(feature_set, LeafMeasurements):
        least_spread = _LEAST_LEAF_SPREAD
    if settings.scaling != "none":
        steps.append(MinMaxScaler() if settings.scaling == "range" else Standardiser(least_spread))
    if settings.equal_sets:
        steps.append(TotalVariance(all_widths / len(recipe.features)))
    return steps
