"""A leaf's surface at a standard size, and its colour."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import CameraCalibration, ColourCorrection
from workbench.features.objects.outline import Silhouette
from workbench.features.objects.rasters import Field, Mask, eroded, reduced, resized

SURFACE_PX = 90_000
"""How many pixels a leaf is given, whatever the camera and its distance."""

SHADES = ("green", "lemon", "orange", "brown")
# No standard gives numbers for these colours, so the limits are ours.
_GREEN_HUE_DEG, _LEMON_HUE_DEG, _ORANGE_HUE_DEG = 97, 78, 60
_BROWN_LIGHTNESS = 45
_EVEN_DELTA_E = 10


@dataclass(frozen=True, eq=False)
class Surface:
    """The box round a leaf, resized. All arrays have its height and width."""

    rgb: Pixels
    """As the camera gave it."""
    mask: Mask
    """The leaf without its holes."""
    weights: Field
    """The share of the leaf's true area in each pixel, which differs at a slant."""
    box: tuple[slice, slice]
    """The rows and columns of the photo that it shows."""

    @classmethod
    def of_picture(cls, rgb: Pixels, mask: Mask) -> "Surface":
        """Take a picture and its leaf's mask as they are."""
        weights = (mask / mask.sum()).astype(np.float32)
        return cls(rgb, mask, weights, (slice(0, mask.shape[0]), slice(0, mask.shape[1])))

    def swatch(self, side_px: int) -> "Surface":
        """Return a square of the leaf's colours from dark to light, which is no picture of it."""
        colours = self.rgb[self.mask > 0]
        order = np.lexsort((*colours.T, colours.sum(axis=1)))
        chosen = colours[order[np.linspace(0, len(order) - 1, side_px**2).astype(int)]]
        square = (side_px, side_px)
        return self.of_picture(chosen.reshape(*square, 3), np.ones(square, np.uint8))

    @cached_property
    def core(self) -> NDArray[np.bool_]:
        """The pixels that take no colour from the backdrop."""
        core = eroded(self.mask, 2)
        return (core if core.any() else self.mask) > 0

    def labels_of(self, painted: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Bring labels (height, width) that were painted on the photo to this size."""
        return resized(painted[self.box], self.mask.shape, cv2.INTER_NEAREST) * self.mask


@dataclass(frozen=True)
class LeafColour:
    """The mean CIE Lab of a leaf's surface, and how its colour is spread."""

    lab: tuple[float, float, float]
    chroma: float
    hue_deg: float
    evenness_percent: float
    """The share of the surface within a CIE 1976 difference of 10 from its median colour."""
    shades_percent: dict[str, float]
    """The share of each of `SHADES`."""


def leaf_surface(
    pixels: Pixels, leaf: Silhouette, calibration: CameraCalibration, area_px: int = SURFACE_PX
) -> Surface:
    """Resize the leaf to about `area_px` pixels."""
    zoom = np.sqrt(area_px / max(cv2.countNonZero(leaf.mask), leaf.mask.size / 12))
    shape = tuple(max(2, round(side * zoom)) for side in leaf.mask.shape)
    rgb, cover = (
        resized(reduced(image, max(shape)), shape, cv2.INTER_LINEAR)
        for image in (pixels[leaf.box], leaf.mask * 255)
    )
    mask = (cover > cover.max() // 2).astype(np.uint8)
    weights = mask.astype(np.float32)
    if calibration.plane:
        centres = np.argwhere(mask)[:, ::-1] / zoom + leaf.corner_px
        weights[mask > 0] = calibration.plane.pixel_area_mm2(centres)
    return Surface(rgb, mask, weights / weights.sum(), leaf.box)


def leaf_colour(surface: Surface, correction: ColourCorrection) -> LeafColour:
    """Summarise the colour of the whole surface, injured parts included."""
    lab = correction.to_lab(surface.rgb[surface.core])
    weights = surface.weights[surface.core].astype(float)
    weights /= weights.sum()
    lightness, a, b = (weights @ lab).tolist()
    even = np.linalg.norm(lab - np.median(lab[::5], axis=0), axis=1) < _EVEN_DELTA_E
    shares = 100 * np.bincount(_shades(lab), weights, len(SHADES))
    return LeafColour(
        lab=(lightness, a, b),
        chroma=float(np.hypot(a, b)),
        hue_deg=float(np.degrees(np.arctan2(b, a)) % 360),
        evenness_percent=float(100 * weights[even].sum()),
        shades_percent=dict(zip(SHADES, shares.tolist(), strict=True)),
    )


def _shades(lab: Floats) -> NDArray[np.intp]:
    hue_deg = np.degrees(np.arctan2(lab[:, 2], lab[:, 1]))
    green = np.abs(hue_deg) > _GREEN_HUE_DEG
    brown = (lab[:, 0] < _BROWN_LIGHTNESS) | (hue_deg < _ORANGE_HUE_DEG)
    return np.select([green, brown, hue_deg > _LEMON_HUE_DEG], [0, 3, 1], 2)
