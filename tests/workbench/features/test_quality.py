import cv2
import numpy as np
import pytest

from tests.workbench.features.pictures import disc, on_tray, texture, working_picture
from workbench.features.quality import check_photo
from workbench.verdicts import Cause, RefusedError

FOLDERS = "coffee-roast", "rice-piles-flash", "rice-piles-noflash"
HOT_SPOT = 400 * np.exp(-((np.indices((256, 256)) - 128) ** 2).sum(axis=0) / 2450)[..., None]


def captured(levels):
    noise = np.random.default_rng(0).normal(0, 1.5, (256, 256, 3))
    return (levels + noise).clip(0, 255).astype(np.uint8)


def cause(rgb):
    try:
        check_photo(rgb)
    except RefusedError as refusal:
        return refusal.cause
    return None


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_ordinary_photo_is_refused(shared, folder):
    paths = list(shared(f"photos/{folder}").glob("*/*.jpg"))
    assert len(paths) >= 270
    assert [path.name for path in paths if cause(working_picture(path))] == []


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda rgb: cv2.GaussianBlur(rgb, (0, 0), 3), Cause.BLURRED),
        (lambda rgb: rgb * 0.15, Cause.TOO_DARK),
        (lambda rgb: rgb * 2.5, Cause.GLARE),
        (lambda rgb: rgb + HOT_SPOT, Cause.GLARE),
    ],
    ids=["defocused", "dark", "overexposed", "hot spot"],
)
def test_spoilt_photos_are_refused_with_their_cause(shared, folder, spoil, expected):
    paths = sorted(shared(f"photos/{folder}").glob("*/*.jpg"))
    for path in paths[:: len(paths) // 8]:
        assert cause(captured(spoil(working_picture(path)))) == expected, path.name


@pytest.mark.parametrize("smear", [(15, 1), (1, 15)])
def test_a_moving_sample_is_blurred(smear):
    still = on_tray(texture(), disc(), (230, 230, 230))
    assert cause(captured(still)) is None
    assert cause(captured(cv2.blur(still, smear))) == Cause.BLURRED


@pytest.mark.parametrize("level", [45, 120, 235])
def test_a_bare_tray_is_empty_despite_uneven_light(level):
    assert cause(captured(level * np.linspace(0.8, 1, 256)[:, None, None])) == Cause.EMPTY


def test_a_capped_lens_is_too_dark():
    assert cause(captured(4)) == Cause.TOO_DARK


def test_the_finest_grain_is_not_taken_for_blur():
    assert cause(np.random.default_rng(0).integers(240, size=(256, 256, 3), dtype=np.uint8)) is None


@pytest.mark.parametrize("backdrop", [0, 255])
@pytest.mark.parametrize("outline", [disc(25), disc()])
def test_a_cut_out_is_not_refused(backdrop, outline):
    assert cause(on_tray(texture(colour=(150, 110, 50)), outline, (backdrop,) * 3)) is None


@pytest.mark.parametrize("colour", [(200, 40, 40), (30, 30, 160), (70, 40, 20), (180, 180, 180)])
def test_a_plain_powder_is_not_refused(colour):
    grain = np.random.default_rng(1).normal(0, 8, (256, 256, 3))
    assert cause(captured(colour + grain)) is None


def test_a_smooth_leaf_that_fills_the_frame_is_not_an_empty_tray():
    assert cause(captured(texture(colour=(170, 120, 40), contrast=2))) is None
    assert cause(captured(texture(colour=(130, 130, 130), contrast=2))) == Cause.EMPTY


@pytest.mark.parametrize("side_px", [64, 96, 128])
def test_small_photos_of_fine_grain_are_not_blurred(side_px):
    refused = 0
    for seed in range(100):
        grain = np.random.default_rng(seed).normal(0, 25, (side_px, side_px, 1))
        try:
            check_photo((grain + np.array([140, 110, 90])).clip(0, 240).astype(np.uint8))
        except RefusedError:
            refused += 1
    assert refused == 0
