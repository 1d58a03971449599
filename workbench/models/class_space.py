"""Distances to the classes: in discriminant space, and among the scaled features."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.distances import distance_blocks
from workbench.estimators.operations import squared_distances
from workbench.recipes.fitted import Preprocessor
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable


class Points(NamedTuple):
    """Samples or readings as `scaled` features, and `transformed` into the classifier's input."""

    scaled: Floats
    transformed: Floats

    @classmethod
    def of(cls, preprocessor: Preprocessor, vectors: Floats) -> "Points":
        scaled = preprocessor.scale(vectors)
        return cls(scaled, preprocessor.joint(scaled))


class Distances(NamedTuple):
    """To each class (points, classes), and between the means. An absent class is infinitely far."""

    to_means: Floats
    to_neighbours: Floats
    between_means: Floats

    def advances(self, classes: Indices) -> Floats:
        """Return how far each point lies from its class towards each other one; else NaN."""
        own, gaps = (
            self.to_means[np.arange(len(classes)), classes, None],
            self.between_means[classes],
        )
        with np.errstate(invalid="ignore", divide="ignore"):
            return (own**2 - self.to_means**2 + gaps**2) / (2 * gaps)


class ClassSpace:
    """Training points with their classes, and the discriminant space that they span.

    One class spans none, so its distance is Mahalanobis's, in all of the classifier's input.
    """

    def __init__(self, points: Points, truth: Indices, class_count: int, shrinkage: float) -> None:
        self._class_count, self._present = class_count, np.unique(truth)
        self._members = [points.scaled[truth == each] for each in self._present]
        means = np.array([points.transformed[truth == each].mean(axis=0) for each in self._present])
        residuals = points.transformed - means[np.searchsorted(self._present, truth)]
        if class_count == 1:
            self._project = _whitener(residuals, shrinkage)
        else:
            axes = _discriminant_axes(residuals, means - means.mean(axis=0), shrinkage)
            self._project = lambda values: values @ axes
        self._means = self._project(means)

    def distances(self, points: Points) -> Distances:
        shape, present = (len(points.scaled), self._class_count), self._present
        to_means, to_neighbours = np.full((2, *shape), np.inf)
        to_means[:, present] = _euclidean(self._project(points.transformed), self._means)
        for each, members in zip(present, self._members, strict=True):
            blocks = distance_blocks(points.scaled, members)
            to_neighbours[:, each] = np.concatenate([block.min(axis=1) for _, block in blocks])
        return Distances(to_means, to_neighbours, self._between(self._means))

    def looseness(self, points: Points, truth: Indices) -> Floats:
        """Return each point's distance from its class's mean, in gaps to the next class."""
        known = np.isin(truth, self._present)
        positions = np.searchsorted(self._present, truth[known])
        offsets = self._project(points.transformed[known]) - self._means[positions]
        gaps = self._between(self._means).min(axis=1)[truth[known]]
        return np.linalg.norm(offsets, axis=1) / np.maximum(gaps, 1e-12)

    def gaps(self) -> tuple[Floats, Floats]:
        """Return how far each class's mean is from the next, in both spaces; 0 if it is alone."""
        feature_means = np.array([members.mean(axis=0) for members in self._members])
        first, second = (
            np.nan_to_num(self._between(means).min(axis=1), posinf=0)
            for means in (self._means, feature_means)
        )
        return first, second

    def _between(self, means: Floats) -> Floats:
        between = np.full((self._class_count, self._class_count), np.inf)
        between[np.ix_(self._present, self._present)] = _euclidean(means, means)
        np.fill_diagonal(between, np.inf)
        return between


class ClassData(NamedTuple):
    """The features of training samples, and their classes numbered from 0.

    `rows` are the classifier's training rows: `vectors` themselves, or the samples' readings.
    `owners` has the sample of each.
    """

    vectors: Floats
    truth: Indices
    rows: Floats
    owners: Indices

    @classmethod
    def of(cls, recipe: Recipe, table: FeatureTable, classes: Sequence[str]) -> "ClassData":
        """Take single readings as rows where the recipe grades them. Augmented photos never are."""
        truth = np.array([classes.index(label) for label in table.labels])
        if recipe.grades_readings:
            return cls(table.vectors, truth, table.rows, table.owners)
        return cls(table.vectors, truth, table.vectors, np.arange(len(table)))

    @property
    def class_count(self) -> int:
        return int(self.truth.max()) + 1

    def points(self, preprocessor: Preprocessor, samples: Indices) -> tuple[Points, Indices]:
        """Return the training rows of these samples, and the class of each row."""
        kept = np.isin(self.owners, samples)
        return Points.of(preprocessor, self.rows[kept]), self.truth[self.owners[kept]]

    def space(self, preprocessor: Preprocessor, shrinkage: float) -> ClassSpace:
        points = Points.of(preprocessor, self.rows)
        return ClassSpace(points, self.truth[self.owners], self.class_count, shrinkage)


def _discriminant_axes(residuals: Floats, means: Floats, shrinkage: float) -> Floats:
    """Return shrinkage LDA's axes (features, classes - 1), scaled to unit spread within classes.

    `residuals` (points, features) are from the class means, and `means` from their own mean.
    """
    count, width = residuals.shape
    ridge = shrinkage * (residuals**2).sum() / count / min(count, width)
    ridge = max(ridge, 1e-9 * (means**2).mean()) or 1.0
    if width <= count:
        weights = np.linalg.solve(residuals.T @ residuals / count + ridge * np.eye(width), means.T)
    else:  # Woodbury's identity, to solve the smaller system
        gram = residuals @ residuals.T + count * ridge * np.eye(count)
        weights = (means.T - residuals.T @ np.linalg.solve(gram, residuals @ means.T)) / ridge
    variances, directions = np.linalg.eigh(means @ weights)
    spanned = variances > 1e-9 * variances.max()
    return weights @ directions[:, spanned] / np.sqrt(variances[spanned])


def _whitener(residuals: Floats, shrinkage: float) -> Callable[[Floats], Floats]:
    """Return the map under which the shrunk covariance of `residuals` becomes the identity."""
    _, singular, axes = np.linalg.svd(residuals, full_matrices=False)
    variances = singular**2 / len(residuals)
    ridge = shrinkage * variances.mean() or 1.0
    damping = (variances + ridge) ** -0.5 - ridge**-0.5
    return lambda values: values * ridge**-0.5 + (values @ axes.T * damping) @ axes


def _euclidean(points: Floats, others: Floats) -> Floats:
    return np.sqrt(squared_distances(points, others))
