"""The samples of a run, measured and ready to be split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import Problem
from instruments.readings import Indices
from workbench.bench.scales import ordered_classes
from workbench.bench.train.readiness import (
    batch_notes,
    check_groups,
    check_inputs,
    check_overlap,
    held_out_together,
    labelled,
    spelled_as,
)
from workbench.progress import Progress
from workbench.recipes.extraction import Extraction, extract
from workbench.recipes.input_spec import InputSpec, input_spec_of
from workbench.recipes.novelty_features import number_duplicates
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable, group_names
from workbench.samples import Dataset, Sample
from workbench.validation.splits import GroupSplitter, Split, ValidationSettings, number_groups
from workbench.validation.targets import ClassTarget


@dataclass(frozen=True)
class TrainingData:
    """`input_specs` and the tables of `extraction` follow the recipes that were asked for.

    `training` and `test` are positions among the extracted samples. `test` is empty without a
    second dataset. `splits` divide `training`, and `validation` says how the score is found.
    """

    input_specs: Sequence[InputSpec]
    extraction: Extraction
    target: ClassTarget
    training: Indices
    test: Indices
    splits: Sequence[Split]
    validation: str
    notes: tuple[str, ...]

    @property
    def simulated(self) -> bool:
        return any(sample.simulated for sample in self.extraction.samples)

    def samples_at(self, positions: Indices) -> list[Sample]:
        return [self.extraction.samples[each] for each in positions.tolist()]

    def training_table(self, recipe: int) -> FeatureTable:
        """Return a recipe's features of the training samples, grouped as if they were alone."""
        table = self.extraction.tables[recipe].take(self.training)
        return replace(table, groups=np.array(group_names(self.samples_at(self.training))))


def prepare(
    dataset: Dataset,
    recipes: Sequence[Recipe],
    validation: ValidationSettings,
    test: Dataset | None,
    progress: Progress,
) -> TrainingData:
    """Check the samples, compute each recipe's features, and find groups and duplicates."""
    test = spelled_as(list(dataset.balance), test) if test else None
    input_notes = check_inputs(dataset, recipes, test)
    first, second = labelled(dataset), labelled(test) if test else []
    input_notes += batch_notes(first, validation)
    input_specs = [input_spec_of(recipe, first) for recipe in recipes]
    extraction = extract([*first, *second], list(zip(recipes, input_specs, strict=True)), progress)
    samples, kept = extraction.samples, set(extraction.samples)
    training, others = np.split(np.arange(len(samples)), [sum(each in kept for each in first)])
    if not len(training):
        raise Problem(f"No sample of {dataset.name} can be used. {extraction.left_out[0]}")
    if test and not len(others):
        raise Problem(f"No sample of {test.name} can be used. {extraction.left_out[-1]}")

    duplicates = number_duplicates(
        {k: v for table in extraction.tables for k, v in table.novelty.items()}
    )
    names = held_out_together(samples[: len(training)], validation)
    names += group_names(samples[len(training) :])
    labels = extraction.tables[0].labels
    splitter = GroupSplitter(labels, number_groups(np.array(names), duplicates), duplicates)
    notes = [*check_groups(splitter.only(training), validation.by_batch), *input_notes]
    unseen = splitter.without_duplicates_of(training, others)
    if test:
        notes += check_overlap(test.name, splitter.groups, training, others, unseen)
    return TrainingData(
        input_specs=input_specs,
        extraction=extraction,
        target=ClassTarget(splitter, ordered_classes(labels.tolist(), dataset.scale)[0]),
        training=training,
        test=unseen,
        splits=splitter.splits(validation, training),
        validation=f"tested on {test.name}" if test else splitter.describe(validation),
        notes=tuple(notes),
    )
