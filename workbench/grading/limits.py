"""A scheme's factors, its limits on them, and whether a sample surely meets a limit."""

from dataclasses import dataclass, replace
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, model_validator

from workbench.grading.factors import Factor, Source
from workbench.verdicts import Cause, Hindrance, Reason, Status

# A value that equals its limit must not fail by a rounding error.
_DECIMALS = 9


class Part(BaseModel):
    """A part of a table scheme."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )


class FactorSpec(Part):
    """A column of the table: a number, or with `levels` one of those classes.

    `model` is the SHA-256 of the model that predicts it; with none, the product's current one
    does. `error` is the least half width of its 95 % interval, which stands alone where a
    measurement knows none. A factor that `sorts` tells kinds apart, as colour does, and says
    nothing of quality.
    """

    name: str = Field(min_length=1)
    source: Source
    unit: str = ""
    levels: tuple[str, ...] = ()
    model: str = ""
    error: NonNegativeFloat | None = None
    sorts: bool = False


class GradeLimit(Part):
    """A range, which includes its ends, or the classes allowed. `official` is a standard's own."""

    least: float | None = None
    most: float | None = None
    one_of: tuple[str, ...] = ()
    official: bool = False

    @model_validator(mode="after")
    def _is_a_range_or_classes(self) -> Self:
        if (self.least is None and self.most is None) != bool(self.one_of):
            raise ValueError("a limit is a range or a list of classes")
        if self.least is not None and self.most is not None and self.least > self.most:
            raise ValueError("the least value is above the greatest")
        return self

    def admits(self, value: float | str) -> bool:
        if isinstance(value, str):
            return value.casefold() in map(str.casefold, self.one_of)
        return min(self.margins(value)) >= 0

    def contains(self, other: Self | None) -> bool:
        """Whether it admits all that another limit on the same factor does. None is no limit."""
        if other is None:
            return False
        low = self.least is None or (other.least is not None and other.least >= self.least)
        high = self.most is None or (other.most is not None and other.most <= self.most)
        return low and high and set(other.one_of) <= set(self.one_of)

    def margins(self, value: float) -> tuple[float, float]:
        """Return how far a number lies above the least and below the most."""
        above = float("inf") if self.least is None else value - self.least
        below = float("inf") if self.most is None else self.most - value
        return round(above, _DECIMALS), round(below, _DECIMALS)


@dataclass(frozen=True)
class Shortfall:
    """A limit that is not surely met. It is `likely` met if the best guess meets it, or is none."""

    reason: Reason
    limit: GradeLimit
    likely: bool
    doubt: Cause | None = None

    @property
    def fails(self) -> bool:
        return self.reason.hindrance is Hindrance.UNMET


def shortfall(
    grade: str, spec: FactorSpec, limit: GradeLimit, factor: Factor | None
) -> Shortfall | None:
    """Hold a factor to a grade's limit. Return None if it meets that beyond doubt."""
    reason = Reason(Hindrance.MISSING, grade, spec.name, spec.unit, one_of=limit.one_of)
    value = _value(spec, factor)
    if factor is None or value is None:
        return Shortfall(reason, limit, likely=True, doubt=factor.doubt if factor else None)
    if isinstance(value, str):
        hindrance = _class_hindrance(limit, value, factor)
    else:
        interval = _interval(spec, value, factor)
        hindrance = _number_hindrance(limit, interval)
        above, below = limit.margins(value)
        least, most = (limit.least, None) if above < below else (None, limit.most)
        error = interval and (interval[1] - interval[0]) / 2
        reason = replace(reason, least=least, most=most, error=error)
    doubt = _doubt(factor)
    if hindrance := Hindrance.DOUBTFUL if doubt else hindrance:
        reason = replace(reason, hindrance=hindrance, value=value)
        return Shortfall(reason, limit, limit.admits(value), doubt)
    return None


def _value(spec: FactorSpec, factor: Factor | None) -> float | str | None:
    """Text where a number is due, or an entry that is none of the levels, is as good as none."""
    if factor is None or factor.value == "":
        return None
    value = factor.value
    if not spec.levels:
        return None if isinstance(value, str) else value
    text = value if isinstance(value, str) else f"{value:g}"
    known = (level for level in spec.levels if level.casefold() == text.strip().casefold())
    return next(known, text if spec.source is Source.PREDICTED else None)


def _doubt(factor: Factor) -> Cause | None:
    answer = factor.prediction
    if factor.doubt or not (answer and isinstance(factor.value, str)):
        return factor.doubt
    is_guess = answer.status is Status.UNFAMILIAR or answer.cause is Cause.WEAK_MODEL
    return (answer.cause or Cause.NO_CLASS) if is_guess else None


def _class_hindrance(limit: GradeLimit, value: str, factor: Factor) -> Hindrance | None:
    answer = factor.prediction
    torn = answer and answer.status is Status.BORDERLINE
    if answer and torn and limit.admits(answer.runner_up) != limit.admits(value):
        return Hindrance.DOUBTFUL
    return None if limit.admits(value) else Hindrance.UNMET


def _interval(spec: FactorSpec, value: float, factor: Factor) -> tuple[float, float] | None:
    """Only a number that a person entered is taken as it stands."""
    known = [end for end in (factor.low, factor.high) if end is not None]
    if spec.error is not None:
        known += [value - spec.error, value + spec.error]
    if not known:
        return (value, value) if factor.source is Source.ENTERED else None
    return min(known), max(known)


def _number_hindrance(limit: GradeLimit, interval: tuple[float, float] | None) -> Hindrance | None:
    if interval is None:
        return Hindrance.UNKNOWN_ERROR
    low, high = interval
    if limit.margins(high)[0] < 0 or limit.margins(low)[1] < 0:
        return Hindrance.UNMET
    return None if limit.admits(low) and limit.admits(high) else Hindrance.NEAR
