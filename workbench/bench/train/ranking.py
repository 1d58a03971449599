"""Recipes ranked by their scores on the same splits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from instruments.errors import FileProblem
from workbench.recipes.recipe import Recipe
from workbench.validation.metrics import Scores
from workbench.validation.predictions import Predictions
from workbench.validation.statistics import Effect, one_way_anova, tukey_letters
from workbench.validation.targets import ClassTarget


@dataclass(frozen=True)
class Rank:
    """A row of a ranked table. Rows that share no letter differ by Tukey's test at 0.01."""

    recipe: Recipe
    scores: Scores
    metric_by_repeat: tuple[float, ...]
    letters: str = ""

    @classmethod
    def of(cls, recipe: Recipe, target: ClassTarget, predictions: Predictions) -> "Rank":
        by_repeat = tuple(map(target.metric, predictions.by_repeat()))
        return cls(recipe, target.score(predictions), by_repeat)


@dataclass(frozen=True)
class Ranking:
    """The rows, best first. Letters and ANOVA need two repeats or more."""

    ranks: tuple[Rank, ...]
    anova: Effect | None
    validation: str
    simulated: bool = False
    notes: tuple[str, ...] = ()
    left_out: tuple[FileProblem, ...] = ()

    @classmethod
    def of(cls, ranks: Sequence[Rank], validation: str) -> "Ranking":
        anova = None
        if len(ranks) > 1 and len(ranks[0].metric_by_repeat) > 1:
            metrics = {position: rank.metric_by_repeat for position, rank in enumerate(ranks)}
            anova, letters = one_way_anova(list(metrics.values())), tukey_letters(metrics)
            ranks = [replace(rank, letters=letters[at]) for at, rank in enumerate(ranks)]
        return cls(tuple(sorted(ranks, key=lambda rank: -rank.scores.value)), anova, validation)
