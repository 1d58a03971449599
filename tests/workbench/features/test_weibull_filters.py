import numpy as np
import pytest

from tests.workbench.features.weibull_reference import scipy_response
from workbench.features.weibull import ORDERS, SIGMAS_PX
from workbench.features.weibull_filters import basis_responses, steering_weights

NOISE = np.random.default_rng(0).integers(0, 256, (41, 57), np.uint8)


@pytest.mark.parametrize("sigma_px", SIGMAS_PX)
@pytest.mark.parametrize("order", ORDERS)
def test_steered_responses_are_scipys_derivatives(order, sigma_px):
    directions_deg = np.array([0.0, 34, 90, 152])
    (basis,) = basis_responses(NOISE, None, [order], sigma_px)
    expected = np.array([scipy_response(NOISE, order, sigma_px, d).ravel() for d in directions_deg])
    responses = steering_weights(order, directions_deg) @ basis
    np.testing.assert_allclose(responses, expected, atol=0.003 * expected.std())


@pytest.mark.parametrize("sigma_px", SIGMAS_PX)
def test_a_white_area_gives_no_response(sigma_px):
    bases = basis_responses(np.full((40, 40), 255, np.uint8), None, ORDERS, sigma_px)
    assert np.abs(np.vstack(bases)).max() < 1e-4


def test_mask_and_stride_only_pick_pixels():
    mask = NOISE > 100
    (whole,) = basis_responses(NOISE, None, [2], 2.0)
    (picked,) = basis_responses(NOISE, mask, [2], 2.0, stride=2)
    expected = whole.reshape(3, *NOISE.shape)[:, ::2, ::2][:, mask[::2, ::2]]
    np.testing.assert_allclose(picked, expected, atol=1e-5)
