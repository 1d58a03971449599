"""Whether a sample is like the training samples, judged apart from the recipe's own features.

A recipe that ignores colour cannot see a change of lamp, and one that looks only at Y cannot see
that a leaf is green. These views can.
"""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices
from workbench.models.novelty import NeighbourNovelty
from workbench.validation.duplicates import number_copies
from workbench.verdicts import Cause

Views = Mapping[str, Floats]
"""For each view, (samples, variables)."""


class View(StrEnum):
    LIGHT = "light"
    PALETTE = "palette"
    GRAIN = "grain"
    LAB = "lab"
    LEVEL = "level"
    SHAPE = "shape"
    SLOPES = "slopes"
    PHOTO_PRINT = "photo-print"
    SPECTRUM_PRINT = "spectrum-print"


# The least change that matters in each view: 4 % of light, a twentieth of the root of a colour's
# share, a tenth of contrast, a CIELAB difference that anyone sees. Spectra have no such measure.
_LEAST_SPREADS = {
    View.LIGHT: 0.04,
    View.PALETTE: 0.05,
    View.GRAIN: 0.1,
    View.LAB: 3.0,
    View.LEVEL: 0.0,
    View.SHAPE: 0.0,
    View.SLOPES: 0.0,
}
# Unit vectors this close have a correlation above 0.97.
_SAME_PHOTO = 0.25
# As a share of the spread between photos, which is small where a dish's rim outweighs a powder.
_SAME_PHOTO_SHARE = 0.4
# As a share of the spread between samples: rounding, never a second scan.
_SAME_SPECTRUM_SHARE = 0.002
# In spreads of the training readings. Wider than for a mean, since any of a dozen may trip it.
_READING_REACH = 2.0

EXPLANATIONS = {
    Cause.DARKER: "The photo is darker than those the model learned from. Check the lamp.",
    Cause.BRIGHTER: "The photo is brighter than those the model learned from. Check the lamp.",
    Cause.COLOUR_CAST: "The photo has another colour cast. Check the lamp and the white balance.",
    Cause.OTHER_PRODUCT: "This looks like another product, tray or camera distance.",
    Cause.OTHER_COLOUR: "This colour is unlike any that the model learned from.",
    Cause.OUTSIDE_SPECTRAL_SPACE: "The spectrum is unlike any that the model learned from.",
}


class NoveltyDetector:
    """The territory of the training samples in each of their views."""

    def __init__(self, views: Views, groups: Indices) -> None:
        self._territories = {
            view: NeighbourNovelty.of(views[view], groups, least_spread)
            for view, least_spread in _LEAST_SPREADS.items()
            if view in views
        }

    def novelty_scores(self, views: Views) -> Floats:
        """Give each sample's distance in its strangest view. Above 1 it is unfamiliar."""
        return np.max(list(self._by_view(views).values()), axis=0)

    def familiar(self, views: Views) -> NDArray[np.bool_]:
        return self.novelty_scores(views) <= 1

    def cause(self, views: Mapping[str, Floats]) -> Cause | None:
        """Give the likeliest reason why one sample is unfamiliar, or None if it is not."""
        distances = self._by_view({view: values[None] for view, values in views.items()})
        strange = {view for view, distance in distances.items() if distance[0] > 1}
        if not strange:
            return None
        if View.LAB in strange:
            return Cause.OTHER_COLOUR
        if strange & {View.LEVEL, View.SHAPE, View.SLOPES}:
            return Cause.OUTSIDE_SPECTRAL_SPACE
        # Light leaves the grain as it was, and another product seldom does.
        if View.LIGHT not in strange or View.GRAIN in strange:
            return Cause.OTHER_PRODUCT
        known = self._territories[View.LIGHT]
        beyond = views[View.LIGHT] - views[View.LIGHT].clip(
            known.points.min(0), known.points.max(0)
        )
        if abs(beyond[0]) > known.spread[0] / 2:
            return Cause.DARKER if beyond[0] < 0 else Cause.BRIGHTER
        return Cause.COLOUR_CAST

    def _by_view(self, views: Views) -> dict[View, Floats]:
        return {
            view: known.novelty_scores(views[view]) for view, known in self._territories.items()
        }


def copies_among(views: Views) -> Indices:
    """Number the samples so that exact and near duplicates share a number."""
    photos = View.PHOTO_PRINT in views
    prints = views[View.PHOTO_PRINT if photos else View.SPECTRUM_PRINT]
    typical = float(np.median(np.linalg.norm(prints - np.median(prints, axis=0), axis=1)))
    tolerance = (
        min(_SAME_PHOTO, _SAME_PHOTO_SHARE * typical) if photos else _SAME_SPECTRUM_SHARE * typical
    )
    return number_copies(prints, tolerance + 1e-7)


def stray_readings(lab: Floats, known_lab: Floats) -> Indices:
    """Find the readings (n, 3) far from every known one. A leaf's mean colour can hide them."""
    spread = np.maximum(known_lab.std(axis=0), _LEAST_SPREADS[View.LAB])
    return np.flatnonzero(
        NeighbourNovelty(known_lab, spread, _READING_REACH).novelty_scores(lab) > 1
    )


def overall_look(views: Views) -> Floats:
    """Give (samples, variables) in which every view that judges familiarity counts the same."""
    return np.hstack(
        [
            views[view]
            / np.maximum(views[view].std(axis=0), max(least_spread, 1e-12))
            / np.sqrt(views[view].shape[1])
            for view, least_spread in _LEAST_SPREADS.items()
            if view in views
        ]
    )
