"""Draw what was measured of a leaf on its photo. Words and numbers are left to the caller."""

from collections.abc import Sequence

import cv2
import numpy as np

from instruments.readings import Floats, Pixels
from workbench.features.objects.injury import Tissue
from workbench.features.objects.leaf import Leaf

# No leaf has these colours.
OUTLINE_RGB = (0, 150, 255)
MIDRIB_RGB = (255, 255, 255)
HOLE_RGB = (150, 60, 255)
TISSUE_RGB = {Tissue.INJURED: (255, 0, 130), Tissue.WASTE: HOLE_RGB}

_SHIFT = 4


def draw_leaf(pixels: Pixels, leaf: Leaf) -> Pixels:
    """Return a copy of the measured photo with injury, holes, tears, outline, midrib and width."""
    canvas = pixels.copy()
    if leaf.tissue is not None:
        box, labels = canvas[leaf.surface.box], leaf.tissue_in_photo(pixels.shape)[leaf.surface.box]
        for tissue, colour in TISSUE_RGB.items():
            painted = labels == tissue
            box[painted] = box[painted] // 2 + np.array(colour, np.uint8) // 2
    thickness = max(1, round(max(pixels.shape) / 600))

    def draw(lines: Sequence[Floats], colour: tuple[int, int, int], closed: bool) -> None:
        points = [np.rint(line * 2**_SHIFT).astype(np.int32) for line in lines]
        cv2.polylines(canvas, points, closed, colour, thickness, cv2.LINE_AA, _SHIFT)

    draw([leaf.outline_px], OUTLINE_RGB, closed=True)
    draw([*leaf.holes_px, *leaf.tears_px, *leaf.bites_px], HOLE_RGB, closed=True)
    draw([leaf.midrib_px, leaf.widest_px], MIDRIB_RGB, closed=False)
    for x, y in np.rint(leaf.midrib_px[[0, -1]]).astype(int).tolist():
        cv2.circle(canvas, (x, y), 3 * thickness, OUTLINE_RGB, cv2.FILLED, cv2.LINE_AA)
    return canvas
