"""The difference between two models' scores on the same samples, with its 95 % interval.

The spread is that of a jackknife over whole groups, so a lot that one model happens to like
counts once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices


class Difference(NamedTuple):
    """The second model's score less the first's. One group alone gives no interval."""

    value: float
    interval: tuple[float, float] | None

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]


def macro_recall_difference(
    truth: Indices, first_right: NDArray[np.bool_], second_right: NDArray[np.bool_], groups: Indices
) -> Difference:
    """Compare two classifiers, by which samples each got right."""
    class_of, group_of = _numbered(truth), _numbered(groups)
    tried, gained = np.zeros((2, group_of.max() + 1, class_of.max() + 1))
    np.add.at(tried, (group_of, class_of), 1)
    np.add.at(gained, (group_of, class_of), second_right.astype(int) - first_right)
    sizes, gains = tried.sum(axis=0), gained.sum(axis=0)
    without_each = ((gains - gained) / np.maximum(sizes - tried, 1)).mean(axis=1)
    # Models that never disagreed may yet: allow for one case each way, as Bonett and Price do.
    unseen = 2 * float(np.mean((len(sizes) * sizes) ** -2))
    value, ends = _jackknifed(float(np.mean(gains / sizes)), without_each, unseen)
    return Difference(value, ends and (max(ends[0], -1.0), min(ends[1], 1.0)))


def rmse_difference(first_errors: Floats, second_errors: Floats, groups: Indices) -> Difference:
    """Compare two calibrations, by their errors."""
    group_of = _numbered(groups)
    others = np.maximum(len(groups) - np.bincount(group_of), 1)
    squares = np.array([np.bincount(group_of, each**2) for each in (first_errors, second_errors)])
    totals = squares.sum(axis=1, keepdims=True)
    first, second = np.sqrt(totals[:, 0] / len(groups))
    without_each = np.sqrt((totals - squares) / others)
    return _jackknifed(float(second - first), without_each[1] - without_each[0])


def _numbered(values: Indices) -> Indices:
    return np.unique(values, return_inverse=True)[1]


def _jackknifed(value: float, without_each: Floats, added_variance: float = 0) -> Difference:
    from scipy import stats

    if not (freedom := len(without_each) - 1):
        return Difference(value, None)
    variance = freedom * without_each.var() + added_variance
    margin = float(stats.t.ppf(0.975, freedom) * np.sqrt(variance))
    return Difference(value, (value - margin, value + margin))
