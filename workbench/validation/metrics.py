"""Scores of held-out answers, pooled before they are counted."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from instruments.readings import Indices
from workbench.validation.intervals import macro_recall_interval
from workbench.validation.predictions import Predictions


class Measures(NamedTuple):
    """The rice paper's measures of one class against the rest."""

    accuracy: float
    sensitivity: float
    specificity: float
    geometric_mean: float
    f1: float


class Scores(BaseModel):
    """A confusion matrix, true classes in rows, and the 95 % interval of its macro recall."""

    model_config = ConfigDict(frozen=True)

    metric: ClassVar[str] = "macro_recall"
    """What `value` is, as JSON and stored summaries name it."""

    classes: tuple[str, ...]
    confusion: tuple[tuple[int, ...], ...]
    interval: tuple[float, float]

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.array(self.confusion)

    @property
    def recall(self) -> dict[str, float]:
        """The share found of each class that was held out at all."""
        return {
            name: row[position] / sum(row)
            for position, (name, row) in enumerate(zip(self.classes, self.confusion, strict=True))
            if sum(row)
        }

    @property
    def value(self) -> float:
        """The macro recall: the mean of the classes' recalls."""
        return float(np.mean(list(self.recall.values())))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    def distances(self, scale: Sequence[str]) -> NDArray[np.int64]:
        """Give each cell's number of steps along `scale` from the truth."""
        steps = np.array([scale.index(name) for name in self.classes])
        return np.abs(steps[:, None] - steps)

    def within_one(self, scale: Sequence[str]) -> float:
        """Give the share of answers at most one step along `scale` from the truth."""
        return float(self.counts[self.distances(scale) <= 1].sum() / self.counts.sum())

    def weighted_kappa(self, scale: Sequence[str]) -> float | None:
        """Give Cohen's kappa with quadratic weights, or None if chance could not err either."""
        counts, weights = self.counts, self.distances(scale) ** 2
        by_chance = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        expected = (weights * by_chance).sum()
        return float(1 - (weights * counts).sum() / expected) if expected else None

    def measures(self, positive: str) -> Measures:
        counts, position = self.counts, self.classes.index(positive)
        hits = counts[position, position]
        misses, alarms = counts[position].sum() - hits, counts[:, position].sum() - hits
        rejections = counts.sum() - hits - misses - alarms
        sensitivity = hits / max(hits + misses, 1)
        specificity = rejections / max(rejections + alarms, 1)
        return Measures(
            accuracy=float((hits + rejections) / counts.sum()),
            sensitivity=float(sensitivity),
            specificity=float(specificity),
            geometric_mean=float(np.sqrt(sensitivity * specificity)),
            f1=float(2 * hits / max(2 * hits + misses + alarms, 1)),
        )


def score(predictions: Predictions, groups: Indices) -> Scores:
    """Score pooled answers. `groups` has the group of every sample that they may point to."""
    classes, truth, guesses = predictions.classes, predictions.truth, predictions.guesses
    confusion = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(confusion, (truth, guesses), 1)
    samples = predictions.samples
    interval = macro_recall_interval(truth, guesses, groups[samples], samples)
    return Scores(classes=classes, confusion=confusion.tolist(), interval=interval)


def macro_recall(truth: Indices, guesses: Indices) -> float:
    return float(np.mean([np.mean(guesses[truth == name] == name) for name in np.unique(truth)]))
