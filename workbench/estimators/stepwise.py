"""Stepwise selection of the variables that tell classes apart, by Wilks' lambda."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from instruments.readings import Floats
from workbench.estimators.base import ExportableTransformer, class_means
from workbench.estimators.operations import Select

# A share of a variable's sum of squares that is only rounding.
_NOTHING = 1e-12


@dataclass(frozen=True)
class Step:
    variable: int
    entered: bool  # or else removed
    wilks_lambda: float  # of the selection after this step
    f: float


class StepwiseSelector(ExportableTransformer):
    """Enters the variable that lowers lambda most, and removes any that has become redundant.

    The first always enters. A later one needs a partial F of `f_enter`, and `tolerance` of its
    within-class variance unexplained by those already in. Fitting sets `selected_`, the columns
    kept in ascending order, and `steps_`.
    """

    def __init__(
        self,
        max_variables: int | None = None,
        f_enter: float = 3.84,
        f_remove: float = 2.71,
        tolerance: float = 0.01,
    ) -> None:
        self.max_variables = max_variables
        self.f_enter = f_enter
        self.f_remove = f_remove
        self.tolerance = tolerance

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y)
        total = np.where(np.ptp(X, axis=0) > 0, X - X.mean(axis=0), 0.0)
        total /= np.where(total.any(axis=0), np.linalg.norm(total, axis=0), 1.0)
        within = total - class_means(total, codes)[codes]
        chosen: list[int] = []
        self.steps_: list[Step] = []
        wilks = 1.0
        # The bound only matters if f_remove is set above f_enter, when steps could cycle.
        for _ in range(4 * X.shape[1]):
            step = self._removal(within, total, chosen, wilks)
            step = step or self._entry(within, total, chosen, wilks)
            if step is None:
                break
            self.steps_.append(step)
            chosen, wilks = sorted(set(chosen) ^ {step.variable}), step.wilks_lambda
            if step.f == np.inf:
                break
        self.selected_ = np.array(chosen, dtype=np.intp)
        self.operations_ = (Select(self.selected_),)
        return self

    def _entry(self, within: Floats, total: Floats, chosen: list[int], wilks: float) -> Step | None:
        if len(chosen) >= (self.max_variables or total.shape[1]):
            return None
        left_within, left_total = _unexplained(within, chosen), _unexplained(total, chosen)
        eligible = (left_total > _NOTHING) & (left_within >= self.tolerance * (within**2).sum(0))
        partial = np.divide(left_within, left_total, out=np.ones_like(left_total), where=eligible)
        best = int(partial.argmin())
        f = self._f(partial[best], len(total), len(chosen))
        if chosen and not (eligible[best] and f >= self.f_enter):
            return None
        return Step(best, True, float(wilks * partial[best]), f)

    def _removal(
        self, within: Floats, total: Floats, chosen: list[int], wilks: float
    ) -> Step | None:
        if len(chosen) < 2:
            return None
        # An inverse scatter's diagonal is one over what the other variables leave unexplained.
        of_total, of_within = (
            (np.linalg.pinv(part[:, chosen]) ** 2).sum(axis=1) for part in (total, within)
        )
        partial = of_total / of_within
        worst = int(partial.argmax())
        f = self._f(partial[worst], len(total), len(chosen) - 1)
        if f >= self.f_remove:
            return None
        return Step(chosen[worst], False, float(wilks / partial[worst]), f)

    def _f(self, partial_lambda: float, rows: int, others: int) -> float:
        classes = len(self.classes_)
        freedom = rows - classes - others
        if freedom <= 0:
            return 0.0
        if partial_lambda < _NOTHING:
            return np.inf
        return float(freedom / (classes - 1) * (1 / partial_lambda - 1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _unexplained(centred: Floats, chosen: list[int]) -> Floats:
    """Each column's sum of squares after regression on the chosen columns."""
    basis = np.linalg.qr(centred[:, chosen]).Q
    return ((centred - basis @ (basis.T @ centred)) ** 2).sum(axis=0)
