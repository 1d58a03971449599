"""Learning vector quantisation (Kohonen's LVQ1)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.cluster import KMeans

from instruments.readings import Floats
from workbench.estimators.base import DecisionClassifier
from workbench.estimators.class_operations import Nearest
from workbench.estimators.operations import Distances, squared_distances


class LVQ(DecisionClassifier):
    """The nearest prototype decides.

    The prototypes are shared evenly among the classes, at least one each and no more than a class
    has distinct samples, and start at its k-means centres. Each sample then draws its nearest
    prototype closer, or pushes it off if of another class, at a rate that falls linearly to zero.
    """

    def __init__(
        self,
        prototypes: int = 24,
        epochs: int = 20,
        learning_rate: float = 0.05,
        random_state: int = 0,
    ) -> None:
        self.prototypes = prototypes
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y)
        classes = len(self.classes_)
        shares = np.bincount(np.arange(max(self.prototypes, classes)) % classes)
        starts = [self._centres(X[codes == code], share) for code, share in enumerate(shares)]
        points = np.vstack(starts)
        owners = np.repeat(np.arange(classes), [len(start) for start in starts])

        generator = np.random.default_rng(self.random_state)
        order = generator.permuted(np.tile(np.arange(len(X)), (self.epochs, 1)), axis=1).ravel()
        rates = np.linspace(self.learning_rate, 0, len(order), endpoint=False)
        for row, rate in zip(order, rates, strict=True):
            offsets = X[row] - points
            winner = np.vecdot(offsets, offsets).argmin()
            points[winner] += offsets[winner] * (rate if owners[winner] == codes[row] else -rate)

        self.prototypes_, self.prototype_classes_ = points, self.classes_[owners]
        typical = float(squared_distances(X, points).mean()) or 1.0
        self.operations_ = (Distances(points), Nearest(owners, classes, typical))
        return self

    def _centres(self, members: Floats, count: int) -> Floats:
        distinct = np.unique(members, axis=0)
        if len(distinct) <= count:
            return distinct
        return KMeans(count, n_init=1, random_state=self.random_state).fit(members).cluster_centers_
