"""Analysis of variance and Tukey's letters, for comparing the scores of repeated splits."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from string import ascii_letters
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from instruments.readings import Floats

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Effect:
    """A line of an ANOVA table. With no degrees of freedom to test on, F is 0 and p is 1."""

    f: float
    p: float
    df: int
    residual_df: int


class TwoWay(NamedTuple):
    first: Effect
    second: Effect
    interaction: Effect


def one_way_anova(groups: Sequence[ArrayLike]) -> Effect:
    """Whether the groups' means differ. The groups may differ in size."""
    means, sizes, residual = _summary(groups)
    between = float(sizes @ (means - np.average(means, weights=sizes)) ** 2)
    rounding = _rounding(means) ** 2 * sizes.sum()
    return _effect(between, len(means) - 1, residual, int(sizes.sum()) - len(means), rounding)


def two_way_anova(values: ArrayLike) -> TwoWay:
    """For a balanced design: (levels of the first factor, levels of the second, repeats)."""
    values = np.asarray(values, dtype=np.float64)
    rows, columns, repeats = values.shape
    cells = values.mean(axis=2, keepdims=True)
    centred = cells - cells.mean()
    first, second = centred.mean(axis=1, keepdims=True), centred.mean(axis=0, keepdims=True)
    residual, rounding = ((values - cells) ** 2).sum(), _rounding(cells) ** 2 * values.size

    def effect(offsets: Floats, df: int) -> Effect:
        squares = (offsets**2).mean() * values.size
        return _effect(squares, df, residual, rows * columns * (repeats - 1), rounding)

    return TwoWay(
        effect(first, rows - 1),
        effect(second, columns - 1),
        effect(centred - first - second, (rows - 1) * (columns - 1)),
    )


def tukey_letters(groups: Mapping[Name, ArrayLike], alpha: float = 0.01) -> dict[Name, str]:
    """Groups that share no letter differ by Tukey's HSD. The highest mean has "a".

    Unequal sizes take Kramer's form; the letters are by Piepho's insert and absorb (2004).
    """
    means, sizes, residual = _summary(list(groups.values()))
    df = int(sizes.sum()) - len(means)
    if df == 0 or len(means) < 2:
        return dict.fromkeys(groups, "a")
    errors = np.sqrt(residual / df / 2 * np.add.outer(1 / sizes, 1 / sizes))
    honest = np.maximum(_critical_range(alpha, len(means), df) * errors, _rounding(means))
    alike = {frozenset(range(len(means)))}
    for i, j in combinations(range(len(means)), 2):
        if abs(means[i] - means[j]) > honest[i, j]:
            split = {each - {one} if {i, j} <= each else each for each in alike for one in (i, j)}
            alike = {each for each in split if not any(each < other for other in split)}
    ranked = sorted(alike, key=lambda each: sorted((-means[i], i) for i in each))
    return {
        name: "".join(ascii_letters[rank] for rank, each in enumerate(ranked) if index in each)
        for index, name in enumerate(groups)
    }


@lru_cache
def _critical_range(alpha: float, groups: int, df: int) -> float:
    return float(stats.studentized_range.ppf(1 - alpha, groups, df))


def _summary(groups: Sequence[ArrayLike]) -> tuple[Floats, Floats, float]:
    """The groups' means and sizes, and the sum of squares within them."""
    arrays = [np.asarray(group, dtype=np.float64) for group in groups]
    means, sizes, variances = np.array([(a.mean(), a.size, a.var()) for a in arrays]).T
    return means, sizes, float(sizes @ variances)


def _rounding(means: Floats) -> float:
    """A difference between these means too small to be real."""
    return 1e-12 * float(np.abs(means).max())


def _effect(squares: float, df: int, residual: float, residual_df: int, rounding: float) -> Effect:
    if df == 0 or residual_df == 0 or squares <= rounding:
        return Effect(0.0, 1.0, df, residual_df)
    f = (squares / df) / (residual / residual_df) if residual > rounding else np.inf
    return Effect(float(f), float(stats.f.sf(f, df, residual_df)), df, residual_df)
