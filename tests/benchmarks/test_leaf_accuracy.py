"""Leaves against other people's masks and areas, and against simulated truth."""

from contextlib import suppress

import numpy as np
import pytest

from instruments.camera.simulated.whole_leaf import HOLE, lay_leaf, paint_whole_leaf, random_spec
from instruments.errors import Problem
from tests.brush_strokes import brushed
from tests.leaf_scenes import random_scene, table
from tests.public_leaves import leafbyte_errors, overlap, photos
from workbench.bench.measure.label_checks import looks_swapped
from workbench.bench.measure.teaching import PaintedLeaf, train_injury
from workbench.features.objects.injury import pixel_features, share_percent, tissue_map
from workbench.features.objects.leaf import measure_leaf
from workbench.verdicts import RefusedError

pytestmark = pytest.mark.usefixtures("one_core")


def test_area_and_holes():
    errors = []
    for row, pixels, _ in photos("leaves-with-holes"):
        try:
            errors.append(leafbyte_errors(row, pixels))
        except Problem as problem:
            print(f"\n{row['file']}: {problem}")
    median, worst = np.median(np.abs(errors), axis=0), np.abs(errors).max(axis=0)
    print(f"\n{len(errors)} measured; area % and holes: {median.round(2)}, worst {worst.round(2)}")
    assert (median < (1.5, 1)).all()


def test_outline():
    overlaps = []
    for _, pixels, truth in photos("leaves-with-lesions"):
        measure_leaf(pixels)  # none is refused
        overlaps.append(overlap(pixels, truth))
    print(f"\nOverlap: median {np.median(overlaps):.3f}, worst {min(overlaps):.3f}")
    assert np.median(overlaps) >= 0.97
    assert min(overlaps) >= 0.93


def test_injury():
    rng, masked, stroked = np.random.default_rng(0), [], []
    for row, pixels, truth in photos("leaves-with-lesions"):
        masked.append(PaintedLeaf.from_photo(row["file"], pixels, truth))
        stroked.append(masked[-1].repainted(brushed(truth, rng)))
    swap = np.array([0, 2, 1, 3], np.uint8)
    noticed = [sum(looks_swapped(a.surface, swap[a.labels]) for a in b) for b in (masked, stroked)]
    print(f"\nSwapped masks and strokes that are noticed: {noticed}")
    assert noticed[0] >= 45
    scores = train_injury(masked)[0].card.scores
    print(f"\nFrom masks: {scores}")

    features, errors, covered = [pixel_features(leaf.surface) for leaf in masked], [], []
    for five in rng.permutation(len(masked)).reshape(-1, 5):
        model, _ = train_injury([stroked[at] for at in five])
        others = [at for at in range(len(masked)) if at not in five]
        shares = [
            share_percent(surface, tissue_map(surface, model.probabilities(features[at])))
            for at in others
            if (surface := masked[at].surface)
        ]
        misses = np.abs(np.subtract(shares, [masked[at].true_percent for at in others]))
        errors.append(misses.mean())
        covered.append(np.mean(misses <= list(map(model.error_percent, shares))))
    print(f"From strokes on five leaves: {np.mean(errors):.2f}, of {np.sort(errors).round(2)}")
    print(f"Within the stated error: {np.mean(covered):.2f}, of {np.sort(covered).round(2)}")
    assert np.mean(covered) >= 0.9
    assert scores.mean_error <= 1.2
    assert np.mean(errors) <= 1.8


def test_simulated_sizes():
    errors, covered, holes = [], [], []
    for seed in range(100, 145):
        pixels, calibration, truth, _ = random_scene(seed)
        leaf = measure_leaf(pixels, calibration)
        pairs = [
            (getattr(leaf, n), getattr(truth, n)) for n in ("length_mm", "width_mm", "area_cm2")
        ]
        errors.append([100 * abs(size.value / true - 1) for size, true in pairs])
        covered.append([abs(size.value - true) <= size.error for size, true in pairs])
        holes.append(abs(leaf.holes_percent.value - truth.percent(HOLE)))
    print(
        f"\nLength, width, area %: median {np.median(errors, axis=0).round(2)}, "
        f"worst {np.max(errors, axis=0).round(2)}, within the stated error "
        f"{np.mean(covered, axis=0).round(2)}; holes at worst {max(holes):.2f}"
    )
    assert np.max(errors, axis=0)[0] <= 1
    assert np.mean(covered) >= 0.95


def test_how_many_overlapping_pairs_are_refused():
    rng = np.random.default_rng(1)
    leaves = [paint_whole_leaf(random_spec(rng)) for _ in range(8)]
    bare, mm_to_px, _ = table(size_px=(640, 480))
    refused = []
    while len(refused) < 40:
        pixels, masks = bare, []
        for at in rng.choice(len(leaves), 2):
            place = rng.uniform(-1, 1, 2) * (170, 60)
            pixels, tissue = lay_leaf(pixels, leaves[at], mm_to_px, place, rng.uniform(0, 360))
            masks.append(tissue > 0)
        if 0 < (masks[0] & masks[1]).sum() < min(map(np.sum, masks)) / 2:
            refused.append(True)
            with suppress(RefusedError):
                refused[-1] = not measure_leaf(pixels)
    print(f"\nPairs that share up to half of the smaller leaf: {sum(refused)} of 40 refused")
    assert np.mean(refused) >= 0.9
