"""Distances between many points, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from instruments.readings import Floats
from workbench.estimators.operations import squared_distances

_CELLS_AT_ONCE = 2_000_000


def distance_blocks(points: Floats, others: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yield runs of `points`, each with its Euclidean distances (run, others) to `others`."""
    step = max(_CELLS_AT_ONCE // len(others), 1)
    for start in range(0, len(points), step):
        run = points[start : start + step]
        yield slice(start, start + len(run)), np.sqrt(squared_distances(run, others))
