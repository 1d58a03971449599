"""Specifications: the limits that a lot must meet to pass."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from workbench.grading.factors import LAB

WITHHELD = ""
"""The value of a number that its model would not give."""

# A mean of typed values that equals its limit must not fail by a rounding error.
_DECIMALS = 9


class Result(StrEnum):
    """How a lot stands against a limit, or against them all."""

    PASS = "pass"
    FAIL = "fail"
    NOT_YET = "not yet"


class Observed(NamedTuple):
    """One graded sample: 1 or its weight, and its factors' values by case-folded name."""

    amount: float
    factors: Mapping[str, float | str]


@dataclass(frozen=True)
class LotFacts:
    """What a specification judges.

    `amounts` has each grade's count or weight. `graded` counts the samples with a grade, and
    `incomplete` says that some still wait for a person or a weight.
    """

    amounts: Mapping[str, float]
    graded: int
    incomplete: bool = False
    declared: str = ""
    samples: Sequence[Observed] = field(default=(), repr=False)

    def percent(self, grades: Sequence[str]) -> float | None:
        wanted, total = {grade.casefold() for grade in grades}, sum(self.amounts.values())
        found = sum(each for grade, each in self.amounts.items() if grade.casefold() in wanted)
        return 100 * found / total if total else None


class _Limit(BaseModel):
    """A figure of the lot, and the range in which it must lie. Both ends belong to the range."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )

    least: float | None = None
    most: float | None = None

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.least is None and self.most is None:
            raise ValueError("a limit needs a least or a greatest value")
        if self.least is not None and self.most is not None and self.least > self.most:
            raise ValueError("the least value is above the greatest")
        return self

    @property
    def factors(self) -> tuple[str, ...]:
        """The names of the factors that this limit reads."""
        return ()

    @abstractmethod
    def figure(self, lot: LotFacts) -> float | None:
        """Return the number that is held to the range, or None if the lot lacks it."""

    def result(self, lot: LotFacts, figure: float | None) -> Result:
        if figure is None:
            return Result.NOT_YET
        return Result.PASS if self.margin(figure) >= 0 else Result.FAIL

    def margin(self, figure: float) -> float:
        """Return the distance to the nearer end as a share of that end; negative outside."""
        ends = ((1, self.least), (-1, self.most))
        return min(
            sign * round(figure - end, _DECIMALS) / (abs(end) or 1)
            for sign, end in ends
            if end is not None
        )


class _PercentLimit(_Limit):
    least: float | None = Field(default=None, ge=0, le=100)
    most: float | None = Field(default=None, ge=0, le=100)


class CountLimit(_Limit):
    """The number of samples with a grade. Too few is no failure: more may come."""

    kind: Literal["count"] = "count"

    def figure(self, lot: LotFacts) -> float:
        return lot.graded

    def result(self, lot: LotFacts, figure: float | None) -> Result:
        return Result.NOT_YET if lot.graded < (self.least or 0) else super().result(lot, figure)


class ShareLimit(_PercentLimit):
    """The share of these grades together, in per cent."""

    kind: Literal["share"] = "share"
    grades: tuple[str, ...] = Field(min_length=1)

    def figure(self, lot: LotFacts) -> float | None:
        return lot.percent(self.grades)


class DeclaredLimit(_PercentLimit):
    """The share of the class as which the lot was declared, in per cent."""

    kind: Literal["declared"] = "declared"

    def figure(self, lot: LotFacts) -> float | None:
        return lot.percent([lot.declared]) if lot.declared else None


class ClassLimit(_PercentLimit):
    """The share of the samples whose `factor` is one of these classes, in per cent."""

    kind: Literal["class"] = "class"
    factor: str = Field(min_length=1)
    classes: tuple[str, ...] = Field(min_length=1)

    @property
    def factors(self) -> tuple[str, ...]:
        return (self.factor,)

    def figure(self, lot: LotFacts) -> float | None:
        amounts: dict[str, float] = {}
        for amount, factors in lot.samples:
            if (value := factors.get(self.factor.casefold())) is not None:
                name = value if isinstance(value, str) else f"{value:g}"
                amounts[name] = amounts.get(name, 0) + amount
        return LotFacts(amounts, lot.graded).percent(self.classes)


class _NumberLimit(_Limit):
    """Holds the mean of the samples that have the factors, or with `each` every sample."""

    each: bool = False

    @abstractmethod
    def _number(self, values: Sequence[float]) -> float:
        """Reduce the factors' values to the number that is limited."""

    def figure(self, lot: LotFacts) -> float | None:
        if not (known := self._known(lot)):
            return None
        amounts, rows = zip(*known, strict=True)
        if self.each:
            return min(map(self._number, rows), key=self.margin)
        return self._number([fmean(column, amounts) for column in zip(*rows, strict=True)])

    def result(self, lot: LotFacts, figure: float | None) -> Result:
        found = super().result(lot, figure)
        values = (
            each.factors.get(name.casefold()) for each in lot.samples for name in self.factors
        )
        if not self.each and WITHHELD in values:
            return Result.NOT_YET  # The wettest bale may be the very one that the mean lacks.
        unproven = self.each and found is Result.PASS and len(self._known(lot)) < lot.graded
        return Result.NOT_YET if unproven else found

    def _known(self, lot: LotFacts) -> list[tuple[float, list[float]]]:
        known = []
        for amount, factors in lot.samples:
            values = [factors.get(name.casefold()) for name in self.factors]
            numbers = [value for value in values if isinstance(value, int | float)]
            if len(numbers) == len(values):
                known.append((amount, numbers))
        return known


class FactorLimit(_NumberLimit):
    """Any factor that is a number, in its own unit: measured, predicted or entered."""

    kind: Literal["factor"] = "factor"
    factor: str = Field(min_length=1)

    @property
    def factors(self) -> tuple[str, ...]:
        return (self.factor,)

    def _number(self, values: Sequence[float]) -> float:
        return values[0]


class ColourLimit(_NumberLimit):
    """The CIEDE2000 difference from a `standard`, which is L*, a* and b*."""

    kind: Literal["colour"] = "colour"
    standard: tuple[float, float, float]

    @property
    def factors(self) -> tuple[str, ...]:
        return LAB

    def _number(self, values: Sequence[float]) -> float:
        from workbench.features.colour import ciede2000

        return float(ciede2000(values, self.standard))


Limit = Annotated[
    CountLimit | ShareLimit | DeclaredLimit | ClassLimit | FactorLimit | ColourLimit,
    Field(discriminator="kind"),
]


@dataclass(frozen=True)
class Check:
    """One limit, the lot's figure for it, and whether that passes."""

    limit: Limit
    figure: float | None
    result: Result


@dataclass(frozen=True)
class Standing:
    """A lot against its specification.

    `deciding` is the limit that fails or is not met yet; for a pass, the one met most narrowly.
    It is None where only samples that wait for a person or a weight hold up the result.
    """

    result: Result
    checks: tuple[Check, ...]
    deciding: Check | None


def judge(limits: Sequence[Limit], lot: LotFacts) -> Standing:
    """Hold a lot to one limit or more.

    Shares and means decide only once the lot has enough samples and none is waiting. One sample
    outside a limit on each fails the lot at once, since no later sample can mend that.
    """
    figures = [(limit, limit.figure(lot)) for limit in limits]
    checks = tuple(Check(limit, figure, limit.result(lot, figure)) for limit, figure in figures)
    failed = [check for check in checks if check.result is Result.FAIL]
    unmet = [check for check in checks if check.result is Result.NOT_YET]
    final = [each for each in failed if isinstance(each.limit, _NumberLimit) and each.limit.each]
    too_few = [check for check in unmet if isinstance(check.limit, CountLimit)]
    if final:
        return Standing(Result.FAIL, checks, final[0])
    if too_few or lot.incomplete or not lot.graded:
        return Standing(Result.NOT_YET, checks, next(iter(too_few), None))
    if failed or unmet:
        return Standing(Result.FAIL if failed else Result.NOT_YET, checks, (failed or unmet)[0])
    return Standing(Result.PASS, checks, min(checks, key=_narrowness))


def _narrowness(check: Check) -> tuple[bool, float]:
    return isinstance(check.limit, CountLimit), check.limit.margin(check.figure or 0)
