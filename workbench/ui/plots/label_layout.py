"""Places for the labels of a scatter plot."""

import numpy as np

from instruments.readings import Floats

_DIRECTIONS = np.array([(1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1)])
_GAPS_PX = np.array([8, 18, 30, 45, 65])
# Covering one point is as bad as a line this much longer.
_POINT_COST_PX = 25


def place_labels(
    anchors: Floats, sizes: Floats, points: Floats, room: Floats
) -> list[Floats | None]:
    """Return the centre of each label, or None where it would lie over another or out of view.

    `anchors` and `sizes` are (labels, 2) and `points` (points, 2), in pixels within `room` (2,).
    """
    directions = np.tile(_DIRECTIONS, (len(_GAPS_PX), 1))
    gaps = np.repeat(_GAPS_PX, len(_DIRECTIONS))
    places: list[Floats | None] = []
    for anchor, size in zip(anchors, sizes, strict=True):
        centres = anchor + directions * (size / 2 + gaps[:, None])
        free = ((centres >= size / 2) & (centres <= room - size / 2)).all(axis=1)
        for other, other_size in zip(places, sizes, strict=False):
            if other is not None:
                free &= (abs(centres - other) >= (size + other_size) / 2).any(axis=1)
        covered = (abs(centres[:, None] - points) < size / 2 + 3).all(axis=2).sum(axis=1)
        cost = gaps * np.hypot(*directions.T) + _POINT_COST_PX * covered
        in_view = ((anchor >= 0) & (anchor <= room)).all()
        places.append(centres[free][cost[free].argmin()] if in_view and free.any() else None)
    return places
