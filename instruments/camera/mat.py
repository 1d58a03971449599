"""The printed mats that give a photo its scale: where their ArUco marks lie, and how they look.

Positions are (x, y) in millimetres from a mat's top left corner. Printed mats outlive releases,
so a layout and its ids never change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from instruments.readings import Floats, Pixels

Rgb = tuple[int, int, int]

DICTIONARY = cv2.aruco.DICT_5X5_250
CELLS = 7
"""Across a mark: five bits and a black border. One more cell of white lies around it."""

WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)
BACKDROPS: dict[str, Rgb] = {"light": WHITE, "dark": (24, 40, 92)}


class Box(NamedTuple):
    """A filled rectangle, in millimetres."""

    left: float
    top: float
    width: float
    height: float
    colour: Rgb


@dataclass(frozen=True)
class Mat:
    """A rectangle with `columns` by `rows` marks round its edge, numbered from `first_id`."""

    name: str
    width_mm: float
    height_mm: float
    mark_mm: float
    columns: int
    rows: int
    first_id: int

    @property
    def cell_mm(self) -> float:
        return self.mark_mm / CELLS

    @property
    def border_mm(self) -> float:
        """The width of the band along the edge that holds the marks."""
        return self.mark_mm + 3 * self.cell_mm

    @property
    def span_mm(self) -> float:
        """Along the long side, between the outer edges of the black corner marks."""
        return self.width_mm - self.border_mm + self.mark_mm

    def outline_mm(self, inset_mm: float = 0) -> Floats:
        """Give the corners (4, 2), clockwise from the top left, moved inward by `inset_mm`."""
        size = np.array([self.width_mm, self.height_mm], float) - 2 * inset_mm
        return inset_mm + size * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])

    def marks_mm(self, margin_mm: float = 0) -> dict[int, Floats]:
        """Give each id's corners (4, 2), clockwise from the top left, moved out by `margin_mm`."""
        inset = self.border_mm / 2
        centres = [
            (x, y)
            for row, y in enumerate(np.linspace(inset, self.height_mm - inset, self.rows))
            for column, x in enumerate(np.linspace(inset, self.width_mm - inset, self.columns))
            if row in (0, self.rows - 1) or column in (0, self.columns - 1)
        ]
        square = (self.mark_mm / 2 + margin_mm) * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        return {mark: square + centre for mark, centre in enumerate(centres, self.first_id)}

    def boxes(self, backdrop: Rgb = WHITE) -> Iterator[Box]:
        """Yield what is printed, from the bottom layer up."""
        yield Box(0, 0, self.width_mm, self.height_mm, backdrop)
        dictionary, cell = cv2.aruco.getPredefinedDictionary(DICTIONARY), self.cell_mm
        for mark, corners in self.marks_mm().items():
            left, top = corners[0]
            yield Box(left - cell, top - cell, (CELLS + 2) * cell, (CELLS + 2) * cell, WHITE)
            for row, column in np.argwhere(dictionary.generateImageMarker(mark, CELLS) == 0):
                yield Box(left + column * cell, top + row * cell, cell, cell, BLACK)


# No mark lies on a seam between sheets of the usual papers.
MATS = {
    mat.name: mat
    for mat in (
        Mat("leaf", 900, 520, mark_mm=35, columns=8, rows=6, first_id=0),
        Mat("tray", 390, 260, mark_mm=21, columns=6, rows=4, first_id=30),
        Mat("dish", 255, 175, mark_mm=14, columns=5, rows=4, first_id=60),
    )
}


def render_mat(mat: Mat, px_per_mm: float, backdrop: Rgb = WHITE) -> Pixels:
    """Draw the mat from straight above. Its top left corner is that of the first pixel."""
    size = np.rint(np.array([mat.height_mm, mat.width_mm]) * px_per_mm).astype(int)
    pixels = np.empty((*size, 3), np.uint8)
    for box in mat.boxes(backdrop):
        edges = np.array([box.left, box.top, box.left + box.width, box.top + box.height])
        left, top, right, bottom = np.rint((edges * px_per_mm).round(6)).astype(int)
        pixels[top:bottom, left:right] = box.colour
    return pixels


def photograph_mat(
    mat: Mat,
    mm_to_px: ArrayLike,
    shape: tuple[int, int],
    backdrop: Rgb = WHITE,
    bench: Rgb = (120, 120, 120),
) -> Pixels:
    """Draw the mat on a bench in a frame of `shape` (height, width), through a homography."""
    homography = np.asarray(mm_to_px, float)
    seen = cv2.perspectiveTransform(mat.outline_mm()[None], homography)[0]
    px_per_mm = 2 * np.linalg.norm(seen[1] - seen[0]) / mat.width_mm
    flat = cv2.GaussianBlur(render_mat(mat, px_per_mm, backdrop), (0, 0), 1)
    flat_to_mm = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, px_per_mm]])
    warped = cv2.warpPerspective(flat, homography @ flat_to_mm, shape[::-1], borderValue=bench)
    return np.asarray(warped, np.uint8)
