"""Find the margin of one leaf where it runs across another, inside their common outline.

It is a long, smooth edge, lighter or redder on the same side throughout, that usually runs from
outline to outline, often from a notch. Dynamic programming finds the best such path. The midrib is
set aside first, and so are faint lines in the direction of the side veins.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats
from workbench.features.objects.rasters import Field, Mask, closed, depth_px, eroded, resized
from workbench.features.objects.top_view import LENGTH_PX, TopView

_CELL_PX, _STEP, _MOST_STEPS = 2, 4, 40  # A path moves by `_STEP` cells at a time.
_HEADINGS = np.linspace(0, 2 * np.pi, 32, endpoint=False, dtype=np.float32)
_MOVES = np.rint(_STEP * np.column_stack([np.cos(_HEADINGS), np.sin(_HEADINGS)])).astype(int)
# A step gains on a clear edge what it loses on none. An end on the outline counts as 0.
_GAIN, _TURN_COST, _LOOSE_END, _END_AT_NOTCH = 50, 20, -300, 200
_NOTCH_RADIUS_PX, _NOTCH_DEPTH_PX = 8, 3
_ENOUGH = 16 * _GAIN  # a clear edge over 27 % of the leaf's length, from outline to outline
_RIM_PX, _MIDRIB_PX = round(0.019 * LENGTH_PX), round(0.03 * LENGTH_PX)
_TEXTURE_CELLS, _ABOVE_TEXTURE = (21, 21), 1.2
_SHADOW_SPREAD, _SHADOW_CELLS = 0.1, 12

_Scores = NDArray[np.int16]
"""(headings, rows, columns) of cells."""


class _Channel(NamedTuple):
    """A mix of `TopView.logs`, with the least slope that is no noise, and a step no vein makes."""

    weights: tuple[float, float, float]
    blur_px: float
    noise: float
    vein_step: float


_LIGHTNESS = _Channel((0.5, 0.5, 0), 0.8, 0.003, 0.15)
_REDNESS = _Channel((1, -1, 0), 1.3, 0.001, 0.05)  # Cameras keep colour less sharply.


def shows_inner_margin(view: TopView, midrib: Floats) -> bool:
    """Whether the margin of a second leaf, or of a fold, runs over the leaf."""
    return _Search(view, midrib).finds_margin()


class _Search:
    """A view in cells of `_CELL_PX`."""

    def __init__(self, view: TopView, midrib: Floats) -> None:
        self._logs = view.logs
        self._shape = rows, columns = tuple(side // _CELL_PX for side in view.solid.shape)
        web = eroded(view.web, 4) & eroded(view.solid, _RIM_PX)
        # The line may follow either flank of a thick midrib.
        cv2.polylines(web, [midrib.astype(np.int32)], False, 0, 2 * _MIDRIB_PX)
        self._web = (self._cells(web) > 0.99).astype(np.float32)
        self._ends = self._end_scores(view.solid)
        self._backdrop = self._cells(depth_px(1 - view.solid)) > _RIM_PX
        x, y = _CELL_PX * np.arange(columns), _CELL_PX * np.arange(rows)[:, None]
        self._side = np.sign(y - _at(x, midrib[:, 0], midrib[:, 1]), dtype=np.float32)
        run, rise = np.gradient(view.axis, axis=0).T
        self._axis_heading = _at(x, view.axis[:, 0], np.arctan2(rise, run))

    def finds_margin(self) -> bool:
        if not self._web.any():
            return False
        veins = self._vein_sense()
        for channel in (_REDNESS, _LIGHTNESS):
            levels, slope_x, slope_y = self._slopes(channel)
            totals = _best_paths(self._gains(channel, levels, slope_x, slope_y, veins), self._ends)
            ended = totals + self._ends
            if ended.max() >= _ENOUGH:
                path = list(_traced(totals, np.unravel_index(ended.argmax(), ended.shape)))
                if not self._is_cast_shadow(path, slope_x, slope_y):
                    return True
        return False

    def _cells(self, image: Field | Mask) -> Field:
        rows, columns = (_CELL_PX * count for count in self._shape)
        return resized(image[:rows, :columns].astype(np.float32), self._shape, cv2.INTER_AREA)

    def _end_scores(self, solid: Mask) -> NDArray[np.int16]:
        """Give what a path gains by starting or ending in each cell."""
        depth = self._cells(depth_px(solid))
        on_rim = (depth > 0) & (depth < _RIM_PX + 2 * _CELL_PX)
        notches = (depth_px(closed(solid, _NOTCH_RADIUS_PX)) > _NOTCH_DEPTH_PX) & (solid == 0)
        at_notch = (
            self._cells(depth_px((~notches).astype(np.uint8)).clip(max=LENGTH_PX)) < 2 * _RIM_PX
        )
        return np.where(on_rim, _END_AT_NOTCH * at_notch, _LOOSE_END).astype(np.int16)

    def _slopes(self, channel: _Channel) -> tuple[Field, Field, Field]:
        """Give a channel's smoothed levels, and its slopes along x and y."""
        levels = self._logs @ np.array(channel.weights, np.float32)
        soft = cv2.GaussianBlur(levels, (0, 0), channel.blur_px)
        x, y = (np.asarray(cv2.Sobel(soft, -1, dx, 1 - dx, scale=1 / 8), "f4") for dx in (1, 0))
        return np.asarray(cv2.blur(self._cells(levels), (3, 3))), self._cells(x), self._cells(y)

    def _texture_cap(self, slope_x: Field, slope_y: Field) -> float:
        """Give the slope above which spots and edges count no more as texture."""
        return 2.5 * float(np.median(np.hypot(slope_x, slope_y)[self._web > 0]))

    def _vein_sense(self) -> Field:
        """Give each cell 1 or -1, for the way that side veins turn from the axis there."""
        _, x, y = self._slopes(_LIGHTNESS)
        weights = self._web * np.minimum(np.hypot(x, y), self._texture_cap(x, y))
        slant = np.sin(2 * (np.arctan2(y, x) - self._axis_heading))
        return np.asarray(-np.sign((slant * self._side * weights).sum()) * self._side, np.float32)

    def _gains(self, channel: _Channel, levels: Field, x: Field, y: Field, veins: Field) -> _Scores:
        """Give what a step gains that reaches each cell with each heading."""
        gains, half = np.empty((len(_HEADINGS), *self._shape), np.int16), len(_HEADINGS) // 2
        cap, web = self._texture_cap(x, y), self._web
        nearby = cv2.blur(web, _TEXTURE_CELLS) + 1e-3
        for at, heading in enumerate(_HEADINGS[:half]):
            cos, sin, turn = np.cos(heading), np.sin(heading), heading - self._axis_heading
            across, along = y * cos - x * sin, np.abs(x * cos + y * sin)
            texture = cv2.blur(np.minimum(np.abs(across), cap) * web, _TEXTURE_CELLS) / nearby
            aside = np.rint([3 * cos, -3 * sin]).astype(int)
            step = np.roll(levels, -aside, (0, 1)) - np.roll(levels, aside, (0, 1))
            is_veinlike = (veins * np.sin(2 * turn) > 0.3) | (np.abs(np.cos(turn)) < 0.5)
            for sign, index in ((1, at), (-1, at + half)):
                edge = (sign * across - along) * (~is_veinlike | (sign * step > channel.vein_step))
                clear = np.clip(edge / (texture + channel.noise) - _ABOVE_TEXTURE, 0, 1) * web
                clear = cv2.dilate(clear, np.ones((2, 2)))
                gains[index] = 2 * _GAIN * cv2.filter2D(clear, -1, _trail(index))
        # An edge may well go on where it cannot be seen.
        return gains - np.where(web > 0, _GAIN, _GAIN // 2).astype(np.int16)

    def _is_cast_shadow(self, path: list[tuple[int, int, int]], x: Field, y: Field) -> bool:
        """Whether some stretch of the edge goes straight on over the backdrop."""
        headings, rows, columns = np.transpose(path)
        slopes, forward = x + 1j * y, np.exp(1j * _HEADINGS[headings])
        usual = np.median((slopes[rows, columns] / forward).imag)
        bare = np.argwhere(self._backdrop) @ (1j, 1)
        for point, direction in zip(columns + 1j * rows, forward, strict=True):
            place = (bare - point) / direction
            ahead = np.abs(place.imag) < _STEP + _SHADOW_SPREAD * np.abs(place.real)
            across = (slopes[self._backdrop][ahead] / direction).imag
            if np.count_nonzero(across > usual / 2) >= _SHADOW_CELLS:
                return True
        return False


def _at(x: NDArray[np.integer], known_x: Floats, values: Floats) -> Field:
    order = known_x.argsort()
    return np.interp(x, known_x[order], values[order]).astype(np.float32)


def _trail(heading: int) -> Field:
    """Give the kernel that averages over the cells that a step has passed."""
    kernel = np.zeros((2 * _STEP + 1,) * 2, np.float32)
    x, y = _STEP - np.rint(np.arange(_STEP) / _STEP * _MOVES[heading, :, None]).astype(int)
    np.add.at(kernel, (y, x), 1 / _STEP)
    return kernel


def _best_paths(gains: _Scores, starts: NDArray[np.int16]) -> _Scores:
    """Give the score of the best path that ends in each cell with each heading."""
    count, rows, columns = gains.shape
    # The headings wrap round, and no step leaves the border.
    padded = np.full((count + 2, rows + 2 * _STEP, columns + 2 * _STEP), starts.min(), np.int16)
    totals, before = padded[1:-1, _STEP:-_STEP, _STEP:-_STEP], padded[1:-1].copy()
    totals[:] = starts
    for _ in range(_MOST_STEPS):
        padded[0], padded[-1] = padded[-2], padded[1]
        np.maximum(padded[2:], padded[:-2], out=before)
        before -= _TURN_COST
        np.maximum(before, padded[1:-1], out=before)
        for at, (x, y) in enumerate(_STEP - _MOVES):
            np.add(before[at, y : y + rows, x : x + columns], gains[at], out=totals[at])
        np.maximum(totals, starts, out=totals)
    return totals


def _traced(totals: _Scores, end: tuple[np.intp, ...]) -> Iterator[tuple[int, int, int]]:
    """Yield a path's heading, row and column, from its end back to where it had gained nothing."""
    at, row, column = map(int, end)
    for _ in range(_MOST_STEPS):
        yield at, row, column
        column, row = np.clip((column, row) - _MOVES[at], 0, np.subtract(totals.shape[:0:-1], 1))
        turns = (at + np.array([0, -1, 1])) % len(totals)
        scores = totals[turns, row, column] - _TURN_COST * (turns != at)
        if scores.max() in (_LOOSE_END, 0, _END_AT_NOTCH):
            return
        at = turns[scores.argmax()]
