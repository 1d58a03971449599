"""How unlike the training samples a new one is, by the distance to its nearest neighbour."""

from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators.distances import distance_blocks

_USUAL_QUANTILE = 0.95
_MARGIN = 1.35


@dataclass(frozen=True)
class NeighbourNovelty:
    """Training points (samples, variables), each variable's spread, and the usual reach."""

    points: Floats
    spread: Floats
    reach: float

    @classmethod
    def of(cls, points: Floats, groups: Indices, least_spread: float = 0.0) -> "NeighbourNovelty":
        """Take the reach from how far each group lies from the others, as a new group would.

        `least_spread` keeps a variable that never varied from making any change look vast.
        """
        spread = np.maximum(points.std(axis=0), max(least_spread, 1e-12))
        scaled = points / spread
        if len(np.unique(groups)) == 1:
            groups = np.arange(len(points))
        apart = [
            np.where(groups[run, None] == groups, np.inf, distances).min(axis=1)
            for run, distances in distance_blocks(scaled, scaled)
        ]
        usual = float(np.quantile(np.concatenate(apart), _USUAL_QUANTILE, method="higher"))
        # In a crowd of points, a gap of under one spread is no sign of anything.
        return cls(points, spread, max(_MARGIN * usual, 1.0))

    def novelty_scores(self, points: Floats) -> Floats:
        """Give each point's distance in reaches: above 1 it is outside the territory."""
        blocks = distance_blocks(points / self.spread, self.points / self.spread)
        return np.concatenate([distances.min(axis=1) for _, distances in blocks]) / self.reach
