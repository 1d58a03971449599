import cv2
import numpy as np
import pytest
from skimage.color import rgb2lab

from instruments.camera.simulated.canvas import to_pixels
from instruments.errors import Problem
from instruments.files.photos import encode_png
from instruments.readings import Photo
from tests.opencv_files import imread
from tests.shared_data import shared_path
from tests.simulated_grains import broken_percent, rice_on_mat
from workbench.bench.schemes.presets import preset_schemes
from workbench.features.objects.calibrating import calibrate
from workbench.features.objects.grain_overlay import BROKEN, CLUMP, draw_grains
from workbench.features.objects.grain_sample import BrokenRule, GrainSample, judged
from workbench.features.objects.grains import NoGrainsError, measure_grains
from workbench.grading.findings import measure_photo
from workbench.grading.photo_factors import photo_factors
from workbench.verdicts import Cause


def measured(pixels):
    return measure_grains(pixels, calibrate(pixels, within_mat=True))


def real(name):
    return measured(imread(shared_path(f"objects/{name}.jpg"), cv2.IMREAD_COLOR_RGB))


def ovals(*centres):
    pixels = np.full((400, 600, 3), 230, np.uint8)
    for centre in [(60 * column, 50) for column in range(1, 9)] + list(centres):
        cv2.ellipse(pixels, centre, (20, 9), 0, 0, 360, (150, 100, 50), -1)
    return pixels


@pytest.fixture(scope="module")
def rice():
    pixels, truth = rice_on_mat(200)
    return pixels, truth, measured(pixels)


def test_simulated_rice_is_counted_and_measured(rice):
    _, truth, sample = rice
    numbers = sample.measurements()
    assert sum(grain.touching for grain in sample.grains) > 10
    assert sample.count == pytest.approx(len(truth), abs=2)
    for name, within in (("length_mm", 0.015), ("width_mm", 0.03), ("area_mm2", 0.04)):
        true_mean = np.mean([getattr(grain, name) for grain in truth])
        assert numbers[name] == pytest.approx(true_mean, rel=within)
    assert sample.broken_percent == pytest.approx(broken_percent(truth), abs=1.5)
    true_lab = rgb2lab(np.array([grain.colour for grain in truth]) / 255).mean(axis=0)
    assert [numbers[name] for name in "Lab"] == pytest.approx(true_lab, abs=0.5)


def test_a_sample_is_stored_summed_up_and_drawn(rice):
    pixels, _, sample = rice
    assert GrainSample.model_validate_json(sample.model_dump_json()) == sample
    lengths = sample.distribution("length")
    assert sum(lengths.counts) == len(sample.grains)
    assert lengths.p10 < 5 < lengths.median
    assert (draw_grains(pixels, sample) == BROKEN).all(axis=2).any()


def test_the_rule_is_adjustable(rice):
    _, truth, sample = rice
    by_count = judged(sample, BrokenRule(basis="count")).broken_percent
    assert by_count == pytest.approx(100 * np.mean([grain.broken for grain in truth]), abs=2)
    assert judged(sample, BrokenRule(fraction=0.25)).broken_percent == 0
    assert judged(sample, BrokenRule(whole_length_mm=12)).broken_percent == 100


@pytest.mark.parametrize("basis", ["area", "count"])
def test_the_error_of_the_broken_share_is_the_bootstraps(rice, basis):
    sample = judged(rice[2], BrokenRule(basis=basis))
    broken = np.array([grain.broken for grain in sample.grains])
    weights = sample.values("area") if basis == "area" else np.ones(len(broken))
    draws = np.random.default_rng(0).integers(len(broken), size=(4000, len(broken)))
    shares = 100 * np.average(broken[draws], axis=1, weights=weights[draws])
    assert sample.errors()["broken_percent"] == pytest.approx(1.96 * shares.std(), rel=0.06)


def test_overexposed_grains_keep_their_sizes_and_lose_their_colour(rice):
    pixels, truth, sample = rice
    assert not sample.overexposed
    found = measure_photo(Photo("rice.png", encode_png(to_pixels(1.4 * pixels))), "grains")
    assert (found.status, found.cause) == ("unfamiliar", Cause.GLARE)
    assert found.measurements["count"] == pytest.approx(len(truth), abs=2)
    factors = {each.name: each for each in photo_factors(found, preset_schemes()["rice-broken"])}
    assert factors["broken_percent"].doubt is None
    assert factors["L"].doubt


def test_overexposed_grains_on_a_burnt_out_backdrop_are_refused():
    with pytest.raises(Problem, match="overexposed"):
        measure_grains(to_pixels(1.8 * ovals()))


def test_only_broken_grains_are_judged_by_a_stated_length():
    sample = measured(rice_on_mat(150, broken_share=1)[0])
    assert not sample.whole_length_known
    stated = judged(sample, BrokenRule(whole_length_mm=6.8))
    assert (stated.whole_length_known, stated.broken_percent) == (True, 100)


def test_a_length_in_millimetres_needs_a_scale():
    assert measure_grains(ovals()).measurements()["length_mm"] is None
    with pytest.raises(Problem, match="needs a scale"):
        measure_grains(ovals(), rule=BrokenRule(whole_length_mm=7))


def test_a_grain_at_the_edge_is_counted_but_not_called_broken():
    sample = measure_grains(ovals((0, 200)))
    assert (sample.count, len(sample.cut_off), sample.broken_percent) == (9, 1, 0)


def test_a_grain_of_another_colour_counts():
    pixels = ovals()
    cv2.ellipse(pixels, (300, 300), (20, 9), 40, 0, 360, (40, 90, 160), -1)
    assert measure_grains(pixels).count == 9


def test_a_ragged_table_of_the_grains_colour_is_no_clump():
    pixels = ovals(*((500, y) for y in range(130, 400, 25)))
    pixels[120:, 500:] = 150, 100, 50
    assert measure_grains(pixels).count == 8


def test_a_heap_is_a_clump_counted_by_its_area():
    pixels = ovals()
    for x, y, angle in np.random.default_rng(0).uniform(0, (90, 90, 180), (150, 3)):
        cv2.ellipse(pixels, ((250 + x, 200 + y), (40, 18), angle), (150, 100, 50), -1)
    sample, one = measure_grains(pixels), (ovals()[..., 0] < 200).sum() / 8
    assert sample.crowded
    assert sample.count == pytest.approx((pixels[..., 0] < 200).sum() / one, rel=0.2)
    assert (draw_grains(pixels, sample) == CLUMP).all(axis=2).any()


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (300, 400, 3)])
@pytest.mark.parametrize("level", [0, 200])
def test_a_bare_photo_is_refused(shape, level):
    with pytest.raises(NoGrainsError):
        measure_grains(np.random.default_rng(0).integers(level, level + 6, shape, np.uint8))


def test_real_grains_beside_a_chart_and_a_label_are_counted_exactly():
    assert real("grain-with-chart/camera3_chart").count == 11


def test_real_touching_seeds_are_counted():
    assert real("seeds-touching/seeds01").count == pytest.approx(102, rel=0.03)


def test_real_rice_is_whole_mixed_or_in_doubt():
    names = ("full_grain_1", "mixed_grain_1", "broken_grain_2")
    whole, mixed, broken = (real(f"rice-whole-broken/{name}") for name in names)
    assert whole.broken_percent < 10 < mixed.broken_percent
    assert [each.whole_length_known for each in (whole, mixed, broken)] == [True, True, False]
