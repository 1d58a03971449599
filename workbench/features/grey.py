"""Grey levels of a colour picture."""

from collections.abc import Sequence
from itertools import cycle

import cv2
import numpy as np

_UNCHANGED = np.arange(256)[None]


def to_grey(rgb: np.ndarray) -> np.ndarray:
    """Give the ITU-R BT.601 luma, (h, w) uint8, of an (h, w, 3) uint8 picture."""
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY, np.empty(rgb.shape[:2], np.uint8))


def quantise(
    greys: Sequence[np.ndarray],
    masks: Sequence[np.ndarray | None],
    levels: int,
    curves: np.ndarray = _UNCHANGED,
) -> np.ndarray:
    """Cut 0..255 into `levels` (at most 255) equal steps, in equally large pictures.

    Give (pictures, h + 1, w + 2) uint8, with `levels` itself off the mask, and in a frame at the
    left, right and bottom. Grey levels are first looked up in `curves`, (pictures, 256) levels.
    """
    height, width = greys[0].shape
    framed = np.full((len(greys), height + 1, width + 2), levels, np.uint8)
    steps = np.empty((height, width), np.uint8)
    tables = (curves * levels // 256).astype(np.uint8)
    for grey, mask, table, inside in zip(greys, masks, cycle(tables), framed[:, :-1, 1:-1]):
        if mask is None:
            cv2.LUT(grey, table, inside)
        else:
            cv2.copyTo(cv2.LUT(grey, table, steps), mask.view(np.uint8), inside)
    return framed
