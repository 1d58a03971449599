"""Carrying a model into a new batch: which samples to label, and scaling one year to another."""

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.distances import distance_blocks
from workbench.validation.splits import Names

# A random draw of this many stands in for a larger batch, which keeps the work linear.
_MOST_STOOD_FOR = 1000


def representatives(points: Floats, count: int) -> Indices:
    """Pick `count` of (samples, variables), each the one that brings the rest nearest to a pick.

    This is the first phase of k-medoids. Any leading part of the result is the pick of that size.
    """
    drawn = np.random.default_rng(0).permutation(len(points))[:_MOST_STOOD_FOR]
    blocks = distance_blocks(points, points[drawn])
    distances = np.vstack([block.astype(np.float32) for _, block in blocks])
    nearest = np.full(len(drawn), np.inf, dtype=np.float32)
    picks: list[int] = []
    for _ in range(min(count, len(points))):
        totals = np.minimum(distances, nearest).sum(axis=1)
        totals[picks] = np.inf
        picks.append(int(totals.argmin()))
        nearest = np.minimum(nearest, distances[picks[-1]])
    return np.array(picks, dtype=np.intp)


def scaled_to(target: Floats, vectors: Floats, batches: Names) -> Floats:
    """Map each batch's range of each variable onto the range that it has in `target`.

    Scaling the result to [0, 1] is the NIR paper's scaling of each year by itself.
    """
    scaled = np.empty_like(vectors)
    for batch in np.unique(batches):
        own = vectors[batches == batch]
        span = np.ptp(own, axis=0)
        shares = np.divide(own - own.min(axis=0), span, out=np.full_like(own, 0.5), where=span > 0)
        scaled[batches == batch] = target.min(axis=0) + shares * np.ptp(target, axis=0)
    return scaled
