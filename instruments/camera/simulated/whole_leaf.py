"""Whole flue-cured leaves of known size and injury, to lay on a mat or any other picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.camera.simulated.canvas import Colour, Field, clouds, to_pixels
from instruments.readings import Floats, Pixels

LEMON: Colour = (214, 170, 62)
ORANGE: Colour = (200, 130, 44)
RED_BROWN: Colour = (146, 84, 40)
GREENISH: Colour = (158, 156, 62)

SOUND, INJURED, WASTE, HOLE = 1, 2, 3, 4
"""The values of `WholeLeaf.tissue`; the backdrop is 0."""

# By stalk position: width over length, and the power that makes the tip pointed or round.
_SHAPES = {"B": (0.36, 1.15), "C": (0.45, 0.85), "X": (0.50, 0.62), "P": (0.58, 0.42)}
POSITIONS = tuple(_SHAPES)
_STALK_SHARE = 0.07
_LENGTH_PX = 1200
_PAD_PX = 12


@dataclass(frozen=True)
class LeafSpec:
    """A leaf to paint. Holes are part of its waste, and waste is part of its injury."""

    position: str = "B"
    length_mm: float = 520
    colour: Colour = ORANGE
    injury_percent: float = 0
    waste_percent: float = 0
    holes_percent: float = 0
    bend_deg: float = 0
    """How far the midrib turns between butt and tip."""
    breadth: float = 1
    """The width, as a multiple of what is usual for the position."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class WholeLeaf:
    """A leaf seen from straight above, butt to the left, and the truth about it."""

    spec: LeafSpec
    rgb: Pixels
    tissue: NDArray[np.uint8]
    mm_per_px: float
    width_mm: float

    @property
    def length_mm(self) -> float:
        return self.spec.length_mm

    @property
    def area_cm2(self) -> float:
        """With the holes."""
        return np.count_nonzero(self.tissue) * self.mm_per_px**2 / 100

    def percent(self, least: int) -> float:
        """Return the share of the area that is `INJURED`, `WASTE` or `HOLE`, or worse."""
        return float(100 * np.count_nonzero(self.tissue >= least) / np.count_nonzero(self.tissue))


def random_spec(rng: np.random.Generator, position: str = "") -> LeafSpec:
    """Draw a leaf such as a lot might hold, of this stalk position or of any."""
    position = position or str(rng.choice(POSITIONS))
    injury = min(rng.gamma(1.6, 6), 40)
    waste = injury * rng.uniform(0, 0.5)
    red, green, blue = np.add(LEMON, rng.uniform(-0.1, 1.3) * np.subtract(ORANGE, LEMON))
    return LeafSpec(
        position=position,
        length_mm=rng.uniform(400, 640) * (1 if position in "BC" else 0.8),
        colour=(red, green, blue),
        injury_percent=injury,
        waste_percent=waste,
        holes_percent=waste * rng.uniform(0, 0.6),
        bend_deg=rng.uniform(-45, 45),
        breadth=rng.uniform(0.88, 1.1),
        seed=int(rng.integers(2**31)),
    )


def paint_whole_leaf(spec: LeafSpec) -> WholeLeaf:
    """Paint the leaf. The same specification always gives the same picture."""
    rng = np.random.default_rng(spec.seed)
    stations = np.linspace(0, 1, 400)
    upper, lower = (_half_widths_px(spec, stations, rng) for _ in range(2))
    along, across = _coordinates(np.radians(spec.bend_deg), stations, np.maximum(upper, lower))
    half = np.where(
        across > 0, np.interp(along, stations, upper), np.interp(along, stations, lower)
    )
    inside = (along >= 0) & (along <= 1) & (np.abs(across) <= half)
    rib = np.abs(across) / (9 * (1.08 - along.clip(0, 1)))
    web = inside & (rib > 1.5)
    tissue = _injuries(spec, inside, web, half - np.abs(across), rng)
    rgb = _colours(spec.colour, along, across, rib, tissue, rng)
    mm_per_px = spec.length_mm / _LENGTH_PX
    return WholeLeaf(spec, rgb, tissue, mm_per_px, float((upper + lower).max() * mm_per_px))


def lay_leaf(
    backdrop: Pixels,
    leaf: WholeLeaf,
    mm_to_px: Floats,
    centre_mm: tuple[float, float],
    turn_deg: float = 0,
) -> tuple[Pixels, NDArray[np.uint8]]:
    """Lay a leaf, with its shadow, on a picture whose plane the homography `mm_to_px` maps.

    Returns the new picture, and the leaf's `tissue` at each of its pixels.
    """
    height, width = leaf.tissue.shape
    middle = ((width - 1) / 2, (height - 1) / 2)
    placing = np.vstack([cv2.getRotationMatrix2D(middle, turn_deg, leaf.mm_per_px), (0, 0, 1)])
    placing[:2, 2] += np.subtract(centre_mm, middle)
    warp, size = mm_to_px @ placing, backdrop.shape[1::-1]
    ends = cv2.perspectiveTransform(np.array([[middle, np.add(middle, (1, 0))]]), warp)[0]
    zoom = float(np.linalg.norm(ends[1] - ends[0]))

    def seen(layer: NDArray[np.generic], blur_px: float) -> NDArray[np.uint8]:
        soft = cv2.GaussianBlur(np.asarray(layer, np.uint8), (0, 0), blur_px)
        return np.asarray(cv2.warpPerspective(soft, warp, size), np.uint8)

    solid = 255 * ((leaf.tissue > 0) & (leaf.tissue != HOLE))
    lens_px = max(0.6, 0.5 / zoom)
    cover = seen(solid, lens_px) / np.float32(255)
    shade = 1 - np.float32(0.3 / 255) * seen(np.roll(solid, (4, 3), axis=(0, 1)), 3)
    shaded = to_pixels(backdrop.astype(np.float32) * shade[..., None])
    picture = cv2.blendLinear(seen(leaf.rgb, lens_px), shaded, cover, 1 - cover)
    tissue = cv2.warpPerspective(leaf.tissue, warp, size, flags=cv2.INTER_NEAREST)
    return np.asarray(picture, np.uint8), np.asarray(tissue, np.uint8)


def _half_widths_px(spec: LeafSpec, stations: Floats, rng: np.random.Generator) -> Floats:
    ratio, tip_power = _SHAPES[spec.position]
    blade = ((stations - _STALK_SHARE) / (1 - _STALK_SHARE)).clip(0, 1)
    profile = np.sin(np.pi * blade).clip(0) ** np.interp(blade, (0.3, 0.7), (1.25, tip_power))
    waves = np.array([[19], [43], [89], [170]])
    frill = (np.sin(waves * stations + rng.uniform(0, 7, (4, 1))) / waves**0.7).sum(axis=0)
    web = _LENGTH_PX * ratio * spec.breadth / 2 * profile * (1 + 0.16 * frill)
    return np.maximum(web, 10 - 8 * stations)


def _coordinates(bend: float, stations: Floats, half_px: Floats) -> tuple[Field, Field]:
    """Give each pixel its place along a midrib that is an arc (0 to 1), and its pixels from it."""
    radius = _LENGTH_PX / (bend if abs(bend) > 1e-3 else 1e-3)
    angles = (stations - 0.5) * _LENGTH_PX / radius
    radii = radius - np.array([half_px, -half_px])
    x, y = (
        np.arange(values.min() - _PAD_PX, values.max() + _PAD_PX)
        for values in (radii * np.sin(angles), radius - radii * np.cos(angles))
    )
    inward = np.sign(radius) * (radius - y[:, None])
    along = 0.5 + np.arctan2(x, inward) * abs(radius) / _LENGTH_PX
    across = radius - np.sign(radius) * np.hypot(x, inward)
    return along.astype(np.float32), across.astype(np.float32)


def _injuries(
    spec: LeafSpec,
    inside: NDArray[np.bool_],
    web: NDArray[np.bool_],
    from_margin_px: Floats,
    rng: np.random.Generator,
) -> NDArray[np.uint8]:
    """Let spots and blotches grow until each share is met. They die from the middle outward."""
    tissue = inside.astype(np.uint8)
    damage = sum(share * clouds(rng, web.shape, px) for px, share in ((90, 1), (28, 0.8), (9, 0.2)))
    for label, percent, room in (
        (INJURED, spec.injury_percent, web),
        (WASTE, spec.waste_percent, web),
        (HOLE, spec.holes_percent, web & (from_margin_px > 25)),
    ):
        if percent > 0:
            share = min(1, percent / 100 * inside.sum() / room.sum())
            tissue[room & (damage > np.quantile(np.asarray(damage)[room], 1 - share))] = label
    return tissue


def _colours(
    colour: Colour,
    along: Field,
    across: Field,
    rib: Field,
    tissue: NDArray[np.uint8],
    rng: np.random.Generator,
) -> Pixels:
    shape = tissue.shape
    aside = np.abs(across) / _LENGTH_PX
    phase = 10 * (along - 1.9 * aside**1.15) + 0.4 * (across > 0) + 0.03 * clouds(rng, shape, 60)
    from_vein = np.abs(phase % 1 - 0.5)
    relief = 1 + 0.035 * np.sin(2 * np.pi * phase) + 0.022 * clouds(rng, shape, 14, 5)
    relief += 0.012 * clouds(rng, shape, 2)
    stain = 0.03 * clouds(rng, shape, 110) + 0.015 * clouds(rng, shape, 20)
    stain += 0.17 * np.exp(-((from_vein / 0.022) ** 2)) + 0.2 * np.exp(-((rib - 1) ** 2) / 0.15)
    sound = np.array(colour, np.float32)
    dead = (88, 56, 36)
    palette = np.array([sound, sound, sound * (0.72, 0.58, 0.72), dead, dead], np.float32)
    levels = cv2.GaussianBlur(palette[tissue], (0, 0), 1.2)
    levels[rib < 0.8] = 0.6 * sound + (62, 46, 30)
    browning = np.exp(-stain[..., None] * np.array([0.7, 1.1, 1.2], np.float32))
    return to_pixels(levels * browning * relief[..., None])
