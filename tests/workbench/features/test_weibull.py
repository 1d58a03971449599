from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import ndimage

from instruments.files.photos import load_pixels
from instruments.readings import Photo
from tests.workbench.features.weibull_reference import scipy_fit, scipy_response
from workbench.features.backdrop import sample_mask
from workbench.features.grey import to_grey
from workbench.features.weibull import (
    DIRECTIONS_DEG,
    SIGMAS_PX,
    fit_directions,
    response_histogram,
    weibull_features,
)
from workbench.verdicts import Cause, RefusedError


def grains(smoothing_px=(2, 2)):
    noise = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(128, 128)), smoothing_px)
    return np.uint8(128 + 100 * np.tanh(noise / noise.std()))


@pytest.fixture(params=["rice-piles-flash/Basmathi/B1.jpg", "coffee-roast/Dark/dark (1).jpg"])
def photo(request, shared):
    rgb = load_pixels(Photo(request.param, shared(f"photos/{request.param}")), 256)
    return to_grey(rgb), sample_mask(rgb)


def test_exact_fits_are_scipys(photo):
    grey, mask = photo
    fits = fit_directions(grey, mask, exact=True)
    assert fits.beta.shape == fits.lambda_.shape == (3, 4, 90)
    for at in [(0, 3, 45), (1, 0, 17), (2, 1, 70)]:
        response = scipy_response(grey, fits.orders[at[0]], SIGMAS_PX[at[1]], DIRECTIONS_DEG[at[2]])
        expected = scipy_fit(response if mask is None else response[mask])
        assert (fits.beta[at], fits.lambda_[at]) == pytest.approx(expected, rel=0.002)


def test_fast_fits_are_near_the_exact_ones(photo):
    fast, exact = fit_directions(*photo), fit_directions(*photo, exact=True)
    for ratios in (fast.beta / exact.beta, fast.lambda_ / exact.lambda_):
        assert np.median(np.abs(ratios - 1)) < 0.003
        assert np.abs(ratios - 1).max() < 0.04


def test_published_features_point_across_the_grain():
    lying = grains(smoothing_px=(1.5, 12))
    rising = ndimage.rotate(lying, 30, reshape=False)[20:-20, 20:-20]
    features = weibull_features(rising, None, directions=True)
    assert len(features) == 96
    # The largest beta lies on a broad crest, the smallest in a sharp notch.
    assert features["weibull_order1_sigma2_beta_max_deg"] == pytest.approx(120, abs=10)
    assert features["weibull_order1_sigma2_beta_min_deg"] == pytest.approx(30, abs=2)


@pytest.mark.parametrize("change", [np.rot90, np.fliplr, lambda grey: grey // 2])
def test_default_features_ignore_turning_and_dimming(change):
    grey = grains() // 2 * 2
    features = weibull_features(grey, None)
    assert len(features) == 48
    assert weibull_features(change(grey), None) == pytest.approx(features, abs=0.02)


def test_orders_can_be_chosen():
    every = weibull_features(grains(), None, directions=True)
    chosen = weibull_features(grains(), None, orders=(3, 1), directions=True)
    assert chosen == pytest.approx({k: v for k, v in every.items() if "order2" not in k})


def test_what_lies_well_off_the_mask_does_not_count():
    mask = np.zeros((128, 128), bool)
    mask[:, :60] = True
    other_backdrop = grains()
    other_backdrop[:, 80:] = 0
    assert weibull_features(other_backdrop, mask) == weibull_features(grains(), mask)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("grey", "mask"),
    [
        (np.zeros((64, 64), np.uint8), None),
        (np.full((64, 64), 255, np.uint8), None),
        (grains()[:1, :1], None),
        (grains(), np.zeros((128, 128), bool)),
        (grains(), np.eye(128, dtype=bool)),
    ],
)
def test_too_little_texture_is_refused(grey, mask, exact):
    with pytest.raises(RefusedError) as refusal:
        weibull_features(grey, mask, exact=exact)
    assert refusal.value.cause is Cause.NO_TEXTURE


def test_the_plotted_density_follows_its_histogram():
    noise = np.uint8(np.random.default_rng(0).normal(128, 20, (256, 256)))
    plot = response_histogram(noise, order=2, direction_deg=40)
    assert plot.lambda_ == pytest.approx(2, abs=0.05)
    assert plot.beta == pytest.approx(scipy_response(noise, 2, 1, 40).std(), rel=0.01)
    assert plot.observed @ np.diff(plot.edges) == pytest.approx(0.995, abs=0.001)
    assert plot.centres[plot.fitted.argmax()] == pytest.approx(0)
    np.testing.assert_allclose(plot.observed, plot.fitted, atol=0.1 * plot.fitted.max())


def test_threads_do_not_disturb_each_other():
    photos = [grains((size, 2)) for size in (1, 2, 3, 4)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(weibull_features, photos, [None] * 4))
    assert together == [weibull_features(grey, None) for grey in photos]
