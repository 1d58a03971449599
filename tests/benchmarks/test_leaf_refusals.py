"""How often a second leaf, a thing on the leaf or lost web is noticed, and how often in vain."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from instruments.camera.simulated.whole_leaf import lay_leaf, paint_whole_leaf, random_spec
from tests.leaf_composites import (
    ALL_SOUND,
    BARE,
    CALIBRATION,
    MM_TO_PX,
    THINGS,
    cut_out,
    nearly_parallel,
    trimmed,
    under_thing,
)
from tests.leaf_scenes import photographed, random_scene
from tests.public_leaves import photos
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.dots import find_dots
from workbench.features.objects.leaf import measure_leaf
from workbench.verdicts import RefusedError

pytestmark = pytest.mark.usefixtures("one_core")


@pytest.fixture(scope="module", params=["simulated", "coffee", "tobacco"])
def leaves(request):
    """The limits were chosen on other seeds, the other 25 coffee leaves, and this tobacco."""
    rng = np.random.default_rng(70)
    if request.param == "simulated":
        return [paint_whole_leaf(random_spec(rng)) for _ in range(20)]
    if request.param == "tobacco":
        return [cut_out(pixels, 480) for _, pixels, _ in photos("tobacco-leaves")]
    found = list(photos("leaves-with-lesions"))[1::2]
    return [cut_out(pixels, rng.uniform(450, 600)) for _, pixels, _ in found]


def is_noticed(pixels, calibration=CALIBRATION):
    try:
        return measure_leaf(pixels, calibration).seems_covered
    except RefusedError:
        return True


def test_nearly_parallel_pairs(leaves):
    rng = np.random.default_rng(73)
    pairs = (nearly_parallel(leaves, rng) for _ in range(60))
    passed = [excess for pixels, excess in pairs if not is_noticed(pixels)]
    print(
        f"\n{60 - len(passed)} of 60 pairs noticed. The others have {np.median(passed):.0%} more "
        f"area than their upper leaf in the median, and {max(passed):.0%} at worst"
    )
    assert len(passed) <= 40


def test_things_on_a_leaf(leaves):
    rng = np.random.default_rng(72)
    missed = Counter(
        name
        for name in [*THINGS] * 5
        if not is_noticed(under_thing(leaves[rng.integers(len(leaves))], name, rng))
    )
    print(f"\n{50 - missed.total()} of 50 things noticed; missed: {dict(missed)}")
    assert missed.total() <= 12


def test_two_thirds_of_one_side_torn_off(leaves):
    noticed = []
    for leaf in leaves:
        straight = paint_whole_leaf(replace(leaf.spec, bend_deg=0)) if leaf.spec.seed else leaf
        pixels = photographed(lay_leaf(BARE, trimmed(straight, 1 / 3), MM_TO_PX, (0, 0), 30)[0])
        try:
            noticed.append(measure_leaf(pixels, CALIBRATION, ALL_SOUND).waste_percent.error > 25)
        except RefusedError:
            noticed.append(True)
    print(f"\n{sum(noticed)} of {len(noticed)} trimmed leaves are in doubt or refused")
    assert np.mean(noticed) >= 0.5


def test_no_simulated_leaf_is_doubted_that_lies_alone():
    assert not [seed for seed in range(7000, 7100) if is_noticed(*random_scene(seed)[:2])]


def retaken(pixels, rng):
    """The photo as another camera might give it: turned, resized, in other tones, as a JPEG."""
    turned = np.ascontiguousarray(np.rot90(pixels, rng.integers(4))[:, :: rng.choice([1, -1])])
    zoom = rng.uniform(0.6, 1.3)
    resized = cv2.resize(turned, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    toned = 255 * (resized / 255) ** rng.uniform(0.85, 1.25) * rng.uniform(0.93, 1, 3)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 96))]
    jpeg = cv2.imencode(".jpg", toned.astype(np.uint8)[..., ::-1], quality)[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)


def test_few_real_leaves_that_lie_alone_are_doubted_or_refused():
    rng, outcomes = np.random.default_rng(74), Counter()
    for folder in ("tobacco-leaves", "leaves-with-holes", "leaves-with-lesions"):
        for _, original, _ in photos(folder):
            for _ in range(5):
                pixels, calibration = retaken(original, rng), CameraCalibration()
                try:
                    if folder == "leaves-with-holes":
                        dots = find_dots(pixels, 170)
                        calibration = CameraCalibration(plane=dots.plane, excluded=dots.marks)
                    doubted = measure_leaf(pixels, calibration).seems_covered
                    outcomes["doubted" if doubted else "measured"] += 1
                except RefusedError:
                    outcomes["refused"] += 1
    print(f"\n{dict(outcomes)}")
    assert outcomes["measured"] >= 0.95 * outcomes.total()
