"""Noticing from the backdrop that the light has changed since the colour was calibrated."""

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import ASSUMED_SRGB, ColourCorrection
from workbench.features.objects.rasters import resized

_ROWS, _COLUMNS, _CELL_PX = 6, 8, 24
_USABLE_LEVELS = (30, 252)
_FEWEST_CELLS = 12
_BARE_PERCENT = 35
"""The least share of the cells that neither a sample nor the chart covers."""
_WORST_DELTA_E = 3.0
"""On white, this is some 8 % of the light, which moves a leaf's chroma by 1.5."""
_MOST_GAIN = 2.5


def with_backdrop(correction: ColourCorrection, pixels: Pixels) -> ColourCorrection:
    """Let a correction remember the frame that it was fitted in."""
    levels = tuple(map(tuple, _cell_levels(pixels).tolist()))
    return correction.model_copy(update={"backdrop": levels})


def light_changed(correction: ColourCorrection, pixels: Pixels) -> bool:
    """Whether too little of the frame looks as it did. A black or burnt-out one cannot tell."""
    then = np.reshape(correction.backdrop, (-1, 3))
    least, most = _USABLE_LEVELS
    usable = (then.max(axis=1) >= least) & (then.min(axis=1) <= most)
    if usable.sum() < _FEWEST_CELLS:
        return False
    before, now = (ASSUMED_SRGB.to_lab(each[usable]) for each in (then, _cell_levels(pixels)))
    # A change of light moves Lab in proportion to L + 16, so a dark backdrop understates it.
    gain = np.minimum(116 / (before[:, 0] + 16), _MOST_GAIN)
    differences = gain * np.linalg.norm(now - before, axis=1)
    return bool(np.percentile(differences, _BARE_PERCENT) > _WORST_DELTA_E)


def _cell_levels(pixels: Pixels) -> Floats:
    """Give the median levels (cells, 3) of a grid, which scattered grains hardly move."""
    sampled = resized(pixels, (_ROWS * _CELL_PX, _COLUMNS * _CELL_PX), cv2.INTER_NEAREST)
    cells = sampled.reshape(_ROWS, _CELL_PX, _COLUMNS, _CELL_PX, 3)
    return np.asarray(np.median(cells, axis=(1, 3)), float).reshape(-1, 3)
