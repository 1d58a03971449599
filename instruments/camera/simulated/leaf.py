"""A cured tobacco leaf, laid flat."""

import cv2
import numpy as np

from instruments.camera.simulated.canvas import (
    DARK_TRAY,
    HEIGHT_PX,
    WIDTH_PX,
    Colour,
    Field,
    clouds,
    surface,
)
from instruments.readings import Pixels

_SIZE_PX = (WIDTH_PX, HEIGHT_PX)
_HALF_SHAPE = (HEIGHT_PX // 2, WIDTH_PX // 2)
_VEIN_PAIRS = 10
# Browning takes more from green and blue than from red.
_BROWNING = np.array([0.7, 1.1, 1.2], np.float32)


class _Blade:
    """A leaf's shape: `along` runs from stalk (0) to tip (1), `across` from edge (-1) to edge."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._length_px = rng.uniform(1030, 1100)
        self._half_width_px = rng.uniform(245, 280)
        self._arch_px, self._tilt_px = rng.uniform(-22, 22), rng.uniform(-50, 50)
        self._phases = rng.uniform(0, 7, (4, 1))

    def points(self, along: np.ndarray, across: np.ndarray | float) -> np.ndarray:
        """Give (n, 2) x and y in sixteenths of a pixel, as OpenCV draws with a shift of 4."""
        on_blade = along.clip(0, 1)
        profile = np.sin(np.pi * on_blade**0.85).clip(0) ** 0.9 * (1 - 0.3 * on_blade**5)
        waves = np.array([[17], [41], [83], [170]])
        frill = (np.sin(waves * along + self._phases * (2 + np.sign(across))) / waves**0.7).sum(0)
        x = (WIDTH_PX - self._length_px) / 2 + 25 + along * self._length_px
        y = HEIGHT_PX / 2 + self._arch_px * np.sin(5 * along) + self._tilt_px * (along - 0.5)
        y += across * self._half_width_px * profile * (1 + 0.25 * frill * np.abs(across) ** 3)
        return (np.stack([x, y], axis=1) * 16).astype(np.int32)


def paint_leaf(colour: Colour, texture: float, rng: np.random.Generator) -> Pixels:
    """Paint a leaf whose mean colour is `colour`, whatever its `texture`.

    `texture` runs from 0, smooth and even, to 1, wrinkled, mottled and freckled.
    """
    blade = _Blade(rng)
    cover, veins = _outline(blade), _veins(blade, rng)
    midrib = _midrib(blade)
    cover = np.maximum(cover, midrib)

    relief = _relief(veins, midrib, texture, rng)
    stain = (0.025 + 0.05 * texture) * (
        clouds(rng, _HALF_SHAPE, 45) + clouds(rng, _HALF_SHAPE, 14) / 2
    )
    freckles = clouds(rng, _HALF_SHAPE, 2.5) + 0.5 * clouds(rng, _HALF_SHAPE, 40)
    stain += 0.4 * (freckles - 2.7 + 1.1 * texture).clip(0, 1)
    stain += 0.45 * (1 - cv2.blur(_halve(cover), (17, 17)))
    levels = cv2.merge([relief * np.exp(-stain * share) for share in _BROWNING])
    levels = cv2.resize(levels, _SIZE_PX)

    lines = cv2.max(veins, midrib) * np.float32(0.3 / 255)
    grain = 1 + (0.012 + 0.025 * texture) * clouds(rng, (HEIGHT_PX, WIDTH_PX), 2.5)
    levels *= cv2.merge([grain - lines * share for share in _BROWNING])
    scale = np.array(colour) / cv2.mean(levels, cover)[:3]
    leaf = cv2.convertScaleAbs(cv2.transform(levels, np.diag(scale)))

    opacity = cover * np.float32(1 / 255)
    shadow = cv2.blur(np.roll(opacity, (9, 6), axis=(0, 1)), (19, 19))
    backdrop = cv2.multiply(surface(DARK_TRAY), cv2.merge([1 - 0.5 * shadow] * 3), dtype=cv2.CV_8U)
    return np.asarray(cv2.blendLinear(leaf, backdrop, opacity, 1 - opacity), np.uint8)


def _blank() -> Pixels:
    return np.zeros((HEIGHT_PX, WIDTH_PX), np.uint8)


def _halve(mask: np.ndarray) -> Field:
    halved = cv2.resize(mask, _HALF_SHAPE[::-1], interpolation=cv2.INTER_AREA)
    return np.divide(halved, 255, dtype=np.float32)


def _outline(blade: _Blade) -> Pixels:
    along = np.linspace(0, 1, 400)
    edge = np.concatenate([blade.points(along, 1), blade.points(along[::-1], -1)])
    return np.asarray(cv2.fillPoly(_blank(), [edge], 255, cv2.LINE_AA, 4), np.uint8)


def _midrib(blade: _Blade) -> Pixels:
    along = np.linspace(-0.07, 0.99, 100)
    spine = blade.points(along, 0)
    girth = np.outer(16 * (10.5 - 10 * along), [0, 1]).astype(np.int32)
    rib = np.concatenate([spine + girth, (spine - girth)[::-1]])
    return np.asarray(cv2.fillPoly(_blank(), [rib], 255, cv2.LINE_AA, 4), np.uint8)


def _veins(blade: _Blade, rng: np.random.Generator) -> Pixels:
    """Draw side veins that sweep towards the tip, and the twigs that branch from them."""
    veins, run = _blank(), np.linspace(0, 1, 24)
    for side in (-1, 1):
        for start in np.linspace(0.03, 0.84, _VEIN_PAIRS) + rng.normal(0, 0.012, _VEIN_PAIRS):
            along = start + 0.07 * run + 0.08 * run**3 + rng.normal(0, 0.0009, run.size).cumsum()
            vein = blade.points(along, side * 0.95 * run)
            forks = vein[rng.integers(3, run.size, 12), None]
            steps = rng.normal(0, 55, (12, 6, 2)) + rng.choice([-1, 1], (12, 1, 1)) * [
                110,
                -35 * side,
            ]
            twigs = np.concatenate([forks, forks + steps.cumsum(axis=1)], axis=1).astype(np.int32)
            cv2.polylines(veins, list(twigs), False, 90, 1, cv2.LINE_AA, 4)
            cv2.polylines(veins, [vein], False, 200, 1, cv2.LINE_AA, 4)
            cv2.polylines(veins, [vein[:15]], False, 220, 2, cv2.LINE_AA, 4)
    return veins


def _relief(veins: Pixels, midrib: Pixels, texture: float, rng: np.random.Generator) -> Field:
    """Give the brightness, at half size, of a blade that puckers between its veins as it dries."""
    height: np.ndarray = 7 * cv2.GaussianBlur(_halve(midrib), (0, 0), 2)
    height -= 30 * cv2.GaussianBlur(_halve(veins), (0, 0), 5)
    height += 3 * clouds(rng, _HALF_SHAPE, 60, 30)
    y, x = np.indices(_HALF_SHAPE, np.float32)
    # Creases are the folds of smooth noise, slanted like the veins.
    slant = (x - 0.45 * np.abs(y - len(y) / 2) + 4 * clouds(rng, _HALF_SHAPE, 22)).astype(
        np.float32
    )
    for cell_px, depth in ((17, 1.7), (7, 0.65), (3.5, 0.3)):
        folds = np.abs(clouds(rng, _HALF_SHAPE, 2.2 * cell_px, cell_px))
        creases = cv2.remap(folds, slant, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        height += depth * (0.3 + 1.1 * texture) * creases
    slope_y, slope_x = np.gradient(height)
    return 1 + 0.26 * np.tanh(1.3 * slope_x + 0.3 * slope_y)
