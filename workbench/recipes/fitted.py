"""A recipe after fitting: plain arrays that score features, with no need of scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats
from workbench.estimators.runtime import Chain, RuntimeClassifier


@dataclass(frozen=True, eq=False)
class Preprocessor:
    """Each feature set is pretreated and scaled by itself, then all are reduced jointly."""

    sets: tuple[Chain, ...]
    joint: Chain

    def scale(self, vectors: Floats) -> Floats:
        """Pretreat and scale (samples, features), keeping every column."""
        columns = split_sets(vectors, [chain.inputs for chain in self.sets])
        return np.hstack([chain(own) for chain, own in zip(self.sets, columns, strict=True)])

    def transform(self, vectors: Floats) -> Floats:
        """Turn (samples, features) into the classifier's input."""
        return self.joint(self.scale(vectors))


@dataclass(frozen=True, eq=False)
class FittedPipeline(Preprocessor):
    """A preprocessor and the classifier that follows it."""

    classifier: RuntimeClassifier

    def classify(self, transformed: Floats, classes: Sequence[str]) -> Floats:
        """Return scores (samples, classes). A class that was never learned has minus infinity."""
        scores = np.full((len(transformed), len(classes)), -np.inf)
        learned = [classes.index(name) for name in self.classifier.classes]
        scores[:, learned] = self.classifier.scores(transformed)
        return scores

    def scores(self, vectors: Floats, classes: Sequence[str]) -> Floats:
        """Transform and classify (samples, features)."""
        return self.classify(self.transform(vectors), classes)


def split_sets(vectors: Floats, widths: Sequence[int]) -> list[Floats]:
    """Split (samples, features) into the columns of each feature set."""
    return np.split(vectors, np.cumsum(widths[:-1], dtype=int), axis=1)
