"""Simulated leaves on the mat with their true injury, to teach a model with no painting."""

from dataclasses import replace

import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.on_mat import leaf_on_mat
from instruments.camera.simulated.scene import Scene
from instruments.camera.simulated.whole_leaf import HOLE, random_spec
from workbench.bench.measure.teaching import PaintedLeaf
from workbench.features.objects.calibrating import mat_scale
from workbench.features.objects.calibration import CameraCalibration


def simulated_painted_leaves(count: int, seed: int = 0) -> list[PaintedLeaf]:
    """Photograph leaves with the simulated camera at its default settings."""
    rng, scene = np.random.default_rng(seed), Scene("whole-leaf", seed)
    camera, leaves = SimulatedCamera(scene, seed), []
    for number in range(1, count + 1):
        spec = replace(random_spec(rng), bend_deg=0)
        picture, tissue = leaf_on_mat(spec)
        scene.place_picture(picture)
        pixels = camera.read()
        scale = mat_scale(pixels)
        assert scale
        calibration = CameraCalibration(plane=scale.plane, excluded=scale.marks)
        leaf = PaintedLeaf.from_photo(f"leaf {number}", pixels, tissue % HOLE, calibration)
        leaves.append(replace(leaf, simulated=True))
    return leaves
