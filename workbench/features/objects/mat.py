"""Scale and perspective from the ArUco marks of a printed mat."""

import cv2
import numpy as np

from instruments.camera.mat import DICTIONARY, MATS, Mat
from instruments.readings import Floats, Pixels
from workbench.features.objects.calibration import (
    PlaneMapping,
    Polygon,
    Record,
    as_matrix,
    as_polygon,
    project,
)
from workbench.features.objects.reduction import reduced, restored
from workbench.verdicts import Cause, RefusedError

FEWEST_MARKS = 3
LEAST_SPAN = 0.15
"""The share of the mat that the marks in view must enclose: one row of them fixes no slant."""
WORST_MISFIT = 0.002
"""As a share of the mat's width."""

_SEARCH_PX = 2100


class TooFewMarksError(RefusedError):
    """A mat is in view, but too much of it is covered or out of the frame."""


class MatView(Record):
    """A mat as found in a photo. Polygons are in pixels, and take in a mark's white margin.

    `hidden_marks` are covered, wholly or in part, or out of the frame. `field` is the area
    within the marks, and `outline` lies just inside the mat's edge.
    """

    name: str
    plane: PlaneMapping
    seen_marks: tuple[Polygon, ...]
    hidden_marks: tuple[Polygon, ...]
    field: Polygon
    outline: Polygon


def find_mat(pixels: Pixels) -> MatView | None:
    """Recognise a mat by its marks, or give None. One that gives no sound scale is a `Problem`."""
    found = _detect_marks(pixels)
    mat = max(MATS.values(), key=lambda mat: len(found.keys() & mat.marks_mm().keys()))
    printed = mat.marks_mm()
    seen = sorted(found.keys() & printed.keys())
    if len(seen) < 2:  # A single mark may be a chance pattern.
        return None
    plane = _fit_plane(
        mat, np.array([found[mark] for mark in seen]), np.array([printed[mark] for mark in seen])
    )
    margins = mat.marks_mm(1.3 * mat.cell_mm)
    polygons = {mark: as_polygon(plane.to_px(corners)) for mark, corners in margins.items()}
    return MatView(
        name=mat.name,
        plane=plane,
        seen_marks=tuple(polygons[mark] for mark in seen),
        hidden_marks=tuple(polygons[mark] for mark in printed if mark not in seen),
        field=as_polygon(plane.to_px(mat.outline_mm(mat.border_mm))),
        outline=as_polygon(plane.to_px(mat.outline_mm(mat.cell_mm / 2))),
    )


def _detect_marks(pixels: Pixels) -> dict[int, Floats]:
    grey, step = reduced(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8), _SEARCH_PX)
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    # On a dark mat the white margin is a square too, which must not be merged with its mark.
    settings.minMarkerDistanceRate = 0.05
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(DICTIONARY), settings)
    corners, ids, unread = detector.detectMarkers(grey)
    if len(corners) < FEWEST_MARKS <= len(unread):  # Some cameras mirror their picture.
        mirrored, mirrored_ids, _ = detector.detectMarkers(cv2.flip(grey, 1))
        if len(mirrored) >= FEWEST_MARKS:
            corners = [each * (-1, 1) + (grey.shape[1] - 1, 0) for each in mirrored]
            ids = mirrored_ids
    return {
        int(mark): restored(points.reshape(4, 2), step)
        for mark, points in zip(np.ravel(ids) if corners else (), corners, strict=True)
    }


def _fit_plane(mat: Mat, seen_px: Floats, printed_mm: Floats) -> PlaneMapping:
    """Fit the marks' corners, each (marks, 4, 2)."""
    homography, misfit_mm = _fit(seen_px, printed_mm)
    # A leaf's edge can shift the corner of a mark that still reads.
    sound = misfit_mm <= max(3 * np.median(misfit_mm), np.percentile(misfit_mm, 85))
    centres = printed_mm[sound].mean(axis=1).astype(np.float32)
    span = cv2.contourArea(cv2.convexHull(centres)) / (mat.width_mm * mat.height_mm)
    if sound.sum() < FEWEST_MARKS or span < LEAST_SPAN:
        raise TooFewMarksError(
            Cause.POOR_MAT,
            "Too few of the mat's marks can be seen to give a scale. "
            "Bring marks on opposite sides of the mat into view.",
        )
    homography, misfit_mm = _fit(seen_px[sound], printed_mm[sound])
    error_mm = float(np.sqrt(np.mean(misfit_mm**2)))
    if error_mm > WORST_MISFIT * mat.width_mm:
        raise RefusedError(
            Cause.POOR_MAT,
            f"The mat's marks lie {error_mm:.1f} mm from where they should. "
            "Lay the mat flat, check how its sheets are joined, and avoid a wide-angle lens.",
        )
    return PlaneMapping(homography=as_matrix(homography), source="mat", error_mm=error_mm)


def _fit(seen_px: Floats, printed_mm: Floats) -> tuple[Floats, Floats]:
    """Give the homography (3, 3) and each mark's misfit (marks,)."""
    homography, _ = cv2.findHomography(seen_px.reshape(-1, 2), printed_mm.reshape(-1, 2))
    # Blur and exposure move a mark's corners inward or outward alike, and leave its centre.
    shifts = (project(homography, seen_px) - printed_mm).mean(axis=1)
    return np.asarray(homography, float), np.linalg.norm(shifts, axis=1)
