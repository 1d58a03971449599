"""The public photos of single leaves, with what is known of each."""

import csv

import numpy as np

from instruments.files.photos import load_pixels
from instruments.readings import Photo
from tests.shared_data import shared_path
from workbench.bench.measure.masks import read_mask
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.dots import find_dots
from workbench.features.objects.leaf import measure_leaf
from workbench.features.objects.outline import find_leaf


def photos(name, step=1):
    """Yield each row of a folder's manifest, its pixels, and its mask's labels if it has one."""
    folder = shared_path(f"objects/{name}")
    with (folder / "manifest.csv").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows[::step]:
        pixels = load_pixels(Photo(row["file"], folder / row["file"]))
        yield row, pixels, read_mask(folder / row["mask"], pixels.shape) if "mask" in row else None


def overlap(pixels, truth):
    """Return the intersection over union of the leaf as found and as labelled."""
    leaf, found = find_leaf(pixels), np.zeros(truth.shape, bool)
    found[leaf.box] = leaf.mask
    return (found & (truth > 0)).sum() / (found | (truth > 0)).sum()


def leafbyte_errors(row, pixels):
    """Return the difference from LeafByte in area (per cent) and in holes (points)."""
    dots = find_dots(pixels, 170)
    leaf = measure_leaf(pixels, CameraCalibration(plane=dots.plane, excluded=dots.marks))
    area, holes = float(row["total_area_cm2"]), float(row["consumed_area_cm2"])
    return 100 * (leaf.area_cm2.value / area - 1), leaf.holes_percent.value - 100 * holes / area
