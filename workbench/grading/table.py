"""The table scheme: a sample takes the best grade whose every limit it meets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import Field, PositiveFloat, model_validator

from workbench.grading.factors import Factor, Source
from workbench.grading.limits import FactorSpec, GradeLimit, Part, Shortfall, shortfall
from workbench.grading.reasons import explanation
from workbench.grading.schemes import Scheme, refusal
from workbench.verdicts import Cause, Status, Verdict

Subject = Literal["", "leaf", "grains"]


class Grade(Part):
    """A row of the table. `uniformity` is the least percentage of a lot that must reach it."""

    name: str = Field(min_length=1)
    limits: dict[str, GradeLimit] = Field(default_factory=dict)
    uniformity: GradeLimit | None = None


class _Row(NamedTuple):
    grade: Grade
    shortfalls: list[Shortfall]

    @property
    def failures(self) -> list[Shortfall]:
        return [each for each in self.shortfalls if each.fails]


class TableScheme(Scheme):
    """Grades, best first, with their limits on factors.

    `subject` is what the camera measures. With an `illuminant`, colour is read by the
    spectrophotometer under that light, and not taken from the photo. A grain is broken below
    `broken_below` of a whole one's length, which is `whole_grain_mm` or else found in each photo.
    """

    kind: Literal["table"] = "table"
    name: str = Field(min_length=1)
    version: int = 0
    note: str = ""
    subject: Subject = ""
    illuminant: str = ""
    broken_below: float = Field(default=0.75, gt=0, lt=1)
    whole_grain_mm: PositiveFloat | None = None
    factors: tuple[FactorSpec, ...] = Field(min_length=1)
    grades: tuple[Grade, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        _require_distinct(each.name for each in self.factors)
        _require_distinct(self.scale)
        specs = {each.name: each for each in self.factors}
        for grade in self.grades:
            for name, limit in grade.limits.items():
                if name not in specs:
                    raise ValueError(f"{grade.name} limits “{name}”, which is no factor")
                levels = specs[name].levels
                if bool(levels) != bool(limit.one_of) or not set(limit.one_of) <= set(levels):
                    raise ValueError(f"the limit of {grade.name} does not suit “{name}”")
        return self

    @property
    def title(self) -> str:
        return f"{self.name}, v{self.version}" if self.version else self.name

    @property
    def scale(self) -> tuple[str, ...]:
        return tuple(grade.name for grade in self.grades)

    @property
    def predictors(self) -> Mapping[str, str]:
        return {each.name: each.model for each in self.factors if each.model}

    @property
    def by_hand(self) -> tuple[FactorSpec, ...]:
        """The factors whose level the grader chooses."""
        return tuple(each for each in self.factors if each.source is Source.ENTERED and each.levels)

    @property
    def has_uniformity(self) -> bool:
        return any(grade.uniformity for grade in self.grades)

    def factor(self, spec: FactorSpec, factors: Sequence[Factor]) -> Factor | None:
        """Find a column's factor. A typed value never passes for a measured or predicted one.

        A predicted number stands in for one that nobody entered.
        """
        named = {
            f.source: f for f in reversed(factors) if f.name.casefold() == spec.name.casefold()
        }
        return named.get(spec.source) or (named.get(Source.PREDICTED) if spec.model else None)

    def decide(self, factors: Sequence[Factor]) -> Verdict:
        if refused := refusal(factors):
            return refused
        known = [(spec, self.factor(spec, factors)) for spec in self.factors]
        rows = [_held_to(grade, known) for grade in self.grades]
        possible: list[_Row] = []
        for row in rows:
            if not row.failures:
                possible.append(row)
                if not row.shortfalls:
                    break
        if not possible:
            nearest = min(reversed(rows), key=self._distance)
            return _verdict(Status.UNFAMILIAR, nearest, nearest.failures, cause=Cause.NO_GRADE)
        if possible[0].shortfalls:
            return _borderline(possible)
        earned = possible[0]
        better = [row for row in rows[: rows.index(earned)] if not self._distance(row)[0]]
        return _verdict(Status.GRADED, earned, better[-1].failures if better else [])

    def lot_grade(self, amounts: Mapping[str, float]) -> str:
        """Return the best grade that enough of a lot reaches, or nothing if the lot is too mixed.

        `amounts` are counts or weights by grade. A sample reaches its own grade, and the lower
        ones of the same kind. A grade that states no uniformity needs the whole lot.
        """
        total = sum(amounts.values())
        reached: dict[object, float] = {}
        for grade in self.grades if total else ():
            limits = (grade.limits.get(each.name) for each in self.factors if each.sorts)
            kind = tuple(each and (each.least, each.most, each.one_of) for each in limits)
            reached[kind] = reached.get(kind, 0) + amounts.get(grade.name, 0)
            if (grade.uniformity or GradeLimit(least=100)).admits(100 * reached[kind] / total):
                return grade.name
        return ""

    def _distance(self, row: _Row) -> tuple[int, int]:
        """Count the failed limits: those of the sample's kind, and then all."""
        sorting = {each.name for each in self.factors if each.sorts}
        return sum(each.reason.factor in sorting for each in row.failures), len(row.failures)


def _held_to(grade: Grade, known: Sequence[tuple[FactorSpec, Factor | None]]) -> _Row:
    found = (
        shortfall(grade.name, spec, grade.limits[spec.name], factor)
        for spec, factor in known
        if spec.name in grade.limits
    )
    return _Row(grade, list(filter(None, found)))


def _borderline(possible: Sequence[_Row]) -> Verdict:
    """Name the grade of the best guesses, and the one that the sample has if they are wrong."""
    likely = (row for row in possible if all(each.likely for each in row.shortfalls))
    guess = next(likely, best := possible[0])
    escapes = (
        row
        for row in possible[1:]
        if any(row.grade.limits.get(each.reason.factor) != each.limit for each in best.shortfalls)
    )
    other = next(escapes, None) if guess is best else best
    cause = next((each.doubt for each in best.shortfalls if each.doubt), None)
    return _verdict(Status.BORDERLINE, guess, best.shortfalls, other, cause)


def _verdict(
    status: Status,
    row: _Row,
    shortfalls: Sequence[Shortfall],
    other: _Row | None = None,
    cause: Cause | None = None,
) -> Verdict:
    reasons = tuple(each.reason for each in shortfalls)
    runner_up, detail = other.grade.name if other else "", " ".join(map(explanation, reasons))
    return Verdict(status, row.grade.name, runner_up, cause=cause, detail=detail, reasons=reasons)


def _require_distinct(names: Iterable[str]) -> None:
    [(name, count)] = Counter(map(str.casefold, names)).most_common(1)
    if count > 1:
        raise ValueError(f"“{name}” stands in the table twice")
