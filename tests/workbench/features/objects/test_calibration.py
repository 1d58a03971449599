import numpy as np
import pytest
from skimage.color import rgb2lab

from instruments.errors import Problem
from workbench.features.objects.calibration import (
    ASSUMED_SRGB,
    CameraCalibration,
    PlaneMapping,
)

SLANTED = PlaneMapping(homography=((0.5, 0.1, 3), (0, 0.4, -8), (2e-4, 5e-4, 1)), source="mat")


def test_assumed_colour_is_scikit_images():
    rgb = np.random.default_rng(0).integers(0, 256, (500, 3), np.uint8)
    assert ASSUMED_SRGB.to_lab(rgb) == pytest.approx(rgb2lab(rgb), abs=0.05)
    assert ASSUMED_SRGB.to_lab(rgb.astype(float)) == pytest.approx(ASSUMED_SRGB.to_lab(rgb))


def test_pixel_area_is_that_of_the_mapped_pixel():
    corners = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]) + np.array([300, 700])
    x, y = SLANTED.to_mm(corners).T
    shoelace = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    assert SLANTED.pixel_area_mm2((300, 700)) == pytest.approx(shoelace, rel=1e-5)
    assert SLANTED.to_px(SLANTED.to_mm(corners)) == pytest.approx(corners)


def test_a_known_length_gives_the_scale():
    assert PlaneMapping.from_length((0, 0), (30, 40), 10).to_mm((5, 10)) == pytest.approx((1, 2))


@pytest.mark.parametrize("mm_per_px", [0, -1, np.nan, np.inf])
def test_an_impossible_scale_is_refused(mm_per_px):
    with pytest.raises(Problem, match="above 0"):
        PlaneMapping.from_mm_per_px(mm_per_px)


def test_a_calibration_survives_json():
    calibration = CameraCalibration(plane=SLANTED, excluded=(((0, 0), (3, 0), (3, 3), (0, 3)),))
    assert CameraCalibration.model_validate_json(calibration.model_dump_json()) == calibration
    assert calibration.excluded_mask((10, 10)).sum() == 16
