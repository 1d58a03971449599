"""Novelty detection: whether a sample is like the training samples, whatever its class.

It works on novelty features, not on the recipe's own: a recipe that ignores colour cannot see a
change of lamp, and one that looks only at Y cannot see that a leaf is green.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices
from workbench.estimators.distances import distance_blocks
from workbench.recipes.novelty_features import NoveltyFeature, NoveltyFeatures
from workbench.verdicts import Cause

USUAL_QUANTILE = 0.95
"""The share of held-out distances that count as usual."""
MARGIN = 1.35
"""A distance of more than this many usual ones is novel."""

# The least change that matters in each: 4 % of light, a twentieth of the root of a colour's
# share, a tenth of contrast, a CIELAB difference that anyone sees. Spectra have no such measure.
_LEAST_SPREADS = {
    NoveltyFeature.LIGHT: 0.04,
    NoveltyFeature.PALETTE: 0.05,
    NoveltyFeature.GRAIN: 0.1,
    NoveltyFeature.LAB: 3.0,
    NoveltyFeature.LEVEL: 0.0,
    NoveltyFeature.SHAPE: 0.0,
    NoveltyFeature.SLOPES: 0.0,
}
# In spreads of the training readings. Wider than for a mean, since any of a dozen may trip it.
_READING_LIMIT = 2.0

EXPLANATIONS = {
    Cause.DARKER: "The photo is darker than those the model learned from. Check the lamp.",
    Cause.BRIGHTER: "The photo is brighter than those the model learned from. Check the lamp.",
    Cause.COLOUR_CAST: "The photo has another colour cast. Check the lamp and the white balance.",
    Cause.OTHER_PRODUCT: "This looks like another product, tray or camera distance.",
    Cause.OTHER_COLOUR: "This colour is unlike any that the model learned from.",
    Cause.OUTSIDE_SPECTRAL_SPACE: "The spectrum is unlike any that the model learned from.",
}


@dataclass(frozen=True)
class NeighbourNovelty:
    """Novelty as the distance to the nearest of `points` (samples, variables).

    Each variable is divided by its `spread`, and `limit` is the largest familiar distance.
    """

    points: Floats
    spread: Floats
    limit: float

    @classmethod
    def fit(cls, points: Floats, groups: Indices, least_spread: float = 0.0) -> "NeighbourNovelty":
        """Take the limit from how far each group lies from the others, as a new group would.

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
        usual = float(np.quantile(np.concatenate(apart), USUAL_QUANTILE, method="higher"))
        # In a crowd of points, a gap of under one spread is no sign of anything.
        return cls(points, spread, max(MARGIN * usual, 1.0))

    def novelty_scores(self, points: Floats) -> Floats:
        """Return each point's distance as a multiple of the limit: above 1 it is novel."""
        blocks = distance_blocks(points / self.spread, self.points / self.spread)
        return np.concatenate([distances.min(axis=1) for _, distances in blocks]) / self.limit


class NoveltyDetector:
    """A `NeighbourNovelty` for each novelty feature of the training samples."""

    def __init__(self, novelty: NoveltyFeatures, groups: Indices) -> None:
        self._detectors = {
            name: NeighbourNovelty.fit(novelty[name], groups, least_spread)
            for name, least_spread in _LEAST_SPREADS.items()
            if name in novelty
        }

    def novelty_scores(self, novelty: NoveltyFeatures) -> Floats:
        """Return each sample's highest score over the features. Above 1 it is unfamiliar."""
        return np.max(list(self._by_feature(novelty).values()), axis=0)

    def of(self, feature: NoveltyFeature) -> NeighbourNovelty:
        return self._detectors[feature]

    def familiar(self, novelty: NoveltyFeatures) -> NDArray[np.bool_]:
        return self.novelty_scores(novelty) <= 1

    def cause(self, novelty: Mapping[str, Floats]) -> Cause | None:
        """Return the likeliest reason why one sample is unfamiliar, or None if it is not."""
        scores = self._by_feature({name: values[None] for name, values in novelty.items()})
        novel = {name for name, score in scores.items() if score[0] > 1}
        if not novel:
            return None
        if NoveltyFeature.LAB in novel:
            return Cause.OTHER_COLOUR
        if novel & {NoveltyFeature.LEVEL, NoveltyFeature.SHAPE, NoveltyFeature.SLOPES}:
            return Cause.OUTSIDE_SPECTRAL_SPACE
        # Light leaves the grain as it was, and another product seldom does.
        if NoveltyFeature.LIGHT not in novel or NoveltyFeature.GRAIN in novel:
            return Cause.OTHER_PRODUCT
        known = self._detectors[NoveltyFeature.LIGHT]
        beyond = novelty[NoveltyFeature.LIGHT] - novelty[NoveltyFeature.LIGHT].clip(
            known.points.min(0), known.points.max(0)
        )
        if abs(beyond[0]) > known.spread[0] / 2:
            return Cause.DARKER if beyond[0] < 0 else Cause.BRIGHTER
        return Cause.COLOUR_CAST

    def _by_feature(self, novelty: NoveltyFeatures) -> dict[NoveltyFeature, Floats]:
        return {name: each.novelty_scores(novelty[name]) for name, each in self._detectors.items()}


def stray_readings(lab: Floats, known_lab: Floats) -> Indices:
    """Find the readings (n, 3) far from every known one. A leaf's mean colour can hide them."""
    spread = np.maximum(known_lab.std(axis=0), _LEAST_SPREADS[NoveltyFeature.LAB])
    scores = NeighbourNovelty(known_lab, spread, _READING_LIMIT).novelty_scores(lab)
    return np.flatnonzero(scores > 1)


def standardised_novelty(novelty: NoveltyFeatures) -> Floats:
    """Join the novelty features into (samples, variables), in which each counts the same."""
    return np.hstack(
        [
            novelty[name]
            / np.maximum(novelty[name].std(axis=0), max(least_spread, 1e-12))
            / np.sqrt(novelty[name].shape[1])
            for name, least_spread in _LEAST_SPREADS.items()
            if name in novelty
        ]
    )
