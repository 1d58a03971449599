"""How well numbers were predicted, how far a prediction can be trusted, and whether at all."""

import numpy as np
from pydantic import BaseModel, ConfigDict

from instruments.readings import Floats, Indices

_RESAMPLES = 500
_COVERAGE = 0.95
_SIGNIFICANCE = 0.001
_LEAST_EXPLAINED = 0.1
_DOUBTFUL_SPREADS = 3.5
_TINY = 1e-300


class Residuals:
    """Held-out predictions. `samples`, `truth`, `predicted` and `groups` have one entry each.

    A sample is predicted once in every repeat. `errors` are predicted less reference.
    """

    def __init__(self, samples: Indices, truth: Floats, predicted: Floats, groups: Indices) -> None:
        self.samples, self.truth, self.predicted = samples, truth, predicted
        self.groups = np.unique(groups, return_inverse=True)[1]
        self.errors = predicted - truth
        self.distinct, self._first, self._sample_of = np.unique(
            samples, return_index=True, return_inverse=True
        )

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean(self.errors**2)))

    def where(self, kept: np.ndarray) -> "Residuals":
        columns = self.samples, self.truth, self.predicted, self.groups
        return Residuals(*(column[kept] for column in columns))

    def by_sample(self, values: Floats) -> Floats:
        """Average over the repeats, for each of `distinct`."""
        return np.bincount(self._sample_of, values) / np.bincount(self._sample_of)

    def effective_size(self, values: Floats) -> float:
        """Divide the number of samples by Kish's design effect for these values."""
        groups, own = self.groups[self._first], self.by_sample(values)
        own = own - own.mean()
        mates = np.bincount(groups)[groups] - 1
        greatest = mates @ own**2
        correlation = own @ (np.bincount(groups, own)[groups] - own) / greatest if greatest else 0
        return float(len(own) / (1 + np.clip(correlation, 0, 1) * mates.mean()))


class RegressionScores(BaseModel):
    """Errors of held-out predictions, in the target's unit. What is undefined is None.

    `bias` is the mean of predicted less reference, and `sep` the spread about it. `slope` is that
    of reference on predicted, and `rpd` the references' standard deviation over `rmse`.
    `coverage` is the share within the prediction interval. `intervals` are at 95 %.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    samples: int
    rmse: float
    bias: float
    sep: float | None
    slope: float | None
    r2: float | None
    rpd: float | None
    coverage: float
    intervals: dict[str, tuple[float, float]]


def score_regression(residuals: Residuals, margin: float) -> RegressionScores:
    """Score predictions whose intervals reach `margin` to either side.

    The figures' intervals come from a Bayesian bootstrap over whole groups, widened by Student's t.
    """
    from scipy import stats

    count, size = int(residuals.groups.max()) + 1, len(residuals.distinct)
    weights = np.random.default_rng(0).standard_exponential((_RESAMPLES, count))
    weights[0] = 1
    figures, intervals = {}, {}
    freedom = max(count - 1, 1)
    widening = stats.t.ppf(0.975, freedom) * np.sqrt((count + 1) / freedom)
    with np.errstate(all="ignore"):
        for name, values in _figures(residuals, weights, size).items():
            figures[name] = float(values[0]) if np.isfinite(values[0]) else None
            ends = _interval(name, values, widening)
            if count > 1 and np.isfinite(ends).all():
                intervals[name] = ends
    coverage = float(np.mean(np.abs(residuals.errors) <= margin))
    return RegressionScores.model_validate(
        {"samples": size, "coverage": coverage, "intervals": intervals, **figures}
    )


def prediction_margin(residuals: Residuals) -> float:
    """Return half the width of a 95 % prediction interval: the wider of two.

    The conformal quantile of the errors sees heavy tails, and Student's t sees few groups.
    """
    from scipy import stats

    size = len(residuals.distinct)
    conformal = np.quantile(np.abs(residuals.errors), min(_COVERAGE * (size + 1) / size, 1))
    freedom = max(residuals.effective_size(residuals.errors) - 1, 1)
    return float(max(conformal, stats.t.ppf((1 + _COVERAGE) / 2, freedom) * residuals.rmse))


def disproves_margin(residuals: Residuals, margin: float) -> bool:
    """Tell whether clearly more than 5 % of the errors exceed `margin` (binomial test, 1 %)."""
    from scipy import stats

    misses = np.count_nonzero(np.abs(residuals.errors) > margin)
    return bool(stats.binom.sf(misses - 1, len(residuals.errors), 1 - _COVERAGE) < 0.01)


def why_not_above_mean(residuals: Residuals) -> str:
    """Say why the predictions are not shown to beat the references' mean, or nothing if they are.

    Their held-out R2 is tested as a correlation would be, with alike samples counting for less.
    """
    from scipy import stats

    explained = 1 - residuals.rmse**2 / max(residuals.truth.var(), _TINY)
    if explained < _LEAST_EXPLAINED:
        return f"Its held-out predictions are no better than the mean: R² is {explained:.2f}."
    freedom = max(residuals.effective_size(residuals.truth) - 2, 1)
    if explained < 1 / (1 + freedom / stats.t.isf(_SIGNIFICANCE, freedom) ** 2):
        return (
            f"With so few independent samples, an R² of {explained:.2f} could be luck. "
            "Add samples from other groups."
        )
    return ""


def doubtful_samples(residuals: Residuals, margin: float) -> Indices:
    """Return the positions in `distinct` of those predicted far from their value, worst first."""
    errors = residuals.by_sample(residuals.errors)
    offsets = np.abs(errors - np.median(errors))
    limit = max(_DOUBTFUL_SPREADS * 1.4826 * np.median(offsets), margin)
    return np.argsort(-offsets, kind="stable")[: np.count_nonzero(offsets > limit)]


def _figures(residuals: Residuals, weights: Floats, size: int) -> dict[str, Floats]:
    """Give each figure under each row of `weights` (resamples, groups)."""

    def mean(values: Floats) -> Floats:
        return weights @ np.bincount(residuals.groups, values) / total

    def variance(values: Floats) -> Floats:
        return mean(values**2) - mean(values) ** 2 if np.ptp(values) else np.nan * total

    total = weights @ np.bincount(residuals.groups)
    truth, predicted = (each - each.mean() for each in (residuals.truth, residuals.predicted))
    squared, bias = mean(residuals.errors**2), mean(residuals.errors)
    unbiased = size / (size - 1) if size > 1 else np.nan
    return {
        "rmse": np.sqrt(squared),
        "bias": bias,
        "sep": np.sqrt(np.maximum(squared - bias**2, 0) * unbiased),
        "slope": (mean(truth * predicted) - mean(truth) * mean(predicted)) / variance(predicted),
        "r2": 1 - squared / variance(truth),
        "rpd": np.sqrt(variance(truth) * unbiased / squared),
    }


def _interval(name: str, values: Floats, widening: float) -> tuple[float, float]:
    """Centre on the first value. A figure with a bound is treated on a logarithmic scale."""
    reach = widening * np.array([-1.0, 1.0])
    if name in ("bias", "slope"):
        ends = values[0] + reach * values.std()
    elif name == "r2":
        ends = 1 - (1 - values[0]) * np.exp(-reach * np.log(1 - values).std())
    else:
        ends = values[0] * np.exp(reach * np.log(values).std())
    return float(ends[0]), float(ends[1])
