"""What makes a camera measure: a scale, a colour correction, and the parts of a frame to ignore.

Each is a frozen pydantic model, stored by `model_dump_json` and read by `model_validate_json`.
Points are (x, y), and the centre of the top left pixel is (0, 0).
"""

from typing import Literal, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveFloat

from instruments.errors import Problem
from instruments.readings import Floats

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Triple = tuple[float, float, float]
Matrix = tuple[Triple, Triple, Triple]


class Record(BaseModel):
    """A result or setting that cannot change and can be stored as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PlaneMapping(Record):
    """A homography from pixels to millimetres on the plane that the objects lie on.

    `error_mm` is the root mean square misfit of the marks, or None where too few were seen to
    check the fit. `print_scale` is a mat's measured size over its design's, which the homography
    allows for, or None where the print was not measured.
    """

    homography: Matrix
    source: Literal["mat", "dots", "length", "stated"]
    error_mm: NonNegativeFloat | None = None
    print_scale: PositiveFloat | None = None

    @property
    def trusts_printer(self) -> bool:
        """Whether this rests on a mat that is taken to be printed at full size."""
        return self.source == "mat" and self.print_scale is None

    @classmethod
    def from_mm_per_px(cls, mm_per_px: float) -> Self:
        """Map by one stated scale, for a camera that looks straight down."""
        if not 0 < mm_per_px < np.inf:
            raise Problem(f"The scale must be above 0 mm a pixel, not {mm_per_px:g}.")
        return cls(homography=as_matrix(np.diag([mm_per_px, mm_per_px, 1])), source="stated")

    @classmethod
    def from_length(cls, start_px: Point, end_px: Point, length_mm: float) -> Self:
        """Map by two points a known length apart, for a camera that looks straight down."""
        length_px = float(np.hypot(*np.subtract(end_px, start_px)))
        if not (length_px >= 1 and 0 < length_mm < np.inf):
            raise Problem("A known length needs two separate points and a length above 0 mm.")
        return cls.from_mm_per_px(length_mm / length_px).model_copy(update={"source": "length"})

    def as_printed(self, print_scale: float) -> Self:
        """Turn the millimetres of a mat's design into those of its print."""
        homography = as_matrix(np.diag([print_scale, print_scale, 1]) @ self.homography)
        error_mm = self.error_mm and self.error_mm * print_scale
        changes = {"homography": homography, "error_mm": error_mm, "print_scale": print_scale}
        return self.model_copy(update=changes)

    def to_mm(self, points_px: ArrayLike) -> Floats:
        """Map points (..., 2) of the photo to the plane."""
        return project(self.homography, points_px)

    def to_px(self, points_mm: ArrayLike) -> Floats:
        """Map points (..., 2) of the plane to the photo."""
        return project(np.linalg.inv(self.homography), points_mm)

    def pixel_area_mm2(self, points_px: ArrayLike) -> Floats:
        """Give the area (...) that one pixel covers at each of the points (..., 2)."""
        homography = np.array(self.homography)
        depth = np.asarray(points_px, float) @ homography[2, :2] + homography[2, 2]
        return np.abs(np.linalg.det(homography) / depth**3)


class CameraScale(Record):
    """A camera's mapping, with the marks that gave it and the edge of their mat, in pixels."""

    plane: PlaneMapping
    marks: tuple[Polygon, ...] = ()
    mat_outline: Polygon = ()


class MeasuredMats(Record):
    """The `Mat.span_mm` of a camera's printed mats by name, as measured with a tape."""

    spans_mm: dict[str, PositiveFloat]


class ColourCorrection(Record):
    """From a camera's RGB to CIE Lab.

    RGB from 0 to 1 is made linear by the power `gamma`, or by sRGB's curve where that is None.
    XYZ, as a share of the white's, is `matrix` times that, plus `offset`, plus `root_matrix` times
    the roots of RB, GR and BG: a root polynomial, which scales with the light as a matrix does.
    `held_out_de00` is the CIEDE2000 error of each reference colour when left out of the fit.
    A `refinement` (4, 3) then maps that XYZ and 1 to a spectrophotometer's XYZ, and `samples_de00`
    are the errors of the samples that it came from, each left out likewise.
    `backdrop` has the levels of a stored calibration's frame, by which a change of light shows.
    """

    gamma: PositiveFloat | None
    matrix: Matrix
    offset: Triple = (0, 0, 0)
    root_matrix: Matrix = ((0, 0, 0), (0, 0, 0), (0, 0, 0))
    illuminant: str = "F7"
    observer: int = 2
    source: Literal["assumed", "chart", "samples"] = "chart"
    held_out_de00: tuple[NonNegativeFloat, ...] = ()
    refinement: tuple[Triple, Triple, Triple, Triple] | None = None
    samples_de00: tuple[NonNegativeFloat, ...] = ()
    backdrop: tuple[Triple, ...] = ()

    @property
    def error_de00(self) -> float | None:
        """The median error on colours left out of the fit, or None if nothing was fitted."""
        errors = self.samples_de00 or self.held_out_de00
        return float(np.median(errors)) if errors else None

    def refined_as(self, other: "ColourCorrection") -> Self:
        """Take on another's refinement, or its lack of one."""
        source = "samples" if other.refinement else "chart"
        kept = {"refinement": other.refinement, "samples_de00": other.samples_de00}
        return self.model_copy(update={"source": source, **kept})

    def to_lab(self, rgb: ArrayLike) -> Floats:
        """Turn camera levels (..., 3) from 0 to 255, whole or not, into Lab (..., 3)."""
        levels = np.asarray(rgb)
        if levels.dtype == np.uint8:
            linear = linearised(np.arange(256), self.gamma)[levels]
        else:
            linear = linearised(levels, self.gamma)
        xyz = linear @ np.transpose(self.matrix) + self.offset
        if np.any(self.root_matrix):
            xyz += root_terms(linear) @ np.transpose(self.root_matrix)
        if self.refinement:
            xyz = xyz @ np.array(self.refinement[:3]) + self.refinement[3]
        return relative_xyz_to_lab(xyz)


ASSUMED_SRGB = ColourCorrection(
    gamma=None,
    matrix=((0.43391, 0.37622, 0.18987), (0.2126, 0.7152, 0.0722), (0.01772, 0.10946, 0.87282)),
    illuminant="D65",
    source="assumed",
)
"""What an uncalibrated camera is taken for: its Lab compares photos, and measures nothing."""


class CameraCalibration(Record):
    """All that measuring needs to know of a frame. With no `plane`, nothing has millimetres.

    `excluded` are polygons in pixels, such as marks and a chart, that hold no object.
    `chart_refusal` says why the colour is uncorrected, though there was a chart or a calibration.
    `scale_in_doubt` is set where the mat should have been measured, and was not.
    """

    plane: PlaneMapping | None = None
    colour: ColourCorrection = ASSUMED_SRGB
    excluded: tuple[Polygon, ...] = ()
    chart_refusal: str = ""
    scale_in_doubt: bool = False

    def excluded_mask(self, shape: tuple[int, ...], zoom: float = 1) -> NDArray[np.bool_]:
        """Mark the excluded pixels in the photo resized by `zoom` to `shape` (height, width)."""
        mask = np.zeros(shape[:2], np.uint8)
        for polygon in self.excluded:
            corners = (np.array(polygon) + 0.5) * zoom - 0.5
            cv2.fillPoly(mask, [np.rint(corners).astype(np.int32)], 1)
        return mask.view(bool)


def project(homography: ArrayLike, points: ArrayLike) -> Floats:
    """Apply a homography (3, 3) to points (..., 2)."""
    matrix = np.asarray(homography, float)
    mapped = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def linearised(levels: ArrayLike, gamma: float | None) -> Floats:
    """Turn levels from 0 to 255 into light from 0 to 1, by a power or, for None, sRGB's curve."""
    encoded = np.maximum(np.asarray(levels, float), 0) / 255
    if gamma is not None:
        return encoded**gamma
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def root_terms(linear: Floats) -> Floats:
    """Give the roots of RB, GR and BG (..., 3) from linear RGB (..., 3)."""
    return np.sqrt(linear * np.roll(linear, 1, axis=-1))


def relative_xyz_to_lab(xyz: Floats) -> Floats:
    """Turn XYZ (..., 3), each a share of the white's, into Lab (..., 3)."""
    root = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * (841 / 108) + 4 / 29)
    return root @ np.array([[0, 500, 0], [116, -500, 200], [0, 0, -200]]) - (16, 0, 0)


def as_matrix(values: ArrayLike) -> Matrix:
    """Turn an array (3, 3) into the tuples that a record holds."""
    first, second, third = ((a, b, c) for a, b, c in np.asarray(values, float).tolist())
    return first, second, third


def as_polygon(points: ArrayLike) -> Polygon:
    """Turn an array (points, 2) into the tuples that a record holds."""
    return tuple((x, y) for x, y in np.asarray(points, float).round(2).tolist())
