"""What was found in a photo, drawn as a transparent overlay at the size of the screen."""

from collections.abc import Iterable, Mapping

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from workbench.features.objects import grain_overlay
from workbench.features.objects.grain_sample import GrainSample
from workbench.features.objects.injury import Labels, Tissue
from workbench.features.objects.leaf import Leaf
from workbench.features.objects.leaf_overlay import HOLE_RGB, MIDRIB_RGB, OUTLINE_RGB, TISSUE_RGB
from workbench.features.objects.rasters import resized
from workbench.grading.findings import Findings

Rgb = tuple[int, int, int]
_Sheet = NDArray[np.uint8]
_SHIFT = 4


def findings_layer(findings: Findings, room: QSize, line_px: float = 1) -> QImage | None:
    """Draw for the photo as it fits in `room`. Any thread may call this."""
    if findings.pixels is None or findings.found is None:
        return None
    height, width = findings.pixels.shape[:2]
    size = QSize(width, height).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    if size.isEmpty():
        return None
    sheet, zoom = np.zeros((size.height(), size.width(), 4), np.uint8), size.width() / width
    found = findings.found
    if isinstance(found, Leaf):
        _tint_injury(sheet, found, zoom)
    thickness = round(line_px * (2 if size.width() > 700 * line_px else 1))
    for lines, colour, closed in _leaf(found) if isinstance(found, Leaf) else _grains(found):
        points = [np.rint(((np.add(a, 0.5) * zoom) - 0.5) * 2**_SHIFT).astype("i4") for a in lines]
        cv2.polylines(sheet, points, closed, (*colour, 255), thickness, cv2.LINE_AA, _SHIFT)
    return as_image(sheet)


def tinted(labels: Labels, colours: Mapping[Tissue, Rgb], opacity: float) -> _Sheet:
    """Give each label its colour, as premultiplied RGBA (height, width, 4)."""
    palette = np.zeros((len(Tissue), 4), np.uint8)
    for tissue, colour in colours.items():
        palette[tissue] = np.multiply((*colour, 255), opacity)
    return palette[labels]


def as_image(sheet: _Sheet) -> QImage:
    height, width = sheet.shape[:2]
    return QImage(sheet.data, width, height, QImage.Format.Format_RGBA8888_Premultiplied).copy()


def _tint_injury(sheet: _Sheet, leaf: Leaf, zoom: float) -> None:
    rows, columns = (slice(round(a.start * zoom), round(a.stop * zoom)) for a in leaf.surface.box)
    box = sheet[rows, columns]
    if leaf.tissue is not None and box.size:
        box[:] = resized(tinted(leaf.tissue, TISSUE_RGB, 0.6), box.shape, cv2.INTER_LINEAR)


def _leaf(leaf: Leaf) -> Iterable[tuple[Iterable[ArrayLike], Rgb, bool]]:
    yield [leaf.outline_px[::3]], OUTLINE_RGB, True
    yield [*leaf.holes_px, *leaf.tears_px], HOLE_RGB, True
    yield [leaf.midrib_px, leaf.widest_px], MIDRIB_RGB, False


def _grains(sample: GrainSample) -> Iterable[tuple[Iterable[ArrayLike], Rgb, bool]]:
    yield [each.outline for each in sample.cut_off], grain_overlay.IGNORED, True
    yield [each.outline for each in sample.grains if not each.broken], grain_overlay.WHOLE, True
    yield [each.outline for each in sample.grains if each.broken], grain_overlay.BROKEN, True
    yield [each.outline for each in sample.clumps], grain_overlay.CLUMP, True
