from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal

from tests.workbench.features.pictures import masked_pictures
from workbench.features.grey import to_grey
from workbench.features.run_length import run_length_features, run_lengths


@given(masked_pictures())
def test_runs_equal_a_walk_along_every_line(picture):
    grey, mask = to_grey(picture[0]), picture[1]
    steps = np.where(True if mask is None else mask, grey // 32, 8)
    offsets = range(-grey.shape[0], grey.shape[1])
    diagonals = [side.diagonal(k) for side in (steps, steps[::-1]) for k in offsets]
    expected = np.zeros((9, max(grey.shape)))
    for line in [*steps, *steps.T, *diagonals]:
        for level, run in groupby(line):
            expected[level, len(list(run)) - 1] += 1
    assert_array_equal(run_lengths(grey, mask, 8), expected[:8])


def test_statistics_of_a_case_worked_by_hand():
    # Level 1 has one run of 2 and six of 1; level 2 has four of 1.
    features = run_length_features(np.uint8([[0, 0, 255]]), None, [2])
    expected = {
        "short_runs": 10.25 / 11,
        "long_runs": 14 / 11,
        "runs_per_pixel": 11 / 12,
        "level_non_uniformity": (49 + 16) / 121,
        "bright_runs": (7 + 16) / 11,
        "long_dark_runs": (4 + 6 + 1) / 11,
    }
    assert {name: features[f"run_length_2_{name}"] for name in expected} == pytest.approx(expected)
