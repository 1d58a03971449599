"""What a recipe's range and pretreatment make of some of a dataset's spectra."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from instruments.conversion import conform
from instruments.errors import Problem
from instruments.readings import Floats
from workbench.recipes.expectation import Expectation, expectation_of
from workbench.recipes.fitting import fit_chain, pretreatment_steps
from workbench.recipes.presets import preset
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Pretreatment
from workbench.samples import Sample

_MOST_SPECTRA = 200


@dataclass(frozen=True, eq=False)
class SpectraPreview:
    """`raw` is (spectra, points) over `whole.x`, and `treated` the same rows over `kept_x`."""

    whole: Expectation
    labels: list[str]
    raw: Floats
    kept_x: Floats
    treated: Floats


def preview_spectra(samples: Sequence[Sample], recipe: Recipe) -> SpectraPreview:
    whole, kept = (expectation_of(each, samples) for each in (preset("nir-origin"), recipe))
    scanned = sorted((each for each in samples if each.spectra), key=lambda each: each.label)
    rows, labels = [], []
    for sample in scanned[:: len(scanned) // _MOST_SPECTRA + 1]:
        # Training will name a spectrum that does not fit.
        with suppress(Problem):
            values = conform(sample.spectra[0], whole.x, whole.x_unit, whole.y_kind)
            if np.isfinite(values).all():
                rows.append(values)
                labels.append(sample.label)
    if not rows:
        raise Problem("The spectra have no axis in common.")
    raw = np.array(rows)
    steps = pretreatment_steps(recipe.part(Pretreatment))
    _, treated = fit_chain(steps, raw[:, np.isin(whole.x, kept.x)])
    return SpectraPreview(whole, labels, raw, kept.x, treated)
