"""Novelty features: what shows a sample to be novel or a duplicate, whatever the recipe."""

from collections.abc import Mapping
from enum import StrEnum

import numpy as np

from instruments.readings import Floats, Indices
from workbench.validation.duplicates import number_near_points

NoveltyFeatures = Mapping[str, Floats]
"""For each novelty feature, (samples, variables)."""


class NoveltyFeature(StrEnum):
    LIGHT = "light"
    PALETTE = "palette"
    GRAIN = "grain"
    LAB = "lab"
    LEVEL = "level"
    SHAPE = "shape"
    SLOPES = "slopes"
    PHOTO_PRINT = "photo-print"
    SPECTRUM_PRINT = "spectrum-print"


# Unit vectors this close have a correlation above 0.97.
_SAME_PHOTO = 0.25
# As a share of the spread between photos, which is small where a dish's rim outweighs a powder.
_SAME_PHOTO_SHARE = 0.4
# As a share of the spread between samples: rounding, never a second scan.
_SAME_SPECTRUM_SHARE = 0.002


def number_duplicates(novelty: NoveltyFeatures) -> Indices:
    """Number the samples so that exact and near duplicates share a number."""
    photos = NoveltyFeature.PHOTO_PRINT in novelty
    prints = novelty[NoveltyFeature.PHOTO_PRINT if photos else NoveltyFeature.SPECTRUM_PRINT]
    typical = float(np.median(np.linalg.norm(prints - np.median(prints, axis=0), axis=1)))
    tolerance = (
        min(_SAME_PHOTO, _SAME_PHOTO_SHARE * typical) if photos else _SAME_SPECTRUM_SHARE * typical
    )
    return number_near_points(prints, tolerance + 1e-7)
