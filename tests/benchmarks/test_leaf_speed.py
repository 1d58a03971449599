"""A 12-megapixel leaf against the same measurements by scikit-image, and the live path."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.ndimage import binary_fill_holes
from skimage import color, filters, measure, morphology

from instruments.camera.simulated.whole_leaf import LeafSpec, lay_leaf, paint_whole_leaf
from tests.benchmarks.timing import assert_faster, best_seconds
from tests.leaf_scenes import table
from workbench.bench.measure.teaching import PaintedLeaf, fit_injury
from workbench.features.objects.leaf import measure_leaf, preview_leaf
from workbench.features.objects.leaf_overlay import draw_leaf

pytestmark = pytest.mark.usefixtures("one_core")

PEAK_MEMORY = """
import sys, numpy
from workbench.features.objects.leaf import measure_leaf
measure_leaf(numpy.load(sys.argv[1]))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def scene(size_px):
    leaf = paint_whole_leaf(LeafSpec("C", 700, injury_percent=12, waste_percent=4, holes_percent=2))
    bare, mm_to_px, calibration = table(size_px=size_px)
    return *lay_leaf(bare, leaf, mm_to_px, (0, 0), 20), calibration


def by_scikit_image(pixels):
    """Outline, holes, axes and colour, with no shadows, midrib, tears or refusals to see to."""
    lab = color.rgb2lab(pixels)
    yellow = lab[..., 2] > filters.threshold_otsu(lab[..., 2])
    region = max(measure.regionprops(measure.label(yellow)), key=lambda each: each.area)
    solid = binary_fill_holes(region.image)
    colours = lab[region.slice][region.image]
    return {
        "area_px": solid.sum(),
        "holes": morphology.label(solid & ~region.image).max(),
        "outline": measure.find_contours(solid),
        "axes": (region.axis_major_length, region.axis_minor_length),
        "lab": colours.mean(axis=0),
        "shades": np.histogram(np.arctan2(colours[:, 2], colours[:, 1]), 4),
    }


def test_twelve_megapixels(tmp_path):
    pixels, tissue, calibration = scene((4000, 3000))
    area_px = np.count_nonzero(tissue)
    assert measure_leaf(pixels, calibration).area_px == pytest.approx(area_px, rel=0.005)
    assert by_scikit_image(pixels)["area_px"] == pytest.approx(area_px, rel=0.02)
    baseline_s = best_seconds(lambda: by_scikit_image(pixels), 1)
    ours_s = best_seconds(lambda: measure_leaf(pixels, calibration), 3)
    assert_faster("A 12-megapixel leaf", baseline_s, ours_s, 3)
    if sys.platform == "linux":
        np.save(tmp_path / "leaf.npy", pixels)
        script = [sys.executable, "-c", PEAK_MEMORY, tmp_path / "leaf.npy"]
        peak_mb = int(subprocess.run(script, capture_output=True, check=True).stdout) / 1024
        print(f"Peak memory of the whole process: {peak_mb:.0f} MB")
        assert peak_mb < 1000


def test_the_live_overlay():
    pixels, tissue, calibration = scene((1280, 720))
    painted = PaintedLeaf.from_photo("leaf", pixels, tissue % 4)
    model = fit_injury([painted])
    whole_s = best_seconds(lambda: draw_leaf(pixels, measure_leaf(pixels, calibration, model)))
    live_s = best_seconds(lambda: draw_leaf(pixels, preview_leaf(pixels, calibration, model)))
    print(f"\nA refit: {best_seconds(lambda: fit_injury([painted] * 5), 1):.2f} s")
    assert_faster("The live overlay, against the whole measurement", whole_s, live_s, 2)
