"""A heap of tea or grain: thousands of lit pieces, each shading those beneath it.

Pieces are painted once and reused, so a heap costs two small array operations a piece.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from instruments.camera.simulated.canvas import (
    HEIGHT_PX,
    WIDTH_PX,
    Colour,
    clouds,
    surface,
    to_pixels,
)
from instruments.readings import Pixels

_VARIANTS = 40
_SIZE_STEP = 1.15
_MOST_SIZE_STEPS = 3
_MARGIN_PX = 128
_RADII_PX = np.array([520, 292])


@dataclass(frozen=True)
class Piece:
    """A kind of particle.

    `bend` curves it, `ragged` makes its outline and surface uneven, `twist` winds ridges round
    it, `broken` snaps one end off, and `chalk` is the opacity of a white core. `relief` is 1 for
    an opaque body, less for one that light passes through.
    """

    colour: Colour
    length_px: float
    width_px: float
    bend: float = 0
    ragged: float = 0
    twist: float = 0
    broken: bool = False
    chalk: float = 0
    relief: float = 1
    gloss: float = 20
    colour_spread: float = 0.15
    shadow: float = 0.6

    @property
    def area_px(self) -> float:
        return self.length_px * self.width_px * (0.35 if self.broken else 0.7)


def paint_heap(
    shares: Mapping[Piece, float],
    size: float,
    tint: Colour,
    tray: Colour,
    layers: float,
    rng: np.random.Generator,
) -> Pixels:
    """Pour pieces `layers` deep, in these shares by number, scaled by `size` and `tint`."""
    pieces = list(shares)
    weights = np.array(list(shares.values())) / sum(shares.values())
    mean_area_px = weights @ [piece.area_px * size**2 for piece in pieces]
    count = round(layers * np.pi * _RADII_PX.prod() / mean_area_px)

    steps = np.rint(rng.normal(np.log(size) / np.log(_SIZE_STEP), 0.7, count))
    steps = steps.clip(-_MOST_SIZE_STEPS, _MOST_SIZE_STEPS).astype(int)
    centres, floor = _scatter(count, rng)

    # Painted on the tray divided by the tint, so that tinting it all restores the tray.
    bare = cv2.transform(surface(tray), np.diag(1 / np.array(tint)))
    canvas = np.pad(bare, [(_MARGIN_PX, _MARGIN_PX)] * 2 + [(0, 0)])
    depths = [level * (1 - pieces[0].shadow) * 0.9 for level in pieces[0].colour]
    cv2.fillPoly(canvas, [floor], depths, cv2.LINE_AA)
    kinds = rng.choice(len(pieces), count, p=weights)
    sprites = [_sprites(piece) for piece in pieces]
    variants = rng.integers(_VARIANTS, size=count)
    for kind, step, variant, (x, y) in zip(
        kinds.tolist(), steps.tolist(), variants.tolist(), centres.tolist(), strict=True
    ):
        paint, clear = sprites[kind][step + _MOST_SIZE_STEPS][variant]
        height, width, _ = paint.shape
        top, left = y - height // 2, x - width // 2
        under = canvas[top : top + height, left : left + width]
        cv2.multiply(under, clear, under, 1 / 255)
        cv2.add(under, paint, under)
    framed = canvas[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX]
    return np.asarray(cv2.transform(framed, np.diag(tint)), np.uint8)


def _scatter(count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Give the pieces' centres and the outline within which no tray shows, as (n, 2) x and y."""
    lobes = np.arange(2, 8)[:, None]
    heights, phases = rng.normal(0, 0.05, lobes.shape) / lobes, rng.uniform(0, 7, lobes.shape)
    centre = np.array([WIDTH_PX, HEIGHT_PX]) / 2 + _MARGIN_PX + rng.normal(0, [12, 4])

    def place(angle: np.ndarray, reach: np.ndarray | float) -> np.ndarray:
        direction = np.stack([np.cos(angle), np.sin(angle)], axis=1)
        edge = 1 + (heights * np.cos(lobes * angle + phases)).sum(axis=0)
        edge /= np.linalg.norm(direction, 2.5, axis=1)  # Spread towards the tray's corners.
        return (centre + direction * (edge * reach)[:, None] * _RADII_PX).astype(np.int32)

    strays = np.where(rng.random(count) < 0.04, rng.exponential(0.07, count), 0)
    reach = 0.97 * np.sqrt(rng.random(count)) + strays
    centres = place(rng.uniform(0, 2 * np.pi, count), reach)
    centres = centres.clip(_MARGIN_PX, [_MARGIN_PX + WIDTH_PX, _MARGIN_PX + HEIGHT_PX])
    return centres, place(np.linspace(0, 2 * np.pi, 120), 0.87)


@cache
def _sprites(piece: Piece) -> list[list[tuple[Pixels, Pixels]]]:
    """Give (paint, clear) by size step and variant: a piece goes on as under * clear + paint."""
    rng = np.random.default_rng([round(value) for value in (*piece.colour, piece.length_px)])
    largest = [
        _paint_piece(piece, np.pi * 2 * (variant + rng.random()) / _VARIANTS, rng)
        for variant in range(_VARIANTS)
    ]

    def shrink(layer: Pixels, step: int) -> Pixels:
        scale = _SIZE_STEP ** (step - _MOST_SIZE_STEPS)
        return np.asarray(cv2.resize(layer, None, None, scale, scale, cv2.INTER_AREA), np.uint8)

    return [
        [(shrink(paint, step), shrink(clear, step)) for paint, clear in largest]
        for step in range(-_MOST_SIZE_STEPS, _MOST_SIZE_STEPS + 1)
    ]


def _paint_piece(piece: Piece, angle: float, rng: np.random.Generator) -> tuple[Pixels, Pixels]:
    """Paint one piece at the largest size, lit from the upper left."""
    scale = _SIZE_STEP**_MOST_SIZE_STEPS / 2
    half_length = piece.length_px * scale * (1 + piece.ragged * rng.uniform(-0.8, 0.8))
    half_width = piece.width_px * scale * rng.uniform(0.92, 1.08)
    reach = round(half_length + half_width) + 12
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    along = (x * cos + y * sin) / half_length
    curve = rng.normal() * along**2 + 0.35 * np.sin(4 * along + rng.uniform(0, 7))
    across = (y * cos - x * sin) / half_width + piece.bend * curve

    lumps, grain = clouds(rng, x.shape, 8), clouds(rng, x.shape, 3)
    ridges = np.sin(along * half_length / 4 + 2.6 * across + lumps)
    inside = 1 - np.abs(along) ** 2.6 - across**2
    inside += piece.ragged * lumps * (np.abs(along) < 1.1) + 0.2 * piece.twist * ridges
    if piece.broken:
        inside = np.minimum(
            inside, 9 * (rng.uniform(-0.3, 0.3) - along + 0.08 * rng.normal() * across)
        )
    cover = np.clip(inside * half_width / 2.5, 0, 1).astype(np.float32)

    height = half_width * np.sqrt(inside.clip(0)) * 0.8 + 2.2 * piece.ragged * grain
    slope_y, slope_x = np.gradient(height + 0.9 * piece.twist * ridges)
    facing = (
        (0.35 * slope_x + 0.45 * slope_y + 0.82) / np.hypot(1, np.hypot(slope_x, slope_y))
    ).clip(0)
    shade = 1 + piece.relief * 0.85 * (facing - 0.72) + 0.012 * grain
    colour = np.array(piece.colour) * np.exp(
        piece.colour_spread * (rng.normal() + rng.normal() * np.array([0.25, 0, -0.25]))
    )
    core = piece.chalk * np.exp(-(((along - rng.normal(0, 0.2)) / 0.7) ** 4) - (across / 0.9) ** 4)
    body = colour + core[..., None] * (np.array([232, 231, 225]) - colour)
    paint = (body * shade[..., None] + piece.gloss * facing[..., None] ** 14) * cover[..., None]

    shadow = cv2.GaussianBlur(np.roll(cover, (3, 2), axis=(0, 1)), (0, 0), 3.2)
    clear = to_pixels(255 * (1 - cover) * (1 - piece.shadow * shadow))
    left, top, width, rows = cv2.boundingRect((clear < 252).astype(np.uint8))
    box = np.s_[top : top + rows, left : left + width]
    return to_pixels(paint[box]), np.dstack([clear[box]] * 3)
