import numpy as np
import pytest
from scipy.special import softmax

from workbench.validation.calibration import fit_temperature, probabilities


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
