"""Grey levels of a colour picture."""

import cv2
import numpy as np

_UNCHANGED = np.arange(256)


def to_grey(rgb: np.ndarray) -> np.ndarray:
    """Give the ITU-R BT.601 luma, (h, w) uint8, of an (h, w, 3) uint8 picture."""
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY, np.empty(rgb.shape[:2], np.uint8))


def quantise(
    grey: np.ndarray, mask: np.ndarray | None, levels: int, curve: np.ndarray = _UNCHANGED
) -> np.ndarray:
    """Cut 0..255 into `levels` (at most 255) equal steps; off the mask, give `levels` itself.

    Each grey level is first looked up in `curve`, (256,) whole numbers.
    """
    steps = cv2.LUT(grey, (curve * levels // 256).astype(np.uint8), np.empty_like(grey))
    if mask is None:
        return steps
    return cv2.copyTo(steps, mask.view(np.uint8), np.full(steps.shape, levels, np.uint8))
