"""Simulated whole leaves and the scheme that grades them, for the demo and the self-test."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.on_mat import leaf_on_mat
from instruments.camera.simulated.scene import Scene
from instruments.camera.simulated.whole_leaf import HOLE, LEMON, ORANGE, LeafSpec
from instruments.files.photos import load_pixels
from workbench.bench.measure.injury_models import store_injury_model
from workbench.bench.measure.teaching import PaintedLeaf, train_injury
from workbench.bench.schemes.presets import preset_schemes
from workbench.features.objects.calibrating import calibrate
from workbench.progress import Progress, unwatched
from workbench.project.acts import Signature
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.samples import Property, Sample

BY_HAND = {"oil": "rich", "body": "thin", "ripeness": "ripe"}
"""The hand factors of every simulated leaf."""

# By the grade that each is drawn to have: position, length, colour, injury, waste and holes.
LEAVES = {
    "B2F": LeafSpec("B", 490, ORANGE, 4, 1, 0.3, 12, seed=1),
    "C4L": LeafSpec("C", 560, LEMON, 17.5, 2, 1, -10, seed=2),
    "X3F": LeafSpec("X", 430, (196, 122, 40), 32, 13, 3, 8, seed=3),
    "P2L": LeafSpec("P", 380, (216, 176, 64), 9, 4, 1, -14, seed=4),
    "B5L": LeafSpec("B", 540, (212, 171, 60), 25, 7, 2, 0, seed=5),
    "C1F": LeafSpec("C", 600, (203, 138, 47), 1, 0, 0, 6, seed=6),
    "B3F": LeafSpec("B", 431, ORANGE, 6, 2, 0.8, -16, seed=7),
    "X1L": LeafSpec("X", 460, LEMON, 12, 2, 0.5, 10, seed=8),
}
_TAUGHT = 4


def simulated_leaves(
    grades: Sequence[str] = tuple(LEAVES), progress: Progress = unwatched
) -> tuple[list[Sample], list[PaintedLeaf]]:
    """Photograph leaves on the mat beside a colour chart. Give them also with their true injury."""
    scene = Scene("whole-leaf")
    camera, calibration = SimulatedCamera(scene), None
    properties = {name: Property(level) for name, level in BY_HAND.items()}
    samples, painted = [], []
    for done, grade in enumerate(grades):
        progress(done, len(grades), "Photographing")
        picture, tissue = leaf_on_mat(LEAVES[grade], chart=True)
        scene.place_picture(picture)
        photo, name = camera.photo(f"leaf {done + 1}.jpg"), f"Whole leaf {done + 1}"
        pixels = load_pixels(photo)
        calibration = calibration or calibrate(pixels)
        leaf = PaintedLeaf.from_photo(name, pixels, np.remainder(tissue, HOLE), calibration)
        samples.append(Sample(name, (photo,), grade, properties=properties))
        painted.append(replace(leaf, simulated=True))
    return samples, painted


def add_whole_leaf_product(
    project: Project, product: str, painted: Sequence[PaintedLeaf]
) -> StoredModel:
    """Put the flue-cured scheme in force, with an injury model made from these leaves."""
    model, _ = train_injury(painted[:_TAUGHT], "Whole leaves", test=painted[_TAUGHT:])
    stored = store_injury_model(project, model, "Injury (simulated)", product)
    version = project.schemes.add(product, preset_schemes()["us-flue-cured"])
    project.schemes.approve(version.id, Signature(""))
    return project.models.approve(stored.id)
