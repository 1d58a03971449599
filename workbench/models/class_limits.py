"""Whether a sample lies within the class that is predicted for it.

A classifier picks the nearest class however far away that is, so it grades a blend or an unknown
variety as pure. Two distances are held to limits that come from held-out groups: to the class's
mean in discriminant space, and to its nearest training sample among the scaled features.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from instruments.readings import Floats, Indices
from workbench.models.class_space import ClassData, ClassSpace, Distances, Points
from workbench.models.novelty import MARGIN, USUAL_QUANTILE
from workbench.recipes.fitted import Preprocessor
from workbench.validation.splits import GroupSplitter, ValidationSettings

NO_CLASS = -1

# Added to every within-class variance, as a share of their mean. Many noisy features need the
# first. Spectra need the others, since a few directions hold nearly all of their variance.
_SHRINKAGES = (1e-1, 1e-3, 1e-5)
# Colour coordinates are functions of one another. Less shrinkage would magnify their curvature.
_FEW_FEATURES = 8
# In spreads within a class, one-sided at 95 %. Classes that overlap have no room between them.
_LEAST_ADVANCE = 1.645
# A class's own spread counts for half where it has this many held-out samples.
_POOLED_WEIGHT = 20
# No limit is tighter than this share of the way to the next class, however alike the samples are.
_LEAST_SHARE_OF_GAP = 0.25
# A spread taken at this quantile is not swayed by a few outliers or wrong labels.
_ROBUST_QUANTILE = 0.75
# The distance is all that an identity model has to hold other products back by.
_IDENTITY_MARGIN = 1.1
_MOST_READINGS_TRIED = 2000


class Placement(NamedTuple):
    """Where samples lie in relation to their predicted classes. One entry a sample."""

    distance: Floats
    """As a multiple of the limit: above 1, the sample is like none of the classes."""
    towards: Indices
    """The other class, for a sample that lies between two; else `NO_CLASS`."""


@dataclass(frozen=True, eq=False)
class ClassLimits:
    """The largest distances that a sample of each class may have.

    A sample that lies more than `inner` towards another class, in discriminant space, is between
    the two. Past `outer` from its class and from every such line, or past `neighbour` among the
    features, it is like none of the classes.
    """

    inner: Floats
    outer: Floats
    neighbour: Floats
    shrinkage: float
    """The shrinkage of the covariance from which the discriminant space is made."""

    def place(self, distances: Distances, guesses: Indices) -> Placement:
        """Place the points of `ClassSpace.distances` in the classes `guesses`.

        One that is outside its class, but within the nearest one, is between those two.
        """
        nearest = distances.to_means.argmin(axis=1)
        own, other = self._place(distances, guesses), self._place(distances, nearest)
        disputed = (own.distance > 1) & (other.distance <= 1)
        return Placement(
            np.where(disputed, other.distance, own.distance),
            np.where(disputed, nearest, own.towards),
        )

    def _place(self, distances: Distances, guesses: Indices) -> Placement:
        points = np.arange(len(guesses))
        own, gaps = distances.to_means[points, guesses, None], distances.between_means[guesses]
        advances = distances.advances(guesses)
        off_line = np.sqrt(np.maximum(own**2 - advances**2, 0))
        on_line = (
            (advances > np.maximum(self.inner[guesses, None], _LEAST_SHARE_OF_GAP * gaps))
            & (advances < gaps)
            & (off_line <= self.outer[guesses, None])
        )
        nearest_other = np.where(on_line, distances.to_means, np.inf).argmin(axis=1)
        is_between = on_line.any(axis=1)
        distance = np.maximum(
            np.where(is_between, off_line[points, nearest_other], own[:, 0]) / self.outer[guesses],
            distances.to_neighbours[points, guesses] / self.neighbour[guesses],
        )
        return Placement(distance, np.where(is_between, nearest_other, NO_CLASS))


def fit_class_limits(
    data: ClassData,
    splitter: GroupSplitter,
    preprocessor: Preprocessor,
    refit: Callable[[Indices], Preprocessor],
) -> tuple[ClassLimits, Placement]:
    """Find the limits, and where each sample lay while its group was held out.

    `preprocessor` is the model's own. `refit` fits one to some of the samples: a sample that has
    had a say in the scaling lies nearer than a new one will.
    """
    class_count = data.class_count
    folds = [(refit(train), train, test) for train, test in _folds(splitter)]
    shrinkage = _best_shrinkage(data, folds)
    of_samples, of_rows = [], []
    for own, train, test in folds:
        space = ClassSpace(*data.points(own, train), class_count, shrinkage)
        of_samples.append(found := space.distances(Points.of(own, data.vectors[test])))
        if data.rows is not data.vectors:
            readings = data.rows[np.isin(data.owners, test)]
            found = space.distances(
                Points.of(own, readings[:: 1 + len(readings) // _MOST_READINGS_TRIED])
            )
        of_rows.append(found)
    usual_advance, usual_to_mean, usual_to_neighbour = _usual_distances(of_rows, class_count)
    least_to_mean, least_to_neighbour = (
        np.maximum(_LEAST_SHARE_OF_GAP * gaps, 1e-12)
        for gaps in data.space(preprocessor, shrinkage).gaps()
    )
    margin = (MARGIN if class_count > 1 else _IDENTITY_MARGIN) * _few_groups_factor(
        len(np.unique(splitter.groups))
    )
    limits = ClassLimits(
        inner=np.maximum(usual_advance, _LEAST_ADVANCE),
        outer=np.maximum(margin * usual_to_mean, least_to_mean),
        neighbour=np.maximum(margin * usual_to_neighbour, least_to_neighbour),
        shrinkage=shrinkage,
    )
    held_out = Placement(np.zeros(len(data.truth)), np.full(len(data.truth), NO_CLASS))
    for (_, _, test), found in zip(folds, of_samples, strict=True):
        held_out.distance[test], held_out.towards[test] = limits.place(
            found, found.to_means.argmin(axis=1)
        )
    return limits, held_out


def _best_shrinkage(
    data: ClassData, folds: Sequence[tuple[Preprocessor, Indices, Indices]]
) -> float:
    """Pick the shrinkage under which held-out samples lie closest to their own classes."""
    if data.class_count == 1 or data.vectors.shape[1] <= _FEW_FEATURES:
        return _SHRINKAGES[0]
    by_fold = []
    for own, train, test in folds:
        learned, tried = data.points(own, train), data.points(own, test)
        spaces = (ClassSpace(*learned, data.class_count, each) for each in _SHRINKAGES)
        by_fold.append([space.looseness(*tried) for space in spaces])
    return _SHRINKAGES[np.quantile(np.hstack(by_fold), _ROBUST_QUANTILE, axis=1).argmin()]


def _folds(splitter: GroupSplitter) -> list[tuple[Indices, Indices]]:
    """Hold out groups or, where no class has two, single samples."""
    once, everyone = ValidationSettings(repeats=1), splitter.everyone
    splits = splitter.splits(once, everyone) or splitter.ignoring_groups().splits(once, everyone)
    return [(split.train, split.test) for split in splits] or [(everyone, everyone)]


def _usual_distances(folds: Sequence[Distances], class_count: int) -> list[Floats]:
    """Return, by class, the 95th percentiles of the three distances that have limits."""
    measured = []
    for found in folds:
        # The nearest class, not the labelled one: a few wrong labels must not widen the limits.
        nearest = found.to_means.argmin(axis=1)
        own = np.arange(len(nearest)), nearest
        advance = np.nan_to_num(found.advances(nearest), posinf=0).max(axis=1).clip(min=0)
        measured.append((nearest, advance, found.to_means[own], found.to_neighbours[own]))
    classes, *distances = map(np.concatenate, zip(*measured, strict=True))
    return [_usual(each, classes, class_count) for each in distances]


def _usual(distances: Floats, classes: Indices, class_count: int) -> Floats:
    """Return each class's 95th percentile, from its own scale and the tail of all classes."""
    pooled = max(float(np.quantile(distances, _ROBUST_QUANTILE)), 1e-12)
    scales = np.full(class_count, pooled)
    for each, size in zip(*np.unique(classes, return_counts=True), strict=True):
        own = np.quantile(distances[classes == each], _ROBUST_QUANTILE)
        scales[each] = (size * own + _POOLED_WEIGHT * pooled) / (size + _POOLED_WEIGHT)
    return scales * np.quantile(distances / scales[classes], USUAL_QUANTILE, method="higher").clip(
        min=1e-12
    )


def _few_groups_factor(groups: int) -> float:
    """Return how much wider a 95 % prediction interval is from so many groups than from many."""
    from scipy.special import ndtri, stdtrit

    return float(stdtrit(max(groups - 1, 2), 0.975) * np.sqrt(1 + 1 / groups) / ndtri(0.975))
