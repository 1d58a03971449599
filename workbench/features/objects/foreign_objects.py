"""Find a pen, a ruler or a ticket that lies on a leaf, by its straight edges.

Made things have edges that are straight, sharp, and parallel or square to each other. In a leaf
only the midrib, the veins and tears along them come near that, so what has their colours must be
longer than they are.
"""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from instruments.readings import Floats
from workbench.features.objects.outline import DEEPEST_SHADOW, yellowness
from workbench.features.objects.rasters import Field
from workbench.features.objects.top_view import LENGTH_PX, TopView

_SHORT_PX, _PATCH_PX, _STREAK_PX = (share * LENGTH_PX for share in (0.07, 0.12, 0.17))
_VEIN_PX, _MIDRIB_PX = 0.009 * LENGTH_PX, 0.04 * LENGTH_PX  # the widest of each
_PIECE_PX, _GAP_PX, _STRAIGHT_PX = 12, 24, 1.2
_NEAR_PX, _FAR_PX = 2.5, 7.5
_SKEW = np.sin(np.radians(3))
# In natural logarithms of the camera's levels.
_OTHER_HUE, _LIGHTER, _RED = 0.15, 0.5, 0.8


@dataclass(frozen=True, eq=False)
class _Edge:
    """A straight edge. Points are complex numbers, x + iy."""

    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def direction(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    def place(self, point: complex) -> complex:
        """Give a point's distance along the edge, and as the imaginary part that across it."""
        return (point - self.start) / self.direction

    def reach(self, other: "_Edge") -> list[float]:
        """Give the distances along this edge at which another starts and ends, in order."""
        return sorted(self.place(point).real for point in (other.start, other.end))

    def part(self, first: float, last: float) -> "_Edge":
        return _Edge(self.start + first * self.direction, self.start + last * self.direction)

    def beside(self, image: Field, other: "_Edge", towards_px: float) -> Field:
        """Sample the image along a parallel line, which lies towards another edge."""
        shift = 1j * self.direction * towards_px * np.sign(self.place(other.middle).imag)
        line = np.linspace(self.start, self.end, 32)[None] + shift
        x, y = line.real.astype(np.float32), line.imag.astype(np.float32)
        seen = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(seen[0], np.float32)


def shows_foreign_object(view: TopView, midrib: Floats) -> bool:
    """Whether two straight edges on the leaf bound something that is not of it."""
    scene = _Scene(view, midrib)
    pairs = combinations(_straight_edges(view), 2)
    return any(scene.is_bar(*pair) or scene.is_corner(*pair) for pair in pairs)


class _Scene:
    """A view, with the usual colours of its leaf and its backdrop."""

    def __init__(self, view: TopView, midrib: Floats) -> None:
        self._logs, self._solid = view.logs, view.solid.astype(np.float32)
        self._middle = np.vstack([view.axis, midrib]) @ (1, 1j)
        self._leaf = np.median(view.logs[view.web > 0][::7], axis=0)
        self._backdrop = np.median(view.logs[view.solid == 0][::7], axis=0)

    def is_bar(self, first: _Edge, second: _Edge) -> bool:
        if abs((second.direction / first.direction).imag) > _SKEW:
            return False
        low, high = np.clip(first.reach(second), 0, first.length)
        width_px = abs(first.place(second.middle).imag)
        if high - low < _SHORT_PX or width_px < _VEIN_PX:
            return False
        first = first.part(low, high)
        if (colour := self._between(first, second.part(*second.reach(first)))) is None:
            return False
        if not self._could_be_grown(colour):
            return True
        if width_px < _MIDRIB_PX:
            return first.length > _STREAK_PX and not self._is_on_midrib(first)
        return first.length > _PATCH_PX

    def is_corner(self, first: _Edge, second: _Edge) -> bool:
        if abs((second.direction / first.direction).real) > _SKEW:
            return False
        ends = np.subtract.outer((first.start, first.end), (second.start, second.end))
        if np.abs(ends).min() > _PIECE_PX or (colour := self._between(first, second)) is None:
            return False
        # A tear may well turn a square corner.
        short, long = sorted((first.length, second.length))
        side = short if self._is_backdrop(colour) else long
        return side > _PATCH_PX or not self._could_be_grown(colour)

    def _between(self, first: _Edge, second: _Edge) -> Floats | None:
        """Give the colour of what two edges bound, if that is one thing and lies on the leaf."""
        sides = (first, second), (second, first)
        on_leaf = [edge.beside(self._solid, other, -_FAR_PX) > 0.5 for edge, other in sides]
        lengths = [edge.length * on.mean() for (edge, _), on in zip(sides, on_leaf, strict=True)]
        if max(lengths) < _SHORT_PX:
            return None
        half_px = min(abs(edge.place(other.middle).imag) for edge, other in sides) / 2
        centre, inner, near, far = np.array(
            [
                [
                    np.median(edge.beside(self._logs, other, at)[on if on.any() else ~on], axis=0)
                    for (edge, other), on in zip(sides, on_leaf, strict=True)
                ]
                for at in (half_px, _NEAR_PX, -_NEAR_PX, -_FAR_PX)
            ]
        )
        colour: Floats = inner.mean(axis=0)
        steps = *(inner - near), *(inner - far), colour - self._leaf
        # Gloss between two veins fades from one to the other. A round pen has a line of it.
        samples = inner if 2 * half_px < _MIDRIB_PX else np.vstack([inner, centre])
        is_even = np.ptp(samples - colour, axis=1).max() < _OTHER_HUE
        if not (is_even and np.dot(*(inner - near)) > 0 and all(map(_is_other_material, steps))):
            return None
        # Bare backdrop or a withered rim may run beside a straight margin.
        enough = all if self._could_be_grown(colour) else any
        return colour if enough(map(self._is_leaflike, far)) else None

    def _is_leaflike(self, colour: Floats) -> bool:
        half = (yellowness(self._leaf) + max(0, yellowness(self._backdrop))) / 2
        return bool(yellowness(colour) > half) and not _is_red(colour)

    def _could_be_grown(self, colour: Floats) -> bool:
        """Whether this may be a leaf's own tissue, however pale, or a gap in it."""
        _, green, blue = colour
        is_tissue = green - blue > _OTHER_HUE and not _is_red(colour)
        return is_tissue or self._is_backdrop(colour)

    def _is_backdrop(self, colour: Floats) -> bool:
        return not _is_other_material(colour - self._backdrop)

    def _is_on_midrib(self, edge: _Edge) -> bool:
        return all(np.abs(self._middle - end).min() < _MIDRIB_PX for end in (edge.start, edge.end))


def _is_red(colour: Floats) -> bool:
    """Whether it is redder than any brown."""
    red, green, blue = colour
    return bool(red - green > max(_RED, 3 * (green - blue)))


def _is_other_material(step: Floats) -> bool:
    """A shadow or a fold only dims, all channels much alike, and only so far."""
    level = step.mean()
    other_hue = np.ptp(step) > _OTHER_HUE + 0.25 * abs(level)
    return bool(other_hue or not -DEEPEST_SHADOW < level < _LIGHTER)


def _straight_edges(view: TopView) -> list[_Edge]:
    """Find edges in lightness and in colour, and join the pieces of each."""
    red, green, blue = cv2.split(view.logs)
    detector, pieces = cv2.createLineSegmentDetector(), []
    for plane in (green, blue, red - green):
        levels = cv2.convertScaleAbs(plane - plane.min(), alpha=64)
        if (found := detector.detect(levels)[0]) is not None:
            pieces += [_Edge(*ends) for ends in (found.reshape(-1, 2, 2) @ (1, 1j)).tolist()]
    edges: list[_Edge] = []
    for piece in sorted((a for a in pieces if a.length > _PIECE_PX), key=lambda a: -a.length):
        for at, edge in enumerate(edges):
            if all(abs(edge.place(end).imag) < _STRAIGHT_PX for end in (piece.start, piece.end)):
                low, high = edge.reach(piece)
                if low < edge.length + _GAP_PX and high > -_GAP_PX:
                    edges[at] = edge.part(min(0, low), max(edge.length, high))
                    break
        else:
            edges.append(piece)
    return [edge for edge in edges if edge.length > _SHORT_PX]
