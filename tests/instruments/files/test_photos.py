import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from instruments.errors import FileProblem
from instruments.files.photos import crop, encode_png, frame_size, load_pixels, thumbnail_jpeg
from instruments.readings import Photo, References, Region
from tests.opencv_files import imread
from tests.shared_data import shared_path
from workbench.assets import RESOURCES
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples

PICTURE = np.random.default_rng(0).integers(0, 256, (48, 64, 3), dtype=np.uint8)
GREY = PICTURE[..., 0]
FORMATS = ["JPEG", "PNG", "TIFF", "BMP", "WEBP"]


def saved(image, file_format, **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(
        file, file_format, **options
    )
    return file.getvalue()


def load(content, side_px=None, **fields):
    return load_pixels(Photo("tray 7", content, **fields), side_px)


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [("RGB", "PNG"), ("RGB", "TIFF"), ("RGB", "BMP"), ("RGBA", "PNG"), ("CMYK", "TIFF")],
)
def test_lossless_formats_give_the_same_pixels(mode, file_format):
    content = saved(Image.fromarray(PICTURE).convert(mode), file_format)
    np.testing.assert_array_equal(load(content), PICTURE, strict=True)


@pytest.mark.parametrize("mode", ["L", "LA", "P"])
def test_grey_and_palette_become_rgb(mode):
    pixels = load(saved(Image.fromarray(GREY).convert(mode), "PNG"))
    np.testing.assert_array_equal(pixels, np.dstack([GREY] * 3))


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("scale", [256, 257])
@pytest.mark.parametrize("picture", [PICTURE, GREY], ids=["colour", "grey"])
def test_16_bits_are_scaled_not_clipped(suffix, scale, picture):
    content = cv2.imencode(suffix, picture.astype(np.uint16) * scale)[1].tobytes()
    expected = picture[..., ::-1] if picture.ndim == 3 else np.dstack([picture] * 3)
    np.testing.assert_array_equal(load(content), expected)


def test_colours_hidden_under_transparency_are_not_seen():
    assert (load(saved(np.dstack([PICTURE, np.zeros_like(GREY)]), "PNG")) == 255).all()


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_exif_rotation_is_applied_once(file_format):
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = load(saved(PICTURE, file_format))
    upright = load(saved(PICTURE, file_format, exif=exif))
    np.testing.assert_array_equal(upright, np.rot90(stored, -1))
    assert frame_size(Photo("tray 7", saved(PICTURE, file_format, exif=exif))) == (48, 64)


def test_a_jpeg_may_be_named_jpe(tmp_path):
    Image.fromarray(PICTURE).save(path := tmp_path / "leaf.JPE", "JPEG")
    (sample,) = load_samples([path]).samples
    assert load_pixels(sample.photos[0]).shape == PICTURE.shape


@pytest.mark.parametrize("name", ["plain_jpeg.jfif", "rice.webp"])
def test_jfif_and_webp_are_read_as_opencv_reads_them(name):
    path = shared_path(f"failing-inputs/photos/{name}")
    (sample,) = load_samples([path], LoadOptions()).samples
    expected = imread(path, cv2.IMREAD_COLOR_RGB)
    np.testing.assert_allclose(load_pixels(sample.photos[0]), expected, atol=1)


@given(share=st.floats(0, 0.99))
def test_a_heic_cut_short_is_named(share):
    content = (RESOURCES / "selftest" / "photo.heic").read_bytes()
    with pytest.raises(FileProblem, match="tray 7"):
        load(content[: int(len(content) * share)])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_agrees_with_opencv(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = saved(PICTURE, "PNG", exif=exif)
    expected = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB)
    np.testing.assert_array_equal(load(content), expected)


def test_a_path_may_hold_any_letters_and_the_wrong_suffix(tmp_path):
    path = tmp_path / "茶叶 año.JPG"
    path.write_bytes(encode_png(PICTURE))
    np.testing.assert_array_equal(load(path), PICTURE)


def test_region_is_cut_before_areas_are_averaged():
    pixels = load(encode_png(PICTURE), 8, region=Region(0.25, 0.5, 0.5, 0.5))
    expected = PICTURE[24:, 16:48].reshape(8, 3, 8, 4, 3).mean(axis=(1, 3))
    np.testing.assert_allclose(pixels, expected, atol=0.51)


def test_a_strip_is_averaged_along_the_side_that_shrinks():
    stripes = np.tile(np.array([200, 0, 0, 0], np.uint8), (4, 16))
    assert (load(encode_png(stripes), 16) == 50).all()


@given(st.builds(Region, *[st.floats(-2, 2)] * 4))
def test_no_region_is_empty(region):
    assert crop(PICTURE, region).size > 0


def test_references_correct_the_whole_frame_before_it_is_cropped():
    flat = [encode_png(np.full_like(PICTURE, level)) for level in (60, 10, 110)]
    pixels = load(flat[0], references=References(*flat[1:]), region=Region(0, 0, 0.5, 0.5))
    np.testing.assert_allclose(pixels, np.full((24, 32, 3), 235 / 2), atol=0.5)
    with pytest.raises(FileProblem, match=r"tray 7.*references again"):
        load(encode_png(PICTURE[:20]), references=References(*flat[1:]))


@pytest.mark.parametrize("file_format", FORMATS)
@given(share=st.floats(0, 0.99))
def test_a_photo_cut_short_is_named(file_format, share):
    content = saved(PICTURE, file_format)
    with pytest.raises(FileProblem, match="tray 7"):
        load(content[: int(len(content) * share)])


@given(position=st.integers(0, 9000))
def test_a_flipped_bit_in_a_png_is_found(position):
    content = bytearray(encode_png(PICTURE))
    content[position] ^= 4
    with pytest.raises(FileProblem, match="tray 7"):
        load(bytes(content))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}])
def test_a_jpeg_gives_pillows_pixels(mode, options):
    content = saved(Image.fromarray(PICTURE).convert(mode), "JPEG", **options)
    np.testing.assert_array_equal(load(content), Image.open(io.BytesIO(content)).convert("RGB"))


def test_a_jpeg_that_lost_its_middle_is_named():
    content = saved(PICTURE, "JPEG")
    with pytest.raises(FileProblem, match=r"tray 7.*damaged"):
        load(content[:1000] + content[1400:])


def test_a_jpeg_padded_as_by_some_webcams_is_whole():
    content = saved(PICTURE, "JPEG")
    np.testing.assert_array_equal(load(content[:-2] + bytes(30) + content[-2:]), load(content))


def test_other_files_are_refused_with_the_cause(tmp_path):
    for content, cause in [
        (b"name,label", "not a JPEG"),
        (tmp_path / "gone.png", "cannot be read"),
        (saved(GREY.astype(np.float32), "TIFF"), "8 or 16 bits"),
    ]:
        with pytest.raises(FileProblem, match=cause):
            load(content)


@pytest.mark.parametrize("side_px", [10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side_px):
    content = bytearray(encode_png(PICTURE))
    content[16:24] = struct.pack(">II", side_px, side_px)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(FileProblem, match="limit is 80 million"):
        load(bytes(content))


def test_threads_decode_side_by_side():
    contents = [saved(PICTURE, file_format) for file_format in FORMATS] * 10
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(load, contents)), list(map(load, contents)))


def test_a_thumbnail_keeps_shape_and_colour():
    pixels = load(thumbnail_jpeg(np.full((90, 160, 3), (200, 90, 20), np.uint8), 32))
    np.testing.assert_allclose(pixels, np.full((18, 32, 3), (200, 90, 20)), atol=3)
