from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from workbench.validation.statistics import one_way_anova, tukey_letters, two_way_anova


def scores(means, sizes):
    generator = np.random.default_rng(0)
    return [generator.normal(mean, 1, size) for mean, size in zip(means, sizes, strict=True)]


def test_one_way_equals_scipys():
    groups = scores([0, 0.5, 1], [8, 12, 20])
    found = one_way_anova(groups)
    assert (found.f, found.p) == pytest.approx(tuple(stats.f_oneway(*groups)))
    assert (found.df, found.residual_df) == (2, 37)


def test_two_way_equals_nested_regressions():
    values = np.random.default_rng(0).normal(size=(3, 4, 5)) + np.arange(4)[:, None] / 3
    a, b, _ = np.indices(values.shape).reshape(3, -1)

    def residual(*factors):
        design = np.hstack([np.eye(12)[factor] for factor in factors])
        fitted = design @ np.linalg.lstsq(design, values.ravel())[0]
        return ((values.ravel() - fitted) ** 2).sum()

    additive, full = residual(a, b), residual(4 * a + b)
    gains = residual(b) - additive, residual(a) - additive, additive - full
    for effect, gain, df in zip(two_way_anova(values), gains, (2, 3, 6), strict=True):
        f = gain / df / (full / 48)
        assert (effect.f, effect.p) == pytest.approx((f, stats.f.sf(f, df, 48)))


@pytest.mark.parametrize("alpha", [0.01, 0.0001])
def test_groups_share_a_letter_exactly_when_scipy_finds_no_difference(alpha):
    groups = scores([0, 0.6, 1.2, 3, 1.8], [20, 10, 30, 20, 15])
    letters = tukey_letters(dict(enumerate(groups)), alpha)
    p = stats.tukey_hsd(*groups).pvalue
    for i, j in combinations(range(5), 2):
        assert bool(set(letters[i]) & set(letters[j])) == (p[i, j] > alpha)
    assert letters[3] == "a"
    assert any(len(shared) > 1 for shared in letters.values())


def test_groups_without_variance():
    groups = {"low": [0.1] * 7, "same": [0.1] * 3, "high": [1.0] * 7}
    assert tukey_letters(groups) == {"low": "b", "same": "b", "high": "a"}
    assert one_way_anova(list(groups.values())).p == 0
    assert one_way_anova([groups["low"], groups["same"]]).p == 1
    assert [effect.p for effect in two_way_anova(np.full((2, 3, 7), 0.1))] == [1, 1, 1]


def test_single_values_show_no_difference():
    assert tukey_letters({"x": [0.1], "y": [0.9]}) == {"x": "a", "y": "a"}
    assert one_way_anova([[0.1], [0.9]]).p == 1
