"""Every public photo of grains and charts, and simulated rice at several densities."""

import csv

import cv2
import numpy as np
import pytest

from tests.opencv_files import imread
from tests.shared_data import shared_path
from tests.simulated_grains import broken_percent, rice_on_mat
from workbench.features.objects.calibrating import calibrate
from workbench.features.objects.grains import measure_grains


def photos(folder):
    with shared_path(f"objects/{folder}/manifest.csv").open() as file:
        for name, truth in list(csv.reader(file))[1:]:
            path = shared_path(f"objects/{folder}/{name}")
            yield imread(path, cv2.IMREAD_COLOR_RGB), truth


def measured(pixels):
    return measure_grains(pixels, calibrate(pixels, within_mat=True))


@pytest.mark.parametrize(("folder", "target"), [("grain-with-chart", 0), ("seeds-touching", 3)])
def test_counts(folder, target):
    found, true = np.array([(measured(each).count, int(n)) for each, n in photos(folder)]).T
    error = 100 * np.mean(abs(found - true) / true)
    print(f"\n{folder}: {found} for {true}, mean error {error:.1f} %")
    assert error <= target


def test_broken_shares():
    shares = {"whole": [], "mixed": [], "broken": []}
    for pixels, label in photos("rice-whole-broken"):
        sample = measured(pixels)
        shares[label].append(round(sample.broken_percent, 1))
        assert sample.whole_length_known == (label != "broken")
    print(f"\nbroken per cent: {shares}")
    assert max(shares["whole"]) < min(10, *shares["mixed"])


def test_charts():
    charts = [*photos("chart-four-lights"), *photos("grain-with-chart")]
    errors = sorted(filter(None, (calibrate(pixels).colour.error_de00 for pixels, _ in charts)))
    print(f"\nCIEDE2000 of patches left out: {np.round(errors, 2)}")
    assert len(errors) == 7
    assert errors[4] <= 3.5
    assert errors[6] <= 4.5


@pytest.mark.parametrize("count", [100, 300, 600])
def test_simulated_rice(count):
    pixels, truth = rice_on_mat(count, seed=count)
    numbers = measured(pixels).measurements()
    true = {"count": len(truth), "broken_percent": broken_percent(truth)}
    for name in ("length_mm", "width_mm"):
        true[name] = np.mean([getattr(grain, name) for grain in truth])
    print("\n", *(f"{name} {numbers[name]:.2f} for {value:.2f};" for name, value in true.items()))
    assert numbers["count"] == pytest.approx(len(truth), rel=0.03)
    assert numbers["length_mm"] == pytest.approx(true["length_mm"], rel=0.02)
