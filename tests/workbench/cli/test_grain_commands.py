import re

import cv2
import numpy as np
import pytest

from tests.opencv_files import imread
from tests.shared_data import shared_path
from tests.simulated_grains import rice_on_mat
from workbench.features.objects.calibration import CameraCalibration


@pytest.fixture(scope="module")
def dish(tmp_path_factory):
    path = tmp_path_factory.mktemp("grains") / "dish.png"
    cv2.imwrite(path, rice_on_mat(40, broken_share=0)[0][..., ::-1])
    return path


def test_grains_are_measured_by_the_mat(leafbench, dish):
    (row,) = leafbench("measure", dish, "--as", "grains", "--json").json
    numbers = row["measurements"]
    assert (row["status"], row["calibration"]["scale"]) == ("measured", "mat")
    assert (numbers["count"], numbers["broken_percent"]) == (40, 0)
    assert numbers["length_mm"] == pytest.approx(6.8, rel=0.02)


def test_the_rule_is_taken_from_the_options(leafbench, dish):
    (row,) = leafbench("measure", dish, "--as", "grains", "--whole-mm", 12, "--json").json
    assert row["measurements"]["broken_percent"] == 100
    assert "fraction" in leafbench("measure", dish, "--as", "grains", "--broken-below", 75).err


def test_a_chart_half_in_shadow_corrects_nothing(leafbench, tmp_path):
    pixels = imread(shared_path("objects/grain-with-chart/camera2_chart.jpg"))
    light = np.interp(np.arange(pixels.shape[1]), (330, 500), (1, 0.55))
    pixels = (pixels * light[:, None]).astype(np.uint8)
    cv2.imwrite(tmp_path / "shaded.png", pixels)
    (row,) = leafbench("measure", tmp_path / "shaded.png", "--as", "grains", "--json").json
    assert (row["cause"], row["calibration"]["colour"]) == ("poor_chart", "assumed")
    assert "fits poorly" in leafbench("calibrate", tmp_path / "shaded.png").err


def test_calibrate_gives_a_calibration_to_store(leafbench, dish):
    (row,) = leafbench("calibrate", dish, "--json").json
    assert CameraCalibration.model_validate(row["calibration"]).plane.error_mm < 0.1


def test_a_mat_is_written_on_sheets_of_the_true_size(leafbench, tmp_path):
    file = tmp_path / "mat.pdf"
    assert leafbench("mat", "leaf", "--paper", "A3", "--out", file, "--json").json["sheets"] == 6
    pdf = file.read_text("ascii")
    assert re.findall(r"MediaBox \[0 0 (\d+)\.\d+ (\d+)", pdf) == [("1190", "841")] * 6
    for number, offset in enumerate(re.findall(r"(\d{10}) 00000 n", pdf), 1):
        assert pdf[int(offset) :].startswith(f"{number} 0 obj")


@pytest.mark.parametrize("name", ["mat.png", "absent/mat.pdf"])
def test_a_mat_that_cannot_be_written_is_named(leafbench, tmp_path, name):
    run = leafbench("mat", "dish", "--out", tmp_path / name)
    assert run.status == 1
    assert "mat.p" in run.err
