"""A measured leaf or grains as the verdict shows them: cut out of the photo, and annotated."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects import grain_overlay
from workbench.features.objects.grain_sample import GrainSample
from workbench.features.objects.injury import Tissue
from workbench.features.objects.leaf import Leaf
from workbench.features.objects.leaf_overlay import MIDRIB_RGB, TISSUE_RGB
from workbench.grading.factors import Factor, Source
from workbench.grading.findings import Findings

_MARGIN = 0.03


class Annotation(NamedTuple):
    """A factor, the colour that it is drawn in, and its place in fractions of the picture."""

    factor: Factor
    rgb: tuple[int, int, int]
    x: float
    y: float


def close_up(photo: Findings, factors: Sequence[Factor]) -> tuple[Pixels | None, list[Annotation]]:
    """Return the overlay, cut to what was found and a margin round it, with its legend."""
    overlay, found = photo.overlay(), photo.found
    if overlay is None or found is None:
        return overlay, []
    points = _outlines_px(found)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = _MARGIN * max(high - low)
    left, top = (low - margin).clip(0).astype(int)
    right, bottom = (high + margin).astype(int) + 1
    if isinstance(found, Leaf):
        places = {
            "injury_percent": (TISSUE_RGB[Tissue.INJURED], 0, 0),
            "waste_percent": (TISSUE_RGB[Tissue.WASTE], 0, 1),
            "length_mm": (MIDRIB_RGB, 1, 1),
        }
    else:
        places = {"broken_percent": (grain_overlay.BROKEN, 0, 0)}
    shown = (each for each in factors if each.name in places and each.source is not Source.ENTERED)
    return overlay[top:bottom, left:right], [Annotation(f, *places[f.name]) for f in shown]


def _outlines_px(found: Leaf | GrainSample) -> Floats:
    if isinstance(found, Leaf):
        return found.outline_px
    outlines = [each.outline for each in found.grains]
    outlines += [each.outline for each in (*found.clumps, *found.cut_off)]
    return np.concatenate(outlines)
