"""Out-of-fold predictions."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices

ANYTHING_ELSE = "anything else"


@dataclass(frozen=True, eq=False)
class Predictions:
    """A classifier's `scores` (answers, classes) for samples that it was not fitted to.

    A sample has one answer in each repeat. For each answer, `samples` has the sample's position,
    `truth` its class as a position in `classes`, and `repeats` the repeat.
    """

    classes: tuple[str, ...]
    samples: Indices
    truth: Indices
    repeats: Indices
    scores: Floats

    @property
    def guesses(self) -> Indices:
        return self.scores.argmax(axis=1)

    @property
    def sample_count(self) -> int:
        return len(np.unique(self.samples))

    def where(self, kept: NDArray[np.bool_]) -> Self:
        """Return only the answers marked in `kept`."""
        return type(self)(
            self.classes,
            self.samples[kept],
            self.truth[kept],
            self.repeats[kept],
            self.scores[kept],
        )

    def by_repeat(self) -> list[Self]:
        return [self.where(self.repeats == repeat) for repeat in np.unique(self.repeats)]


def identity_predictions(
    name: str, samples: Indices, is_own: NDArray[np.bool_], accepted: NDArray[np.bool_]
) -> Predictions:
    """State an identity model's answers as those of two classes: its own, and anything else."""
    scores = np.column_stack([accepted, ~accepted]).astype(float)
    truth = (~is_own).astype(np.intp)
    return Predictions((name, ANYTHING_ELSE), samples, truth, np.zeros_like(samples), scores)
