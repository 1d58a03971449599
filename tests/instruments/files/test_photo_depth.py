import io

import cv2
import numpy as np
import pytest
import tifffile

from instruments.errors import FileProblem
from instruments.files.photos import frame_size, load_pixels, stating_depth
from instruments.readings import Photo
from tests.instruments.files.test_photos import GREY, PICTURE, load, saved
from tests.opencv_files import imread
from tests.shared_data import shared_path
from workbench.project.project import Project
from workbench.samples import Sample

every_picture = pytest.mark.parametrize("picture", [PICTURE, GREY], ids=["colour", "grey"])


def deep(picture, bits):
    return picture.astype(np.uint16) << (bits - 8)


def as_rgb(picture):
    return picture if picture.ndim == 3 else np.dstack([picture] * 3)


def tiff(values, tags=(), **options):
    file = io.BytesIO()
    tifffile.imwrite(file, values, extratags=[(*tag, True) for tag in tags], **options)
    return file.getvalue()


def png(values):
    return cv2.imencode(".png", values[..., ::-1] if values.ndim == 3 else values)[1].tobytes()


def at_depth(content, bits):
    return load_pixels(stating_depth(Photo("tray 7", content), bits))


@every_picture
@pytest.mark.parametrize("bits", [10, 12, 14])
@pytest.mark.parametrize("write", [tiff, png, lambda values: tiff(values, byteorder=">")])
def test_a_depth_is_asked_for_and_then_used(picture, bits, write):
    content = write(deep(picture, bits))
    with pytest.raises(FileProblem, match=f"fit in {bits} bits.*--bit-depth"):
        load(content)
    np.testing.assert_array_equal(at_depth(content, bits), as_rgb(picture))


@every_picture
def test_the_files_own_depth_comes_first(picture):
    content = tiff(deep(picture, 12), [(281, "H", 1, 4095)])
    np.testing.assert_array_equal(load(content), as_rgb(picture))
    np.testing.assert_array_equal(at_depth(content, 14), as_rgb(picture))


@pytest.mark.parametrize("bits", [12, 16])
def test_a_dim_photo_stays_dim(bits):
    np.testing.assert_array_equal(at_depth(tiff(deep(PICTURE // 8, bits)), bits), PICTURE // 8)


@every_picture
@pytest.mark.parametrize("orientation", [3, 6, 8])
def test_a_deep_tiff_is_turned_once(picture, orientation):
    tags = [(274, "H", 1, orientation)]
    content = tiff(deep(picture, 12), tags, compression="zlib")
    expected = np.rot90(as_rgb(picture), {3: 2, 6: -1, 8: 1}[orientation])
    np.testing.assert_array_equal(at_depth(content, 12), expected)
    assert frame_size(Photo("tray 7", content)) == expected.shape[1::-1]


@pytest.mark.parametrize(("bits", "compression"), [(12, "zlib"), (16, None)])
def test_colour_planes_that_would_be_garbled_are_refused(bits, compression):
    planes = deep(PICTURE, bits).transpose(2, 0, 1)
    content = tiff(planes, photometric="rgb", planarconfig="separate", compression=compression)
    with pytest.raises(FileProblem, match="separate planes"):
        at_depth(content, bits)


def test_values_beyond_the_stated_depth_are_refused():
    with pytest.raises(FileProblem, match="too great for a depth of 10 bits"):
        at_depth(tiff(deep(PICTURE, 12)), 10)


def test_a_stated_depth_leaves_other_photos_alone():
    photo = Photo("tray 7", saved(PICTURE, "TIFF"))
    assert stating_depth(photo, 12) is photo


def test_the_bean_of_12_bits_keeps_its_depth_in_a_project(tmp_path):
    path = shared_path("failing-inputs/photos/bean_12_bits_in_16.tif")
    with pytest.raises(FileProblem, match="fit in 12 bits"):
        load(path)
    photo = stating_depth(Photo(path.name, path), 12)
    assert photo.digest() != stating_depth(Photo(path.name, path), 14).digest()
    with Project.create(tmp_path / "project") as project:
        dataset = project.datasets.create("Beans")
        dataset.add([sample := Sample("bean", (photo,))])
        pixels = load_pixels(dataset.sample(sample.id).photos[0])
    np.testing.assert_array_equal(pixels, imread(path, cv2.IMREAD_UNCHANGED)[..., ::-1] // 16)
