"""A lot's predicted numbers, taken together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from workbench.project.entries import Entry
from workbench.verdicts import Estimate


@dataclass(frozen=True)
class LotValue:
    """One number over the samples with a grade. Those `withheld` have no part in the figures.

    `margin` is half the widest 95 % interval of one sample. With no value at all, figures are None.
    """

    name: str
    unit: str
    count: int
    withheld: int
    mean: float | None = None
    least: float | None = None
    most: float | None = None
    margin: float | None = None


def lot_values(entries: Iterable[Entry], by_weight: bool) -> list[LotValue]:
    """Sum up each number that was predicted of a lot's entries."""
    found: defaultdict[tuple[str, str], list[tuple[Estimate, int]]] = defaultdict(list)
    for entry in entries:
        amount = (by_weight and entry.details.weight_g) or 1
        for name, estimate in entry.verdict.values.items() if entry.final_grade else ():
            found[name, estimate.unit].append((estimate, amount))
    return [_summed(*key, estimates) for key, estimates in found.items()]


def _summed(name: str, unit: str, estimates: list[tuple[Estimate, int]]) -> LotValue:
    known = [
        (each.value, each.high - each.value, amount)
        for each, amount in estimates
        if each.value is not None and each.high is not None
    ]
    counts = len(known), len(estimates) - len(known)
    if not known:
        return LotValue(name, unit, *counts)
    values, margins, amounts = zip(*known, strict=True)
    figures = fmean(values, amounts), min(values), max(values), max(margins)
    return LotValue(name, unit, *counts, *figures)
