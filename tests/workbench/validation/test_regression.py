import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import r2_score, root_mean_squared_error

from workbench.validation.numeric_target import NumericTarget
from workbench.validation.pls_search import PlsSearch
from workbench.validation.regression_metrics import (
    Residuals,
    prediction_margin,
    score_regression,
    why_not_above_mean,
)
from workbench.validation.splits import GroupSplitter, ValidationSettings


def residuals(count, error, groups=None):
    random = np.random.default_rng(0)
    truth, each = random.normal(10, 2, count), np.arange(count)
    predicted = truth + random.normal(0.1, error, count)
    return Residuals(each, truth, predicted, each if groups is None else groups)


def test_the_figures_are_the_usual_ones():
    own = residuals(200, 0.5)
    scores = score_regression(own, 1.0)
    assert scores.rmse == pytest.approx(root_mean_squared_error(own.truth, own.predicted))
    assert scores.r2 == pytest.approx(r2_score(own.truth, own.predicted))
    assert scores.slope == pytest.approx(stats.linregress(own.predicted, own.truth).slope)
    assert scores.sep == pytest.approx(own.errors.std(ddof=1))
    assert scores.rpd == pytest.approx(own.truth.std(ddof=1) / scores.rmse)
    expected = stats.ttest_1samp(own.errors, 0).confidence_interval()
    assert scores.intervals["bias"] == pytest.approx(expected, abs=0.01)
    assert all(low < getattr(scores, name) < high for name, (low, high) in scores.intervals.items())


def test_one_sample_has_an_error_and_nothing_else():
    scores = score_regression(residuals(1, 0.5), 1.0)
    assert (scores.r2, scores.slope, scores.intervals) == (None, None, {})
    assert scores.rmse == pytest.approx(abs(scores.bias))


def test_replicates_count_once():
    few = residuals(6, 0.7)
    copied = (np.repeat(each, 10) for each in (few.truth, few.predicted, few.groups))
    many = Residuals(np.arange(60), *copied)
    assert prediction_margin(many) == pytest.approx(prediction_margin(few))
    assert why_not_above_mean(many) == why_not_above_mean(few) != ""
    assert why_not_above_mean(residuals(60, 0.7)) == ""


def test_no_choice_sees_a_held_out_value_and_groups_stay_whole():
    random, groups = np.random.default_rng(0), np.arange(60) // 3
    X = random.normal(size=(60, 20))
    y = X[:, 0] + random.normal(size=60)
    splitter = GroupSplitter(np.full(60, ""), groups, np.arange(60))
    target = NumericTarget("y", "", y, splitter)
    splits = target.splits(ValidationSettings(repeats=1), target.known)
    for train, test, _ in (*splits, *target.inner_splits(splits[0].train)):
        assert not set(groups[train]) & set(groups[test])

    def first_fold(values):
        search = PlsSearch(NumericTarget("y", "", values, splitter), splits)
        for at, columns in enumerate((X, X[:, :3], X[:, :8])):
            search.add(search.tune(columns, 3), plain=at == 0)
        return search.nested_predictions()[: len(splits[0].test)]

    changed = y.copy()
    changed[splits[0].test] = 1000
    assert first_fold(changed) == pytest.approx(first_fold(y))
