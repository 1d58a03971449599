import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from workbench.validation.metrics import score
from workbench.validation.predictions import Predictions


def scored(classes, truth, guesses, groups=None):
    samples = np.arange(len(truth))
    votes = np.eye(len(classes))[guesses]
    predictions = Predictions(tuple(classes), samples, truth, 0 * samples, votes)
    return score(predictions, samples if groups is None else groups)


def answers(seed, count=200, right=0.7):
    random = np.random.default_rng(seed)
    truth = random.choice(3, count, p=[0.6, 0.3, 0.1])
    return truth, np.where(random.random(count) < right, truth, (truth + 1) % 3)


def test_scores_equal_scikit_learns():
    truth, guesses = answers(0)
    scores = scored("abc", truth, guesses)
    np.testing.assert_array_equal(scores.counts, metrics.confusion_matrix(truth, guesses))
    assert scores.value == pytest.approx(metrics.balanced_accuracy_score(truth, guesses))
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, guesses))
    measures, (is_b, said_b) = scores.measures("b"), (truth == 1, guesses == 1)
    assert measures.f1 == pytest.approx(metrics.f1_score(is_b, said_b))
    assert measures.sensitivity == pytest.approx(metrics.recall_score(is_b, said_b))
    assert measures.specificity == pytest.approx(metrics.recall_score(~is_b, ~said_b))
    assert measures.geometric_mean**2 == pytest.approx(measures.sensitivity * measures.specificity)


def test_within_one_counts_steps_of_the_scale_not_of_the_classes_present():
    scores = scored("abd", np.array([0, 1]), np.array([1, 2]))
    assert scores.within_one("abcd") == 0.5


@pytest.mark.parametrize(
    ("sizes", "recalls", "per_group"),
    [
        ((120, 60, 20), (0.7, 0.7, 0.7), 1),
        ((120, 5), (0.99, 0.8), 1),
        ((120, 5), (0.95, 0.96), 1),
        ((60, 3), (0.9, 0.5), 1),
        ((120, 15), (0.95, 0.8), 5),
    ],
)
def test_the_interval_holds_the_true_recall_however_rare_a_class(sizes, recalls, per_group):
    random, held = np.random.default_rng(0), 0
    truth = np.repeat(np.arange(len(sizes)), sizes)
    groups, means = np.arange(len(truth)) // per_group, np.array(recalls)[truth[::per_group]]
    for _ in range(200):
        by_group = random.beta(4 * means, 4 * (1 - means))
        guesses = np.where(random.random(len(truth)) < by_group[groups], truth, truth - 1)
        low, high = scored("abc"[: len(sizes)], truth, guesses % len(sizes), groups).interval
        held += low <= np.mean(recalls) <= high
    assert held >= 0.93 * 200


def test_the_interval_is_no_wider_than_it_need_be():
    truth, guesses = answers(0, count=3000)
    recalls = [np.mean(guesses[truth == each] == each) for each in range(3)]
    variance = sum(r * (1 - r) / size for r, size in zip(recalls, np.bincount(truth), strict=True))
    assert np.ptp(scored("abc", truth, guesses).interval) == pytest.approx(
        2 * 1.96 * variance**0.5 / 3, rel=0.1
    )


def test_errors_that_cluster_in_groups_widen_the_interval():
    truth, groups = np.arange(200) % 2, np.arange(200) // 40
    guesses = np.where(groups == 0, 1 - truth, truth)
    grouped = scored("ab", truth, guesses, groups).interval
    assert np.ptp(grouped) > 3 * np.ptp(scored("ab", truth, guesses).interval)


def test_a_faultless_run_is_as_uncertain_as_its_rarest_class():
    truth = np.repeat([0, 1], [120, 5])
    lows = [stats.binomtest(n, n).proportion_ci(method="wilson").low for n in (120, 5)]
    expected = 1 - np.hypot(*(1 - np.array(lows))) / 2
    assert scored("ab", truth, truth).interval == pytest.approx((expected, 1))


@pytest.mark.parametrize("seed", range(5))
def test_weighted_kappa_equals_scikit_learns_on_a_scale_with_unused_grades(seed):
    truth, guesses = answers(seed)
    classes, scale = np.array(["c", "a", "e"]), list("abcde")
    expected = metrics.cohen_kappa_score(
        classes[truth], classes[guesses], labels=scale, weights="quadratic"
    )
    assert scored(classes.tolist(), truth, guesses).weighted_kappa(scale) == pytest.approx(expected)


def test_kappa_is_undefined_where_every_label_and_answer_is_one_grade():
    same = np.zeros(8, dtype=int)
    assert scored("ab", same, same).weighted_kappa("ab") is None
