from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skimage.color import rgb2lab

from instruments.camera.mat import BACKDROPS, MATS, photograph_mat
from instruments.camera.simulated import whole_leaf
from instruments.camera.simulated.whole_leaf import HOLE, LeafSpec, lay_leaf, paint_whole_leaf
from tests.leaf_composites import ALL_SOUND
from tests.leaf_scenes import photographed, random_scene, table
from tests.public_leaves import leafbyte_errors, overlap, photos
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.leaf import measure_leaf, preview_leaf
from workbench.features.objects.leaf_overlay import draw_leaf
from workbench.features.objects.mat import find_mat
from workbench.features.objects.midrib import trace_midrib
from workbench.verdicts import Cause, RefusedError

BARE, MM_TO_PX, CALIBRATION = table(size_px=(800, 600))


@pytest.fixture(scope="module")
def plain():
    return paint_whole_leaf(LeafSpec("C", 480))


def laid(leaf, *places):
    pixels = BARE
    for x_mm, y_mm, turn_deg in places or [(0, 0, 0)]:
        pixels, _ = lay_leaf(pixels, leaf, MM_TO_PX, (x_mm, y_mm), turn_deg)
    return pixels


@pytest.mark.parametrize("seed", range(3), ids=["light", "dark", "blue"])
def test_a_turned_curved_slanted_leaf_is_measured_within_its_errors(seed):
    pixels, calibration, truth, _ = random_scene(seed)
    leaf = measure_leaf(pixels, calibration)
    for name in ("length_mm", "width_mm", "area_cm2"):
        size = getattr(leaf, name)
        assert abs(size.value - getattr(truth, name)) < min(size.error, 0.01 * size.value)
    assert leaf.holes_percent.value == pytest.approx(truth.percent(HOLE), abs=1)
    rough = preview_leaf(pixels, calibration)
    assert rough.length_mm.value == pytest.approx(truth.length_mm, rel=0.02)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.floats(0.02, 1.4), st.floats(0.05, 0.25), st.floats(0, 7))
def test_the_midrib_of_a_bent_blade_is_as_long_as_its_arc(bend, half_width, turn):
    along = np.linspace(0, 1, 300)
    half = half_width * np.sin(np.pi * along)
    sides = [(1 / bend + sign * half) * np.exp(1j * (bend * along + turn)) for sign in (1, -1)]
    outline = np.r_[sides[0], sides[1][::-1]]
    midrib = trace_midrib(np.column_stack([outline.real, outline.imag]))
    assert midrib.length == pytest.approx(1, rel=0.01)
    assert midrib.width == pytest.approx(2 * half_width, rel=0.02)


@pytest.mark.parametrize("backdrop", BACKDROPS.values(), ids=BACKDROPS)
@pytest.mark.parametrize("bench", [(150, 105, 60), (40, 70, 150)], ids=["wood", "blue"])
def test_a_leaf_on_the_mat_on_a_coloured_bench(plain, backdrop, bench):
    mm_to_px = np.array([[1.2, 0.05, 90], [-0.03, 1.15, 70], [0, 0.0001, 1]])
    mat = photograph_mat(MATS["leaf"], mm_to_px, (720, 1280), backdrop, bench)
    pixels = photographed(lay_leaf(mat, plain, mm_to_px, (450, 260), 15)[0])
    view = find_mat(pixels)
    leaf = measure_leaf(pixels, CameraCalibration(plane=view.plane, excluded=view.seen_marks))
    assert leaf.length_mm.value == pytest.approx(plain.length_mm, rel=0.01)
    assert leaf.area_cm2.value == pytest.approx(plain.area_cm2, rel=0.01)


@pytest.mark.parametrize(
    ("position", "colour", "tip", "shade"),
    [
        ("B", whole_leaf.ORANGE, "pointed", "orange"),
        ("C", whole_leaf.LEMON, "rounded", "lemon"),
        ("X", whole_leaf.RED_BROWN, "blunt", "brown"),
        ("P", whole_leaf.GREENISH, "round", "green"),
    ],
)
def test_tip_and_colour(position, colour, tip, shade):
    truth = paint_whole_leaf(LeafSpec(position, colour=colour))
    pixels, tissue = lay_leaf(BARE, truth, MM_TO_PX, (0, 0), 180)
    leaf = measure_leaf(pixels)
    assert leaf.tip_shape == tip
    assert leaf.midrib_px[0, 0] > leaf.midrib_px[-1, 0]
    assert leaf.colour.shades_percent[shade] > 70
    assert leaf.colour.lab == pytest.approx(rgb2lab(pixels)[tissue > 0].mean(axis=0), abs=1)


def test_with_no_scale_nothing_is_in_millimetres(plain):
    values = measure_leaf(laid(plain)).measurements()
    missing = {name for name, value in values.items() if value is None}
    assert missing == {"area_cm2", "length_mm", "width_mm", "injury_percent", "waste_percent"}
    assert values["area_px"] == pytest.approx(plain.area_cm2 * 100 * 0.8**2, rel=0.01)


def test_a_tear_and_a_hole_are_counted_and_drawn(plain):
    tissue = plain.tissue.copy()
    cv2.line(tissue, (700, 0), (680, 170), 0, 16)
    cv2.circle(tissue, (500, 380), 40, HOLE, cv2.FILLED)
    damaged = replace(plain, tissue=tissue)
    pixels = laid(damaged)
    leaf = measure_leaf(pixels, CALIBRATION)
    assert (len(leaf.tears_px), len(leaf.holes_px)) == (1, 1)
    assert leaf.holes_percent.value == pytest.approx(damaged.percent(HOLE), abs=0.1)
    changed = (draw_leaf(pixels, leaf) != pixels).any(axis=2)
    x, y = np.rint(np.vstack([leaf.outline_px, *leaf.holes_px])).astype(int).T
    assert changed[y, x].all()
    assert changed.mean() < 0.03


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ([(330, 0, 0)], Cause.CUT_OFF),
        ([(-275, 0, 0)], Cause.CUT_OFF),
        ([(0, 0, 0), (0, 0, 80)], Cause.SEVERAL_LEAVES),
        ([(0, -60, 0), (30, 70, 5)], Cause.SEVERAL_LEAVES),
        ([(-100, 0, 0), (100, 10, 0)], Cause.SEVERAL_LEAVES),
        ([(0, -170, 0), (0, 170, 0)], Cause.SEVERAL_LEAVES),
    ],
    ids=["blade out", "stalk out", "crossed", "side by side", "in line", "apart"],
)
def test_refusals(plain, places, cause):
    with pytest.raises(RefusedError) as refusal:
        measure_leaf(laid(plain, *places), CALIBRATION)
    assert refusal.value.cause is cause


def test_a_leaf_that_lies_mostly_on_another_is_told_by_its_stalk(plain):
    with pytest.raises(RefusedError, match="overlap"):
        measure_leaf(laid(plain, (0, 0, 0), (10, -12, 9)), CALIBRATION)


def with_hand(pixels, colour, fingertip_px):
    x, y = fingertip_px
    return cv2.line(pixels.copy(), (x, y + 25), (x + 20, 700), colour, 50)


@pytest.mark.parametrize(
    ("colour", "cause"),
    [((225, 175, 150), Cause.CUT_OFF), ((70, 110, 200), Cause.COVERED)],
    ids=["of a leaf's colour", "gloved"],
)
@pytest.mark.parametrize("fingertip_px", [(420, 330), (590, 260)], ids=["blade", "tip"])
def test_a_hand_on_the_leaf_is_refused(plain, colour, cause, fingertip_px):
    with pytest.raises(RefusedError) as refusal:
        measure_leaf(with_hand(laid(plain), colour, fingertip_px), CALIBRATION)
    assert refusal.value.cause is cause


def test_a_hand_beside_the_leaf_and_a_shadow_across_it_do_no_harm(plain):
    pixels = with_hand(laid(plain), (225, 175, 150), (700, 330))
    pixels[:, 380:440] = 0.7 * pixels[:, 380:440]
    assert measure_leaf(pixels, CALIBRATION).length_mm.value == pytest.approx(480, rel=0.01)


def torn(leaf, *corners):
    tissue = leaf.tissue.copy()
    cv2.fillPoly(tissue, [np.int32(np.multiply(corners, tissue.shape[::-1]))], 0)
    return replace(leaf, tissue=tissue)


def test_the_error_of_a_torn_tip_reaches_its_grown_shape(plain):
    whole = measure_leaf(laid(plain))
    leaf = measure_leaf(laid(torn(plain, (0.84, 0), (1, 0), (1, 1), (0.86, 1))))
    assert whole.errors()["tip_angle_deg"] is None
    assert 15 < leaf.tip_angle_deg - whole.tip_angle_deg < leaf.errors()["tip_angle_deg"]


def test_a_leaf_with_a_large_piece_torn_from_its_side_is_one_leaf(plain):
    bitten = torn(plain, (0.38, 0), (0.45, 0.36), (0.56, 0.42), (0.66, 0))
    leaf = measure_leaf(laid(bitten), CALIBRATION)
    assert leaf.length_mm.value == pytest.approx(480, abs=leaf.length_mm.error)


def test_web_lost_from_the_margin_widens_the_error_of_injury_and_waste(plain):
    bitten = torn(plain, (0.45, 0), (0.5, 0.22), (0.6, 0.2), (0.62, 0))
    lost_percent = 100 * (1 - bitten.area_cm2 / plain.area_cm2)
    whole, leaf = (measure_leaf(laid(each), injury=ALL_SOUND) for each in (plain, bitten))
    assert (whole.injury_percent.error, whole.bites_px) == (1, ())
    assert 3 < lost_percent < leaf.waste_percent.error < 2 * lost_percent


def test_a_leaf_that_runs_under_the_chart_is_refused(plain):
    chart = ((520, 250), (700, 250), (700, 350), (520, 350))
    with pytest.raises(RefusedError, match="chart"):
        measure_leaf(laid(plain), CameraCalibration(excluded=(chart,)))


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (60, 80)])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (200, 130, 44)])
def test_a_blank_picture_is_refused(shape, colour):
    with pytest.raises(RefusedError):
        measure_leaf(np.full((*shape, 3), colour, np.uint8))


def test_real_leaves_among_shadows():
    overlaps = [overlap(pixels, truth) for _, pixels, truth in photos("leaves-with-lesions", 7)]
    assert np.median(overlaps) >= 0.97
    assert min(overlaps) >= 0.93


def test_real_leaves_between_dots():
    errors = [leafbyte_errors(row, pixels) for row, pixels, _ in photos("leaves-with-holes", 7)]
    assert (np.median(np.abs(errors), axis=0) < (1.5, 1)).all()


def test_real_tobacco_is_clear_of_the_rig_and_its_midrib_starts_at_the_stalk():
    for _, pixels, _ in photos("tobacco-leaves"):
        leaf = measure_leaf(pixels)
        assert (leaf.outline_px.max(axis=0) < 0.97 * np.array(pixels.shape[1::-1])).all()
        butt, tip = leaf.midrib_px[[5, -6]]
        outline = leaf.outline_px.astype(np.float32)
        room = [cv2.pointPolygonTest(outline, end.tolist(), True) for end in (butt, tip)]
        assert abs(room[0]) < 0.03 * np.linalg.norm(tip - butt)
