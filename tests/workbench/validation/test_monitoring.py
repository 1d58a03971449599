import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from workbench.validation.monitoring import Alarm, alarms, gross_errors, performance


def test_the_limits_are_those_of_scipys_tests():
    random = np.random.default_rng(0)
    reference = random.normal(12, 2, 20)
    predicted = 0.9 * reference + 1.5 + random.normal(0, 0.2, 20)
    found = performance(predicted, reference, 0.2, 100)
    interval = stats.ttest_rel(predicted, reference).confidence_interval()
    assert (found.bias - found.bias_limit, found.bias + found.bias_limit) == pytest.approx(interval)
    assert found.slope == pytest.approx(np.polyfit(predicted, reference, 1)[0])
    assert stats.f.sf((found.sep_limit / 0.2) ** 2, 19, 99) == pytest.approx(0.05)
    assert found.is_biased
    assert found.is_skewed


def test_few_results_give_no_figures_or_no_slope():
    values = np.arange(5.0)
    assert performance(values[:2], values[:2], 1, 50) is None
    assert performance(values, values**2, 1, 50).slope is None


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.sampled_from([-3.5, -2.5, -1, 0.5, 1, 1, 1, 1, 2.5, 3.5]), max_size=30))
def test_alarms_follow_the_three_rules(differences):
    for at, alarm in enumerate(alarms(np.array(differences), 1)):
        side = [each * np.sign(differences[at]) for each in differences[: at + 1]]
        expected = None
        if side[-1] > 3:
            expected = Alarm.BEYOND_ACTION_LIMIT
        elif side[-1] > 2 and sum(each > 2 for each in side[-3:]) >= 2:
            expected = Alarm.TWO_OF_THREE
        elif sum(each > 0 for each in side[-9:]) == 9:
            expected = Alarm.NINE_ON_ONE_SIDE
        assert alarm is expected


def test_a_slip_is_gross_and_a_shared_bias_is_not():
    assert gross_errors(np.array([5.1, 4.9, 5, 50, 5.2]), 0.2).tolist() == [0, 0, 0, 1, 0]
