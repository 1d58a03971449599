import csv
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.color import xyz2rgb

from instruments.errors import Problem
from workbench.features.colour import (
    COORDINATES,
    ILLUMINANTS,
    ciede2000,
    colour_coordinates,
    swatch_rgb,
    tristimulus,
    white_point,
)

AXIS_NM = np.arange(400.0, 701, 10)


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def orange(wavelength_nm):
    return 0.05 + 0.5 / (1 + np.exp((560 - wavelength_nm) / 25))


def test_every_reference_row_is_met(shared):
    spectra = {row["id"]: row for row in rows_of(shared("colour/reference/spectra.csv"))}
    rows = rows_of(shared("colour/reference/reference.csv"))
    assert len(rows) == 930
    for row in rows:
        first, last, step = map(int, row["sampling"].replace("/", "-").split("-"))
        axis = range(first, last + 1, step)
        reflectance = [float(spectra[row["id"]][str(nm)]) for nm in axis]
        light = row["illuminant"], int(row["observer"])
        found = [*colour_coordinates(axis, reflectance, *light), *white_point(*light, axis)]
        expected = [float(row[name]) for name in (*COORDINATES, "Xn", "Yn", "Zn")]
        assert found == pytest.approx(expected, abs=0.001), row


def test_ciede2000_gives_sharmas_pairs(shared):
    pairs = np.loadtxt(shared("colour/ciede2000/sharma_pairs.csv"), delimiter=",", skiprows=1)
    # Pair 14 has hues exactly opposite, where platforms round differently.
    pairs = pairs[pairs[:, 0] != 14]
    assert ciede2000(pairs[:, 1:4], pairs[:, 4:7]) == pytest.approx(pairs[:, 7], abs=1e-4)


@given(st.floats(0.2, 20), st.floats(0, 20), st.floats(0, 0.3), st.randoms(use_true_random=True))
def test_any_axis_in_any_order_gives_the_same_colour(step_nm, offset_nm, unevenness, random):
    steps = [step_nm * (1 - unevenness * random.random()) for _ in range(int(600 / step_nm))]
    axis = list(340 + offset_nm + np.cumsum(steps))
    random.shuffle(axis)
    standard = np.arange(360.0, 781, 10)
    expected = tristimulus(standard, orange(standard))
    assert tristimulus(axis, orange(np.array(axis))) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("illuminant", ILLUMINANTS)
def test_black_and_white_are_neutral(illuminant):
    black, white = colour_coordinates(AXIS_NM, [np.zeros(31), np.ones(31)], illuminant)
    assert black == pytest.approx([0, 0, 0, *white[3:5], 0, 0, 0], abs=1e-9)
    assert white[5:] == pytest.approx([100, 0, 0], abs=1e-9)
    assert swatch_rgb([black[:3], white[:3]], illuminant).tolist() == [[0] * 3, [255] * 3]


def test_a_swatch_under_daylight_is_plain_srgb():
    xyz = tristimulus(AXIS_NM, orange(AXIS_NM), "D65")
    assert swatch_rgb(xyz, "D65") == pytest.approx(255 * xyz2rgb(xyz / 100), abs=1)


def test_leading_dimensions_are_kept():
    assert colour_coordinates(AXIS_NM, np.ones((2, 12, 31))).shape == (2, 12, 8)


def test_missing_values_matter_only_where_the_eye_sees():
    axis = np.arange(300.0, 901, 10)
    assert tristimulus(axis, np.where(axis > 850, np.nan, 0.5))[1] == pytest.approx(50)
    with pytest.raises(Problem, match="missing values"):
        tristimulus(axis, np.where(axis == 550, np.nan, 0.5))


@pytest.mark.parametrize(
    ("axis", "light", "cause"),
    [
        (AXIS_NM[1:], (), "from 410 to 700"),
        (AXIS_NM[:-1], (), "from 400 to 690"),
        ([400, 550, 700], (), "gap of 150"),
        ([400, *AXIS_NM], (), "repeated"),
        ([], (), "missing"),
        (AXIS_NM, ("F99", 2), "not F99"),
        (AXIS_NM, ("F7", 5), "not 5"),
    ],
)
def test_what_has_no_colour_is_refused(axis, light, cause):
    with pytest.raises(Problem, match=cause):
        tristimulus(axis, np.ones(len(axis)), *light)


def test_colour_science_leaves_the_process_as_it_was():
    white_point()
    assert str(np.float64(1 / 3)) == str(1 / 3)
    assert not isinstance(sys.modules.get("matplotlib"), Mock)
