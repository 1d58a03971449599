"""Simulated leaves with their true injury, and the model that a product has of it."""

from dataclasses import replace

import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.on_mat import leaf_on_mat
from instruments.camera.simulated.scene import Scene
from instruments.camera.simulated.whole_leaf import (
    HOLE,
    random_spec,
)
from workbench.bench.measure.teaching import PaintedLeaf
from workbench.features.objects.calibrating import mat_scale
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.mat import find_mat
from workbench.models.injury_file import load_injury_model
from workbench.project.models import ModelKind


def simulated_painted_leaves(count, seed=0):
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


def current_injury_model(project, product):
    """Load the injury model that was approved last for a product."""
    approved = project.models.approved(product, ModelKind.INJURY)
    return load_injury_model(project.models.path(approved[0].id)) if approved else None
