"""Finding the samples that are copies of one another."""

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.distances import distance_blocks


def number_near_points(fingerprints: Floats, tolerance: float) -> Indices:
    """Number the samples so that those within `tolerance` of each other share a number."""
    numbers = np.arange(len(fingerprints))
    for _, distances in distance_blocks(fingerprints, fingerprints):
        for row in np.flatnonzero((distances <= tolerance).sum(axis=1) > 1):
            joined = np.unique(numbers[distances[row] <= tolerance])
            if len(joined) > 1:
                numbers[np.isin(numbers, joined)] = joined[0]
    return numbers
