"""Scores of held-out answers, pooled before they are counted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from instruments.readings import Indices

_RESAMPLES = 1000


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
    def macro_recall(self) -> float:
        return float(np.mean(list(self.recall.values())))

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    def within_one(self, scale: Sequence[str]) -> float:
        """Give the share of answers at most one step along `scale` from the truth."""
        steps = np.array([scale.index(name) for name in self.classes])
        return float(self.counts[abs(steps[:, None] - steps) <= 1].sum() / self.counts.sum())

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


def score(
    classes: Sequence[str], truth: Indices, guesses: Indices, groups: Indices, samples: int
) -> Scores:
    """Score answers, given as positions in `classes`, of `samples` different samples."""
    confusion = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(confusion, (truth, guesses), 1)
    return Scores(
        classes=tuple(classes),
        confusion=confusion.tolist(),
        interval=_interval(truth, guesses, groups, samples),
    )


def macro_recall(truth: Indices, guesses: Indices) -> float:
    return float(np.mean([np.mean(guesses[truth == name] == name) for name in np.unique(truth)]))


def one_standard_error_rule(recalls: Sequence[float], samples: int) -> int:
    """Pick the first of `recalls`, listed simplest first, within a standard error of the best."""
    best = max(recalls)
    enough = best - np.sqrt(best * (1 - best) / samples)
    return next(position for position, recall in enumerate(recalls) if recall >= enough)


def _interval(
    truth: Indices, guesses: Indices, groups: Indices, samples: int
) -> tuple[float, float]:
    """Resample whole groups (the Bayesian bootstrap, in which no class ever drops out).

    Few groups understate their own spread, so the width is that of Student's t. A run without
    a single error has no spread at all, so the interval is never narrower than Wilson's.
    """
    from scipy import stats

    group_of = np.unique(groups, return_inverse=True)[1]
    class_of = np.unique(truth, return_inverse=True)[1]
    count = int(group_of.max()) + 1
    tried, found = np.zeros((2, count, class_of.max() + 1))
    np.add.at(tried, (group_of, class_of), 1)
    np.add.at(found, (group_of, class_of), truth == guesses)
    centre = float((found.sum(axis=0) / tried.sum(axis=0)).mean())
    weights = np.random.default_rng(0).standard_exponential((_RESAMPLES, count), dtype=np.float32)
    resampled = ((weights @ found) / (weights @ tried)).mean(axis=1)
    freedom = max(count - 1, 1)
    reach = stats.t.ppf(0.975, freedom) * resampled.std() * np.sqrt((count + 1) / freedom)
    wilson = stats.binomtest(round(centre * samples), samples).proportion_ci(method="wilson")
    return max(min(centre - reach, wilson.low), 0.0), min(max(centre + reach, wilson.high), 1.0)
