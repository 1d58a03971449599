"""Nested cross-validation: candidates are chosen inside each training part, and scored outside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats
from workbench.validation.predictions import Predictions
from workbench.validation.splits import Split
from workbench.validation.targets import ClassTarget

FitPredict = Callable[[Split], list[Floats]]
"""Fits every candidate to a split's training part, and returns each one's output for the rest."""


@dataclass(frozen=True)
class FoldResult:
    """For each candidate, its output on `split.test` and its metric within `split.train`.

    Without an inner loop the metrics are all zero, so the first candidate is chosen.
    """

    split: Split
    outputs: Sequence[Floats]
    inner_metrics: Sequence[float]

    def only(self, candidates: slice) -> "FoldResult":
        return FoldResult(self.split, self.outputs[candidates], self.inner_metrics[candidates])


def evaluate_fold(
    fit_predict: FitPredict, target: ClassTarget, nested: bool, split: Split
) -> FoldResult:
    """Try the candidates on one split and, if `nested`, on inner splits of its training part."""
    inner_splits = target.inner_splits(split.train) if nested else []
    by_candidate = zip(*map(fit_predict, inner_splits), strict=True)
    metrics = [target.metric(target.pool(inner_splits, outputs)) for outputs in by_candidate]
    outputs = fit_predict(split)
    return FoldResult(split, outputs, metrics or [0.0] * len(outputs))


@dataclass(frozen=True, eq=False)
class SearchResult:
    """One recipe's candidates on every split.

    The best candidate is chosen or, with `prefer_first`, the first within a standard error of it.
    """

    target: ClassTarget
    folds: Sequence[FoldResult]
    prefer_first: bool

    @property
    def splits(self) -> list[Split]:
        return [fold.split for fold in self.folds]

    def predictions(self, candidate: int) -> Predictions:
        return self.target.pool(self.splits, [fold.outputs[candidate] for fold in self.folds])

    def nested_predictions(self) -> Predictions:
        """Pool the answers of the candidate that each training part chose."""
        outputs = [fold.outputs[self.inner_choice(fold)] for fold in self.folds]
        return self.target.pool(self.splits, outputs)

    def inner_choice(self, fold: FoldResult) -> int:
        return self._choose(fold.inner_metrics, len(fold.split.train))

    def best_candidate(self) -> int:
        """Choose by the outer folds, for the model that is fitted to all the samples."""
        pooled = [self.predictions(each) for each in range(len(self.folds[0].outputs))]
        return self._choose([self.target.metric(each) for each in pooled], pooled[0].sample_count)

    def _choose(self, metrics: Sequence[float], sample_count: int) -> int:
        if self.prefer_first:
            return one_standard_error_rule(self.target, metrics, sample_count)
        return int(np.argmax(metrics))


def inner_picks(searches: Sequence[SearchResult]) -> list[tuple[int, int]]:
    """Return, for each split, the search and the candidate that its training part picked."""
    picks = []
    for folds in zip(*(search.folds for search in searches), strict=True):
        choices = [search.inner_choice(fold) for search, fold in zip(searches, folds, strict=True)]
        metrics = [fold.inner_metrics[choice] for fold, choice in zip(folds, choices, strict=True)]
        best = one_standard_error_rule(searches[0].target, metrics, len(folds[0].split.train))
        picks.append((best, choices[best]))
    return picks


def nested_predictions(searches: Sequence[SearchResult]) -> Predictions:
    """Pool the answers of the whole procedure, which also picks among the searches."""
    outputs = [
        searches[search].folds[fold].outputs[candidate]
        for fold, (search, candidate) in enumerate(inner_picks(searches))
    ]
    return searches[0].target.pool(searches[0].splits, outputs)


def one_standard_error_rule(
    target: ClassTarget, metrics: Sequence[float], sample_count: int
) -> int:
    """Pick the first of `metrics`, listed simplest first, within a standard error of the best."""
    enough = max(metrics) - target.standard_error(max(metrics), sample_count)
    return next(position for position, metric in enumerate(metrics) if metric >= enough)
