"""Turning a classifier's scores into probabilities, and deciding which are high enough."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices
from workbench.estimators.class_operations import FRONTIER

# Among the surest few answers of even a useless model, a run of right ones is likely.
_LEAST_VOUCHING = 20


def probabilities(scores: Floats, temperature: float = 1.0) -> Floats:
    """Apply softmax to (samples, classes). A score of minus infinity gives zero."""
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)) / temperature)
    return odds / odds.sum(axis=-1, keepdims=True)


def fit_temperature(scores: Floats, truth: Indices, samples: int) -> float:
    """Find the temperature at which held-out scores give the truest probabilities.

    One number for all classes cannot change a best guess, and is sound on few samples. The loss
    is Brier's, which one wild answer cannot sway. As in Platt's scaling, the targets stop short
    of 1 by what `samples` can vouch for.
    """
    classes = scores.shape[1]
    doubt = 1 / (samples + 2)
    targets = np.where(np.eye(classes, dtype=bool)[truth], 1 - doubt, doubt / (classes - 1))
    temperatures = np.geomspace(1e-3, 1e3, 145)
    losses = [((probabilities(scores, each) - targets) ** 2).sum() for each in temperatures]
    return float(temperatures[np.argmin(losses)])


@dataclass(frozen=True)
class Record:
    """How sure each held-out answer was, whether it was right, and whether it was familiar."""

    confidence: Floats
    correct: NDArray[np.bool_]
    familiar: NDArray[np.bool_]

    def threshold(self, accepted_error: float) -> float:
        """Give the lowest confidence above which at most `accepted_error` of answers were wrong.

        Twenty answers must lie above it, or half of them all; otherwise nothing is graded.
        """
        order = np.argsort(self.confidence[self.familiar])
        confidence, wrong = (
            self.confidence[self.familiar][order],
            ~self.correct[self.familiar][order],
        )
        candidates = np.append(FRONTIER, confidence[confidence > FRONTIER])
        first_above = np.searchsorted(confidence, candidates, side="right")
        wrong_from = np.append(np.cumsum(wrong[::-1])[::-1], 0)
        above = len(order) - first_above
        enough = above >= np.clip(len(order) / 2, 1, _LEAST_VOUCHING)
        safe = enough & (wrong_from[first_above] <= accepted_error * above)
        return float(candidates[safe.argmax()]) if safe.any() else 1.0

    def workload(self, threshold: float) -> "Workload":
        graded = self.familiar & (self.confidence > threshold)
        return Workload(
            graded=float(graded.mean()),
            borderline=float((self.familiar & ~graded).mean()),
            unfamiliar=float((~self.familiar).mean()),
            wrong_among_graded=float((graded & ~self.correct).sum() / max(graded.sum(), 1)),
        )


@dataclass(frozen=True)
class Workload:
    """The shares of held-out samples under each status."""

    graded: float
    borderline: float
    unfamiliar: float
    wrong_among_graded: float

    @property
    def needs_a_person(self) -> float:
        return 1 - self.graded
