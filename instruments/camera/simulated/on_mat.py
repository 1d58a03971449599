"""Whole leaves and scattered rice on the printed mat, seen at a slight slant."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.camera.mat import BACKDROPS, MATS, photograph_mat
from instruments.camera.simulated.canvas import HEIGHT_PX, WIDTH_PX, Colour, to_pixels
from instruments.camera.simulated.chart import lay_chart
from instruments.camera.simulated.scatter import Rice, paint_grains, scatter
from instruments.camera.simulated.whole_leaf import (
    LeafSpec,
    lay_leaf,
    paint_whole_leaf,
    random_spec,
)
from instruments.readings import Floats, Pixels

BENCH: Colour = (104, 107, 112)
_PAPER_WHITE = 0.91
_SLANT = 0.012
_GRAINS = 400


@dataclass(frozen=True)
class MatRig:
    """A mat that fills the frame's height, and the place where a chart can lie beside a sample."""

    mat: str
    backdrop: str
    chart_corner_px: tuple[int, int]
    chart_width_px: int

    @property
    def mm_to_px(self) -> Floats:
        mat = MATS[self.mat]
        half = 0.495 * HEIGHT_PX * np.array([mat.width_mm / mat.height_mm, 1])
        far = 1 - _SLANT
        corners = (WIDTH_PX / 2, HEIGHT_PX / 2) + half * [(-far, -1), (far, -1), (1, 1), (-1, 1)]
        printed, seen = (np.asarray(each, np.float32) for each in (mat.outline_mm(), corners))
        return np.asarray(cv2.getPerspectiveTransform(printed, seen), float)

    def bare(self, chart: bool = False) -> Pixels:
        pixels = _bare(self)
        return lay_chart(pixels, self.chart_corner_px, self.chart_width_px) if chart else pixels


LEAF_RIG = MatRig("leaf", "light", (100, 76), 190)
GRAIN_RIG = MatRig("dish", "dark", (212, 90), 190)


def leaf_on_mat(
    spec: LeafSpec, turn_deg: float = 0, chart: bool = False
) -> tuple[Pixels, NDArray[np.uint8]]:
    """Return a picture of this leaf, and its `tissue` at each pixel."""
    rig, centre_mm = LEAF_RIG, (490, 270) if chart else (450, 260)
    leaf = paint_whole_leaf(spec)
    return lay_leaf(rig.bare(chart), leaf, rig.mm_to_px, centre_mm, turn_deg)


def rice_on_mat(rice: Rice, rng: np.random.Generator, chart: bool = False) -> Pixels:
    """Return a picture of four hundred grains, of which some touch."""
    grains = scatter(rice, _GRAINS, (84 if chart else 40, 26, 226, 149), rng)
    return paint_grains(GRAIN_RIG.bare(chart), grains, GRAIN_RIG.mm_to_px)


@dataclass(frozen=True)
class WholeLeaves:
    """Leaves of any colour and injury. A class is a stalk position."""

    classes: Mapping[str, str]
    rig = LEAF_RIG

    def paint(self, label: str, rng: np.random.Generator, chart: bool = False) -> Pixels:
        spec = random_spec(rng, self.classes[label])
        spec = replace(spec, bend_deg=spec.bend_deg / 2)  # or a long leaf would reach the marks
        return leaf_on_mat(spec, rng.uniform(-5, 5), chart)[0]


@dataclass(frozen=True)
class ScatteredRice:
    """A class is the usual share of broken grains, by number."""

    classes: Mapping[str, float]
    rig = GRAIN_RIG

    def paint(self, label: str, rng: np.random.Generator, chart: bool = False) -> Pixels:
        return rice_on_mat(Rice(width_mm=2.3, broken_share=self.classes[label]), rng, chart)


@cache
def _bare(rig: MatRig) -> Pixels:
    red, green, blue = (round(level / _PAPER_WHITE) for level in BENCH)
    mat, backdrop = MATS[rig.mat], BACKDROPS[rig.backdrop]
    seen = photograph_mat(mat, rig.mm_to_px, (HEIGHT_PX, WIDTH_PX), backdrop, (red, green, blue))
    pixels = to_pixels(np.float32(_PAPER_WHITE) * seen)
    pixels.flags.writeable = False
    return pixels
