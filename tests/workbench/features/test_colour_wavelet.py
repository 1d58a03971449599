import numpy as np
import pytest
import pywt
from numpy.testing import assert_allclose
from skimage.color import rgb2lab

from tests.workbench.features.pictures import texture
from workbench.features.colour_wavelet import colour_wavelet_features, to_hsi


def test_hsi_of_red_yellow_blue_and_grey():
    colours = np.float32([[[1, 0, 0], [1, 1, 0], [0, 0, 1], [0.5, 0.5, 0.5]]])
    expected = [[0, 1 / 6, -1 / 3, 0], [1, 1, 1, 0], [1 / 3, 2 / 3, 1 / 3, 0.5]]
    assert_allclose(to_hsi(colours)[:, 0], expected, atol=1e-6)


@pytest.mark.parametrize("scale", [1, 3, 5])
def test_lab_signatures_agree_with_pywavelets_on_scikit_images_lab(scale):
    rgb = np.dstack([texture(seed)[..., 0] for seed in range(3)])
    vertical = pywt.wavedec2(rgb2lab(rgb), "db4", "periodization", 5, axes=(0, 1))[-scale][1]
    lightness, a, b = vertical.T
    features = colour_wavelet_features(rgb, None)
    prefix = f"db4_lab_{scale}_vertical"
    assert features[f"{prefix}_energy_l"] == pytest.approx(np.mean(lightness**2), rel=0.01)
    assert features[f"{prefix}_covariance_ab"] == pytest.approx(np.mean(a * b), rel=0.01)
