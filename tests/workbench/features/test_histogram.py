import cv2
import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from tests.workbench.features import references
from tests.workbench.features.pictures import disc, masked_pictures, texture
from workbench.features.grey import to_grey
from workbench.features.histogram import (
    BIN_COLOURS,
    channel_histograms,
    colour_histogram,
    equalise,
    histogram_features,
)


def test_grey_is_luma():
    assert to_grey(np.eye(3, dtype=np.uint8)[None] * 255).tolist() == [[76, 150, 29]]


@given(masked_pictures())
def test_shares_equal_numpys_over_the_sample(picture):
    rgb, mask = picture
    pixels = rgb.reshape(-1, 3) if mask is None else rgb[mask]
    if len(pixels) == 0:
        assert not colour_histogram(rgb, mask).any()
        return
    assert_allclose(colour_histogram(rgb, mask), references.colour_histogram(pixels))
    channels = [np.bincount(channel, minlength=256) / len(pixels) for channel in pixels.T]
    assert_allclose(channel_histograms(rgb, mask), channels)


def test_bins_have_their_own_colours_and_names():
    for number, colour in enumerate(BIN_COLOURS):
        assert colour_histogram(colour[None, None], None)[number] == 1
    assert histogram_features(np.uint8([[[255, 70, 0]]]), None)["colour_r3g1b0"] == 1


def test_equalising_equals_opencvs_on_the_sample_alone():
    grey, mask = to_grey(texture()), disc()
    assert_array_equal(equalise(grey, None), cv2.equalizeHist(grey))
    assert_array_equal(equalise(grey, mask)[mask], cv2.equalizeHist(grey[mask][None])[0])
