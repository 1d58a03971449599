"""The operations that give one column a class."""

from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.operations import LEAST_PROBABILITY, Operation, are_indices

FRONTIER = 0.6
"""Up to this probability the tobacco paper calls a reading a frontier. No recipe grades on less."""


@dataclass(frozen=True, eq=False)
class _ByClass(Operation):
    """Gathers columns by the class that each belongs to."""

    owners: Indices
    classes: int

    def outputs(self, inputs: int) -> int:
        self._require(self.owners.shape == (inputs,), are_indices(self.owners, self.classes))
        return self.classes


@dataclass(frozen=True, eq=False)
class Nearest(_ByClass):
    """Scores a class by minus the squared distance to its nearest point, over `typical`."""

    typical: float

    def __call__(self, X: Floats) -> Floats:
        nearest = [X[:, self.owners == owner].min(axis=1) for owner in range(self.classes)]
        return np.column_stack(nearest) / -self.typical

    def outputs(self, inputs: int) -> int:
        self._require(self.typical > 0, len(np.unique(self.owners)) == self.classes)
        return super().outputs(inputs)


@dataclass(frozen=True, eq=False)
class Neighbours(_ByClass):
    """Squared distances to each class's share of the vote. Of equals, the earlier point votes."""

    count: int
    weighting: str

    def __call__(self, X: Floats) -> Floats:
        edge = np.partition(X, self.count - 1, axis=1)[:, self.count - 1, None]
        inside, level = np.less(X, edge), np.equal(X, edge)
        places = self.count - inside.sum(axis=1, keepdims=True)
        rows, voters = np.nonzero(inside | (level & (level.cumsum(axis=1) <= places)))
        weights = 1 / (np.sqrt(X[rows, voters]) + 1e-100) if self.weighting == "distance" else 1
        votes = np.zeros((len(X), self.classes))
        np.add.at(votes, (rows, self.owners[voters]), weights)
        return votes / votes.sum(axis=1, keepdims=True)

    def outputs(self, inputs: int) -> int:
        self._require(0 < self.count <= inputs, self.weighting in ("uniform", "distance"))
        return super().outputs(inputs)


@dataclass(frozen=True, eq=False)
class Merge(_ByClass):
    """Sums the probabilities of each class's columns. Takes and gives log-probabilities."""

    def __call__(self, X: Floats) -> Floats:
        merged = np.full((self.classes, len(X)), -np.inf)
        np.logaddexp.at(merged, self.owners, X.T)
        least = np.minimum(X.min(axis=1), np.log(LEAST_PROBABILITY))
        return np.maximum(merged, least).T


@dataclass(frozen=True, eq=False)
class Gaussians(Operation):
    """Each class's log of prior times density, up to a constant."""

    means: Floats  # (classes, inputs)
    whiteners: Floats  # (classes, inputs, inputs), W with W @ W.T the inverse covariance
    log_peaks: Floats

    def __call__(self, X: Floats) -> Floats:
        pairs = zip(self.means, self.whiteners, strict=True)
        squares = [(((X - mean) @ whitener) ** 2).sum(axis=1) for mean, whitener in pairs]
        return self.log_peaks - np.column_stack(squares) / 2

    def outputs(self, inputs: int) -> int:
        classes = self.log_peaks.size
        self._require(
            self.log_peaks.ndim == 1,
            self.means.shape == (classes, inputs),
            self.whiteners.shape == (classes, inputs, inputs),
        )
        return classes


@dataclass(frozen=True, eq=False)
class Duels(Operation):
    """Margins of the pairs (0, 1), (0, 2) ... (1, 2) ... to each class's worst margin.

    That is smooth where votes are not, and highest for a class that wins all its duels. Where
    none does, the class with most wins is lifted just above the rest.
    """

    classes: int

    def __call__(self, X: Floats) -> Floats:
        first, second = np.triu_indices(self.classes, 1)
        margins = np.full((len(X), self.classes, self.classes), np.inf)
        margins[:, first, second], margins[:, second, first] = X, -X
        worst = margins.min(axis=2)
        winners = np.where(X > 0, first, second)
        most_wins = (winners[:, :, None] == np.arange(self.classes)).sum(axis=1).argmax(axis=1)
        behind = np.flatnonzero(worst.argmax(axis=1) != most_wins)
        worst[behind, most_wins[behind]] = worst[behind].max(axis=1) + 1e-6
        return worst

    def outputs(self, inputs: int) -> int:
        self._require(self.classes > 1, self.classes * (self.classes - 1) == 2 * inputs)
        return self.classes


@dataclass(frozen=True, eq=False)
class Trees(Operation):
    """The mean of the leaves reached. The nodes of all trees are numbered in one run."""

    roots: Indices
    columns: Indices
    thresholds: Floats
    children: Indices  # (nodes, 2), left then right; a leaf is its own child
    values: Floats  # (nodes, outputs)

    def __call__(self, X: Floats) -> Floats:
        # The thresholds were placed between single-precision values.
        limit = np.finfo(np.float32).max
        single = X.clip(-limit, limit).astype(np.float32)
        rows = np.arange(len(X))
        nodes = np.repeat(self.roots[:, None], len(X), axis=1)
        while True:
            right = single[rows, self.columns[nodes]] > self.thresholds[nodes]
            reached = self.children[nodes, right.astype(np.intp)]
            if np.array_equal(reached, nodes):
                return np.add.reduce(self.values[nodes]) / len(self.roots)
            nodes = reached

    def outputs(self, inputs: int) -> int:
        nodes = self.columns.size
        self._require(
            are_indices(self.roots, nodes),
            are_indices(self.columns, inputs),
            self.thresholds.shape == self.values.shape[:-1] == (nodes,),
            self.children.shape == (nodes, 2),
        )
        # No step leads back, so every walk ends.
        self._require(self.children.max() < nodes, (np.arange(nodes) <= self.children.T).all())
        return self.values.shape[1]
