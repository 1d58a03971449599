"""What a pixel classifier sees of a leaf, and the injury that its answers add up to."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats
from workbench.features.objects.rasters import Field, depth_px, local_mean
from workbench.features.objects.surface import Surface


class Tissue(IntEnum):
    """The labels of a painted photo, and of a measured leaf's injury."""

    UNLABELLED = 0
    SOUND = 1
    INJURED = 2
    WASTE = 3


Labels = NDArray[np.uint8]
"""(height, width) of `Tissue`."""

TISSUE_NAMES = ("sound", "injured", "waste")

_BLURS_PX = (2, 6)


def pixel_features(surface: Surface) -> Field:
    """Describe each pixel of the leaf, row by row, as (n, 19).

    They are its Lab and hue, the same less the leaf's median at three blurs, its roughness, and
    its nearness to the edge, where the backdrop shows through.
    """
    inside, lab = surface.mask > 0, camera_lab(surface)
    # Hue is measured from yellow, so that no leaf's colour wraps round.
    hue = 30 * np.arctan2(-lab[..., 1], np.maximum(lab[..., 2], 0) + 3)
    colour = np.dstack([lab, hue])
    median = np.median(colour[surface.core][::5], axis=0)
    relative = colour - median
    blurred = [
        np.dstack([local_mean(half, surface.mask, sigma) for half in np.dsplit(relative, 2)])
        for sigma in _BLURS_PX
    ]
    roughness = local_mean(np.abs(relative - blurred[0])[..., :2], surface.mask, 3)
    edge = np.minimum(depth_px(surface.mask), 5)[..., None]
    return np.hstack([plane[inside] for plane in (colour, relative, *blurred, roughness, edge)])


def appearance(surface: Surface) -> Floats:
    """Return the leaf's median Lab (3,), by which a model tells whether it knows such leaves."""
    return np.median(camera_lab(surface)[surface.core], axis=0).astype(float)


def camera_lab(surface: Surface) -> Field:
    """Return uncorrected Lab, so that what was painted outlives each new colour calibration."""
    levels = surface.rgb.astype(np.float32) / 255
    return np.asarray(cv2.cvtColor(levels, cv2.COLOR_RGB2Lab), np.float32)


def tissue_map(surface: Surface, probabilities: NDArray[np.floating]) -> Labels:
    """Label each pixel of the surface from its probabilities (n, 3), smoothed a little."""
    planes = np.zeros((*surface.mask.shape, 3), np.float32)
    planes[surface.mask > 0] = probabilities
    sound, injured, waste = cv2.split(cv2.GaussianBlur(planes, (0, 0), 1))
    damage = np.where(waste > injured, Tissue.WASTE, Tissue.INJURED)
    return np.where(sound >= injured + waste, Tissue.SOUND, damage).astype(np.uint8) * surface.mask


def share_percent(surface: Surface, labels: Labels, least: Tissue = Tissue.INJURED) -> float:
    """Return the share of the surface, without holes, that is labelled `least` or worse."""
    return float(100 * surface.weights[labels >= least].sum())
