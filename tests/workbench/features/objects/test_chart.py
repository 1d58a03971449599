import cv2
import numpy as np
import pytest
from skimage.color import lab2rgb

from instruments.errors import Problem
from tests.opencv_files import imread
from tests.shared_data import shared_path
from workbench.features.colour import chart_lab, ciede2000
from workbench.features.objects.calibration import ASSUMED_SRGB, ColourCorrection, linearised
from workbench.features.objects.chart import find_chart
from workbench.features.objects.colour_fit import fit_chart, refine

CROSSTALK = np.array([[0.5, 0.1, 0.02], [0.1, 0.7, 0.1], [0.02, 0.08, 0.3]])


def camera_levels(gamma):
    light = linearised(255 * lab2rgb(chart_lab("D65") * (1, 0.9, 0.9)), None)
    return 255 * (light @ CROSSTALK.T + 0.005) ** (1 / gamma)


@pytest.mark.filterwarnings("ignore:Conversion from CIE-LAB")
class TestFit:
    @pytest.mark.parametrize("gamma", [1, 2.2])
    def test_the_encoding_is_found(self, gamma):
        correction = fit_chart(camera_levels(gamma), "D65")
        assert correction.gamma == pytest.approx(gamma, rel=0.05)
        assert correction.error_de00 < 1
        stored = ColourCorrection.model_validate_json(correction.model_dump_json())
        assert np.median(ciede2000(stored.to_lab(camera_levels(gamma)), chart_lab("D65"))) < 0.5

    def test_a_chart_half_in_shadow_is_refused(self):
        levels = camera_levels(2.2)
        levels[np.arange(24) % 6 < 3] *= 0.6
        with pytest.raises(Problem, match="fits poorly"):
            fit_chart(levels)

    def test_an_overexposed_chart_is_refused(self):
        with pytest.raises(Problem, match="overexposed"):
            fit_chart(np.minimum(2 * camera_levels(2.2), 255))


def test_real_charts_meet_the_targets():
    paths = [
        *shared_path("objects/chart-four-lights").glob("*.jpg"),
        *shared_path("objects/grain-with-chart").glob("*_chart.jpg"),
    ]
    charts = [find_chart(imread(path, cv2.IMREAD_COLOR_RGB)) for path in paths]
    errors = sorted(fit_chart(chart.rgb).error_de00 for chart in charts)
    assert len(errors) == 7
    assert errors[4] <= 3.5
    assert errors[6] <= 4.5


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (300, 400, 3)])
def test_a_bare_photo_has_no_chart(shape):
    assert find_chart(np.zeros(shape, np.uint8)) is None


def leaves(count, seed):
    rng = np.random.default_rng(seed)
    rgb = rng.uniform((150, 95, 30), (220, 160, 70), (count, 3))
    bench = ASSUMED_SRGB.to_lab(rgb * (0.93, 0.97, 1.1)) + rng.normal(0, 0.3, (count, 3))
    return rgb, bench


def test_refining_brings_new_leaves_to_the_bench():
    (rgb, bench), (new_rgb, new_bench) = leaves(12, 0), leaves(50, 1)
    refined = refine(ASSUMED_SRGB, ASSUMED_SRGB.to_lab(rgb), bench)
    error = np.median(ciede2000(refined.to_lab(new_rgb), new_bench))
    assert error < 0.7 < 2 < np.median(ciede2000(ASSUMED_SRGB.to_lab(new_rgb), new_bench))
    assert refined.error_de00 == pytest.approx(error, abs=0.3)


def test_too_few_or_mispaired_leaves_are_refused():
    rgb, bench = leaves(12, 0)
    with pytest.raises(Problem, match="at least 8"):
        refine(ASSUMED_SRGB, ASSUMED_SRGB.to_lab(rgb[:5]), bench[:5])
    with pytest.raises(Problem, match="paired"):
        refine(ASSUMED_SRGB, ASSUMED_SRGB.to_lab(rgb), bench[::-1])
