"""Simulated leaves on the mat, with their true injury or their class, to teach a model with."""

from dataclasses import replace

import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.on_mat import LEAF_RIG, leaf_on_mat
from instruments.camera.simulated.scene import Scene
from instruments.camera.simulated.whole_leaf import (
    HOLE,
    LeafSpec,
    lay_leaf,
    paint_whole_leaf,
    random_spec,
)
from workbench.bench.measure.teaching import PaintedLeaf
from workbench.features.objects.calibrating import mat_scale
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.mat import find_mat
from workbench.samples import Sample


def simulated_painted_leaves(count: int, seed: int = 0) -> list[PaintedLeaf]:
    """Photograph leaves with the simulated camera at its default settings."""
    rng, scene = np.random.default_rng(seed), Scene("whole-leaf", seed)
    camera, leaves = SimulatedCamera(scene, seed), []
    for number in range(1, count + 1):
        spec = replace(random_spec(rng), bend_deg=0)
        picture, tissue = leaf_on_mat(spec)
        scene.place_picture(picture)
        pixels = camera.read()
        mat = find_mat(pixels)
        assert mat
        scale = mat_scale(mat)
        calibration = CameraCalibration(plane=scale.plane, excluded=scale.marks)
        leaf = PaintedLeaf.from_photo(f"leaf {number}", pixels, tissue % HOLE, calibration)
        leaves.append(replace(leaf, simulated=True))
    return leaves


def long_and_short_leaves(per_class: int) -> tuple[Sample, ...]:
    """Photograph one leaf at two ranges of size, so that only its size tells the classes apart."""
    rng, scene = np.random.default_rng(0), Scene("whole-leaf")
    camera, leaf, samples = SimulatedCamera(scene), paint_whole_leaf(LeafSpec()), []
    for number, (label, zoom) in enumerate([("Long", 1.1), ("Short", 0.8)] * per_class, 1):
        sized = replace(leaf, mm_per_px=leaf.mm_per_px * zoom * rng.uniform(0.96, 1.04))
        place_mm, turn_deg = (rng.uniform(420, 480), 260), rng.uniform(-12, 12)
        scene.place_picture(
            lay_leaf(LEAF_RIG.bare(), sized, LEAF_RIG.mm_to_px, place_mm, turn_deg)[0]
        )
        samples.append(Sample(f"Leaf {number}", (camera.photo(f"{number}.jpg"),), label))
    return tuple(samples)
