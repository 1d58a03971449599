"""What a training run found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from instruments.readings import Indices
from workbench.bench.train.evaluation import Evaluation
from workbench.bench.train.ranking import Rank, Ranking
from workbench.samples import Sample
from workbench.validation.calibration import probabilities
from workbench.validation.predictions import Predictions

_UNLIKELY = 0.15


@dataclass(frozen=True)
class LabelCheck:
    """A training sample, and how probable its own label looked while it was held out."""

    sample: Sample
    guess: str
    label_probability: float


@dataclass(frozen=True)
class TrainingResult(Evaluation):
    """A trained model and the evidence for its score.

    `samples` are those trained on, in the order of the model's table, then a second dataset's.
    """

    own_predictions: Predictions
    """The held-out answers of the saved model's own recipe and settings."""
    ranking: Ranking
    """The recipes that `auto` tried, or the one that was asked for."""
    choices: tuple[Rank, ...]
    """Each setting tried. The best was picked by these very scores, so it flatters."""
    label_checks: tuple[LabelCheck, ...]
    """Every validated training sample, the least probable label first."""
    duplicates: tuple[tuple[Sample, ...], ...]

    @property
    def suspects(self) -> list[LabelCheck]:
        """The samples whose label is likely wrong: a near miss between two grades is not."""
        return [
            each
            for each in self.label_checks
            if each.guess != each.sample.label and each.label_probability < _UNLIKELY
        ]

    def confused(self, label: str, guess: str) -> list[Sample]:
        """Return the samples behind one cell of the saved model's confusion matrix."""
        answers, position = self.own_predictions, self.own_predictions.classes.index
        in_cell = (answers.truth == position(label)) & (answers.guesses == position(guess))
        return [self.samples[each] for each in np.unique(answers.samples[in_cell])]


def duplicates_among(samples: Sequence[Sample], numbers: Indices) -> tuple[tuple[Sample, ...], ...]:
    """Gather the samples that share a number."""
    values, counts = np.unique(numbers, return_counts=True)
    return tuple(
        tuple(samples[at] for at in np.flatnonzero(numbers == each).tolist())
        for each in values[counts > 1]
    )


def check_labels(
    predictions: Predictions, samples: Sequence[Sample], temperature: float
) -> tuple[LabelCheck, ...]:
    """Average each sample's held-out probabilities, and sort by that of its own label."""
    classes = predictions.classes
    answered, position = np.unique(predictions.samples, return_inverse=True)
    means = np.zeros((len(answered), len(classes)))
    np.add.at(means, position, probabilities(predictions.scores, temperature))
    means /= means.sum(axis=1, keepdims=True)
    checks = [
        LabelCheck(samples[at], classes[own.argmax()], float(own[classes.index(samples[at].label)]))
        for at, own in zip(answered, means, strict=True)
    ]
    return tuple(sorted(checks, key=lambda check: check.label_probability))
