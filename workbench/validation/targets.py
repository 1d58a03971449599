"""What training needs to know about a kind of target: its splitter, metric and calibration."""

from collections.abc import Sequence

import numpy as np

from instruments.readings import Floats, Indices
from workbench.validation.calibration import fit_temperature
from workbench.validation.metrics import Scores, macro_recall, score
from workbench.validation.predictions import Predictions
from workbench.validation.splits import GroupSplitter, Split, ValidationSettings

_FEW_SAMPLES = 400


class ClassTarget:
    """One class a sample: stratified group splits, macro recall and temperature scaling.

    `truth` has each sample's class as a position in `classes`.
    """

    def __init__(self, splitter: GroupSplitter, classes: Sequence[str]) -> None:
        self.splitter = splitter
        self.classes = tuple(classes)
        self.truth = np.array([self.classes.index(label) for label in splitter.labels])

    def inner_splits(self, training: Indices) -> list[Split]:
        """Split a training part again, to choose in. There are none if it has too few groups."""
        if not self.splitter.can_validate(training):
            return []
        folds = 5 if len(training) < _FEW_SAMPLES else 3
        return self.splitter.splits(ValidationSettings(folds=folds, repeats=1), training)

    def pool(self, splits: Sequence[Split], outputs: Sequence[Floats]) -> Predictions:
        """Join the scores (test samples, classes) of each split."""
        samples = np.concatenate([split.test for split in splits])
        repeats = np.concatenate([np.full(len(split.test), split.repeat) for split in splits])
        return Predictions(self.classes, samples, self.truth[samples], repeats, np.vstack(outputs))

    def metric(self, predictions: Predictions) -> float:
        """Return the figure by which candidates are chosen. Higher is better."""
        return macro_recall(predictions.truth, predictions.guesses)

    def standard_error(self, metric: float, sample_count: int) -> float:
        return float(np.sqrt(metric * (1 - metric) / sample_count))

    def score(self, predictions: Predictions) -> Scores:
        """Return the metric with its interval and the confusion matrix."""
        return score(predictions, self.splitter.groups)

    def calibrate(self, predictions: Predictions) -> float:
        """Return the temperature that turns these scores into true probabilities."""
        return fit_temperature(predictions.scores, predictions.truth, predictions.sample_count)
