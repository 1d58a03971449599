"""From a recipe's trial to a model: the last choice, the calibration and the final fit."""

from dataclasses import dataclass

import numpy as np

from instruments.readings import Indices
from workbench.models.novelty import NoveltyDetector
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.fitting import Fitter
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Doubt
from workbench.recipes.table import FeatureTable
from workbench.recipes.trials import Predictions, Trial, tolerating_early_stops
from workbench.validation.calibration import Record, fit_temperature, probabilities

# Enough answers to set a threshold by, and few enough to keep in the model file.
_RECORDED_REPEATS = 3
_TOLERATED_MISCALIBRATION = 0.05


@dataclass(frozen=True)
class Finished:
    """`answers` are the settled recipe's held-out ones; they set `temperature` and `record`."""

    settled: Recipe
    fitted: FittedPipeline
    answers: Predictions
    temperature: float
    record: Record


def finish(trial: Trial, table: FeatureTable, training: Indices) -> Finished:
    candidate = trial.best_candidate()
    settled, answers = trial.recipe.candidates()[candidate], trial.answers(candidate)
    temperature = _temperature(settled, answers)
    groups, recorded = trial.arena.design.groups, answers.repeats < _RECORDED_REPEATS
    familiar = [
        NoveltyDetector(table.views_of(split.train), groups[split.train]).familiar(
            table.views_of(split.test)
        )
        for split in trial.splits
        if split.repeat < _RECORDED_REPEATS
    ]
    record = Record(
        confidence=probabilities(answers.scores[recorded], temperature).max(axis=1),
        correct=(answers.guesses == answers.truth)[recorded],
        familiar=np.concatenate(familiar),
    )
    with tolerating_early_stops():
        fitted = Fitter(table, training).fit(settled)
    return Finished(settled, fitted, answers, temperature, record)


def _temperature(settled: Recipe, answers: Predictions) -> float:
    """The frontier rule is stated for Bayes's own probabilities: keep those if they hold."""
    sureness = probabilities(answers.scores).max(axis=1).mean()
    hold = abs(sureness - np.mean(answers.guesses == answers.truth)) <= _TOLERATED_MISCALIBRATION
    if settled.part(Doubt).rule == "frontier" and hold:
        return 1.0
    return fit_temperature(answers.scores, answers.truth, len(np.unique(answers.samples)))
