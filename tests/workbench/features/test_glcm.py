import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from skimage.feature import graycomatrix

from tests.workbench.features import references
from tests.workbench.features.pictures import disc, glcm_features, masked_pictures, texture
from workbench.features.glcm import cooccurrence, glcm_rows
from workbench.features.grey import to_grey


@given(masked_pictures(), st.sampled_from([8, 32, 64]))
def test_matrices_equal_scikit_images_for_pairs_on_the_mask(picture, levels):
    grey, mask = to_grey(picture[0]), picture[1]
    steps = np.where(True if mask is None else mask, grey // (256 // levels), levels)
    counts = graycomatrix(steps, [1], references.ANGLES, levels + 1)[:-1, :-1, 0]
    assert_allclose(cooccurrence(grey, mask, levels), counts / np.maximum(counts.sum((0, 1)), 1))


def test_features_equal_scikit_images():
    grey = to_grey(texture())
    assert_allclose(list(glcm_features(grey, None).values()), references.glcm_values(grey))


def test_pictures_measured_together_give_what_each_gives_alone():
    greys = [to_grey(texture(1)), np.full((256, 256), 90, np.uint8), to_grey(texture(2)) // 2]
    masks = [disc(), None, np.zeros((256, 256), bool)]
    alone = [glcm_rows([grey], [mask])[0] for grey, mask in zip(greys, masks, strict=True)]
    assert_allclose(glcm_rows(greys, masks), alone, atol=1e-12)


def test_names_say_which_angle_and_levels():
    upright_stripes = np.tile(np.uint8([0, 255]), (8, 4))
    features = glcm_features(upright_stripes, None)
    assert features["glcm_0deg_0_7"] == pytest.approx(4 / 7)
    assert features["glcm_0deg_contrast"] == pytest.approx(49)
    assert features["glcm_90deg_contrast"] == 0
