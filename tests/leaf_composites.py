"""Leaves that lie on each other or under things, from simulated or real leaves."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np

from instruments.camera.simulated.canvas import to_pixels
from instruments.camera.simulated.whole_leaf import LeafSpec, WholeLeaf, lay_leaf
from tests.leaf_scenes import photographed, table
from workbench.features.objects.leaf import measure_leaf
from workbench.features.objects.rasters import eroded, local_mean

BARE, MM_TO_PX, CALIBRATION = table(size_px=(1024, 768))
ALL_SOUND = SimpleNamespace(
    error_percent=lambda _: 1, probabilities=lambda rows: np.tile((1, 0, 0), (len(rows), 1))
)
"""An injury classifier that finds none."""

# Length and width in millimetres, and colour.
THINGS = {
    "blue pen": (140, 10, (30, 50, 150)),
    "black pen": (140, 10, (25, 25, 28)),
    "red pen": (140, 10, (190, 30, 35)),
    "white pen": (140, 10, (235, 235, 235)),
    "yellow pencil": (175, 8, (240, 200, 30)),
    "steel ruler": (310, 26, (150, 152, 156)),
    "wooden ruler": (310, 30, (215, 180, 125)),
    "white ticket": (85, 50, (232, 232, 228)),
    "pink ticket": (85, 50, (235, 160, 175)),
    "manila ticket": (100, 50, (222, 195, 135)),
}


def cut_out(pixels, length_mm):
    """Return the leaf of a real photo, butt to the left, with none of its backdrop's colour."""
    leaf, mask = measure_leaf(pixels), np.zeros(pixels.shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.int32(np.rint(line)) for line in (leaf.outline_px, *leaf.holes_px)], 1)
    core = eroded(mask, 2)
    rgb = np.where(core[..., None], pixels, to_pixels(local_mean(np.float32(pixels), core, 2)))
    butt, tip = leaf.midrib_px[[0, -1]] @ (1, 1j)
    middle = (butt + tip) / 2
    placing = cv2.getRotationMatrix2D(
        (middle.real, middle.imag), np.angle(tip - butt, deg=True), 1000 / abs(tip - butt)
    )
    placing[:, 2] += 550 - middle.real, 480 - middle.imag
    rgb, cover = (cv2.warpAffine(each, placing, (1100, 960)) for each in (rgb, 255 * mask))
    return WholeLeaf(LeafSpec(length_mm=length_mm), rgb, np.uint8(cover > 127), length_mm / 1000, 0)


def nearly_parallel(leaves, rng):
    """Photograph two leaves within 15° of parallel that share over half of the smaller one.

    Also returns by what share their area exceeds that of the upper leaf.
    """
    while True:
        pixels, masks, turn_deg = BARE, [], rng.uniform(0, 360)
        for at in rng.choice(len(leaves), 2, replace=False):
            own_deg = turn_deg + rng.uniform(-7.5, 7.5) + 180 * (rng.random() < 0.25)
            place = rng.uniform(-45, 45, 2)
            pixels, tissue = lay_leaf(pixels, leaves[at], MM_TO_PX, place, own_deg)
            masks.append(tissue > 0)
        if (masks[0] & masks[1]).sum() > min(map(np.sum, masks)) / 2:
            return photographed(pixels), (masks[0] | masks[1]).sum() / masks[1].sum() - 1


def with_thing(pixels, name, centre_mm, turn_deg):
    """Lay one of `THINGS`. Pens are round with a point, and flat things have print on them."""
    length_mm, width_mm, colour = THINGS[name]
    shape = 4 * width_mm + 40, 4 * length_mm + 40
    rgb, solid = np.full((*shape, 3), colour, np.uint8), np.zeros(shape, np.uint8)
    solid[20:-20, 20:-20] = 1
    across = (np.arange(shape[0])[:, None] - shape[0] / 2) / (2 * width_mm)
    if "pen" in name:
        solid[np.abs(across) > (np.arange(shape[1]) - 20) / 70] = 0
        rgb = rgb * (1 - 0.35 * across[..., None] ** 2) + 50 * (abs(across - 0.3) < 0.12)[..., None]
    else:
        cv2.putText(rgb, "No 0417", (50, shape[0] // 2 + 20), 0, 1.5, (40, 40, 40), 3)
        if "ruler" in name:
            rgb[20:36, 24:-20:4] //= 2
            rgb[20:52, 24:-20:40] = 40
    thing = WholeLeaf(LeafSpec(), to_pixels(rgb), solid, 0.25, width_mm)
    return lay_leaf(pixels, thing, MM_TO_PX, centre_mm, turn_deg)[0]


def under_thing(leaf, name, rng):
    """Photograph a leaf with a thing whose middle lies anywhere on it."""
    pixels, tissue = lay_leaf(BARE, leaf, MM_TO_PX, (0, 0), rng.uniform(0, 360))
    centre_mm = CALIBRATION.plane.to_mm(rng.choice(np.argwhere(tissue))[::-1])
    return photographed(with_thing(pixels, name, centre_mm, rng.uniform(0, 360)))


def trimmed(leaf, kept):
    """Tear one side of a straight leaf off in a smooth line, leaving a share of its width."""
    rows = np.arange(len(leaf.tissue))[:, None]
    inside = leaf.tissue > 0
    rib = np.median(np.nonzero(inside[:, np.flatnonzero(inside.any(axis=0))[:10]])[0])
    reach = ((rib - rows) * inside).max(axis=0)
    return replace(leaf, tissue=leaf.tissue * (rib - rows <= np.maximum(kept * reach, 12)))
