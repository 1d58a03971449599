import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from workbench.validation.chance import beats_chance, why_not_above_chance
from workbench.validation.predictions import Predictions


def faultless(truth):
    samples = np.arange(len(truth))
    return Predictions(("a", "b"), samples, truth, 0 * samples, np.eye(2)[truth])


@given(st.lists(st.integers(0, 15), min_size=4, max_size=4))
def test_two_classes_agree_with_fishers_exact_test(cells):
    assume(sum(cells[:2]) and sum(cells[2:]))
    p = stats.fisher_exact(np.reshape(cells, (2, 2)), "greater").pvalue
    assume(not 0.001 < p < 0.004)  # shuffling cannot part these from the level
    truth, guesses = np.divmod(np.repeat(np.arange(4), cells), 2)
    assert beats_chance(np.eye(2)[guesses], truth) == (p < 0.002)


@pytest.mark.parametrize(("per_class", "shown"), [(4, False), (5, False), (6, True), (500, True)])
def test_a_faultless_run_needs_enough_samples(per_class, shown):
    truth = np.repeat([0, 1], per_class)
    why = why_not_above_chance(faultless(truth), np.arange(len(truth)))
    assert (why == "") if shown else f"on {len(truth)} samples" in why


@pytest.mark.parametrize(("lots", "shown"), [(4, False), (6, True), (20, True)])
def test_labels_that_go_by_lot_need_enough_lots(lots, shown):
    groups = np.arange(120) % lots
    why = why_not_above_chance(faultless(groups % 2), groups)
    assert (why == "") if shown else f"on {lots} groups" in why


def test_two_seasons_that_hold_every_class_are_enough():
    assert why_not_above_chance(faultless(np.arange(80) % 2), np.arange(80) // 40) == ""
