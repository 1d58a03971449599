"""Rules that every set of photo features keeps."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given

from tests.workbench.features.pictures import disc, glcm_features, masked_pictures, on_tray, texture
from workbench.features.colour_wavelet import colour_wavelet_features
from workbench.features.grey import to_grey
from workbench.features.haralick import haralick_features
from workbench.features.histogram import histogram_features
from workbench.features.run_length import run_length_features
from workbench.features.wavelet import wavelet_features

OF_GREY = wavelet_features, glcm_features, haralick_features, run_length_features
every_set = pytest.mark.parametrize(
    "features", [histogram_features, colour_wavelet_features, *OF_GREY]
)


def compute(features, rgb, mask):
    return features(to_grey(rgb) if features in OF_GREY else rgb, mask)


@every_set
@given(picture=masked_pictures())
def test_any_picture_gives_finite_values_under_the_same_names(features, picture):
    values = compute(features, *picture)
    assert list(values) == list(compute(features, texture(shape=(8, 8)), None))
    assert all(type(value) is float and np.isfinite(value) for value in values.values())


@every_set
def test_the_tray_leaves_no_trace(features):
    black, white = (on_tray(texture(), disc(), [level] * 3) for level in (0, 255))
    assert compute(features, black, disc()) == compute(features, white, disc())


@pytest.mark.parametrize("features", [glcm_features, haralick_features, run_length_features])
def test_the_outline_is_no_feature(features):
    # A repeating pattern is alike inside the disc and over the frame.
    rgb = np.tile(texture(shape=(32, 32)), (8, 8, 1))
    whole = compute(features, rgb, None)
    masked = compute(features, on_tray(rgb, disc(), (0, 0, 0)), disc())
    assert masked == pytest.approx(whole, rel=0.05, abs=0.02)


@every_set
def test_threads_give_the_same_values(features):
    def of(seed):
        return compute(features, texture(seed), disc())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(of, range(8))) == [of(seed) for seed in range(8)]
