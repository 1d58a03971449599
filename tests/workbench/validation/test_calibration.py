import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from workbench.validation.calibration import FRONTIER, Record, fit_temperature, probabilities


def test_the_temperature_undoes_overconfidence():
    random = np.random.default_rng(0)
    logits = 2 * random.standard_normal((4000, 3))
    truth = np.array([random.choice(3, p=row) for row in softmax(logits, axis=1)])
    temperature = fit_temperature(5 * logits, truth, 4000)
    assert temperature == pytest.approx(5, rel=0.12)
    np.testing.assert_allclose(probabilities(5 * logits, 5), softmax(logits, axis=1))


def test_a_few_faultless_answers_do_not_make_certainty():
    scores, truth = np.tile([[9.0, 0.0], [0.0, 9.0]], (4, 1)), np.arange(8) % 2
    assert probabilities(scores, fit_temperature(scores, truth, 8)).max() < 0.93


@given(
    st.lists(st.tuples(st.floats(0.34, 1), st.booleans(), st.booleans()), min_size=1),
    st.floats(0, 0.5),
)
def test_what_is_graded_is_wrong_no_more_often_than_accepted(answers, accepted):
    record = Record(*map(np.array, zip(*answers, strict=True)))
    threshold = record.threshold(accepted)
    workload = record.workload(threshold)
    assert threshold >= FRONTIER
    assert workload.wrong_among_graded <= accepted + 1e-12
    assert workload.graded + workload.borderline + workload.unfamiliar == pytest.approx(1)


def test_the_threshold_grades_as_many_as_the_accepted_error_allows():
    confidence = np.array([0.65, 0.7, 0.8, 0.9, 0.95])
    record = Record(confidence, confidence != 0.7, np.ones(5, dtype=bool))
    assert record.threshold(0.0) == 0.7
    assert record.threshold(0.2) == FRONTIER


def test_a_few_lucky_answers_at_the_top_set_no_threshold():
    confidence, familiar = np.linspace(0.61, 0.99, 100), np.ones(100, bool)
    tossed = np.arange(100) % 2 == 0
    assert Record(confidence, tossed | (np.arange(100) >= 95), familiar).threshold(0.05) == 1
    earned = Record(confidence, tossed | (np.arange(100) >= 70), familiar)
    assert earned.threshold(0.0) == confidence[69]
