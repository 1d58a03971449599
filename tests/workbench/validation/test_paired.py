import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, root_mean_squared_error

from workbench.validation.paired import macro_recall_difference, rmse_difference


def bootstrapped(statistic, *columns):
    found = stats.bootstrap(
        columns, statistic, paired=True, n_resamples=2000, rng=0, method="basic"
    )
    return tuple(found.confidence_interval)


def test_the_difference_in_recall_agrees_with_scikit_learn_and_scipys_bootstrap():
    random = np.random.default_rng(0)
    truth = random.choice(2, 400, p=[0.75, 0.25])
    first, second = random.random(400) < 0.7, random.random(400) < 0.85
    found = macro_recall_difference(truth, first, second, np.arange(400))
    a, b = (balanced_accuracy_score(truth, np.where(r, truth, 1 - truth)) for r in (first, second))
    assert found.value == pytest.approx(b - a)
    expected = bootstrapped(
        lambda t, gain: (gain[t == 0].mean() + gain[t == 1].mean()) / 2, truth, 1 * second - first
    )
    assert found.interval == pytest.approx(expected, abs=0.008)


def test_the_difference_in_rmse_agrees_with_scikit_learn_and_scipys_bootstrap():
    shared, own = np.random.default_rng(0).normal(size=(2, 300))
    first, second = shared, 0.8 * shared + 0.3 * own
    found = rmse_difference(first, second, np.arange(300))
    a, b = (root_mean_squared_error(0 * each, each) for each in (first, second))
    assert found.value == pytest.approx(b - a)
    expected = bootstrapped(lambda x, y: np.mean(y**2) ** 0.5 - np.mean(x**2) ** 0.5, first, second)
    assert found.interval == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("wins", range(9))
def test_a_few_wins_are_clear_only_when_mcnemars_exact_test_says_so(wins):
    everyone = np.arange(200)
    found = macro_recall_difference(everyone % 2, everyone >= wins, everyone >= 0, everyone)
    assert found.is_clear == (wins > 0 and stats.binomtest(0, wins).pvalue < 0.05)


def test_equal_models_are_seldom_told_apart_though_groups_err_together():
    random, groups = np.random.default_rng(0), np.repeat(np.arange(12), 10)
    alarms = np.zeros(3)
    for _ in range(300):
        errors = random.normal(size=(2, 12))[:, groups] + 0.5 * random.normal(size=(2, 120))
        alarms += (
            macro_recall_difference(groups % 3, *(errors < 0.7), groups).is_clear,
            rmse_difference(*errors, groups).is_clear,
            rmse_difference(*errors, np.arange(120)).is_clear,
        )
    recall, rmse, ignoring_groups = alarms / 300
    assert max(recall, rmse) < 0.07 < 0.3 < ignoring_groups


def test_one_group_gives_no_interval():
    found = rmse_difference(np.ones(9), np.zeros(9), np.zeros(9, dtype=int))
    assert (found, found.is_clear) == ((-1, None), False)
