"""Telling which samples a model has seen, and so cannot fairly be scored on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Indices
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.recipes.table import FeatureTable
from workbench.samples import Sample

ALL_SEEN = "The model was trained on these very samples, so the score flatters."


class Overlap(NamedTuple):
    """`groups` numbers those of the model's samples, at `old`, and of the others, at `new`.

    `seen` has an entry for each of the others.
    """

    groups: Indices
    old: Indices
    new: Indices
    seen: NDArray[np.bool_]


def overlap_with(model: AnyModel, samples: Sequence[Sample], table: FeatureTable) -> Overlap:
    """Find the samples that the model was trained, corrected or transferred with.

    `table` has their features.
    """
    splitter = model.table.followed_by(table).splitter()
    old, new = np.split(splitter.everyone, [len(model.table)])
    seen = np.isin(splitter.duplicates[new], splitter.duplicates[old])
    seen |= np.isin(table.ids, model.table.ids)
    if fitted := _fitted_afterwards(model):
        seen |= [any(each.digest() in fitted for each in s.readings) for s in samples]
    return Overlap(splitter.groups, old, new, seen)


def own_samples_in(dataset: str) -> str:
    """Name what a score is of, where the model has seen every sample."""
    return f"its own training samples in {dataset}"


def _fitted_afterwards(model: AnyModel) -> set[str]:
    transfer = model.card.expects.transfer
    targets = model.card.targets if isinstance(model, NumericModel) else ()
    corrections = (each.correction.digests for each in targets)
    return set(transfer.digests if transfer else ()).union(*corrections)
