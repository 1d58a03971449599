"""Whether held-out answers beat chance, by permutation tests of their macro recall."""

from math import exp, lgamma

import numpy as np

from instruments.readings import Floats, Indices
from workbench.validation.predictions import Predictions

# Answers of one cross-validation share their training data, so luck reaches further than in a
# test on new samples. This level keeps it under one training in a hundred.
SAMPLE_LEVEL = 0.002
_GROUP_LEVEL = 0.01
# Too few groups cannot reach their level. The best of at least this many arrangements will do.
_LEAST_ARRANGEMENTS = 20
_BATCHES, _BATCH_SIZE = 100, 200


def why_not_above_chance(predictions: Predictions, groups: Indices) -> str:
    """Say why luck could explain these answers, or nothing if it could not.

    `groups` has each sample's group. Where a label goes with a whole group, the model may have
    learned the groups, so their labels are shuffled too.
    """
    truth, samples = predictions.truth, predictions.samples
    votes = np.eye(len(predictions.classes))[predictions.guesses]
    if not beats_chance(*_by_unit(votes, truth, samples)):
        return (
            f"It is not shown to beat chance: shuffled labels could score as well on "
            f"{predictions.sample_count} samples. Check the labels, or add samples."
        )
    cells = groups[samples] * len(predictions.classes) + truth
    cell_votes, cell_truth = _by_unit(votes, truth, cells)
    group_count = len(np.unique(groups[samples]))
    if len(cell_truth) == predictions.sample_count or len(cell_truth) >= 1.5 * group_count:
        return ""
    arrangements = _arrangements(cell_truth)
    # Half an arrangement of slack allows for the noise of the shuffling.
    level = max(_GROUP_LEVEL, 1.5 / arrangements)
    if round(arrangements) >= _LEAST_ARRANGEMENTS and beats_chance(cell_votes, cell_truth, level):
        return ""
    return (
        f"It is not shown to beat chance: each label goes with a whole group, and shuffled "
        f"labels could score as well on {group_count} groups. Add samples of other groups."
    )


def beats_chance(votes: Floats, truth: Indices, level: float = SAMPLE_LEVEL) -> bool:
    """Tell whether at most `level` of shuffled labels score as well as `truth`.

    `votes` (units, classes) has the share of each unit's answers that went to each class.
    """
    weighted = votes / np.maximum(np.bincount(truth, minlength=votes.shape[1]), 1)
    units, random = np.arange(len(truth)), np.random.default_rng(0)
    observed, as_good = weighted[units, truth].sum(), 0
    for _ in range(_BATCHES):
        shuffled = random.permuted(np.tile(truth, (_BATCH_SIZE, 1)), axis=1)
        null = weighted[units, shuffled].sum(axis=1)
        as_good += int((null >= observed - 1e-9).sum())
        if as_good > level * _BATCHES * _BATCH_SIZE:
            return False
        # By Cantelli's inequality, no more shuffling could overturn so clear a lead.
        if not as_good and null.var() < level * (observed - null.mean()) ** 2:
            break
    return True


def _by_unit(votes: Floats, truth: Indices, units: Indices) -> tuple[Floats, Indices]:
    """Average the votes of each unit, whose answers share one true class."""
    _, first, unit_of = np.unique(units, return_index=True, return_inverse=True)
    totals = np.zeros((len(first), votes.shape[1]))
    np.add.at(totals, unit_of, votes)
    return totals / totals.sum(axis=1, keepdims=True), truth[first]


def _arrangements(truth: Indices) -> float:
    """Count the different orders of these labels, up to a billion."""
    log_count = lgamma(len(truth) + 1) - sum(lgamma(size + 1) for size in np.bincount(truth))
    return exp(min(log_count, 21.0))
