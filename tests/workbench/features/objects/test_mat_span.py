import cv2
import numpy as np
import pytest

from instruments.camera.mat import MATS, photograph_mat, render_mat
from instruments.errors import Problem
from workbench.features.objects.calibrating import Rig, ScaleOptions, calibrate
from workbench.features.objects.calibration import ASSUMED_SRGB
from workbench.features.objects.mat_span import print_scale, read_length_mm


@pytest.mark.parametrize("mat", MATS.values(), ids=MATS)
def test_the_span_is_that_of_the_black_print(mat):
    black = np.flatnonzero((render_mat(mat, 2)[..., 0] == 0).any(axis=0))
    assert (np.ptp(black) + 1) / 2 == pytest.approx(mat.span_mm, abs=0.5)


@pytest.mark.parametrize(
    "text", ["832", " 832,0 MM", "83.2cm", "83,2 cm", "0,832 m", "32.756 in", "\uff18\uff13\uff12"]
)
def test_a_length_as_people_type_it(text):
    assert read_length_mm(text) == pytest.approx(832, abs=0.01)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("83,2", "83.2 cm"),
        ("32.75", "32.75 in"),
        ("0.832", "0.832 m,"),
        ("505", "long side"),
        ("8320", "long side"),
        ("-832", "no length"),
        ("nan", "no length"),
    ],
)
def test_a_slip_is_named(text, advice):
    with pytest.raises(Problem, match=advice):
        print_scale(MATS["leaf"], read_length_mm(text))


def test_a_mat_fitted_to_the_page_gives_true_lengths_at_a_slant():
    mat, mm_to_px = MATS["dish"], np.array([[3, 0.1, 40], [-0.1, 3, 60], [0, 0.0004, 1]])
    pixels = photograph_mat(mat, mm_to_px @ np.diag([0.94, 0.94, 1]), (600, 800))
    ends_px = cv2.perspectiveTransform(np.array([[(40.0, 30), (200, 150)]]), mm_to_px)[0]
    plane = calibrate(pixels, ScaleOptions(mat_mm=234), rig=Rig(colour=ASSUMED_SRGB)).plane
    assert np.linalg.norm(np.subtract(*plane.to_mm(ends_px))) == pytest.approx(200, rel=0.002)
