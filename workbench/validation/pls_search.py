"""The nested search among PLS regressions: components, candidates, and whether to average them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.pls import held_out_paths
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.regression_metrics import Residuals
from workbench.validation.splits import Split

# A candidate's weight falls with this power of its mean squared error.
_WEIGHT_POWER = 4
_MOST_AVERAGED = 10
# Fewer components are taken if their mean squared error is within this of the least.
_PARSIMONY = 1.02


class Member(NamedTuple):
    """A candidate, by its position in the search, with its share of an average."""

    candidate: int
    components: int
    weight: float


@dataclass(frozen=True, eq=False)
class Tuned:
    """A candidate within one training part.

    `curve` is its RMSE by components. `residuals` are those of the part's own folds at the chosen
    `components`, and `predictions` are for the samples outside the part.
    """

    curve: Floats
    components: int
    residuals: Floats
    predictions: Floats


class PlsSearch:
    """Takes candidates one at a time, so that only one transform of the features is in memory.

    Every choice for an outer split is made on inner splits of its training part. The choices of
    the saved model are made on the outer splits.
    """

    def __init__(
        self, target: NumericTarget, splits: Sequence[Split], components: int | None = None
    ) -> None:
        self.target, self.splits = target, splits
        self._components = components
        self._folds = [*(target.inner_splits(split.train) for split in splits), splits]
        self._held_out = [_tested(folds) for folds in self._folds]
        self._tuned: list[list[Tuned]] = [[] for _ in self._folds]
        self._plain: list[bool] = []

    @property
    def samples(self) -> Indices:
        """The sample of each of the `nested_predictions`."""
        return self._held_out[-1]

    def tune(self, X: Floats, most_components: int) -> list[Tuned]:
        """Try PLS on `X` (samples, variables) in every training part. Safe on any thread."""
        y = self.target.values
        parts = [(split.train, split.test) for folds in self._folds for split in folds]
        paths = iter(held_out_paths(X, y, parts, self._components or most_components))
        by_part = [[next(paths) for _ in folds] for folds in self._folds]
        outer = [*by_part[-1], np.empty((len(by_part[-1][0]), 0))]
        tuned = []
        for own, held_out, beyond in zip(by_part, self._held_out, outer, strict=True):
            residuals = np.hstack(own) - y[held_out]
            errors = np.mean(residuals**2, axis=1)
            count = self._components or int(np.argmax(errors <= _PARSIMONY * errors.min())) + 1
            kept = residuals[count - 1].copy(), beyond[count - 1].copy()
            tuned.append(Tuned(np.sqrt(errors), count, *kept))
        return tuned

    def add(self, tuned: Sequence[Tuned], plain: bool = True) -> None:
        """Enter what `tune` returned. A `plain` candidate is preferred to an average."""
        for candidates, each in zip(self._tuned, tuned, strict=True):
            candidates.append(each)
        self._plain.append(plain)

    def nested_predictions(self) -> Floats:
        """Return the held-out predictions of the whole procedure, split after split."""
        return np.concatenate(
            [
                sum(each.weight * tuned[each.candidate].predictions for each in self._choose(at))
                for at, tuned in enumerate(self._tuned[:-1])
            ]
        )

    def residuals(self) -> Residuals:
        """Return the `nested_predictions` beside their reference values."""
        samples, target = self.samples, self.target
        truth, groups = target.values[samples], target.splitter.groups[samples]
        return Residuals(samples, truth, self.nested_predictions(), groups)

    def best(self) -> list[Member]:
        """Return what the saved model consists of, heaviest first."""
        return self._choose(-1)

    def curve(self, candidate: int) -> Floats:
        """Return a candidate's RMSE on the outer splits, with one component, two, and so on."""
        return self._tuned[-1][candidate].curve

    def components(self, candidate: int) -> int:
        return self._tuned[-1][candidate].components

    def _choose(self, part: int) -> list[Member]:
        """Average the best candidates, unless the best plain one is within a standard error."""
        tuned = self._tuned[part]
        residuals = np.array([each.residuals for each in tuned])
        errors = np.maximum(np.mean(residuals**2, axis=1), 1e-300)
        plain = int(np.where(self._plain, errors, np.inf).argmin())
        best = np.argsort(errors, kind="stable")[:_MOST_AVERAGED]
        weights = (errors[best[0]] / errors[best]) ** _WEIGHT_POWER
        best, weights = best[weights > 0.05], weights[weights > 0.05]
        weights /= weights.sum()
        gains = residuals[plain] ** 2 - (weights @ residuals[best]) ** 2
        groups = self.target.splitter.groups[self._held_out[part]]
        if all(self._plain) or gains.mean() <= _standard_error(gains, groups):
            best, weights = np.array([plain]), np.ones(1)
        return [
            Member(at, tuned[at].components, weight)
            for at, weight in zip(best.tolist(), weights.tolist(), strict=True)
        ]


def _tested(splits: Sequence[Split]) -> Indices:
    return np.concatenate([split.test for split in splits])


def _standard_error(values: Floats, groups: Indices) -> float:
    """Of the mean of values that are independent only from group to group."""
    totals = np.bincount(np.unique(groups, return_inverse=True)[1], values - values.mean())
    return float(np.sqrt(totals @ totals * len(totals) / max(len(totals) - 1, 1)) / len(values))
