import numpy as np
import pytest
from hypothesis import given

from tests.workbench.features.pictures import (
    disc,
    masked_pictures,
    on_tray,
    texture,
    working_picture,
)
from workbench.features.backdrop import interior, sample_mask

WHITE, BLACK, BLUE = (225, 225, 225), (20, 20, 22), (30, 70, 160)
STRIP = np.broadcast_to(abs(np.arange(256) - 128) < 80, (256, 256))


def overlap(mask, truth):
    return (mask & truth).sum() / (mask | truth).sum()


@pytest.mark.parametrize("tray", [WHITE, BLACK, BLUE])
@pytest.mark.parametrize("outline", [disc(40), disc(120), STRIP], ids=["small", "large", "strip"])
@pytest.mark.parametrize("contrast", [2, 25], ids=["leaf", "heap"])
def test_a_sample_is_found_on_any_tray(tray, outline, contrast):
    rgb = on_tray(texture(colour=(150, 110, 50), contrast=contrast), outline, tray)
    assert overlap(sample_mask(rgb), outline) > 0.88


def test_a_shadow_is_not_the_sample():
    paper = on_tray(np.uint8([110, 110, 112]), np.roll(disc(60), 35, axis=0), WHITE)
    rgb = np.where(disc(60)[..., None], texture(colour=(150, 110, 50)), paper)
    assert overlap(sample_mask(rgb), disc(60)) > 0.9


def test_a_full_frame_and_a_bare_tray_have_no_mask():
    shaded = texture()
    shaded[170:] //= 2
    for rgb in (texture(), shaded, texture(contrast=1), texture(contrast=0)):
        assert sample_mask(rgb) is None


@given(masked_pictures())
def test_a_mask_fits_its_picture(picture):
    mask = sample_mask(picture[0])
    assert mask is None or (mask.shape == picture[0].shape[:2] and mask.dtype == bool)


def test_a_thin_sample_keeps_its_margin():
    ring = disc(60) & ~disc(55)
    assert (interior(ring, 4) == ring).all()
    assert interior(disc(60), 4).sum() < disc(57).sum()


def test_beans_are_told_from_paper(shared):
    paths = sorted(shared("photos/coffee-roast").glob("*/*.jpg"))[::12]
    masks = [sample_mask(working_picture(path)) for path in paths]
    beans = [mask for mask in masks if mask is not None and 0.05 < mask.mean() < 0.45]
    assert len(beans) >= 0.97 * len(paths)
    assert np.mean([mask[~disc(120)].mean() for mask in beans]) < 0.01


def test_rice_is_kept_and_its_black_tray_is_not(shared):
    for path in sorted(shared("photos/rice-piles-flash").glob("*/*.jpg"))[::5]:
        rgb = working_picture(path)
        mask, green = sample_mask(rgb), rgb[..., 1]
        mask = np.ones(green.shape, bool) if mask is None else mask
        assert mask[green > 120].mean() > 0.95, path.name
        assert (green[mask] < 40).mean() < 0.1, path.name
