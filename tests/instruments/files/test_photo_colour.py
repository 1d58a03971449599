from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms

from instruments.errors import FileProblem
from instruments.files.photo_colour import ADOBE_RGB, DISPLAY_P3
from instruments.files.photos import frame_size
from instruments.readings import Photo
from tests.instruments.files.test_photos import GREY, PICTURE, load, saved
from tests.shared_data import shared_path
from workbench.features.colour import _colour_science

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# Well within sRGB, where a level of rounding stays a level.
MUTED = PICTURE // 4 + 100


def in_srgb(pixels, space):
    colour = _colour_science()
    options = {"apply_cctf_decoding": True, "apply_cctf_encoding": True}
    return 255 * colour.RGB_to_RGB(np.divide(pixels, 255), space, "sRGB", **options)


@pytest.mark.parametrize("bean", ["bean1", "bean2"])
def test_a_prophoto_jpeg_has_the_colours_of_its_srgb_original(bean):
    wide, original = (
        load(shared_path(f"failing-inputs/photos/{bean}_{name}")).astype(float)
        for name in ("prophoto.jpg", "srgb.png")
    )
    np.testing.assert_allclose(wide.mean((0, 1)), original.mean((0, 1)), atol=0.5)
    assert abs(wide - original).mean() < 2


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("space", ["Adobe RGB (1998)", "Display P3"])
def test_a_profile_is_applied_as_colour_science_would(file_format, space):
    profile = DISPLAY_P3 if space == "Display P3" else ADOBE_RGB
    expected = in_srgb(load(saved(MUTED, file_format)), space)
    pixels = load(saved(MUTED, file_format, icc_profile=profile))
    np.testing.assert_allclose(pixels, expected, atol=1.5)


@pytest.mark.parametrize(("index", "space"), [("R03", "Adobe RGB (1998)"), ("R98", "sRGB")])
def test_a_camera_may_name_its_space_in_exif_alone(index, space):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.IFD.Interop: {ExifTags.Interop.InteropIndex: index}}
    expected = in_srgb(load(saved(MUTED, "JPEG")), space)
    np.testing.assert_allclose(load(saved(MUTED, "JPEG", exif=exif)), expected, atol=1.5)


def test_a_heic_is_turned_once_and_brought_from_display_p3():
    """The file holds 64 x 48 pixels, black on the left and orange on the right, turned right."""
    path = Path(__file__).with_name("turned_display_p3.heic")
    pixels = load(path)
    assert pixels.shape[1::-1] == frame_size(Photo("phone", path)) == (48, 64)
    assert pixels[5, 40].max() < 3
    np.testing.assert_allclose(pixels[60, 5, :2], in_srgb([200, 120, 40], "Display P3")[:2], atol=2)


def test_an_srgb_profile_changes_no_pixel():
    np.testing.assert_array_equal(load(saved(PICTURE, "PNG", icc_profile=SRGB)), PICTURE)


def test_a_profile_left_over_from_another_mode_does_no_harm():
    cmyk = saved(Image.fromarray(PICTURE).convert("CMYK"), "TIFF", icc_profile=ADOBE_RGB)
    np.testing.assert_array_equal(load(cmyk), PICTURE)
    grey = load(saved(GREY, "PNG", icc_profile=DISPLAY_P3))
    np.testing.assert_allclose(grey, np.dstack([GREY] * 3), atol=1)


@pytest.mark.parametrize("profile", [b"not a profile", ADOBE_RGB[:150]], ids=["text", "cut"])
def test_a_damaged_profile_is_named(profile):
    with pytest.raises(FileProblem, match=r"tray 7.*colour profile"):
        load(saved(PICTURE, "JPEG", icc_profile=profile))
