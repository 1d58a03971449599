"""Photos of simulated rice on the dark dish mat, seen at a slant."""

import cv2
import numpy as np

from instruments.camera.mat import BACKDROPS, MATS, photograph_mat
from instruments.camera.simulated.scatter import Rice, paint_grains, scatter

CORNERS_PX = np.float32([[110, 50], [1490, 30], [1570, 1070], [40, 1040]])


def rice_on_mat(count, broken_share=0.2, seed=0, side_mm=120):
    """Give the photo and its true grains, which lie in a square of `side_mm`."""
    mat, rng = MATS["dish"], np.random.default_rng(seed)
    homography = cv2.getPerspectiveTransform(np.float32(mat.outline_mm()), CORNERS_PX)
    surface = photograph_mat(mat, homography, (1100, 1600), BACKDROPS["dark"])
    field_mm = (60, 25, 60 + side_mm, 25 + side_mm)
    grains = scatter(Rice(broken_share=broken_share), count, field_mm, rng)
    return paint_grains(surface, grains, homography), grains


def broken_percent(grains):
    broken = [grain.broken for grain in grains]
    return 100 * np.average(broken, weights=[grain.area_mm2 for grain in grains])
