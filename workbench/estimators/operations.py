"""The arithmetic of fitted estimators, as plain arrays and NumPy alone.

An operation maps (n, inputs) to (n, outputs). `runtime` chains and stores them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats, Indices
from workbench.features.spectra import detrend, emsc, msc, savitzky_golay, snv

# Stands in for a probability of zero, whose logarithm could not be calibrated.
LEAST_PROBABILITY = 1e-6

_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "identity": lambda x: x,
    "logistic": lambda x: (1 + np.tanh(x / 2)) / 2,
    "relu": lambda x: np.maximum(x, 0),
    "root": lambda x: np.sqrt(np.abs(x)),
    "tanh": np.tanh,
}


class Operation(ABC):
    @abstractmethod
    def __call__(self, X: Floats) -> Floats: ...

    def outputs(self, inputs: int) -> int:
        """Return the number of output columns. Raises ValueError if `inputs` does not fit."""
        return inputs

    def _require(self, *conditions: object) -> None:
        if not all(conditions):
            raise ValueError(f"The values of {type(self).__name__} do not fit together.")


def run(operations: Iterable[Operation], X: Floats) -> Floats:
    for operation in operations:
        X = operation(X)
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


def are_indices(indices: Indices, count: int) -> bool:
    return indices.ndim == 1 and indices.size > 0 and 0 <= indices.min() <= indices.max() < count


@dataclass(frozen=True, eq=False)
class Select(Operation):
    columns: Indices

    def __call__(self, X: Floats) -> Floats:
        return X[:, self.columns]

    def outputs(self, inputs: int) -> int:
        self._require(are_indices(self.columns, inputs))
        return len(self.columns)


@dataclass(frozen=True, eq=False)
class Scale(Operation):
    """(X - centre) / spread, column by column."""

    centre: Floats
    spread: Floats

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) / self.spread

    def outputs(self, inputs: int) -> int:
        self._require(self.centre.shape == self.spread.shape == (inputs,), self.spread.all())
        return inputs


@dataclass(frozen=True, eq=False)
class Linear(Operation):
    weights: Floats  # (inputs, outputs)
    bias: Floats

    def __call__(self, X: Floats) -> Floats:
        return X @ self.weights + self.bias

    def outputs(self, inputs: int) -> int:
        self._require(self.bias.ndim == 1, self.weights.shape == (inputs, self.bias.size))
        return len(self.bias)


@dataclass(frozen=True, eq=False)
class Snv(Operation):
    def __call__(self, X: Floats) -> Floats:
        return snv(X)


@dataclass(frozen=True, eq=False)
class Msc(Operation):
    reference: Floats

    def __call__(self, X: Floats) -> Floats:
        return msc(X, self.reference)

    def outputs(self, inputs: int) -> int:
        self._require(self.reference.shape == (inputs,))
        return inputs


@dataclass(frozen=True, eq=False)
class Smooth(Operation):
    window: int
    order: int
    derivative: int

    def __call__(self, X: Floats) -> Floats:
        return savitzky_golay(X, self.window, self.order, self.derivative)

    def outputs(self, inputs: int) -> int:
        self._require(self.window % 2, 0 <= self.derivative <= self.order < self.window)
        return inputs


@dataclass(frozen=True, eq=False)
class SmoothRanges(Smooth):
    """Filters each range of points by itself. `starts` are the first points of the ranges."""

    starts: Indices

    def __call__(self, X: Floats) -> Floats:
        ranges = np.split(X, self.starts[1:], axis=1)
        return np.hstack([Smooth.__call__(self, each) for each in ranges])

    def outputs(self, inputs: int) -> int:
        self._require(are_indices(self.starts, inputs), (np.diff(self.starts) > 0).all())
        return super().outputs(inputs)


@dataclass(frozen=True, eq=False)
class Detrend(Operation):
    basis: Floats  # (inputs, polynomials)

    def __call__(self, X: Floats) -> Floats:
        return detrend(X, self.basis)

    def outputs(self, inputs: int) -> int:
        self._require(self.basis.shape[:-1] == (inputs,))
        return inputs


@dataclass(frozen=True, eq=False)
class Emsc(Operation):
    reference: Floats
    basis: Floats

    def __call__(self, X: Floats) -> Floats:
        return emsc(X, self.reference, self.basis)

    def outputs(self, inputs: int) -> int:
        self._require(self.reference.shape == self.basis.shape[:-1] == (inputs,))
        return inputs


@dataclass(frozen=True, eq=False)
class Activation(Operation):
    function: str

    def __call__(self, X: Floats) -> Floats:
        return _ACTIVATIONS[self.function](X)

    def outputs(self, inputs: int) -> int:
        self._require(self.function in _ACTIVATIONS)
        return inputs


@dataclass(frozen=True, eq=False)
class Distances(Operation):
    """Squared distance to each of the points."""

    points: Floats  # (outputs, inputs)

    def __call__(self, X: Floats) -> Floats:
        return squared_distances(X, self.points)

    def outputs(self, inputs: int) -> int:
        self._require(self.points.shape[1:] == (inputs,))
        return len(self.points)


@dataclass(frozen=True, eq=False)
class Rbf(Operation):
    """Squared distances to the values of the Gaussian kernel."""

    gamma: float

    def __call__(self, X: Floats) -> Floats:
        return np.exp(-self.gamma * X)

    def outputs(self, inputs: int) -> int:
        self._require(self.gamma >= 0)
        return inputs


@dataclass(frozen=True, eq=False)
class LogSoftmax(Operation):
    def __call__(self, X: Floats) -> Floats:
        shifted = X - X.max(axis=1, keepdims=True)
        return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Log(Operation):
    """Probabilities to finite log-probabilities."""

    def __call__(self, X: Floats) -> Floats:
        return np.log(np.maximum(X, LEAST_PROBABILITY))
