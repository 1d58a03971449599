"""Simulated leaves on a table, as a camera sees them, for tests and benchmarks."""

import cv2
import numpy as np

from instruments.camera.simulated.canvas import to_pixels
from instruments.camera.simulated.whole_leaf import lay_leaf, paint_whole_leaf, random_spec
from workbench.features.objects.calibration import CameraCalibration, PlaneMapping, as_matrix

LIGHT, DARK, BLUE = (226, 226, 224), (34, 36, 40), (50, 90, 170)
TABLE_MM = np.array([(-500, -375), (500, -375), (500, 375), (-500, 375)], np.float32)


def table(colour=LIGHT, slant=0.0, size_px=(1280, 960)):
    """Return an unevenly lit table, its homography from millimetres, and its calibration.

    `slant` is the share by which its far edge looks shorter.
    """
    width, height = size_px
    inset = slant / 2
    corners = np.array([(inset, inset), (1 - inset, inset), (1, 1), (0, 1)]) * size_px
    mm_to_px = cv2.getPerspectiveTransform(TABLE_MM, corners.astype(np.float32))
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    light = (1 - 0.1 * (x**2 + y**2) + 0.04 * x).astype(np.float32)
    plane = PlaneMapping(homography=as_matrix(np.linalg.inv(mm_to_px)), source="mat", error_mm=0)
    pixels = to_pixels(light[..., None] * np.array(colour, np.float32))
    return pixels, mm_to_px, CameraCalibration(plane=plane)


def photographed(pixels, seed=0):
    """Add a sensor's noise and JPEG's losses."""
    noise = 2 * np.random.default_rng(seed).standard_normal(pixels.shape, np.float32)
    _, encoded = cv2.imencode(".jpg", to_pixels(pixels + noise)[..., ::-1])
    return np.ascontiguousarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR)[..., ::-1])


def random_scene(seed, size_px=(1280, 960)):
    """Return a photo of a turned, curved leaf at a slant, its calibration, the leaf, its tissue."""
    rng = np.random.default_rng(seed)
    leaf = paint_whole_leaf(random_spec(rng))
    bare, mm_to_px, calibration = table((LIGHT, DARK, BLUE)[seed % 3], rng.uniform(0, 0.3), size_px)
    pixels, tissue = lay_leaf(bare, leaf, mm_to_px, (0, 0), rng.uniform(0, 360))
    return photographed(pixels, seed), calibration, leaf, tissue
