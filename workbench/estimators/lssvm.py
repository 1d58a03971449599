"""The least-squares support vector machine (Suykens and Vandewalle, 1999)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from instruments.readings import Floats
from workbench.estimators.base import DecisionClassifier, scale_gamma
from workbench.estimators.operations import Distances, Linear, Rbf, squared_distances

C_GRID = (0.1, 1.0, 10.0, 100.0, 1000.0)
GAMMA_FACTORS = (1 / 16, 1 / 4, 1.0, 4.0)


class _Solution(NamedTuple):
    C: float
    gamma: float
    expansion: Linear
    left_out: Floats


class LSSVM(DecisionClassifier):
    """RBF LS-SVM, one class against the rest, with every class weighing the same in all.

    A setting left as None is chosen by the class-weighted leave-one-out error, and among equals
    by the squared leave-one-out residuals. Fitting sets `C_`, `gamma_` and `leave_one_out_`, the
    (n, classes) outputs for each sample of the machine trained on all the others.
    """

    def __init__(self, C: float | None = None, gamma: float | None = None) -> None:
        self.C = C
        self.gamma = gamma

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y)
        counts = np.bincount(codes)
        weights = (counts.mean() / counts)[codes]
        targets = 2 * np.eye(len(counts))[codes] - 1
        distances = squared_distances(X, X)
        costs = C_GRID if self.C is None else [self.C]
        gammas = scale_gamma(X) * np.array(GAMMA_FACTORS) if self.gamma is None else [self.gamma]

        def loss(solution: _Solution) -> tuple[float, float]:
            wrong = solution.left_out.argmax(axis=1) != codes
            squares = ((solution.left_out - targets) ** 2).sum(axis=1)
            return round(float(weights @ wrong), 9), float(weights @ squares)

        solutions = (
            solution
            for gamma in gammas
            for solution in _solve(distances, targets, weights, float(gamma), costs)
        )
        self.C_, self.gamma_, expansion, self.leave_one_out_ = min(solutions, key=loss)
        self.operations_ = (Distances(X.copy()), Rbf(self.gamma_), expansion)
        return self


def _solve(
    distances: Floats, targets: Floats, weights: Floats, gamma: float, costs: Sequence[float]
) -> Iterator[_Solution]:
    """Solve (K + diag(1 / (C weights))) alpha + bias = targets, sum(alpha) = 0, for each C.

    A sample's leave-one-out residual is its alpha over its diagonal element of the system's
    inverse (Cawley, 2006).
    """
    root = np.sqrt(weights)[:, None]
    eigenvalues, vectors = np.linalg.eigh(root * np.exp(-gamma * distances) * root.T)
    vectors *= root
    squares = vectors**2
    projected = vectors.T @ np.column_stack([np.ones(len(targets)), targets])
    for cost in costs:
        inverse = 1 / (np.maximum(eigenvalues, 0) + 1 / cost)
        solved = vectors @ (inverse[:, None] * projected)
        for_ones, for_targets = solved[:, 0], solved[:, 1:]
        bias = for_targets.sum(axis=0) / for_ones.sum()
        alpha = for_targets - np.outer(for_ones, bias)
        diagonal = squares @ inverse - for_ones**2 / for_ones.sum()
        yield _Solution(cost, gamma, Linear(alpha, bias), targets - alpha / diagonal[:, None])
