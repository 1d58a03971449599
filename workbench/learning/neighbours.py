"""Distances between many points, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from instruments.readings import Floats

_CELLS_AT_ONCE = 2_000_000


def distance_blocks(points: Floats, others: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yield runs of `points`, each with its Euclidean distances (run, others) to `others`."""
    centre = others.mean(axis=0)
    others = others - centre
    lengths = (others**2).sum(axis=1)
    step = max(_CELLS_AT_ONCE // len(others), 1)
    for start in range(0, len(points), step):
        run = points[start : start + step] - centre
        squares = (run**2).sum(axis=1, keepdims=True) + lengths - 2 * run @ others.T
        yield slice(start, start + len(run)), np.sqrt(np.maximum(squares, 0))
