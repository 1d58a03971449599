"""What a training run found."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Floats
from workbench.estimators.pca import ExactPCA
from workbench.models.model import Model
from workbench.recipes.recipe import Recipe
from workbench.recipes.trials import Predictions, Trial
from workbench.samples import Sample
from workbench.validation.calibration import probabilities
from workbench.validation.metrics import Scores
from workbench.validation.statistics import Effect, one_way_anova, tukey_letters

_PLOTTED_COMPONENTS = 20
_UNLIKELY = 0.15


@dataclass(frozen=True)
class Rank:
    """A row of a ranked table. Rows that share no letter differ by Tukey's test at 0.01."""

    recipe: Recipe
    scores: Scores
    recall_by_repeat: tuple[float, ...]
    letters: str = ""

    @classmethod
    def of(cls, trial: Trial, candidate: int | None = None) -> "Rank":
        answers = trial.answers(candidate)
        recipe = trial.recipe if candidate is None else trial.recipe.candidates()[candidate]
        scores = answers.scored(trial.arena.design.groups)
        return cls(recipe, scores, tuple(answers.recall_by_repeat))


@dataclass(frozen=True)
class Ranking:
    """Recipes on the same splits, best first. Letters and ANOVA need repeats, which overlap."""

    ranks: tuple[Rank, ...]
    anova: Effect | None
    validation: str
    notes: tuple[str, ...] = ()
    left_out: tuple[FileProblem, ...] = ()


def ranked(ranks: Sequence[Rank]) -> tuple[tuple[Rank, ...], Effect | None]:
    anova = None
    if len(ranks) > 1 and len(ranks[0].recall_by_repeat) > 1:
        recalls = {position: rank.recall_by_repeat for position, rank in enumerate(ranks)}
        anova, letters = one_way_anova(list(recalls.values())), tukey_letters(recalls)
        ranks = [replace(rank, letters=letters[position]) for position, rank in enumerate(ranks)]
    return tuple(sorted(ranks, key=lambda rank: -rank.scores.macro_recall)), anova


@dataclass(frozen=True)
class Suspect:
    """A training sample, and how probable its own label looked while it was held out."""

    sample: Sample
    guess: str
    label_probability: float


@dataclass(frozen=True)
class Projection:
    """The training samples' first two principal components, and each component's share."""

    scores: Floats
    variance_shares: Floats


@dataclass(frozen=True)
class Study:
    """A trained model and the evidence for its score.

    `samples` are those trained on, in the order of the model's table, then those of a second
    dataset; `answers` point into them. `ranking` has the recipes that `auto` tried. `choices` has
    each setting tried for the chosen recipe, in the recipe's own order: the best of them was
    picked by these very scores, so the model's score is not among them.
    """

    model: Model
    samples: tuple[Sample, ...]
    answers: Predictions
    ranking: tuple[Rank, ...]
    choices: tuple[Rank, ...]
    doubts: tuple[Suspect, ...]
    """Every validated training sample, the least probable label first."""
    duplicates: tuple[tuple[Sample, ...], ...]
    left_out: tuple[FileProblem, ...]

    @property
    def suspects(self) -> list[Suspect]:
        """The samples whose label is likely wrong: a near miss between two grades is not."""
        return [
            each
            for each in self.doubts
            if each.guess != each.sample.label and each.label_probability < _UNLIKELY
        ]

    def confused(self, label: str, guess: str) -> list[Sample]:
        """Give the samples behind one cell of the confusion matrix."""
        answers, position = self.answers, self.answers.classes.index
        in_cell = (answers.truth == position(label)) & (answers.guesses == position(guess))
        return [self.samples[each] for each in np.unique(answers.samples[in_cell])]

    def projection(self) -> Projection:
        prepared = self.model.fitted.prepared(self.model.table.vectors)
        pca = ExactPCA(_PLOTTED_COMPONENTS).fit(prepared)
        scores = np.pad(pca.transform(prepared), ((0, 0), (0, 1)))[:, :2]
        return Projection(scores, pca.explained_variance_ratio_)


def doubts_in(
    answers: Predictions, samples: Sequence[Sample], temperature: float
) -> tuple[Suspect, ...]:
    answered, position = np.unique(answers.samples, return_inverse=True)
    chances = np.zeros((len(answered), len(answers.classes)))
    np.add.at(chances, position, probabilities(answers.scores, temperature))
    chances /= chances.sum(axis=1, keepdims=True)
    doubts = [
        Suspect(
            samples[each],
            answers.classes[own.argmax()],
            float(own[answers.classes.index(samples[each].label)]),
        )
        for each, own in zip(answered, chances, strict=True)
    ]
    return tuple(sorted(doubts, key=lambda doubt: doubt.label_probability))
