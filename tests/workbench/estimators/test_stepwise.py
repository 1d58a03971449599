import numpy as np
import pytest
from scipy.stats import f_oneway

from tests.workbench.estimators.blobs import blobs
from workbench.estimators.stepwise import StepwiseSelector

CODES = np.repeat(np.arange(4), 50)


def noise(columns):
    return np.random.default_rng(1).normal(size=(len(CODES), columns))


def test_finds_the_planted_variable():
    X = noise(8)
    X[:, 5] += 2 * CODES
    selector = StepwiseSelector().fit(X, CODES)
    assert selector.selected_.tolist() == [5]
    assert selector.steps_[0].f == pytest.approx(f_oneway(*X[:, 5].reshape(4, -1)).statistic)
    np.testing.assert_array_equal(selector.transform(X), X[:, [5]])


def test_a_variable_made_redundant_is_removed_and_lambda_is_the_ratio_of_determinants():
    X = noise(3)
    X[:, 0] += 2.0 * CODES + CODES % 2
    X[:, 1] += 2.0 * CODES - CODES % 2
    X[:, 2] = X[:, 0] + X[:, 1] + 0.7 * X[:, 2]
    steps = StepwiseSelector().fit(X, CODES).steps_
    assert [step.entered for step in steps if step.variable == 2] == [True, False]
    within = X - X.reshape(4, 50, 3).mean(axis=1)[CODES]
    chosen = set()
    for step in steps:
        chosen ^= {step.variable}
        w, t = (np.linalg.det(np.atleast_2d(np.cov(a[:, list(chosen)].T))) for a in (within, X))
        assert step.wilks_lambda == pytest.approx(w / t)


def test_near_copies_stay_out():
    X, y = blobs(columns=1, apart=5)
    X = np.hstack([X, 2 * X + 1, X + 1e-3 * (y == "a")[:, None], np.ones_like(X)])
    assert len(StepwiseSelector().fit(X, y).selected_) == 1


@pytest.mark.parametrize("X", [noise(3), np.zeros((200, 3)), np.c_[noise(2), CODES]])
def test_keeps_one_when_none_helps_or_one_is_perfect(X):
    assert len(StepwiseSelector().fit(X, CODES).selected_) == 1


def test_stops_at_max_variables():
    X, y = blobs(apart=4)
    assert len(StepwiseSelector().fit(X, y).selected_) > 2
    assert len(StepwiseSelector(max_variables=2).fit(X, y).selected_) == 2
