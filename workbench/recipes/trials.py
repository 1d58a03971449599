"""Trying recipes on held-out samples, with every choice made inside the training part."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from instruments.readings import Floats, Indices
from workbench.parallel import in_parallel
from workbench.progress import Progress
from workbench.recipes.fitting import Fitter
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable
from workbench.validation.metrics import Scores, macro_recall, one_standard_error_rule, score
from workbench.validation.splits import GroupSplitter, Split, ValidationSettings

_FEW_SAMPLES = 400


@dataclass(frozen=True)
class Predictions:
    """Held-out scores (answers, classes), each with its sample, true class and repeat."""

    classes: tuple[str, ...]
    samples: Indices
    truth: Indices
    repeats: Indices
    scores: Floats

    @classmethod
    def pooled(
        cls, arena: "Arena", splits: Sequence[Split], scores: Sequence[Floats]
    ) -> "Predictions":
        samples = np.concatenate([split.test for split in splits])
        repeats = np.concatenate([np.full(len(split.test), split.repeat) for split in splits])
        return cls(arena.classes, samples, arena.truth[samples], repeats, np.vstack(scores))

    @property
    def guesses(self) -> Indices:
        return self.scores.argmax(axis=1)

    @property
    def macro_recall(self) -> float:
        return macro_recall(self.truth, self.guesses)

    @property
    def recall_by_repeat(self) -> list[float]:
        return [
            macro_recall(self.truth[self.repeats == each], self.guesses[self.repeats == each])
            for each in np.unique(self.repeats)
        ]

    def scored(self, groups: Indices) -> Scores:
        distinct = len(np.unique(self.samples))
        return score(self.classes, self.truth, self.guesses, groups[self.samples], distinct)


@dataclass(frozen=True)
class Attempt:
    """A recipe on one split: each candidate's scores, and which one the training part chose."""

    scores: list[Floats]
    choice: int
    inner_recall: float | None


@dataclass(frozen=True)
class Trial:
    """A recipe on every split."""

    recipe: Recipe
    arena: "Arena"
    splits: Sequence[Split]
    attempts: Sequence[Attempt]

    def answers(self, candidate: int | None = None) -> Predictions:
        """Pool one candidate's answers or, to score the recipe, those that each split chose."""
        scores = [
            each.scores[each.choice if candidate is None else candidate] for each in self.attempts
        ]
        return Predictions.pooled(self.arena, self.splits, scores)

    def best_candidate(self) -> int:
        count = len(self.attempts[0].scores)
        recalls = [self.answers(each).macro_recall for each in range(count)]
        return _choose(self.recipe, recalls, len(np.unique(self.answers(0).samples)))


class Arena:
    """The samples' classes and groups, which all the recipes tried on them share."""

    def __init__(self, design: GroupSplitter, classes: Sequence[str]) -> None:
        self.design = design
        self.classes = tuple(classes)
        self.truth = np.array([self.classes.index(label) for label in design.labels])

    def trials(
        self,
        entrants: Sequence[tuple[Recipe, FeatureTable]],
        splits: Sequence[Split],
        progress: Progress,
        *,
        inner_loop: bool | None = None,
    ) -> Iterator[Trial]:
        """Yield each recipe's trial as it ends. An inner loop runs where there is a choice to make.

        `inner_loop` overrides that: recipes that are themselves chosen between need one.
        """
        for table in {id(table): table for _, table in entrants}.values():
            recipes = [recipe for recipe, own in entrants if own is table]
            candidates = [recipe.candidates() for recipe in recipes]
            nested = any(recipe.choices for recipe in recipes) if inner_loop is None else inner_loop
            stage = f"Validating {recipes[0].name.partition(':')[0]}"
            with tolerating_early_stops():
                attempt = partial(self.attempt, candidates, table, nested)
                attempts = in_parallel(attempt, splits, progress, stage, table.fitting_bytes)
            for position, recipe in enumerate(recipes):
                yield Trial(recipe, self, splits, [each[position] for each in attempts])

    def attempt(
        self, recipes: list[list[Recipe]], table: FeatureTable, nested: bool, split: Split
    ) -> list[Attempt]:
        """Try each recipe, given as its candidates, on one split."""
        inner = self.inner_recalls(recipes, table, split.train) if nested else None
        attempts = []
        for at, scores in enumerate(self.held_out_scores(recipes, table, split)):
            choice = _choose(recipes[at][0], inner[at], len(split.train)) if inner else 0
            attempts.append(Attempt(scores, choice, inner[at][choice] if inner else None))
        return attempts

    def inner_recalls(
        self, recipes: list[list[Recipe]], table: FeatureTable, among: Indices
    ) -> list[list[float]] | None:
        """Cross-validate every candidate within `among`; None if too few groups are there."""
        if not self.design.can_validate(among):
            return None
        plan = ValidationSettings(folds=5 if len(among) < _FEW_SAMPLES else 3, repeats=1)
        splits = self.design.splits(plan, among)
        by_split = [self.held_out_scores(recipes, table, split) for split in splits]
        return [
            [
                Predictions.pooled(
                    self, splits, [each[at][candidate] for each in by_split]
                ).macro_recall
                for candidate in range(len(candidates))
            ]
            for at, candidates in enumerate(recipes)
        ]

    def held_out_scores(
        self, recipes: list[list[Recipe]], table: FeatureTable, split: Split
    ) -> list[list[Floats]]:
        learnable = np.unique(self.truth[split.train])
        if len(learnable) == 1:
            only = np.where(np.arange(len(self.classes)) == learnable[0], 0.0, -np.inf)
            return [[np.tile(only, (len(split.test), 1))] * len(each) for each in recipes]
        fitter, vectors = Fitter(table, split.train), table.vectors[split.test]
        prepared: dict[object, Floats] = {}

        def scores(candidate: Recipe) -> Floats:
            fitted = fitter.fit(candidate)
            if fitted.joint not in prepared:
                prepared[fitted.joint] = fitted.prepared(vectors)
            return fitted.scores_of_prepared(prepared[fitted.joint], self.classes)

        return [[scores(candidate) for candidate in candidates] for candidates in recipes]


def _choose(recipe: Recipe, recalls: Sequence[float], samples: int) -> int:
    return (
        one_standard_error_rule(recalls, samples)
        if recipe.favour_first
        else int(np.argmax(recalls))
    )


def answers_of_choosing(trials: Sequence[Trial]) -> Predictions:
    """Pool the answers of whichever recipe each split's training part would have picked."""
    scores = []
    for position, split in enumerate(trials[0].splits):
        attempts = [trial.attempts[position] for trial in trials]
        recalls = [each.inner_recall or 0.0 for each in attempts]
        picked = attempts[one_standard_error_rule(recalls, len(split.train))]
        scores.append(picked.scores[picked.choice])
    return Predictions.pooled(trials[0].arena, trials[0].splits, scores)


@contextmanager
def tolerating_early_stops() -> Iterator[None]:
    """A solver that stops early is judged by its held-out score, like any other."""
    # Recorded too: scikit-learn's forests empty the filters for a moment, for every thread.
    with warnings.catch_warnings(record=True):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "`sklearn.utils.parallel.delayed`")
        yield
