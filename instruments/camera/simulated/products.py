"""The simulated products. Their grades are invented, and overlap as real ones do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from instruments.camera.simulated.canvas import DARK_TRAY, LIGHT_TRAY, Colour
from instruments.camera.simulated.heap import Piece, paint_heap
from instruments.camera.simulated.leaf import paint_leaf
from instruments.camera.simulated.on_mat import ScatteredRice, WholeLeaves
from instruments.readings import Pixels

_GRANULE = Piece((74, 52, 40), 21, 16, ragged=0.27, gloss=22)
_TWIST = Piece((56, 46, 42), 62, 11, bend=0.9, ragged=0.2, twist=1, gloss=42)
_TIP = Piece((164, 124, 72), 48, 9, bend=0.7, ragged=0.12, twist=0.5, colour_spread=0.1)
_STALK = Piece((120, 78, 50), 50, 6, bend=0.4, ragged=0.12, colour_spread=0.12)
_TEA_PIECES = (_GRANULE, _TWIST, _TIP, _STALK)

_WHOLE = Piece((203, 197, 178), 52, 16, ragged=0.015, relief=0.42, colour_spread=0.03, shadow=0.42)
_RICE_PIECES = (
    _WHOLE,
    replace(_WHOLE, broken=True),
    replace(_WHOLE, chalk=0.9),
    replace(_WHOLE, colour=(194, 172, 126)),
)


@dataclass(frozen=True)
class HeapClass:
    """A grade: its mean shares of the product's pieces, their size, and a factor on red."""

    shares: tuple[float, ...]
    size: float = 1
    warmth: float = 1


@dataclass(frozen=True)
class Heaped:
    """A product that is poured on a tray. `spread` is how much samples of one class differ."""

    tray: Colour
    pieces: tuple[Piece, ...]
    classes: Mapping[str, HeapClass]
    spread: float
    layers: float

    def paint(self, label: str, rng: np.random.Generator) -> Pixels:
        grade = self.classes[label]
        shares = grade.shares * rng.lognormal(0, 0.25, len(self.pieces))
        size, warmth, level = rng.lognormal(0, self.spread * np.array([1, 0.25, 0.4])).tolist()
        warmth *= grade.warmth
        return paint_heap(
            dict(zip(self.pieces, shares, strict=True)),
            grade.size * size,
            (level * warmth, level, level / warmth),
            self.tray,
            self.layers,
            rng,
        )


@dataclass(frozen=True)
class Leaves:
    """A product that is laid out a leaf at a time. A class has a mean colour and texture."""

    tray: Colour
    classes: Mapping[str, tuple[Colour, float]]

    def paint(self, label: str, rng: np.random.Generator) -> Pixels:
        colour, texture = self.classes[label]
        red, green, blue = colour * rng.lognormal(0, 0.02, 3) * rng.lognormal(0, 0.04)
        return paint_leaf((red, green, blue), min(max(rng.normal(texture, 0.12), 0), 1), rng)


PRODUCTS: dict[str, Heaped | Leaves | WholeLeaves | ScatteredRice] = {
    "tea": Heaped(
        LIGHT_TRAY,
        _TEA_PIECES,
        {
            "Golden Tips": HeapClass((0.10, 0.72, 0.17, 0.01), 1.1),
            "Orange Pekoe": HeapClass((0.16, 0.75, 0.06, 0.03), 1.05, 0.99),
            "Broken Pekoe": HeapClass((0.70, 0.24, 0.02, 0.04), 1.0),
            "Fannings": HeapClass((0.86, 0.08, 0.01, 0.05), 0.88, 1.02),
        },
        spread=0.06,
        layers=2.3,
    ),
    "rice": Heaped(
        DARK_TRAY,
        _RICE_PIECES,
        {
            "High": HeapClass((0.91, 0.05, 0.04, 0.002)),
            "Medium": HeapClass((0.64, 0.22, 0.13, 0.01), 0.9, 1.004),
            "Low": HeapClass((0.32, 0.43, 0.22, 0.03), 0.8, 1.008),
        },
        spread=0.02,
        layers=4,
    ),
    "tobacco": Leaves(
        DARK_TRAY,
        {
            "Lemon": ((198, 156, 72), 0.3),
            "Orange": ((188, 130, 58), 0.5),
            "Light Brown": ((158, 108, 58), 0.65),
            "Oxidated Brown": ((122, 82, 50), 0.8),
        },
    ),
    "whole-leaf": WholeLeaves({"Leaf": "B", "Cutters": "C", "Lugs": "X", "Primings": "P"}),
    "scattered-rice": ScatteredRice({"Few broken": 0.03, "Some broken": 0.33, "Many broken": 0.6}),
}
