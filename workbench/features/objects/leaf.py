"""Measure a whole leaf from one photo."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import CameraCalibration, PlaneMapping
from workbench.features.objects.exposure import require_unclipped
from workbench.features.objects.foreign_objects import shows_foreign_object
from workbench.features.objects.injury import (
    Labels,
    Tissue,
    pixel_features,
    share_percent,
    tissue_map,
)
from workbench.features.objects.inner_edge import shows_inner_margin
from workbench.features.objects.margin import Margin
from workbench.features.objects.midrib import Midrib, trace_midrib
from workbench.features.objects.outline import UNCALIBRATED, Silhouette, cut_off, find_leaf
from workbench.features.objects.rasters import Field, resized
from workbench.features.objects.surface import (
    SURFACE_PX,
    LeafColour,
    Surface,
    leaf_colour,
    leaf_surface,
)
from workbench.features.objects.top_view import TopView, top_view
from workbench.features.objects.visible_midrib import missing_share, visible_midrib
from workbench.verdicts import Cause, RefusedError

PREVIEW_SIDE_PX = 400
SEEMS_COVERED = "Something seems to lie on the leaf, such as a pen, a ticket or another leaf."

_EDGE_ERROR_PX = 0.5
_END_ERROR_PX = 1.5
_MIDRIB_ERROR = 0.006
_UNCHECKED_SCALE_ERROR = 0.005
_STALK_CONTACT = 0.15  # of the leaf's width
_MOST_POINTED_DEG = 45
_BITE_ERROR = 3  # A margin bulged where a bay is, so up to this much more web is gone.
_SMALLEST_HOLE = 2e-5  # of the leaf's area


class TipShape(StrEnum):
    """The regulation's words for the tips of leaf, cutters, lugs and primings. Limits are ours."""

    POINTED = "pointed"
    ROUNDED = "rounded"
    BLUNT = "blunt"
    ROUND = "round"


_TIP_LIMITS_DEG = (65, 85, 105)


class InjuryClassifier(Protocol):
    """A taught pixel classifier."""

    def error_percent(self, share_percent: float) -> float | None:
        """Return the error of a measured share, in points, or None if it is not known."""

    def probabilities(self, features: Field) -> NDArray[np.floating]:
        """Turn `pixel_features` into the probabilities (n, 3) of sound, injured and waste."""


@dataclass(frozen=True)
class Measured:
    """A value, and the error within which about 19 in 20 lie. An unknown error is None."""

    value: float
    error: float | None


@dataclass(frozen=True, eq=False)
class Leaf:
    """A measured leaf. Lines are (n, 2) x and y in the photo's pixels.

    Areas include the holes, and percentages are of that area. Holes count as waste, and waste as
    injury, as in 7 CFR 29.1082. What needs a missing scale or classifier is None.
    """

    outline_px: Floats
    holes_px: tuple[Floats, ...]
    tears_px: tuple[Floats, ...]
    bites_px: tuple[Floats, ...]
    """Bays of lost or folded web. They are in no share, but widen the error of injury and waste."""
    midrib_px: Floats
    """From the butt to the tip."""
    widest_px: Floats
    surface: Surface
    tissue: Labels | None
    """The classifier's answer for each pixel of `surface`."""
    seems_covered: bool
    """Edges within the outline suggest a thing or a second leaf. A fold or gloss can do so too."""

    area_px: float
    area_cm2: Measured | None
    length_mm: Measured | None
    width_mm: Measured | None
    width_ratio: Measured
    """Width over length, which needs no scale."""
    tip_angle_deg: float
    tip_error_deg: float | None
    """Known only of a torn tip, which may have had any shape."""
    holes_percent: Measured
    injury_percent: Measured | None
    waste_percent: Measured | None
    colour: LeafColour

    @property
    def tip_shape(self) -> TipShape:
        return list(TipShape)[int(np.digitize(self.tip_angle_deg, _TIP_LIMITS_DEG))]

    def tissue_in_photo(self, shape: tuple[int, ...]) -> Labels:
        """Return the `Tissue` of each pixel of the photo, whose height and width `shape` gives."""
        labels = np.zeros(shape[:2], np.uint8)
        if self.tissue is not None:
            box = labels[self.surface.box]
            box[:] = resized(self.tissue, box.shape, cv2.INTER_NEAREST)
        return labels

    def measurements(self) -> dict[str, float | None]:
        """Return every number by its name, which is stored and so never changes."""
        return {
            "area_px": self.area_px,
            **{name: size.value if size else None for name, size in self._sizes().items()},
            "holes": len(self.holes_px),
            "tears": len(self.tears_px),
            "tip_angle_deg": self.tip_angle_deg,
            **dict(zip("Lab", self.colour.lab, strict=True)),
            "chroma": self.colour.chroma,
            "hue_deg": self.colour.hue_deg,
            "evenness_percent": self.colour.evenness_percent,
            **{f"{shade}_percent": share for shade, share in self.colour.shades_percent.items()},
        }

    def errors(self) -> dict[str, float | None]:
        """Return the errors of the sizes and shares, by the names of `measurements`."""
        errors = {name: size.error if size else None for name, size in self._sizes().items()}
        return errors | {"tip_angle_deg": self.tip_error_deg}

    def _sizes(self) -> dict[str, Measured | None]:
        return {
            "area_cm2": self.area_cm2,
            "length_mm": self.length_mm,
            "width_mm": self.width_mm,
            "width_ratio": self.width_ratio,
            "holes_percent": self.holes_percent,
            "injury_percent": self.injury_percent,
            "waste_percent": self.waste_percent,
        }


def measure_leaf(
    pixels: Pixels,
    calibration: CameraCalibration = UNCALIBRATED,
    injury: InjuryClassifier | None = None,
) -> Leaf:
    """Measure the leaf of an RGB photo (height, width, 3).

    Raises `RefusedError` if there is none or several, or if it is cut off, covered or overexposed.
    """
    return _measured(pixels, find_leaf(pixels, calibration), calibration, injury, rough=False)


def preview_leaf(
    pixels: Pixels,
    calibration: CameraCalibration = UNCALIBRATED,
    injury: InjuryClassifier | None = None,
) -> Leaf:
    """Do as `measure_leaf`, faster and more roughly, for a live picture. Grade nothing by it.

    Only the outline is checked for a second leaf, and nothing is sought on the leaf.
    """
    silhouette = find_leaf(pixels, calibration, PREVIEW_SIDE_PX)
    return _measured(pixels, silhouette, calibration, injury, rough=True)


def _measured(
    pixels: Pixels,
    silhouette: Silhouette,
    calibration: CameraCalibration,
    injury: InjuryClassifier | None,
    rough: bool,
) -> Leaf:
    surface = leaf_surface(
        pixels, silhouette, calibration, SURFACE_PX // 6 if rough else SURFACE_PX
    )
    require_unclipped(surface.rgb[surface.core])
    scaled = calibration.plane is not None
    plane = calibration.plane or PlaneMapping.from_mm_per_px(1)
    outline_px, holes_px = _boundaries(silhouette)
    outline = plane.to_mm(outline_px)
    midrib, margin = trace_midrib(outline), Margin(outline)
    pixel_mm = float(np.sqrt(plane.pixel_area_mm2(outline_px).mean()))
    # With no scale there is no length to spoil, so the end of a stalk may leave the frame.
    if silhouette.frame_contact_px > (0 if scaled else _STALK_CONTACT * midrib.width):
        raise cut_off()
    if margin.shows_two_leaves():
        raise RefusedError(
            Cause.SEVERAL_LEAVES,
            "Two leaves seem to overlap, or one is folded. Lay down one at a time, flat.",
        )
    covered, missing = False, 0.0
    if not rough:
        covered, missing = _inspect(top_view(pixels, plane, (outline_px, *holes_px), midrib))

    scale_error = _scale_error(plane, midrib)
    area, area_error = _area([outline], pixel_mm)
    holes, holes_error = _area([plane.to_mm(hole) for hole in holes_px], pixel_mm)
    holes_percent = Measured(100 * holes / area, 100 * holes_error / area)
    length = _size(midrib.length, pixel_mm, midrib.length_spread / midrib.length, scale_error)
    width = _size(midrib.width, pixel_mm, 2 * _MIDRIB_ERROR, scale_error)
    ratio = width.value / length.value
    area_cm2 = Measured(area / 100, float(np.hypot(area_error, 2 * scale_error * area)) / 100)

    tissue = injured = waste = None
    bites = margin.bites() if injury and not rough else []
    if injury:
        lost_percent = 100 * max(_BITE_ERROR * _area(bites, pixel_mm)[0] / area, missing)
        gaps = replace(holes_percent, error=float(np.hypot(100 * holes_error / area, lost_percent)))
        tissue = tissue_map(surface, injury.probabilities(pixel_features(surface)))
        injured, waste = (
            _with_holes(share_percent(surface, tissue, least), injury, gaps)
            for least in (Tissue.INJURED, Tissue.WASTE)
        )
    return Leaf(
        outline_px=outline_px,
        holes_px=holes_px,
        tears_px=tuple(plane.to_px(tear) for tear in margin.tears()),
        bites_px=tuple(plane.to_px(bite) for bite in bites),
        midrib_px=plane.to_px(midrib.points),
        widest_px=plane.to_px(midrib.widest),
        surface=surface,
        tissue=tissue,
        seems_covered=covered,
        area_px=_area([outline_px], 1)[0],
        area_cm2=area_cm2 if scaled else None,
        length_mm=length if scaled else None,
        width_mm=width if scaled else None,
        width_ratio=Measured(ratio, ratio * (width.error or 0) / width.value),
        tip_angle_deg=midrib.tip_angle_deg,
        tip_error_deg=abs(midrib.tip_angle_deg - _MOST_POINTED_DEG) if midrib.tip_is_torn else None,
        holes_percent=holes_percent,
        injury_percent=injured,
        waste_percent=waste,
        colour=leaf_colour(surface, calibration.colour),
    )


def _inspect(view: TopView) -> tuple[bool, float]:
    """Tell whether something seems to lie on the leaf, and the share that one side has lost."""
    midrib = visible_midrib(view)
    covered = shows_foreign_object(view, midrib) or shows_inner_margin(view, midrib)
    return covered, missing_share(view, midrib)


def _boundaries(silhouette: Silhouette) -> tuple[Floats, tuple[Floats, ...]]:
    """Return the outline and the holes, along the edges of their pixels."""
    found, _ = cv2.findContours(silhouette.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    outline, *inner = sorted(found, key=cv2.contourArea, reverse=True)
    least_px = max(4, _SMALLEST_HOLE * cv2.contourArea(outline))
    # A hole winds the other way than the leaf and any crumb that lies in a hole.
    holes = [hole for hole in inner if cv2.contourArea(hole, oriented=True) > least_px]
    outer, *edges = (_pixel_edges(line[:, 0]) + silhouette.corner_px for line in (outline, *holes))
    return outer, tuple(edges)


def _pixel_edges(centres: NDArray[np.number]) -> Floats:
    """Move a contour from the centres of the leaf's last pixels out to their edges."""
    tangents = np.roll(centres, -2, axis=0) - np.roll(centres, 2, axis=0)
    lengths = np.maximum(np.linalg.norm(tangents, axis=1, keepdims=True), 1)
    return centres + 0.45 * tangents[:, ::-1] * (-1, 1) / lengths


def _area(polygons: list[Floats], pixel_mm: float) -> tuple[float, float]:
    """Return the area within polygons, and what it gains if every edge is misplaced outward."""
    points = [polygon.astype(np.float32) for polygon in polygons]
    perimeter = sum(cv2.arcLength(each, closed=True) for each in points)
    return float(sum(map(cv2.contourArea, points))), perimeter * _EDGE_ERROR_PX * pixel_mm


def _scale_error(plane: PlaneMapping, midrib: Midrib) -> float:
    """Return the relative error of a length, from that of the marks at each of its ends."""
    if plane.error_mm is None:
        return _UNCHECKED_SCALE_ERROR
    return 2 * plane.error_mm / midrib.length


def _size(value: float, pixel_mm: float, *relative_errors: float) -> Measured:
    relative = np.linalg.norm([_MIDRIB_ERROR, *relative_errors])
    return Measured(value, float(np.hypot(relative * value, 2 * _END_ERROR_PX * pixel_mm)))


def _with_holes(surface_percent: float, injury: InjuryClassifier, holes: Measured) -> Measured:
    error = injury.error_percent(surface_percent)
    value = holes.value + surface_percent * (1 - holes.value / 100)
    return Measured(value, None if error is None else float(np.hypot(error, holes.error or 0)))
