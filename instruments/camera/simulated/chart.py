"""A 24-patch colour chart to lay on any picture."""

import cv2
import numpy as np

from instruments.readings import Pixels

# The sRGB of BabelColor's mean ColorChecker spectra under F7, from dark skin to black.
_PATCHES = (
    *((113, 82, 68), (192, 149, 127), (96, 121, 157), (90, 109, 64), (131, 127, 176)),
    *((106, 190, 169), (216, 126, 45), (76, 89, 169), (189, 85, 98), (89, 58, 107)),
    *((161, 191, 58), (225, 165, 38), (48, 59, 147), (77, 149, 69), (168, 53, 57)),
    *((235, 203, 7), (182, 83, 152), (0, 134, 165), (245, 245, 240), (201, 202, 201)),
    *((161, 162, 162), (120, 121, 121), (83, 85, 85), (50, 50, 51)),
)
_CARD = (24, 24, 24)
_GAP_SHARE = 0.18


def lay_chart(backdrop: Pixels, corner_px: tuple[int, int], width_px: int) -> Pixels:
    """Return the picture with a chart on it, whose top left corner is at (x, y)."""
    pitch = width_px / (6 + 3 * _GAP_SHARE)
    gap, (left, top) = _GAP_SHARE * pitch, corner_px
    pixels = backdrop.copy()
    card = pixels[top : top + round(4 * pitch + 3 * gap), left : left + width_px]
    card[:] = _CARD
    for place, colour in enumerate(_PATCHES):
        y, x = np.rint(2 * gap + pitch * np.array(divmod(place, 6))).astype(int)
        card[y : y + round(pitch - gap), x : x + round(pitch - gap)] = colour
    card[:] = cv2.GaussianBlur(card, (0, 0), 0.6)
    return pixels
