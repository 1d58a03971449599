from itertools import combinations

import numpy as np

from workbench.ui.plots.label_layout import place_labels


def test_twelve_crowded_labels_are_all_in_view_and_clear_of_each_other():
    anchors, size, room = (
        np.linspace((60, 170), (280, 30), 12),
        np.array([90, 14]),
        np.array([340, 220]),
    )
    places = np.array(
        place_labels(anchors, np.tile(size, (12, 1)), anchors.repeat(10, axis=0), room)
    )
    assert ((places >= size / 2) & (places <= room - size / 2)).all()
    assert all((abs(first - second) >= size).any() for first, second in combinations(places, 2))
    assert not (abs(places[:, None] - anchors) < size / 2).all(axis=2).any()
