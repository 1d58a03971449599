"""The NIR paper's study: how many of a new year's labels a model needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Indices
from workbench.bench.scales import ordered_classes
from workbench.bench.train.harvest import scaled_by_batch
from workbench.bench.train.ranking import Rank
from workbench.bench.train.readiness import check_groups, check_inputs, labelled, spelled_as
from workbench.models.harvest import representatives
from workbench.models.novelty import standardised_novelty
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.recipes.cross_validation import RecipeSearch
from workbench.recipes.extraction import extract
from workbench.recipes.fitting import tolerating_early_stops
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable, group_names
from workbench.samples import Dataset
from workbench.validation.metrics import Scores
from workbench.validation.search import FoldResult
from workbench.validation.splits import GroupSplitter, Split, hold_out
from workbench.validation.statistics import (
    Effect,
    TwoWay,
    one_way_anova,
    tukey_letters,
    two_way_anova,
)
from workbench.validation.targets import ClassTarget

Pick = Literal["proposed", "random"]

PAPER_RATES = (0, 10, 20, 30, 40, 50, 60)
PAPER_REPEATS = 100
REPEATS = 30
HELD_OUT_SHARE = 0.4


@dataclass(frozen=True)
class Point:
    """One recipe with `rate` per cent of the new samples added, which is `added` on average.

    Among one recipe's points, those that share no letter differ by Tukey's test at 0.01.
    """

    recipe: str
    rate: float
    added: float
    scores: Scores
    metric_by_repeat: tuple[float, ...]
    letters: str


@dataclass(frozen=True)
class UpdatingStudy:
    """Points by recipe, then rate. `two_way` has the recipe first and the rate second."""

    points: tuple[Point, ...]
    anova_by_recipe: dict[str, Effect]
    two_way: TwoWay | None
    simulated: bool
    left_out: tuple[FileProblem, ...]


def updating_study(
    old: Dataset,
    new: Dataset,
    recipes: Sequence[Recipe],
    rates: Sequence[float] = PAPER_RATES,
    repeats: int = REPEATS,
    pick: Pick = "proposed",
    scale_by_batch: bool = False,
    progress: Progress = unwatched,
    seed: int = 0,
) -> UpdatingStudy:
    """Hold out 40 % of the new groups, add a share of the new samples from the rest, and repeat.

    The recipes must measure alike, as the rows of a comparison of classifiers do.
    """
    check_study(rates, repeats)
    if recipes[0].is_auto:
        raise Problem("The updating study needs a named recipe, such as nir-origin.")
    new = spelled_as(list(old.balance), new)
    check_inputs(old, recipes, new)
    if len(old.balance) == 1:
        raise Problem("The updating study needs two classes or more.")
    first = labelled(old)
    expects = input_spec_of(recipes[0], first).widened_to(labelled(new))
    extraction = extract([*first, *labelled(new)], [(each, expects) for each in recipes], progress)
    table = extraction.tables[0]
    if any(other is not table for other in extraction.tables):
        raise Problem("The updating study compares only recipes that use the same features.")
    olds = np.arange(len(set(first) & set(extraction.samples)))
    parts = extraction.samples[: len(olds)], extraction.samples[len(olds) :]
    splitter = replace(
        table, groups=np.concatenate([group_names(part) for part in parts])
    ).splitter()
    check_groups(splitter.only(olds))
    news = splitter.without_duplicates_of(olds, splitter.everyone[len(olds) :])
    if len(np.unique(splitter.groups[news])) < 2:
        raise Problem(f"{new.name} needs two groups or more that are not in {old.name}.")
    target = ClassTarget(splitter, ordered_classes(table.labels.tolist(), old.scale)[0])
    search = RecipeSearch(recipes, target)
    counts = [round(rate / 100 * len(news)) for rate in rates]

    def run(repeat: int) -> list[FoldResult]:
        random = np.random.default_rng([seed, repeat])
        test, pool = _hold_out(splitter, news, random)
        queue = (
            random.permutation(pool) if pick == "random" else _proposed(table, pool, max(counts))
        )
        own = (
            scaled_by_batch(recipes[0], table, olds, table.vectors[pool])
            if scale_by_batch
            else table
        )
        splits = [Split(np.concatenate([olds, queue[:count]]), test, repeat) for count in counts]
        return [search.evaluate(own, split) for split in splits]

    with tolerating_early_stops():
        by_repeat = in_parallel(run, range(repeats), progress, "Updating", table.fitting_bytes)
    by_rate = list(zip(*by_repeat, strict=True))
    results = [search.results(folds) for folds in by_rate]
    ranks = [
        [Rank.of(recipe, target, each[at].nested_predictions()) for each in results]
        for at, recipe in enumerate(recipes)
    ]
    added = [
        float(np.mean([len(fold.split.train) - len(olds) for fold in runs])) for runs in by_rate
    ]
    recalls = np.array([[rank.metric_by_repeat for rank in row] for row in ranks])
    return UpdatingStudy(
        points=tuple(point for row in ranks for point in _points(row, rates, added)),
        anova_by_recipe={
            recipe.name: one_way_anova(list(own))
            for recipe, own in zip(recipes, recalls, strict=True)
        },
        two_way=two_way_anova(recalls) if len(recipes) > 1 else None,
        simulated=old.simulated or new.simulated,
        left_out=extraction.left_out,
    )


def check_study(rates: Sequence[float], repeats: int) -> None:
    if repeats < 1 or not rates or not all(0 <= rate <= PAPER_RATES[-1] for rate in rates):
        raise Problem("Give one repeat or more, and rates from 0 to 60 %: the rest is held out.")


def _hold_out(
    splitter: GroupSplitter, new: Indices, random: np.random.Generator
) -> tuple[Indices, Indices]:
    """Give the samples to test on, with a group of every class, and those that may be added."""
    labels, groups = splitter.labels[new], splitter.groups[new]
    held = hold_out(labels, groups, HELD_OUT_SHARE, random)
    for missing in np.setdiff1d(labels, labels[held]):
        also = held | (groups == random.choice(groups[labels == missing]))
        held = held if also.all() else also
    return new[held], splitter.without_duplicates_of(new[held], new[~held])


def _proposed(table: FeatureTable, pool: Indices, count: int) -> Indices:
    return pool[representatives(standardised_novelty(table.novelty_of(pool)), count)]


def _points(ranks: Sequence[Rank], rates: Sequence[float], added: Sequence[float]) -> list[Point]:
    letters = tukey_letters(dict(enumerate(rank.metric_by_repeat for rank in ranks)))
    return [
        Point(
            rank.recipe.name, rates[at], added[at], rank.scores, rank.metric_by_repeat, letters[at]
        )
        for at, rank in enumerate(ranks)
    ]
