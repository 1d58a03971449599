"""How many laboratory values of a new harvest a calibration needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Indices
from workbench.bench.train.numeric.fitting import search_regressions
from workbench.bench.train.numeric.harvest import join_harvests
from workbench.bench.train.numeric.proposal import kennard_stone
from workbench.bench.train.updating_study import HELD_OUT_SHARE, PAPER_RATES, Pick, check_study
from workbench.models.novelty import standardised_novelty
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.pls_search import PlsSearch
from workbench.validation.regression_metrics import RegressionScores, Residuals, score_regression
from workbench.validation.splits import GroupSplitter, Split, hold_out

NUMERIC_REPEATS = 10


@dataclass(frozen=True)
class NumericPoint:
    """Each target's scores with `rate` per cent of the new samples added: `added`, on average.

    Their `coverage` is that of the old model's interval.
    """

    rate: float
    added: float
    scores: dict[str, RegressionScores]


@dataclass(frozen=True)
class NumericStudy:
    points: tuple[NumericPoint, ...]
    simulated: bool
    left_out: tuple[FileProblem, ...]


def numeric_updating_study(
    model: NumericModel,
    new: Dataset,
    rates: Sequence[float] = PAPER_RATES,
    repeats: int = NUMERIC_REPEATS,
    pick: Pick = "proposed",
    progress: Progress = unwatched,
    seed: int = 0,
) -> NumericStudy:
    """Hold out 40 % of the new groups, add a share of the new samples from the rest, and repeat.

    The model's whole search is run again each time, on the features that its file holds.
    """
    check_study(rates, repeats)
    joined = join_harvests(model, new, progress)
    table, splitter = joined.table, joined.table.splitter()
    olds, news = np.split(splitter.everyone, [len(model.table)])
    if len(np.unique(splitter.groups[news])) < 2:
        raise Problem(f"{new.name} needs values for two groups or more.")
    counts = [round(rate / 100 * len(news)) for rate in rates]
    draws = [
        _draw(table, splitter, news, pick, np.random.default_rng([seed, repeat]))
        for repeat in range(repeats)
    ]
    targets, splits, margins = [], [], []
    for card, values in zip(model.card.targets, joined.values.T, strict=True):
        target = NumericTarget(card.name, card.unit, values, splitter)
        if own := list(_splits(target.known, olds, draws, counts)):
            targets.append(target)
            splits.append(own)
            margins.append(card.margin)
    _, searches = search_regressions(
        model.card.recipe, joined.expects.x, table, targets, splits, progress
    )
    scores = {
        search.target.name: [score_regression(each, margin) for each in _by_rate(search, rates)]
        for search, margin in zip(searches, margins, strict=True)
    }
    points = (
        NumericPoint(
            rate,
            float(np.mean([len(queue[:count]) for _, queue in draws])),
            {name: each[at] for name, each in scores.items()},
        )
        for at, (rate, count) in enumerate(zip(rates, counts, strict=True))
    )
    return NumericStudy(tuple(points), joined.simulated, joined.left_out)


def _draw(
    table: FeatureTable,
    splitter: GroupSplitter,
    new: Indices,
    pick: Pick,
    random: np.random.Generator,
) -> tuple[Indices, Indices]:
    """Give the samples to test on, and the others in the order in which they are added."""
    held = hold_out(np.full(len(new), ""), splitter.groups[new], HELD_OUT_SHARE, random)
    pool = splitter.without_duplicates_of(new[held], new[~held])
    if pick == "random" or not len(pool):
        return new[held], random.permutation(pool)
    points, done = standardised_novelty(table.novelty_of(pool)), np.zeros(len(pool), dtype=bool)
    return new[held], pool[kennard_stone(points, done, splitter.duplicates[pool], len(pool))]


def _splits(
    known: Indices, olds: Indices, draws: Sequence[tuple[Indices, Indices]], counts: Sequence[int]
) -> Iterator[Split]:
    """Yield a split for each of `counts`, draw after draw, of the samples that have a value."""
    for repeat, (held, queue) in enumerate(draws):
        if len(test := np.intersect1d(held, known)):
            for count in counts:
                yield Split(np.intersect1d(np.append(olds, queue[:count]), known), test, repeat)


def _by_rate(search: PlsSearch, rates: Sequence[float]) -> list[Residuals]:
    residuals = search.residuals()
    sizes = [len(each.test) for each in search.splits]
    positions = np.repeat(np.arange(len(sizes)) % len(rates), sizes)
    return [residuals.where(positions == at) for at in range(len(rates))]
