import numpy as np
import pytest

from instruments.spectrophotometer.leaves import CLASS_COUNT, WAVELENGTH_NM, Leaves
from workbench.features.colour import ciede2000, colour_coordinates


def colours(leaves):
    """Give (leaves, readings, coordinates)."""
    return colour_coordinates(WAVELENGTH_NM, [[spot.y for spot in leaf] for leaf in leaves])


def season(seed, shift=0.0):
    """Give (classes, leaves, readings, coordinates)."""
    leaves = Leaves(seed, shift)
    return np.array([colours(leaves.leaf(p) for _ in range(60)) for p in range(CLASS_COUNT)])


@pytest.fixture(scope="module")
def first():
    return season(0)


def test_the_classes_darken_from_lemon_through_orange_to_brown(first):
    means = first.mean(axis=(1, 2))
    hue_degrees = np.degrees(np.arctan2(means[:, 7], means[:, 6]))
    chroma = np.hypot(means[:, 6], means[:, 7])
    assert (np.diff(means[:, 1]) < 0).all()
    assert hue_degrees[0] > 85
    assert 55 < hue_degrees[8] < 70
    assert chroma[8] > 45 > 35 > chroma[11]


def test_neighbours_overlap_as_real_classes_do(first):
    luminance = first[..., 1]
    assert luminance.std(axis=(1, 2)) / luminance.mean(axis=(1, 2)) == pytest.approx(0.1, abs=0.02)
    distances = np.abs(season(1)[..., 1].mean(axis=2)[..., None] - luminance.mean(axis=(1, 2)))
    errors = np.abs(distances.argmin(axis=-1) - np.arange(CLASS_COUNT)[:, None])
    assert 0.7 < (errors == 0).mean() < 0.85
    assert (errors <= 1).mean() > 0.99


def test_a_season_shift_darkens_every_class(first):
    assert (season(0, shift=0.3)[..., 1] < first[..., 1]).all()


def test_a_green_leaf_is_as_bright_as_an_orange_one(first):
    leaves = Leaves()
    green = colours(leaves.green_leaf(7) for _ in range(60)).mean(axis=(0, 1))
    assert green[1] == pytest.approx(first[7, ..., 1].mean(), rel=0.1)
    assert green[6] < -15


def test_a_faded_check_tile_differs():
    (new,), (faded,) = colours([Leaves().check_tile(), Leaves().check_tile(fading=0.1)])
    assert ciede2000(new[5:], faded[5:]) > 2


def test_leaves_are_seeded_and_marked_as_simulated():
    leaf, again, other = (Leaves(seed).leaf(3) for seed in (5, 5, 6))
    assert len(leaf) == 12
    assert all(spot.origin.simulated for spot in leaf)
    assert leaf[0].digest() == again[0].digest() != other[0].digest()
