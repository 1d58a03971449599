import cv2
import numpy as np
import pytest

from instruments.camera.mat import BACKDROPS, MATS, photograph_mat, render_mat
from instruments.errors import Problem
from tests.opencv_files import imread
from tests.shared_data import shared_path
from workbench.features.objects.calibration import project
from workbench.features.objects.dots import find_dots
from workbench.features.objects.mat import MatView, find_mat

SLANTED_PX = np.float32([[200, 60], [1100, 40], [1230, 690], [60, 650]])


def slanted(mat, backdrop="light", turns=0):
    corners = np.roll(SLANTED_PX, turns, axis=0)
    homography = cv2.getPerspectiveTransform(np.float32(mat.outline_mm()), corners)
    return photograph_mat(mat, homography, (720, 1280), BACKDROPS[backdrop]), homography


@pytest.mark.parametrize(("backdrop", "turns"), [("light", 0), ("dark", 2)])
@pytest.mark.parametrize("name", MATS)
def test_a_half_covered_mat_gives_scale_and_perspective(name, backdrop, turns):
    mat = MATS[name]
    pixels, homography = slanted(mat, backdrop, turns)
    cv2.ellipse(pixels, (640, 360), (700, 190), 25, 0, 360, (190, 130, 40), -1)
    view = find_mat(pixels)
    field = mat.outline_mm(mat.border_mm)
    assert view.name == name
    assert len(view.hidden_marks) >= 3
    assert view.plane.to_mm(project(homography, field)) == pytest.approx(
        field, abs=mat.width_mm / 1000
    )
    assert MatView.model_validate_json(view.model_dump_json()) == view


def test_a_mirrored_mat_gives_the_same_lengths():
    pixels, homography = slanted(MATS["leaf"])
    ends = project(homography, [(200, 100), (600, 400)]) * (-1, 1) + (pixels.shape[1] - 1, 0)
    start, end = find_mat(cv2.flip(pixels, 1)).plane.to_mm(ends)
    assert np.linalg.norm(end - start) == pytest.approx(500, rel=0.002)


def test_no_two_mats_share_a_mark():
    marks = [mark for mat in MATS.values() for mark in mat.marks_mm()]
    assert len(marks) == len(set(marks))


def test_one_row_of_marks_is_refused():
    pixels, _ = slanted(MATS["leaf"])
    pixels[150:] = 200
    with pytest.raises(Problem, match="Too few"):
        find_mat(pixels)


def test_a_badly_joined_mat_is_refused():
    flat = render_mat(MATS["leaf"], 1.4)
    flat[:, 720:] = np.roll(flat[:, 720:], 25, axis=0)
    flat[:, 330:500] = np.roll(flat[:, 330:500], 25, axis=1)
    with pytest.raises(Problem, match="from where they should"):
        find_mat(flat)


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (300, 400, 3)])
def test_a_bare_photo_has_no_marks(shape):
    pixels = np.full(shape, 200, np.uint8)
    assert find_mat(pixels) is None
    with pytest.raises(Problem, match="not found"):
        find_dots(pixels, 100)


@pytest.mark.parametrize("dark", [False, True])
def test_four_dots_among_specks_give_the_plane(dark):
    flat = np.full((1000, 1000, 3), 220, np.uint8)
    for centre in [(150, 150), (850, 150), (850, 850), (150, 850), (400, 300)]:
        cv2.circle(flat, centre, 14, (30, 30, 30), -1, cv2.LINE_AA)
    for x, y in np.random.default_rng(0).integers(30, 970, (15, 2)).tolist():
        cv2.circle(flat, (x, y), 4, (60, 60, 60), -1)
    homography = np.array([[0.9, 0.1, 20], [-0.05, 0.95, 60], [0, 1.5e-4, 1]])
    pixels = cv2.warpPerspective(flat, homography, (1000, 1000), borderValue=(220,) * 3)
    plane = find_dots(~pixels if dark else pixels, 70).plane
    ends = plane.to_mm(project(homography, [(200, 300), (800, 750)]))
    assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(75, rel=0.002)


def test_the_dots_of_real_photos_make_a_square():
    for path in sorted(shared_path("objects/leaves-with-holes").glob("*.jpg"))[::3]:
        centres = np.mean(find_dots(imread(path, cv2.IMREAD_COLOR_RGB), 170).marks, axis=1)
        sides = np.linalg.norm(centres - np.roll(centres, 1, axis=0), axis=1)
        assert 600 < sides.min() <= sides.max() < 1.1 * sides.min()
