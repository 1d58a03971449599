"""How probable an answer must be to be graded, and the work that this leaves to people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices
from workbench.estimators.class_operations import FRONTIER

UNLABELLED = -1
NOTHING_GRADED = 1.0
"""The threshold that no probability exceeds."""

# Among the surest few answers of even a useless model, a run of right ones is likely.
_LEAST_SAMPLES_ABOVE = 20
_EXCESS_LEVEL = 0.01


@dataclass(frozen=True)
class Workload:
    """The shares of samples under each status, and the share of the graded that is wrong."""

    graded: float
    borderline: float
    unfamiliar: float
    wrong_among_graded: float

    @property
    def needs_a_person(self) -> float:
        return 1 - self.graded


@dataclass(frozen=True, eq=False)
class HeldOutVerdicts:
    """Held-out answers, from which the statuses under any threshold follow. One entry each."""

    samples: Indices
    truth: Indices
    """A number for the true class, or `UNLABELLED`."""
    confidence: Floats
    """The probability of the best guess."""
    correct: NDArray[np.bool_]
    familiar: NDArray[np.bool_]
    between: NDArray[np.bool_]
    """Whether the sample lies outside its predicted class, towards another."""

    @classmethod
    def joined(cls, parts: Sequence["HeldOutVerdicts"]) -> "HeldOutVerdicts":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def of_samples(self, samples: Indices) -> "HeldOutVerdicts":
        """Return the first answer for each of these samples."""
        answered, first = np.unique(self.samples, return_index=True)
        kept = first[np.isin(answered, samples)]
        return HeldOutVerdicts(*(values[kept] for values in vars(self).values()))

    def graded(self, threshold: float) -> NDArray[np.bool_]:
        return self.familiar & ~self.between & (self.confidence > threshold)

    def workload(self, threshold: float) -> Workload:
        graded = self.graded(threshold)
        wrong, checked = self.errors(threshold)
        return Workload(
            graded=float(graded.mean()),
            borderline=float((self.familiar & ~graded).mean()),
            unfamiliar=float((~self.familiar).mean()),
            wrong_among_graded=wrong / max(checked, 1),
        )

    def errors(self, threshold: float) -> tuple[int, int]:
        """Count the graded answers that are wrong, and all those that have a label."""
        checked = self.graded(threshold) & (self.truth != UNLABELLED)
        return int((checked & ~self.correct).sum()), int(checked.sum())

    def exceed(self, accepted_error: float, threshold: float) -> bool:
        """Tell whether more of the graded are wrong than bad luck could explain."""
        wrong, checked = self.errors(threshold)
        if wrong <= accepted_error * checked:
            return False
        from scipy.special import bdtrc

        return bool(bdtrc(wrong - 1, checked, accepted_error) < _EXCESS_LEVEL)

    def protecting_threshold(self) -> float:
        """Return the lowest threshold, from 60 % up, at which no class is mostly graded wrongly."""
        wrong, least = self.graded(FRONTIER) & ~self.correct, FRONTIER
        for name, size in zip(*np.unique(self.truth, return_counts=True), strict=True):
            surest_first = np.sort(self.confidence[wrong & (self.truth == name)])[::-1]
            least = max([least, *surest_first[size // 2 :][:1]])
        return float(least)

    def threshold(self, accepted_error: float, least: float = FRONTIER) -> float:
        """Return the lowest threshold from `least` up that keeps within `accepted_error`.

        The error among the graded must do so both as counted and with the classes weighed
        equally, so that a rare class cannot be sacrificed. Twenty samples must be graded, or half
        of those that could be.
        """
        eligible = self.graded(0)
        order = np.flatnonzero(eligible)[np.argsort(self.confidence[eligible])]
        confidence, wrong = self.confidence[order], ~self.correct[order]
        candidates = np.append(least, confidence[confidence > least])
        first_above = np.searchsorted(confidence, candidates, side="right")

        def total_above(values: Floats) -> Floats:
            return np.append(np.cumsum(values[::-1])[::-1], 0)[first_above]

        repeats = len(self.samples) / len(np.unique(self.samples))
        safe = len(order) - first_above >= np.clip(
            len(order) / 2, 1, _LEAST_SAMPLES_ABOVE * repeats
        )
        for weights in (np.ones(len(order)), 1 / np.bincount(self.truth)[self.truth[order]]):
            safe &= total_above(weights * wrong) <= accepted_error * total_above(weights) + 1e-12
        return float(candidates[safe.argmax()]) if safe.any() else NOTHING_GRADED
