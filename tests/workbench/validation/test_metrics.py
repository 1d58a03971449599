import numpy as np
import pytest
from sklearn import metrics

from workbench.validation.metrics import one_standard_error_rule, score


def answers(seed, count=200, right=0.7):
    random = np.random.default_rng(seed)
    truth = random.choice(3, count, p=[0.6, 0.3, 0.1])
    return truth, np.where(random.random(count) < right, truth, (truth + 1) % 3)


def test_scores_equal_scikit_learns():
    truth, guesses = answers(0)
    scores = score("abc", truth, guesses, np.arange(200), 200)
    np.testing.assert_array_equal(scores.counts, metrics.confusion_matrix(truth, guesses))
    assert scores.macro_recall == pytest.approx(metrics.balanced_accuracy_score(truth, guesses))
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, guesses))
    measures, (is_b, said_b) = scores.measures("b"), (truth == 1, guesses == 1)
    assert measures.f1 == pytest.approx(metrics.f1_score(is_b, said_b))
    assert measures.sensitivity == pytest.approx(metrics.recall_score(is_b, said_b))
    assert measures.specificity == pytest.approx(metrics.recall_score(~is_b, ~said_b))
    assert measures.geometric_mean**2 == pytest.approx(measures.sensitivity * measures.specificity)


def test_within_one_counts_steps_of_the_scale_not_of_the_classes_present():
    scores = score("abd", np.array([0, 1]), np.array([1, 2]), np.arange(2), 2)
    assert scores.within_one("abcd") == 0.5


def test_the_interval_covers_the_true_recall_about_95_times_in_100():
    intervals = [score("abc", *answers(seed), np.arange(200), 200).interval for seed in range(100)]
    assert 88 <= sum(low <= 0.7 <= high for low, high in intervals) <= 99


def test_errors_that_cluster_in_groups_widen_the_interval():
    truth, groups = np.arange(200) % 2, np.arange(200) // 40
    guesses = np.where(groups == 0, 1 - truth, truth)
    grouped = score("ab", truth, guesses, groups, 200).interval
    single = score("ab", truth, guesses, np.arange(200), 200).interval
    assert np.ptp(grouped) > 3 * np.ptp(single)


def test_a_run_without_errors_is_not_certain():
    truth = np.arange(20) % 2
    assert score("ab", truth, truth, np.arange(20), 20).interval[0] < 0.9


def test_the_simplest_within_a_standard_error_wins():
    assert one_standard_error_rule([0.7, 0.88, 0.9], samples=100) == 1
    assert one_standard_error_rule([0.7, 0.88, 0.9], samples=10_000) == 2
