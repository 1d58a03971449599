"""The arithmetic of fitted estimators, as plain arrays and NumPy alone.

A stage maps (n, inputs) to (n, outputs). Stages are chained and stored by `frozen`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.features.spectra import msc, savitzky_golay, snv

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

# Stands in for a probability of zero, whose logarithm could not be calibrated.
LEAST_PROBABILITY = 1e-6

_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "identity": lambda x: x,
    "logistic": lambda x: (1 + np.tanh(x / 2)) / 2,
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
}


class Stage(ABC):
    @abstractmethod
    def __call__(self, X: Floats) -> Floats: ...

    def outputs(self, inputs: int) -> int:
        """The columns given for so many taken. Raises ValueError if the arrays do not fit."""
        return inputs

    def _require(self, *conditions: object) -> None:
        if not all(conditions):
            raise ValueError(f"The values of a {type(self).__name__} stage do not fit together.")


def run(stages: Iterable[Stage], X: Floats) -> Floats:
    for stage in stages:
        X = stage(X)
    return X


def squared_distances(X: Floats, points: Floats) -> Floats:
    """(n, points) squared Euclidean distances."""
    # Centring keeps the digits that a large common offset would cancel.
    centre = points.mean(axis=0)
    X, points = X - centre, points - centre
    squares = (X**2).sum(axis=1)[:, None] - 2 * (X @ points.T) + (points**2).sum(axis=1)
    return np.maximum(squares, 0)


def column_per_class(weights: Floats) -> Floats:
    """Spread the single decision d of two classes over two columns, -d / 2 and d / 2."""
    return weights * np.array([-0.5, 0.5]) if weights.shape[-1] == 1 else weights


def _are_indices(indices: Integers, count: int) -> bool:
    return indices.ndim == 1 and indices.size > 0 and 0 <= indices.min() <= indices.max() < count


@dataclass(frozen=True, eq=False)
class Select(Stage):
    columns: Integers

    def __call__(self, X: Floats) -> Floats:
        return X[:, self.columns]

    def outputs(self, inputs: int) -> int:
        self._require(_are_indices(self.columns, inputs))
        return len(self.columns)


@dataclass(frozen=True, eq=False)
class Scale(Stage):
    """(X - centre) / spread, column by column."""

    centre: Floats
    spread: Floats

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) / self.spread

    def outputs(self, inputs: int) -> int:
        self._require(self.centre.shape == self.spread.shape == (inputs,), self.spread.all())
        return inputs


@dataclass(frozen=True, eq=False)
class Linear(Stage):
    weights: Floats  # (inputs, outputs)
    bias: Floats

    def __call__(self, X: Floats) -> Floats:
        return X @ self.weights + self.bias

    def outputs(self, inputs: int) -> int:
        self._require(self.bias.ndim == 1, self.weights.shape == (inputs, self.bias.size))
        return len(self.bias)


@dataclass(frozen=True, eq=False)
class Snv(Stage):
    def __call__(self, X: Floats) -> Floats:
        return snv(X)


@dataclass(frozen=True, eq=False)
class Msc(Stage):
    reference: Floats

    def __call__(self, X: Floats) -> Floats:
        return msc(X, self.reference)

    def outputs(self, inputs: int) -> int:
        self._require(self.reference.shape == (inputs,))
        return inputs


@dataclass(frozen=True, eq=False)
class Smooth(Stage):
    window: int
    order: int
    derivative: int

    def __call__(self, X: Floats) -> Floats:
        return savitzky_golay(X, self.window, self.order, self.derivative)

    def outputs(self, inputs: int) -> int:
        self._require(self.window % 2, 0 <= self.derivative <= self.order < self.window)
        return inputs


@dataclass(frozen=True, eq=False)
class Activation(Stage):
    function: str

    def __call__(self, X: Floats) -> Floats:
        return _ACTIVATIONS[self.function](X)

    def outputs(self, inputs: int) -> int:
        self._require(self.function in _ACTIVATIONS)
        return inputs


@dataclass(frozen=True, eq=False)
class Distances(Stage):
    """Squared distance to each of the points."""

    points: Floats  # (outputs, inputs)

    def __call__(self, X: Floats) -> Floats:
        return squared_distances(X, self.points)

    def outputs(self, inputs: int) -> int:
        self._require(self.points.shape[1:] == (inputs,))
        return len(self.points)


@dataclass(frozen=True, eq=False)
class Rbf(Stage):
    """Squared distances to the values of the Gaussian kernel."""

    gamma: float

    def __call__(self, X: Floats) -> Floats:
        return np.exp(-self.gamma * X)

    def outputs(self, inputs: int) -> int:
        self._require(self.gamma >= 0)
        return inputs


@dataclass(frozen=True, eq=False)
class _ByClass(Stage):
    """Gathers columns by the class that each belongs to."""

    owners: Integers
    classes: int

    def outputs(self, inputs: int) -> int:
        self._require(self.owners.shape == (inputs,), _are_indices(self.owners, self.classes))
        return self.classes


@dataclass(frozen=True, eq=False)
class Nearest(_ByClass):
    """Squared distances to minus that of each class's nearest point, in units of `typical`."""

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
        nearest = np.argsort(X, axis=1, kind="stable")[:, : self.count]
        weights = np.ones(nearest.shape)
        if self.weighting == "distance":
            weights /= np.sqrt(np.take_along_axis(X, nearest, axis=1)) + 1e-100
        votes = np.zeros((len(X), self.classes))
        np.add.at(votes, (np.arange(len(X))[:, None], self.owners[nearest]), weights)
        return votes / votes.sum(axis=1, keepdims=True)

    def outputs(self, inputs: int) -> int:
        self._require(self.count > 0, self.weighting in ("uniform", "distance"))
        return super().outputs(inputs)


@dataclass(frozen=True, eq=False)
class Merge(_ByClass):
    """Log-probabilities to those of classes that own several columns, or none."""

    def __call__(self, X: Floats) -> Floats:
        merged = np.full((self.classes, len(X)), -np.inf)
        np.logaddexp.at(merged, self.owners, X.T)
        least = np.minimum(X.min(axis=1), np.log(LEAST_PROBABILITY))
        return np.maximum(merged, least).T


@dataclass(frozen=True, eq=False)
class Gaussians(Stage):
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
class Duels(Stage):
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
class Trees(Stage):
    """The mean of the leaves reached. The nodes of all trees are numbered in one run."""

    roots: Integers
    columns: Integers
    thresholds: Floats
    children: Integers  # (nodes, 2), left then right; a leaf is its own child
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
            _are_indices(self.roots, nodes),
            _are_indices(self.columns, inputs),
            self.thresholds.shape == self.values.shape[:-1] == (nodes,),
            self.children.shape == (nodes, 2),
        )
        # No step leads back, so every walk ends.
        self._require(self.children.max() < nodes, (self.children.T >= np.arange(nodes)).all())
        return self.values.shape[1]


@dataclass(frozen=True, eq=False)
class LogSoftmax(Stage):
    def __call__(self, X: Floats) -> Floats:
        shifted = X - X.max(axis=1, keepdims=True)
        return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Log(Stage):
    """Probabilities to finite log-probabilities."""

    def __call__(self, X: Floats) -> Floats:
        return np.log(np.maximum(X, LEAST_PROBABILITY))
