"""How often a second leaf, a thing on the leaf or lost web is noticed, and how often in vain."""

from collections import Counter
from dataclasses import replace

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


def is_refused(pixels, calibration=CALIBRATION):
    try:
        measure_leaf(pixels, calibration)
    except RefusedError:
        return True
    return False


def test_nearly_parallel_pairs(leaves):
    rng = np.random.default_rng(73)
    pairs = (nearly_parallel(leaves, rng) for _ in range(60))
    passed = [excess for pixels, excess in pairs if not is_refused(pixels)]
    print(
        f"\n{60 - len(passed)} of 60 pairs refused. The others have {np.median(passed):.0%} more "
        f"area than their upper leaf in the median, and {max(passed):.0%} at worst"
    )
    assert len(passed) <= 40


def test_things_on_a_leaf(leaves):
    rng = np.random.default_rng(72)
    missed = Counter(
        name
        for name in [*THINGS] * 5
        if not is_refused(under_thing(leaves[rng.integers(len(leaves))], name, rng))
    )
    print(f"\n{50 - missed.total()} of 50 things refused; missed: {dict(missed)}")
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


def test_no_simulated_leaf_is_refused_that_lies_alone():
    assert not [seed for seed in range(7000, 7100) if is_refused(*random_scene(seed)[:2])]
