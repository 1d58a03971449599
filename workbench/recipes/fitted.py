"""A recipe after fitting: plain arrays that score features, with no need of scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats
from workbench.estimators.runtime import Chain, RuntimeClassifier


@dataclass(frozen=True, eq=False)
class FittedPipeline:
    """Each feature set is prepared by itself, then all jointly, then they are classified."""

    sets: tuple[Chain, ...]
    joint: Chain
    classifier: RuntimeClassifier

    def prepared(self, vectors: Floats) -> Floats:
        """Give (samples, features) as the classifier sees them."""
        columns = split_sets(vectors, [chain.inputs for chain in self.sets])
        return self.joint(
            np.hstack([chain(own) for chain, own in zip(self.sets, columns, strict=True)])
        )

    def scores(self, vectors: Floats, classes: Sequence[str]) -> Floats:
        """Give (samples, classes). A class that was never learned scores minus infinity."""
        return self.scores_of_prepared(self.prepared(vectors), classes)

    def scores_of_prepared(self, prepared: Floats, classes: Sequence[str]) -> Floats:
        scores = np.full((len(prepared), len(classes)), -np.inf)
        learned = [classes.index(name) for name in self.classifier.classes]
        scores[:, learned] = self.classifier.scores(prepared)
        return scores


def split_sets(vectors: Floats, widths: Sequence[int]) -> list[Floats]:
    return np.split(vectors, np.cumsum(widths[:-1], dtype=int), axis=1)
