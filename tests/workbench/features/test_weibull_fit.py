import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.workbench.features.weibull_reference import scipy_fit
from workbench.features.weibull_fit import COARSE, FINE, density

both_fitters = pytest.mark.parametrize("fitter", [COARSE, FINE], ids=["coarse", "fine"])


def histogram(fitter, responses):
    return fitter.count(np.ones((1, 1), np.float32), np.float32([responses]))


def gennorm(beta, lambda_):
    return stats.gennorm(lambda_, scale=beta * lambda_ ** (1 / lambda_))


@pytest.mark.parametrize(
    ("fitter", "tolerance"), [(COARSE, 0.01), (FINE, 0.002)], ids=["coarse", "fine"]
)
@given(beta=st.floats(0.05, 30), lambda_=st.floats(0.35, 3))
def test_the_fit_is_scipys_maximum_likelihood(fitter, tolerance, beta, lambda_):
    responses = gennorm(beta, lambda_).ppf((np.arange(5000) + 0.5) / 5000)
    fit = np.ravel(fitter.fit(histogram(fitter, responses)))
    assert fit == pytest.approx(scipy_fit(responses), rel=tolerance)


@both_fitters
@given(tiny=st.lists(st.floats(-(2.0**-10), 2.0**-10, width=32), min_size=1))
def test_responses_under_a_thousandth_are_left_out(fitter, tiny):
    usable = [-0.00101, 0.00101, 3.0, -255.0]
    assert histogram(fitter, usable).sum() == 4
    np.testing.assert_array_equal(histogram(fitter, usable + tiny), histogram(fitter, usable))


def test_every_response_of_a_large_image_is_counted():
    assert histogram(COARSE, np.linspace(1, 2, 300_001)).sum() == 300_001


def test_responses_all_of_one_size_give_the_largest_lambda():
    beta, lambda_ = FINE.fit(histogram(FINE, [5.0, -5.0] * 50))
    assert beta == pytest.approx(5, rel=0.005)
    assert lambda_ == pytest.approx(20)


@given(beta=st.floats(0.05, 30), lambda_=st.floats(0.1, 20))
def test_the_density_is_scipys(beta, lambda_):
    responses = np.linspace(-beta, beta, 9)
    assert density(responses, beta, lambda_) == pytest.approx(gennorm(beta, lambda_).pdf(responses))
