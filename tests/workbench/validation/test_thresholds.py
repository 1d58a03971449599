import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.estimators.class_operations import FRONTIER
from workbench.validation.thresholds import HeldOutVerdicts


def verdicts(confidence, correct, truth=None, familiar=None):
    count = len(confidence)
    return HeldOutVerdicts(
        samples=np.arange(count),
        truth=np.zeros(count, int) if truth is None else np.array(truth),
        confidence=np.array(confidence),
        correct=np.array(correct),
        familiar=np.ones(count, bool) if familiar is None else np.array(familiar),
        between=np.zeros(count, bool),
    )


@given(
    st.lists(
        st.tuples(st.floats(0.34, 1), st.booleans(), st.integers(0, 2), st.booleans()), min_size=1
    ),
    st.floats(0, 0.5),
)
def test_what_is_graded_is_wrong_no_more_often_than_accepted(answers, accepted):
    record = verdicts(*zip(*answers, strict=True))
    threshold = record.threshold(accepted)
    workload, graded = record.workload(threshold), record.graded(threshold)
    weights = 1 / np.bincount(record.truth)[record.truth]
    assert threshold >= FRONTIER
    assert workload.wrong_among_graded <= accepted + 1e-9
    assert weights[graded & ~record.correct].sum() <= accepted * weights[graded].sum() + 1e-9
    assert workload.graded + workload.borderline + workload.unfamiliar == pytest.approx(1)


def test_the_threshold_grades_as_many_as_the_accepted_error_allows():
    confidence = np.array([0.65, 0.7, 0.8, 0.9, 0.95])
    record = verdicts(confidence, confidence != 0.7)
    assert record.threshold(0.0) == 0.7
    assert record.threshold(0.2) == FRONTIER


def test_a_few_lucky_answers_at_the_top_set_no_threshold():
    confidence, tossed = np.linspace(0.61, 0.99, 100), np.arange(100) % 2 == 0
    assert verdicts(confidence, tossed | (np.arange(100) >= 95)).threshold(0.05) == 1
    assert verdicts(confidence, tossed | (np.arange(100) >= 70)).threshold(0.0) == confidence[69]


def test_a_rare_class_is_not_sacrificed():
    """Three rejects in a hundred all pass, which a plain count would accept."""
    confidence, reject = np.linspace(0.7, 0.99, 100), np.isin(np.arange(100), (10, 20, 30))
    record = verdicts(confidence, ~reject, reject.astype(int))
    assert record.workload(FRONTIER).wrong_among_graded < 0.05
    assert record.threshold(0.05) == confidence[30]
    assert record.protecting_threshold() == confidence[20]
