import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.workbench.features.pictures import on_tray, texture
from workbench.features.augment import augmentations


def test_mirror_noise_and_contrast_are_as_published():
    rgb = texture(contrast=15)
    mirrored, noisy, stretched, *turned = (copy for copy, _ in augmentations(rgb, None, 0))
    assert len(turned) == 3
    assert_array_equal(mirrored, rgb[:, ::-1])
    assert np.var(noisy / 255 - rgb / 255) == pytest.approx(0.01, rel=0.02)
    assert abs(stretched - (rgb - 25.5) / 0.8).max() <= 0.51


def test_the_seed_decides_the_noise():
    first, again, other = (augmentations(texture(), None, seed)[1][0] for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert (first != other).any()


def test_turns_are_clockwise_and_masks_follow():
    mask = np.zeros((200, 256), bool)
    mask[90:110, 150:190] = True
    rgb = on_tray(np.full((200, 256, 3), 220, np.uint8), mask, (100, 100, 100))
    mirrored, _, _, *turned = augmentations(rgb, mask, 0)
    for copy, copy_mask in [mirrored, *turned]:
        assert copy.shape == rgb.shape
        assert copy.min() == 100
        assert np.mean((copy[..., 0] > 160) != copy_mask) < 0.001
    centres = np.array([np.argwhere(m).mean(axis=0) - (99.5, 127.5) for _, m in turned])
    assert np.degrees(np.arctan2(*centres.T)) == pytest.approx([5, 10, 15], abs=0.3)
