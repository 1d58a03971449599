"""The colour of samples, ready to show. Computing it imports colour-science, which is slow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from instruments.readings import Floats, Kind, Pixels, Spectrum, Unit
from workbench.bench.scales import ordered_classes
from workbench.samples import Dataset

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel

SPOTS_PER_CELL = 2
_VISIBLE_NM = np.arange(400.0, 701, 10)


@dataclass(frozen=True, eq=False)
class LeafColour:
    """The colour coordinates of one sample's spots, and their mean.

    `readings` is (spots, 8) and `mean` (8,): X, Y, Z, x, y, L, a, b.

    `cell_rgb` is (cells, 3) and `rgb` (3,), in sRGB bytes.
    """

    spectra: tuple[Spectrum, ...]
    readings: Floats
    mean: Floats
    cell_rgb: Pixels
    rgb: Pixels


@dataclass(frozen=True, eq=False)
class ClassColours:
    """Each class's samples as (samples, 8) coordinates, in the order of the scale."""

    classes: dict[str, Floats]
    sample_names: dict[str, list[str]]
    simulated: bool


def leaf_colour(spectra: Sequence[Spectrum], illuminant: str, observer: int = 2) -> LeafColour:
    from workbench.features.colour import colour_coordinates, swatch_rgb

    reflectances = np.array([each.y for each in spectra])
    readings = colour_coordinates(spectra[0].x, reflectances, illuminant, observer)
    starts = range(0, len(spectra), SPOTS_PER_CELL)
    cells = [readings[start : start + SPOTS_PER_CELL, :3].mean(axis=0) for start in starts]
    mean = colour_coordinates(spectra[0].x, reflectances.mean(axis=0), illuminant, observer)
    rgb = swatch_rgb([*cells, mean[:3]], illuminant, observer)
    return LeafColour(tuple(spectra), readings, mean, rgb[:-1], rgb[-1])


def model_colours(model: AnyModel, illuminant: str) -> ClassColours | None:
    """Give a model's training samples, if it has their colours under this illuminant."""
    table = model.table
    if (
        "colour" not in model.card.best_recipe.features
        or model.card.expects.illuminant != illuminant
    ):
        return None
    first = table.feature_names.index("X")
    coordinates = table.vectors[:, first : first + 8]
    names = getattr(model.card, "classes", ())
    classes = {name: coordinates[table.labels == name] for name in names}
    samples = {name: table.names[table.labels == name].tolist() for name in names}
    return ClassColours(classes, samples, model.card.simulated)


def dataset_colours(dataset: Dataset, illuminant: str) -> ClassColours:
    """Give the labelled samples that have visible reflectance."""
    from instruments.conversion import conform
    from workbench.features.colour import colour_coordinates
    from workbench.recipes.input_spec import is_visible_reflectance

    rows: dict[str, list[Floats]] = {}
    samples: dict[str, list[str]] = {}
    for sample in dataset.samples:
        if sample.label and (spectra := list(filter(is_visible_reflectance, sample.spectra))):
            readings = [conform(each, _VISIBLE_NM, Unit.NM, Kind.REFLECTANCE) for each in spectra]
            rows.setdefault(sample.label, []).append(np.mean(readings, axis=0))
            samples.setdefault(sample.label, []).append(sample.name)
    names, _ = ordered_classes(rows, dataset.scale)
    classes = {name: colour_coordinates(_VISIBLE_NM, rows[name], illuminant) for name in names}
    return ClassColours(classes, samples, dataset.simulated)
