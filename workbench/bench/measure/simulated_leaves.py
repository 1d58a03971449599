"""Simulated leaves on the mat, with their class, to teach a model with."""

from dataclasses import replace

import numpy as np

from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.on_mat import LEAF_RIG
from instruments.camera.simulated.scene import Scene
from instruments.camera.simulated.whole_leaf import (
    LeafSpec,
    lay_leaf,
    paint_whole_leaf,
)
from workbench.samples import Sample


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
