"""Checking a calibration in use against later reference values, in the manner of ISO 12099."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from instruments.readings import Floats

WARNING_SEPS, ACTION_SEPS = 2, 3
"""The control limits of one difference, in standard errors of prediction."""
LEAST_FOR_BIAS, LEAST_FOR_SLOPE = 3, 8

_LONGEST_RUN = 8
_GROSS_DEVIATIONS = 4
_MAD_TO_DEVIATION = 1.4826


class Alarm(StrEnum):
    """The rules of a control chart. A point breaks one together with the points before it."""

    BEYOND_ACTION_LIMIT = "beyond_action_limit"
    TWO_OF_THREE = "two_of_three"
    NINE_ON_ONE_SIDE = "nine_on_one_side"


@dataclass(frozen=True)
class Performance:
    """Figures of `count` results in the target's unit, each with its limit at 95 %.

    `bias` is the mean of predicted less reference, `sep` the spread about it, and `slope` that of
    reference on predicted. `slope_limit` is its greatest distance from 1 by chance.
    """

    count: int
    bias: float
    bias_limit: float
    sep: float
    sep_limit: float
    slope: float | None = None
    slope_limit: float = np.inf

    @property
    def is_biased(self) -> bool:
        return abs(self.bias) > self.bias_limit

    @property
    def is_skewed(self) -> bool:
        return self.slope is not None and abs(self.slope - 1) > self.slope_limit

    @property
    def is_scattered(self) -> bool:
        return self.sep > self.sep_limit


def performance(
    predicted: Floats, reference: Floats, expected_sep: float, expected_from: int
) -> Performance | None:
    """Test bias and slope by t, and the SEP by F against one from `expected_from` samples.

    Too few results give None.
    """
    from scipy import stats

    if (count := len(predicted)) < LEAST_FOR_BIAS:
        return None
    differences = predicted - reference
    sep = float(differences.std(ddof=1))
    figures = (
        float(differences.mean()),
        float(stats.t.ppf(0.975, count - 1) * sep / np.sqrt(count)),
        sep,
        float(expected_sep * np.sqrt(stats.f.ppf(0.95, count - 1, max(expected_from - 1, 1)))),
    )
    if count < LEAST_FOR_SLOPE or not np.ptp(predicted):
        return Performance(count, *figures)
    line = stats.linregress(predicted, reference)
    slope_limit = stats.t.ppf(0.975, count - 2) * line.stderr
    return Performance(count, *figures, float(line.slope), float(slope_limit))


def alarms(differences: Floats, sep: float) -> list[Alarm | None]:
    """Return the gravest rule that each of these differences breaks, oldest first."""

    def on_one_side(limit: float, least: int, of: int) -> np.ndarray:
        beyond = np.array([differences > limit, differences < -limit])
        windows = sliding_window_view(np.pad(beyond, ((0, 0), (of, 0))), of, axis=1)[:, 1:]
        return (beyond & (windows.sum(axis=2) >= least)).any(axis=0)

    broken = {
        Alarm.BEYOND_ACTION_LIMIT: on_one_side(ACTION_SEPS * sep, 1, of=1),
        Alarm.TWO_OF_THREE: on_one_side(WARNING_SEPS * sep, 2, of=3),
        Alarm.NINE_ON_ONE_SIDE: on_one_side(0, _LONGEST_RUN + 1, of=_LONGEST_RUN + 1),
    }
    return [
        next((alarm for alarm, where in broken.items() if where[at]), None)
        for at in range(len(differences))
    ]


def gross_errors(differences: Floats, sep: float) -> np.ndarray:
    """Mark the differences far from all the others, as a slip of the decimal point is."""
    if len(differences) < LEAST_FOR_BIAS:
        return np.zeros(len(differences), bool)
    distances = np.abs(differences - np.median(differences))
    return distances > _GROSS_DEVIATIONS * max(sep, _MAD_TO_DEVIATION * np.median(distances))
