"""Measured grains, their distributions, and the rule that calls them broken."""

from typing import Literal

import numpy as np
from pydantic import Field, PositiveFloat

from instruments.errors import Problem
from instruments.readings import Floats
from workbench.features.objects.calibration import (
    Polygon,
    Record,
    Triple,
)

Quantity = Literal["length", "width", "area", "L", "a", "b"]

_MOST_CLUMPED = 0.25
_Z_95 = 1.96


class BrokenRule(Record):
    """A grain is broken if shorter than `fraction` of a whole one.

    A whole grain's length is `whole_length_mm`, which needs a scale, or else that of the photo's
    long grains. The share is of the measured grains' area, which is near to the standards' share
    by mass, or of their number.
    """

    fraction: float = Field(default=0.75, gt=0, lt=1)
    whole_length_mm: PositiveFloat | None = None
    basis: Literal["area", "count"] = "area"


class Grain(Record):
    """One grain. Its sizes are in the `unit` of its sample, and its outline in pixels."""

    outline: Polygon
    length: float
    width: float
    area: float
    lab: Triple
    touching: bool
    broken: bool = False


class Unmeasured(Record):
    """Grain that is only counted: a clump, a hemmed-in piece, or one at the edge."""

    outline: Polygon
    count: int


class Distribution(Record):
    """A quantity over the measured grains. The histogram has one more edge than counts."""

    mean: float
    sd: float
    p10: float
    median: float
    p90: float
    edges: tuple[float, ...]
    counts: tuple[int, ...]


class GrainSample(Record):
    """All the grain in one photo.

    `whole_length` is what the rule took for a whole grain's. `whole_length_known` is false where
    it was not stated and the photo shows no group of grains of one length to take it from: the
    broken share is then the least that it can be.
    """

    unit: Literal["mm", "px"]
    grains: tuple[Grain, ...]
    clumps: tuple[Unmeasured, ...]
    cut_off: tuple[Unmeasured, ...]
    rule: BrokenRule
    whole_length: float
    whole_length_known: bool
    overexposed: bool = False

    @property
    def count(self) -> int:
        """Every grain: measured, in a clump or at the frame's edge."""
        return len(self.grains) + sum(group.count for group in self.clumps + self.cut_off)

    @property
    def clumped_count(self) -> int:
        return sum(clump.count for clump in self.clumps)

    @property
    def crowded(self) -> bool:
        """Whether so much lies in clumps that the measured grains may not stand for it."""
        return self.clumped_count > _MOST_CLUMPED * self.count

    @property
    def broken_percent(self) -> float:
        weights = self.values("area") if self.rule.basis == "area" else None
        return 100 * float(np.average([grain.broken for grain in self.grains], weights=weights))

    def measurements(self) -> dict[str, float | None]:
        """Give every number by its name, which is stored and so never changes."""
        in_mm = self.unit == "mm"
        numbers: dict[str, float | None] = {
            "count": self.count,
            "measured_count": len(self.grains),
            "clumped_count": self.clumped_count,
            "broken_count": sum(grain.broken for grain in self.grains),
            "broken_percent": self.broken_percent,
        }
        lengths = self.values("length")
        sizes = {
            "length_{}": lengths.mean(),
            "width_{}": self.values("width").mean(),
            "area_{}2": self.values("area").mean(),
            "whole_length_{}": self.whole_length,
        }
        for name, size in sizes.items():
            numbers[name.format("mm")] = float(size) if in_mm else None
            numbers[name.format("px").removesuffix("2")] = None if in_mm else float(size)
        numbers["length_to_width"] = float((lengths / self.values("width")).mean())
        lab = np.mean([grain.lab for grain in self.grains], axis=0)
        return numbers | dict(zip("Lab", lab.tolist(), strict=True))

    def errors(self) -> dict[str, float | None]:
        """Give the 95 % margins that come of sampling, by the names of `measurements`."""
        count = len(self.grains)
        errors: dict[str, float | None] = {"broken_percent": _Z_95 * self._broken_error_percent()}
        for quantity in ("length", "width"):
            spread = self.distribution(quantity).sd
            errors[f"{quantity}_mm"] = _Z_95 * spread / count**0.5 if self.unit == "mm" else None
        return errors

    def _broken_error_percent(self) -> float:
        """Give the standard error of a ratio, in which a small piece weighs little."""
        broken = np.array([grain.broken for grain in self.grains])
        weights = self.values("area") if self.rule.basis == "area" else np.ones(len(broken))
        # Two of each kind are added, as by Agresti and Coull, so that 0 % is not certain.
        whole, piece = (weights[k].mean() if k.any() else weights.mean() for k in (~broken, broken))
        broken, weights = np.r_[broken, 0, 0, 1, 1], np.r_[weights, whole, whole, piece, piece]
        residuals = weights * (broken - np.average(broken, weights=weights))
        return 100 * float(np.linalg.norm(residuals) / weights.sum())

    def values(self, quantity: Quantity) -> Floats:
        """Give one value (grains,) for each measured grain."""
        if quantity in ("L", "a", "b"):
            return np.array([grain.lab["Lab".index(quantity)] for grain in self.grains])
        return np.array([getattr(grain, quantity) for grain in self.grains])

    def distribution(self, quantity: Quantity) -> Distribution:
        values = self.values(quantity)
        counts, edges = np.histogram(values.round(6), "sqrt")
        p10, median, p90 = np.percentile(values, [10, 50, 90])
        return Distribution(
            mean=values.mean(),
            sd=values.std(ddof=1) if len(values) > 1 else 0,
            p10=p10,
            median=median,
            p90=p90,
            edges=tuple(edges),
            counts=tuple(counts.tolist()),
        )


def judged(sample: GrainSample, rule: BrokenRule) -> GrainSample:
    """Apply a rule to measured grains, which is quick enough to follow a slider."""
    if rule.whole_length_mm is None:
        whole, known = _whole_length(sample.values("length"))
    elif sample.unit == "mm":
        whole, known = rule.whole_length_mm, True
    else:
        raise Problem("A whole grain's length in millimetres needs a scale, and there is none.")
    grains = tuple(
        grain.model_copy(update={"broken": grain.length < rule.fraction * whole})
        for grain in sample.grains
    )
    return sample.model_copy(
        update={"grains": grains, "rule": rule, "whole_length": whole, "whole_length_known": known}
    )


def _whole_length(lengths: Floats) -> tuple[float, bool]:
    """Give the median of the longest group of like lengths, and whether it is a true group.

    Whole grains crowd round one length, with far fewer just below it. Pieces have no such peak.
    """
    whole = float(np.percentile(lengths, 90))
    for _ in range(2):
        whole = float(np.median(lengths[(lengths > 0.8 * whole) & (lengths < 1.3 * whole)]))
    shorter, near = np.histogram(lengths / whole, [0.7, 0.9, 1.1])[0]
    return whole, bool(shorter < 0.7 * near)
