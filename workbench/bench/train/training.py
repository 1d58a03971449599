"""Training a model and comparing recipes, with scores that no choice has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Indices
from workbench import __version__
from workbench.bench.scales import ordered_classes
from workbench.bench.train.finishing import Finished, finish
from workbench.bench.train.readiness import judge_design, labelled, readiness, spelled_as_in
from workbench.bench.train.study import Rank, Ranking, Study, doubts_in, ranked
from workbench.models.card import Card
from workbench.models.model import Model, threshold_of
from workbench.models.model_file import probes_from
from workbench.progress import Progress, unwatched
from workbench.recipes.candidates import auto_recipes
from workbench.recipes.expectation import Expectation, expectation_of
from workbench.recipes.extraction import Extraction, extract
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable, group_names
from workbench.recipes.trials import Arena, Predictions, Trial, answers_of_choosing
from workbench.recipes.views import copies_among
from workbench.samples import Dataset, Sample
from workbench.validation.metrics import Scores, one_standard_error_rule
from workbench.validation.splits import GroupSplitter, Split, ValidationSettings, number_groups

OnRank = Callable[[Rank], None]
"""Told of each recipe's score as soon as it is known."""


@dataclass(frozen=True)
class _Stage:
    """Recipes with their features, ready to be tried. `second` are a second dataset's samples."""

    recipes: Sequence[Recipe]
    expectations: Sequence[Expectation]
    extraction: Extraction
    arena: Arena
    own: Indices
    second: Indices
    validation: str
    notes: tuple[str, ...]

    @property
    def entrants(self) -> list[tuple[Recipe, FeatureTable]]:
        return list(zip(self.recipes, self.extraction.tables, strict=True))


@dataclass(frozen=True)
class _Contest:
    """The recipes that could be fitted. `winner` and the keys are positions in the stage."""

    trials: dict[int, Trial]
    ranks: list[Rank]
    winner: int
    finished: Finished
    notes: tuple[str, ...]


def train(
    dataset: Dataset,
    recipe: Recipe,
    plan: ValidationSettings | None = None,
    test: Dataset | None = None,
    progress: Progress = unwatched,
    on_rank: OnRank | None = None,
) -> Study:
    """Validate a recipe, then fit it to all of `dataset`.

    With `test`, the score is the finished model's on that dataset, and `plan` serves only to make
    the recipe's choices and to calibrate it.
    """
    plan = plan or ValidationSettings()
    readiness(dataset, recipe, plan, test).require()
    recipes = auto_recipes(recipe, labelled(dataset)) if recipe.is_auto else [recipe]
    stage = _set_stage(dataset, recipes, plan, test, progress)
    # Whatever is chosen by the folds is scored by an inner loop, or else by the second dataset.
    inner_loop = False if test else True if len(recipes) > 1 else None
    splits = stage.arena.design.splits(plan, stage.own)
    contest = _hold_contest(stage, splits, inner_loop, progress, on_rank)
    winner, finished = contest.winner, contest.finished
    trial, table = contest.trials[winner], stage.extraction.tables[winner]
    if test:
        scores = finished.fitted.scores(table.vectors[stage.second], stage.arena.classes)
        answers = Predictions.pooled(stage.arena, [Split(stage.own, stage.second)], [scores])
    else:
        answers = answers_of_choosing(list(contest.trials.values()))
    samples = stage.extraction.samples
    trained_on = [samples[each] for each in stage.own]
    classes, scale = ordered_classes((sample.label for sample in trained_on), dataset.scale)
    card = Card(
        recipe=trial.recipe,
        settled=finished.settled,
        picked_by_auto=recipe.is_auto,
        expects=stage.expectations[winner],
        classes=classes,
        scale=scale,
        dataset=dataset.name,
        samples=len(trained_on),
        simulated=any(sample.simulated for sample in samples),
        created=datetime.now(UTC),
        release=__version__,
        scores=answers.scored(stage.arena.design.groups),
        validation=stage.validation,
        random_scores=None if test else _ignoring_groups(stage, finished, table, progress),
        notes=stage.notes + contest.notes,
        temperature=finished.temperature,
        threshold=threshold_of(finished.settled, finished.record),
    )
    probes = probes_from(trained_on, card)
    # The groups set what is familiar, so a second dataset has no say in them.
    own_table = replace(table.take(stage.own), groups=np.array(group_names(trained_on)))
    return Study(
        model=Model(card, finished.fitted, own_table, finished.record, probes),
        samples=samples,
        answers=answers,
        ranking=ranked(contest.ranks)[0],
        choices=tuple(Rank.of(trial, each) for each in range(len(trial.recipe.choices))),
        doubts=doubts_in(finished.answers, samples, finished.temperature),
        duplicates=_duplicates(samples, stage.arena.design),
        left_out=stage.extraction.left_out,
    )


def compare(
    dataset: Dataset,
    recipes: Sequence[Recipe],
    plan: ValidationSettings | None = None,
    test: Dataset | None = None,
    progress: Progress = unwatched,
    on_rank: OnRank | None = None,
) -> Ranking:
    """Score recipes on the same splits, or on `test`."""
    plan = plan or ValidationSettings()
    for recipe in recipes:
        readiness(dataset, recipe, plan, test).require()
    stage = _set_stage(dataset, recipes, plan, test, progress)
    splits = (
        [Split(stage.own, stage.second)] if test else stage.arena.design.splits(plan, stage.own)
    )
    by_recipe = {}
    for trial in stage.arena.trials(stage.entrants, splits, progress):
        by_recipe[id(trial.recipe)] = rank = Rank.of(trial)
        if on_rank:
            on_rank(rank)
    ranks = [by_recipe[id(recipe)] for recipe in recipes]
    return Ranking(*ranked(ranks), stage.validation, stage.notes, stage.extraction.left_out)


def _set_stage(
    dataset: Dataset,
    recipes: Sequence[Recipe],
    plan: ValidationSettings,
    test: Dataset | None,
    progress: Progress,
) -> _Stage:
    first, second = labelled(dataset), labelled(spelled_as_in(dataset, test)) if test else []
    expectations = [expectation_of(recipe, first) for recipe in recipes]
    extraction = extract([*first, *second], list(zip(recipes, expectations, strict=True)), progress)
    samples, kept = extraction.samples, set(extraction.samples)
    own, others = np.split(np.arange(len(samples)), [sum(each in kept for each in first)])
    if not len(own):
        raise _none_usable(dataset, extraction.left_out[0])
    if test and not len(others):
        raise _none_usable(test, extraction.left_out[-1])

    copies = copies_among({k: v for table in extraction.tables for k, v in table.views.items()})
    names = [name for part in (own, others) for name in group_names([samples[i] for i in part])]
    labels = extraction.tables[0].labels
    design = GroupSplitter(labels, number_groups(np.array(names), copies), copies)
    found = judge_design(GroupSplitter(labels[own], design.groups[own], copies[own]), plan)
    extra = len(own) - len(np.unique(copies[own]))
    if found.obstacle and extra:
        raise Problem(f"{extra} of the samples are duplicates, and count once. {found.obstacle}")
    found.require()

    expected = readiness(dataset, recipes[0], plan, test)
    notes = list(dict.fromkeys(expected.notes + found.notes))
    unseen = design.without_copies_of(own, others)
    if extra:
        notes.append(f"{extra} of the samples are duplicates, kept on one side of every split.")
    if test:
        notes += _overlap(test.name, design, own, others, unseen)
    classes, _ = ordered_classes(labels.tolist(), dataset.scale)
    validation = expected.validation if test else found.validation
    arena = Arena(design, classes)
    return _Stage(recipes, expectations, extraction, arena, own, unseen, validation, tuple(notes))


def _none_usable(dataset: Dataset, example: FileProblem) -> Problem:
    return Problem(f"No sample of {dataset.name} can be used. {example}")


def _overlap(
    name: str, design: GroupSplitter, own: Indices, second: Indices, unseen: Indices
) -> list[str]:
    if not len(unseen):
        raise Problem(f"{name} has no usable sample that is not also in the training data.")
    notes = []
    if repeated := len(second) - len(unseen):
        notes.append(f"{repeated} samples of {name} are in the training data, and are not scored.")
    if shared := len(np.intersect1d(design.groups[own], design.groups[unseen])):
        notes.append(f"{shared} groups are named in both datasets, so the score may flatter.")
    return notes


def _hold_contest(
    stage: _Stage,
    splits: Sequence[Split],
    inner_loop: bool | None,
    progress: Progress,
    on_rank: OnRank | None,
) -> _Contest:
    """Try the recipes and finish the best. Those that cannot be fitted are passed over."""
    trials, ranks, failures = {}, {}, {}
    for at, entrant in enumerate(stage.entrants):
        try:
            (trial,) = stage.arena.trials([entrant], splits, progress, inner_loop=inner_loop)
        except Problem as problem:
            failures[at] = problem
            continue
        trials[at] = trial
        ranks[at] = Rank.of(trial, trial.best_candidate() if inner_loop is False else None)
        if on_rank:
            on_rank(ranks[at])
    while trials:
        recalls = [rank.scores.macro_recall for rank in ranks.values()]
        winner = list(trials)[one_standard_error_rule(recalls, len(stage.own))]
        progress(0, 1, "Fitting the model")
        try:
            finished = finish(trials[winner], stage.extraction.tables[winner], stage.own)
        except Problem as problem:  # all the samples may be too many where a fold's were not
            failures[winner] = problem
            del trials[winner], ranks[winner]
            continue
        notes = (f"{stage.recipes[at].name} was passed over. {why}" for at, why in failures.items())
        return _Contest(trials, list(ranks.values()), winner, finished, tuple(notes))
    raise failures[0]


def _ignoring_groups(
    stage: _Stage, finished: Finished, table: FeatureTable, progress: Progress
) -> Scores | None:
    """Score on random folds too, where there are groups, to show how much that would flatter."""
    design = stage.arena.design
    if len(np.unique(design.groups)) >= len(np.unique(design.copies)):
        return None
    arena = Arena(GroupSplitter(design.labels, design.copies, design.copies), stage.arena.classes)
    splits = arena.design.splits(ValidationSettings(repeats=1), stage.own)
    (trial,) = arena.trials([(finished.settled, table)], splits, progress)
    return trial.answers().scored(design.copies)


def _duplicates(samples: Sequence[Sample], design: GroupSplitter) -> tuple[tuple[Sample, ...], ...]:
    numbers, counts = np.unique(design.copies, return_counts=True)
    return tuple(
        tuple(samples[each] for each in np.flatnonzero(design.copies == number).tolist())
        for number in numbers[counts > 1]
    )
