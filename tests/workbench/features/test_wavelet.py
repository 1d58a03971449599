from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.workbench.features import references
from tests.workbench.features.pictures import disc, masked_pictures, on_tray, texture
from workbench.features.grey import to_grey
from workbench.features.wavelet import subbands, wavelet_features
from workbench.recipes.feature_sets import Wavelet

WAVELETS = get_args(Wavelet.model_fields["wavelet"].annotation)


@pytest.mark.parametrize("wavelet", WAVELETS)
@pytest.mark.parametrize("shape", [(256, 256), (61, 94)])
def test_subbands_and_entropies_equal_pywavelets(wavelet, shape):
    grey = to_grey(texture(shape=shape))
    expected = references.subbands(grey, wavelet)
    assert_allclose(subbands(grey, wavelet), expected, atol=1e-9)
    entropies = list(wavelet_features(grey, None, wavelet).values())
    assert_allclose(entropies, [references.entropy(band) for band in expected], atol=1e-12)


@given(masked_pictures(), st.sampled_from(WAVELETS))
def test_subbands_sum_to_the_picture(picture, wavelet):
    grey = to_grey(picture[0])
    assert_allclose(subbands(grey, wavelet).sum(axis=0), grey, atol=1e-6)


@pytest.mark.parametrize("wavelet", WAVELETS)
def test_the_harshest_picture_loses_no_level_from_the_histogram(wavelet):
    grey = np.random.default_rng(0).choice(np.uint8([0, 255]), (128, 128))
    entropies = list(wavelet_features(grey, None, wavelet).values())
    assert_allclose(entropies, references.wavelet_entropies(grey, wavelet), atol=1e-12)


def test_the_outline_is_no_feature():
    uncut = references.subbands(to_grey(texture()), "bior4.4")
    masked = wavelet_features(to_grey(on_tray(texture(), disc(), (0, 0, 0))), disc())
    expected = [references.entropy(band[disc(72)]) for band in uncut]
    assert list(masked.values()) == pytest.approx(expected, abs=0.02)


def test_db1_ties_do_not_depend_on_rounding_noise():
    grey = to_grey(texture())
    mirrored = wavelet_features(grey[::-1, ::-1], None, "db1")
    assert wavelet_features(grey, None, "db1") == mirrored
