from itertools import combinations

import numpy as np

from workbench.ui.plots.label_layout import place_labels


def test_twelve_crowded_labels_are_all_in_view_and_clear_of_each_other():
    anchors, size, room = (
        np.linspace((60, 170), (280, 30), 12),
        np.array([90, 14]),
        np.array([340, 220]),
    )
    places = np.array(place_labels(anchors, np.tile(size, (12, 1)), anchors, room))
    assert ((places >= size / 2) & (places <= room - size / 2)).all()
    assert all((abs(first - second) >= size).any() for first, second in combinations(places, 2))


def test_a_label_goes_to_the_side_that_has_no_points():
    anchor, points = np.array([[200, 100]]), np.mgrid[195:400:5, 0:200:5].reshape(2, -1).T
    [place] = place_labels(anchor, np.array([[90, 14]]), points, np.array([400, 200]))
    assert place[0] + 45 < 195
