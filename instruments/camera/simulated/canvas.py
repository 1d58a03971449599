"""What every simulated picture starts from. Colours are sRGB as seen under perfect light."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Pixels

WIDTH_PX, HEIGHT_PX = 1280, 720

Colour = tuple[float, float, float]
Field = NDArray[np.float32]

LIGHT_TRAY: Colour = (214, 215, 216)
DARK_TRAY: Colour = (36, 44, 58)
WHITE_SHEET: Colour = (232, 232, 232)


def clouds(rng: np.random.Generator, shape: tuple[int, ...], *cell_px: float) -> Field:
    """Give smooth noise of about unit spread. Its cells have one size, or a height and a width."""
    cells = int(shape[0] / cell_px[0]) + 2, int(shape[1] / cell_px[-1]) + 2
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


@cache
def surface(colour: Colour) -> Pixels:
    """Give a bare matt surface that fills the frame, read-only."""
    rng, shape = np.random.default_rng(0), (HEIGHT_PX, WIDTH_PX)
    grain = 1 + 0.004 * clouds(rng, shape, 2) + 0.002 * clouds(rng, shape, 150)
    pixels = to_pixels(grain[..., None] * np.array(colour, np.float32))
    pixels.flags.writeable = False
    return pixels


def to_pixels(levels: NDArray[np.floating]) -> Pixels:
    """Round and clip to 8 bits."""
    return np.clip(levels + 0.5, 0, 255).astype(np.uint8)
