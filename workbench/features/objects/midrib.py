"""The midrib of a leaf, taken as the smooth line that runs halfway between its margins."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.polynomial.legendre import legval, legvander

from instruments.readings import Floats

_STATIONS = 80
_STIFFNESS = np.array([0, 0, 35, 200, 400])  # against each degree of the line's polynomial
_TIP_SHARE, _END_SHARE = 0.15, 0.03
_SQUARE_END = 0.55  # the breadth near the end over that at `_TIP_SHARE`; an ellipse has 0.48


@dataclass(frozen=True, eq=False)
class Midrib:
    """A leaf's axis, in the unit of its outline."""

    points: Floats
    """(n, 2), evenly spaced from the butt to the tip."""
    length: float
    length_spread: float
    """How much the length changes if the line bends more or less, or a torn end's rags count."""
    widest: Floats
    """(2, 2), the ends of the longest chord at right angles to the line."""
    tip_angle_deg: float
    """The angle that the blade's breadth subtends at the tip, 15 % of the length from it."""
    tip_is_torn: bool
    """Whether the blade ends more squarely than a grown tip does."""

    @property
    def width(self) -> float:
        return float(np.linalg.norm(self.widest[1] - self.widest[0]))


def trace_midrib(outline: Floats) -> Midrib:
    """Trace the midrib of a closed outline (n, 2), on a plane without perspective."""
    margin = resampled(np.vstack([outline, outline[:1]]), 700)
    line = _first_guess(margin)
    for _ in range(3):
        line = _centred(line, margin, 1)
    others = [_length(_to_ends(_centred(line, margin, k), outline)) for k in (0.05, 20)]
    others.append(_length(_to_ends(line, outline, band=0.15)))
    line = _to_ends(line, outline)
    chords = _chords(line, margin)
    widths = np.nan_to_num(np.linalg.norm(chords[:, 1] - chords[:, 0], axis=1))
    end = _STATIONS // 10
    if widths[:end].sum() > widths[-end:].sum():  # the stalk is the narrower end
        line, chords, widths = line[::-1], chords[::-1], widths[::-1]
    length = _length(line)
    breadth, at_end = np.interp(
        (_TIP_SHARE, _END_SHARE), np.linspace(0, 1, _STATIONS), widths[::-1]
    )
    return Midrib(
        points=line,
        length=length,
        length_spread=float(np.abs(np.subtract(others, length)).max()),
        widest=np.nan_to_num(chords[widths.argmax()]),
        tip_angle_deg=float(np.degrees(2 * np.arctan2(breadth / 2, _TIP_SHARE * length))),
        tip_is_torn=bool(at_end > _SQUARE_END * breadth),
    )


def resampled(line: Floats, count: int) -> Floats:
    """Return `count` points evenly spaced along a line (n, 2)."""
    along = np.r_[0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()]
    at = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(at, along, values) for values in line.T])


def _length(line: Floats) -> float:
    return float(np.linalg.norm(np.diff(line, axis=0), axis=1).sum())


def _first_guess(margin: Floats) -> Floats:
    """Return the straight line between the two points that lie furthest apart."""
    hull = cv2.convexHull(margin.astype(np.float32))[:, 0].astype(float)
    apart = np.linalg.norm(hull[:, None] - hull, axis=2)
    first, second = np.unravel_index(apart.argmax(), apart.shape)
    return np.linspace(hull[first], hull[second], _STATIONS)


def _chords(line: Floats, margin: Floats) -> Floats:
    """Return (stations, 2, 2) where each normal last meets the margin; NaN if it does not."""
    tangents = np.gradient(line, axis=0)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    normals = tangents[:, ::-1] * (-1, 1)
    ahead = tangents @ margin.T - (tangents * line).sum(axis=1, keepdims=True)
    aside = normals @ margin.T - (normals * line).sum(axis=1, keepdims=True)
    station, edge = np.nonzero((ahead[:, :-1] > 0) != (ahead[:, 1:] > 0))
    share = ahead[station, edge] / (ahead[station, edge] - ahead[station, edge + 1])
    offsets = aside[station, edge] * (1 - share) + aside[station, edge + 1] * share
    low, high = np.full((2, len(line)), np.nan)
    np.fmin.at(low, station, offsets)
    np.fmax.at(high, station, offsets)
    return line[:, None] + np.column_stack([low, high])[..., None] * normals[:, None]


def _centred(line: Floats, margin: Floats, stiffness: float) -> Floats:
    """Refit the line to the middles of its chords, discounting those that a bite has moved."""
    chords = _chords(line, margin)[1:-1]
    chords = chords[np.isfinite(chords).all(axis=(1, 2))]
    if len(chords) < _STATIONS / 2:
        return line
    half = float(np.linalg.norm(line[-1] - line[0])) / 2
    middle, forward = (line[0] + line[-1]) / 2, (line[-1] - line[0]) / (2 * half)
    axes = np.array([forward, forward[::-1] * (-1, 1)])
    x, y = ((chords.mean(axis=1) - middle) @ axes.T).T / half
    widths = np.linalg.norm(chords[:, 1] - chords[:, 0], axis=1) / half
    # The narrower the leaf, the less room its midrib has. A round leaf's margins say little.
    room = 0.015 + 0.015 * widths
    penalty = np.diag(stiffness * (_STIFFNESS * widths.max() ** 2) ** 2)
    terms, weights = legvander(x, len(_STIFFNESS) - 1), 1 / room**2
    for _ in range(6):
        weighted = terms.T * weights
        curve = np.linalg.solve(weighted @ terms + penalty, weighted @ y)
        weights = 1 / (room**2 + (y - terms @ curve) ** 2)
    along = np.linspace(-1, 1, 2 * _STATIONS)
    return _to_ends(middle + half * np.column_stack([along, legval(along, curve)]) @ axes, margin)


def _to_ends(line: Floats, margin: Floats, band: float = 0.03) -> Floats:
    """Lengthen or shorten the line at each end, to where the leaf ends within `band` of it."""
    for _ in range(2):
        line = resampled(line, _STATIONS)[::-1]
        inner, length = line[-5], _length(line)
        forward = (line[-1] - inner) / np.linalg.norm(line[-1] - inner)
        ahead, aside = (margin - inner) @ forward, (margin - inner) @ (forward[::-1] * (-1, 1))
        reach = ahead[np.abs(aside) < band * length].max(initial=-np.inf)
        if reach < 0.01 * length:  # The leaf ends before the line's last stretch.
            line = line[:-4]
            continue
        line = np.vstack([line[:-4], inner + reach * forward])
    return resampled(line, _STATIONS)
