"""A smaller copy of a photo to search in, and the way back to the photo's own pixels."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from instruments.readings import Floats, Pixels


def reduced(pixels: Pixels, longest_px: float) -> tuple[Pixels, int]:
    """Shrink by the least whole factor that fits `longest_px`. Give the copy and the factor."""
    step = min(int(np.ceil(max(pixels.shape[:2]) / longest_px)), *pixels.shape[:2])
    if step == 1:
        return pixels, 1
    height, width = pixels.shape[0] // step, pixels.shape[1] // step
    whole = pixels[: height * step, : width * step]
    small = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8), step


def restored(points_px: ArrayLike, step: int) -> Floats:
    """Map points (..., 2) of a copy reduced by `step` to the photo."""
    return (np.asarray(points_px, float) + 0.5) * step - 0.5
