"""What the outline cannot show: a second leaf's margin, things on the leaf, a lopsided midrib."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from instruments.camera.simulated.canvas import to_pixels
from instruments.camera.simulated.whole_leaf import (
    GREENISH,
    LEMON,
    LeafSpec,
    lay_leaf,
    paint_whole_leaf,
)
from instruments.files.photos import encode_bmp
from instruments.readings import Photo
from tests.leaf_composites import ALL_SOUND, BARE, CALIBRATION, MM_TO_PX, trimmed, with_thing
from workbench.features.objects.leaf import measure_leaf, preview_leaf
from workbench.features.objects.leaf_features import leaf_features
from workbench.grading.findings import leaf_findings
from workbench.grading.photo_factors import photo_factors
from workbench.verdicts import Cause, RefusedError


@pytest.fixture(scope="module")
def leaf():
    return paint_whole_leaf(LeafSpec("C", 540, injury_percent=6, waste_percent=2))


@pytest.fixture(scope="module")
def alone(leaf):
    return lay_leaf(BARE, leaf, MM_TO_PX, (0, 0))[0]


def sure_length_mm(pixels):
    leaf = measure_leaf(pixels, CALIBRATION)
    assert not leaf.seems_covered
    return leaf.length_mm.value


def test_a_leaf_within_the_outline_of_another_puts_it_in_doubt(alone):
    upper = paint_whole_leaf(LeafSpec("B", 440, LEMON, seed=1))
    pixels, _ = lay_leaf(alone, upper, MM_TO_PX, (10, 20), 4)
    assert preview_leaf(pixels, CALIBRATION).length_mm.value == pytest.approx(540, rel=0.02)
    findings = leaf_findings(measure_leaf(pixels, CALIBRATION), CALIBRATION)
    assert (findings.status, findings.cause) == ("unfamiliar", Cause.SEEMS_COVERED)
    factors = photo_factors(findings, SimpleNamespace(subject="leaf", illuminant=None))
    assert factors
    assert all(factor.doubt for factor in factors)
    with pytest.raises(RefusedError, match="another leaf"):
        leaf_features(Photo("pair.bmp", encode_bmp(pixels)), size=False)


def test_a_thick_midrib_of_another_colour_is_no_second_leaf():
    pixels, _ = lay_leaf(BARE, paint_whole_leaf(LeafSpec(colour=GREENISH)), MM_TO_PX, (0, 0))
    butt, thinner = ((270, 378), (270, 389)), ((620, 387), (620, 380))
    cv2.fillPoly(pixels, [np.int32([*butt, *thinner])], (150, 100, 60))
    assert sure_length_mm(pixels) == pytest.approx(520, rel=0.01)


def test_a_sharp_shadow_along_the_leaf_is_no_second_leaf(alone):
    rows = np.arange(len(alone))[:, None, None]
    pixels = to_pixels(alone * np.where(rows > 440, 0.75, 1))
    assert sure_length_mm(pixels) == pytest.approx(540, rel=0.01)


@pytest.mark.parametrize(
    ("name", "turn_deg"),
    [("black pen", 0), ("yellow pencil", 70), ("wooden ruler", 10), ("white ticket", 30)],
)
def test_a_thing_that_lies_wholly_on_the_leaf_puts_it_in_doubt(alone, name, turn_deg):
    assert measure_leaf(with_thing(alone, name, (20, 5), turn_deg), CALIBRATION).seems_covered


def test_a_ruler_beside_the_leaf_does_no_harm(alone):
    pixels = with_thing(alone, "steel ruler", (0, 152), 0)
    assert sure_length_mm(pixels) == pytest.approx(540, rel=0.01)


def test_web_torn_off_in_a_smooth_line_widens_the_error_of_waste(leaf):
    torn = trimmed(leaf, 0.35)
    found = measure_leaf(lay_leaf(BARE, torn, MM_TO_PX, (0, 0), 20)[0], injury=ALL_SOUND)
    lost_percent = 100 * (1 - torn.area_cm2 / leaf.area_cm2)
    assert not found.bites_px
    assert 25 < lost_percent < found.waste_percent.error < 2 * lost_percent
