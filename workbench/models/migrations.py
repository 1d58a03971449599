"""Bringing a model of format version 1 up to date, as far as its stored data allow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.models.card import Card
from workbench.models.class_limits import fit_class_limits
from workbench.models.class_space import ClassData
from workbench.models.held_out import HeldOut
from workbench.models.model import Model
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.table import FeatureTable
from workbench.samples import Sample
from workbench.validation.chance import SAMPLE_LEVEL, beats_chance
from workbench.validation.thresholds import NOTHING_GRADED, HeldOutVerdicts

_TESTED = "tested on "
_NOTE = (
    "Made by an earlier release. It has gained class limits, which its share needing a person "
    "leaves out. Train it again to weigh its errors by class and to see what it holds back."
)


def from_version_1(
    card: Card,
    fitted: FittedPipeline,
    table: FeatureTable,
    record: Mapping[str, NDArray[Any]],
    probes: tuple[Sample, ...],
) -> Model:
    """Add the class limits and the test against chance. The best guesses stay as they were.

    `record` has the held-out answers' `confidence`, `correct` and `familiar`, but not their
    samples or classes.
    """
    count = len(record["correct"])
    verdicts = HeldOutVerdicts(
        samples=np.arange(count) % len(table),
        truth=np.zeros(count, dtype=np.intp),
        between=np.zeros(count, dtype=bool),
        **record,
    )
    if card.best_recipe.grades_readings:
        counts = np.bincount(table.owners, minlength=len(table))
        table = replace(table, spots=tuple(np.split(table.rows[:, -3:], counts.cumsum()[:-1])))
    update: dict[str, Any] = {"notes": (*card.notes, _NOTE)}
    if card.validation.startswith(_TESTED):
        update["tested_on"] = card.validation.removeprefix(_TESTED)
    if not (_scores_beat_chance(card) or _record_beats_chance(verdicts, table)):
        weakness = "Its stored scores do not show it to beat chance. Train it on more samples."
        update |= {"weakness": weakness, "threshold": NOTHING_GRADED}
    # Loading must not need scikit-learn, so every fold keeps the model's own scaling.
    data = ClassData.of(card.best_recipe, table, card.classes)
    limits, _ = fit_class_limits(data, table.splitter(), fitted, lambda _: fitted)
    held_out = HeldOut(verdicts, verdicts)
    return Model(card.model_copy(update=update), fitted, table, limits, held_out, probes)


def _scores_beat_chance(card: Card) -> bool:
    """Test one repeat's worth of the confusion matrix."""
    counts = card.scores.counts
    once = np.round(counts / max(counts.sum() / card.samples, 1)).astype(int)
    truth, guesses = np.divmod(np.repeat(np.arange(once.size), once.ravel()), len(once))
    return beats_chance(np.eye(len(once))[guesses], truth)


def _record_beats_chance(verdicts: HeldOutVerdicts, table: FeatureTable) -> bool:
    """Test the held-out accuracy against always guessing the commonest class.

    The card's score may be of a second dataset or a few new labels, and so say too little.
    """
    from scipy.special import bdtrc

    count = min(len(verdicts.correct), len(table))
    commonest = np.unique(table.labels, return_counts=True)[1].max() / len(table)
    return bool(bdtrc(round(verdicts.correct.mean() * count) - 1, count, commonest) <= SAMPLE_LEVEL)
