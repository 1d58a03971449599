"""Rice scattered on a surface, with the true size of every grain."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from instruments.camera.simulated.canvas import Colour, to_pixels
from instruments.readings import Floats, Pixels

_OVERSAMPLING = 6
_TRIES_A_GRAIN = 200
_CHECK_PX_PER_MM = 8


@dataclass(frozen=True)
class Rice:
    """A lot of rice. `broken_share` is by number, and `spread` is the sizes' relative sd."""

    length_mm: float = 6.8
    width_mm: float = 2.1
    broken_share: float = 0.1
    spread: float = 0.04
    colour: Colour = (226, 220, 200)


@dataclass(frozen=True, eq=False)
class TrueGrain:
    """A grain as it was laid down. Its outline (points, 2) is on the surface's plane."""

    outline_mm: Floats
    length_mm: float
    width_mm: float
    broken: bool
    colour: Colour

    @property
    def area_mm2(self) -> float:
        return cv2.contourArea(self.outline_mm.astype(np.float32))


def scatter(
    rice: Rice, count: int, field_mm: tuple[float, float, float, float], rng: np.random.Generator
) -> list[TrueGrain]:
    """Lay grains in a field (left, top, right, bottom), one layer deep: they touch where crowded.

    A field too small for `count` gets as many as fit.
    """
    corner, far = np.array(field_mm[:2]), np.array(field_mm[2:])
    taken = np.zeros(np.ceil((far - corner)[::-1] * _CHECK_PX_PER_MM).astype(int), np.uint8)
    margin_mm, grains = 0.7 * rice.length_mm, []
    for _ in range(count):
        broken = bool(rng.random() < rice.broken_share)
        shape = _shape(rice, broken, rng)
        for _ in range(_TRIES_A_GRAIN):
            turned = shape * np.exp(2j * np.pi * rng.random())
            outline = np.column_stack([turned.real, turned.imag])
            outline += rng.uniform(corner + margin_mm, far - margin_mm)
            if _claim(taken, (outline - corner) * _CHECK_PX_PER_MM):
                red, green, blue = np.multiply(rice.colour, rng.normal(1, 0.03))
                sizes = float(np.ptp(shape.real)), float(np.ptp(shape.imag))
                grains.append(TrueGrain(outline, *sizes, broken, (red, green, blue)))
                break
    return grains


def paint_grains(surface: Pixels, grains: list[TrueGrain], mm_to_px: ArrayLike) -> Pixels:
    """Paint grains and their shadows over a photo of their surface, through a homography."""
    cover = np.zeros(surface.shape[:2], np.float32)
    paint = np.zeros(surface.shape, np.float32)
    for grain in grains:
        outline = cv2.perspectiveTransform(grain.outline_mm[None], np.asarray(mm_to_px, float))[0]
        low = np.floor(outline.min(axis=0)).astype(int).clip(0)
        high = np.minimum(np.ceil(outline.max(axis=0)).astype(int) + 1, surface.shape[1::-1])
        if (high <= low).any():
            continue
        fine = np.zeros((high - low)[::-1] * _OVERSAMPLING, np.float32)
        corners = np.rint((outline - low + 0.5) * _OVERSAMPLING - 0.5).astype(np.int32)
        cv2.fillPoly(fine, [corners], 1)
        share = cv2.resize(fine, (high - low).tolist(), interpolation=cv2.INTER_AREA)
        box = slice(low[1], high[1]), slice(low[0], high[0])
        cover[box] += share
        paint[box] += share[..., None] * np.array(grain.colour, np.float32)
    paint /= np.maximum(cover, 1)[..., None]
    shadow = cv2.GaussianBlur(np.roll(cover, (2, 2), (0, 1)), (0, 0), 2)
    lit = (1 - 0.3 * shadow) * (1 - np.minimum(cover, 1))
    return to_pixels(surface * lit[..., None] + paint)


def _shape(rice: Rice, broken: bool, rng: np.random.Generator) -> np.typing.NDArray[np.complex128]:
    """Give an outline along the real axis: a blunt oval, snapped across if broken."""
    length, width = rng.normal(1, rice.spread, 2) * (rice.length_mm, rice.width_mm)
    turn = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    x = length / 2 * np.cos(turn)
    y = width / 2 * np.sign(np.sin(turn)) * np.abs(np.sin(turn)) ** 0.8
    if broken:
        x = np.minimum(x, length * (rng.uniform(0.38, 0.65) - 0.5))
    return x - x.mean() + 1j * y


def _claim(taken: Pixels, outline: Floats) -> bool:
    """Mark an outline's area as taken, unless more than its rim is so already."""
    corners = np.rint(outline).astype(np.int32)
    left, top, width, height = cv2.boundingRect(corners)
    own = np.zeros((height, width), np.uint8)
    cv2.fillPoly(own, [corners - (left, top)], 1)
    window = taken[top : top + height, left : left + width]
    if np.count_nonzero(window & own) > 0.02 * np.count_nonzero(own):
        return False
    window |= own
    return True
