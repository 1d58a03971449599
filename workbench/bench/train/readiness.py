"""What can be said of a training run before it starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import Problem
from workbench.bench.collect.labelling import class_key
from workbench.recipes.expectation import kinds_in
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import group_names
from workbench.samples import Dataset, Sample
from workbench.validation.splits import GroupSplitter, ValidationSettings, number_groups

LEAST_SAMPLES = 6
MOST_CLASSES = 200
_FEW_IN_A_CLASS = 5


@dataclass(frozen=True)
class Readiness:
    """`obstacle` says why training cannot start, if so; `notes` what will limit its score."""

    obstacle: str = ""
    notes: tuple[str, ...] = ()
    validation: str = ""

    def require(self) -> None:
        if self.obstacle:
            raise Problem(self.obstacle)


def labelled(dataset: Dataset) -> list[Sample]:
    return [sample for sample in dataset.samples if sample.label]


def spelled_as_in(dataset: Dataset, other: Dataset) -> Dataset:
    """Give `other` with the classes that it shares with `dataset` spelled as they are there."""
    known = dataset.balance
    spelled = {class_key(name): name for name in known}
    respelled = {
        name: spelled.get(class_key(name), name) for name in other.balance if name not in known
    }
    samples = (replace(s, label=respelled.get(s.label, s.label)) for s in other.samples)
    return replace(other, samples=tuple(samples))


def readiness(
    dataset: Dataset, recipe: Recipe, plan: ValidationSettings, test: Dataset | None = None
) -> Readiness:
    samples = labelled(dataset)
    if not samples:
        return Readiness(f"No sample in {dataset.name} has a label.")
    test = spelled_as_in(dataset, test) if test else None
    if obstacle := _misfit(recipe, samples) or _unusable_test(samples, test):
        return Readiness(obstacle)
    everyone = np.arange(len(samples))
    labels, groups = np.array([each.label for each in samples]), np.array(group_names(samples))
    found = judge_design(GroupSplitter(labels, number_groups(groups, everyone), everyone), plan)
    notes = list(found.notes)
    if unlabelled := len(dataset.samples) - len(samples):
        notes.append(f"{unlabelled} of the samples have no label and are left out.")
    if not groups.any() and test is None:
        notes.append(
            "The samples have no groups or batches. If several come from one lot, "
            "the score will flatter."
        )
    if test and (unknown := set(test.balance) - set(dataset.balance)):
        notes.append(f"{_listed(unknown)}: only in {test.name}, so never graded right.")
    validation = f"tested on {test.name}" if test else found.validation
    return Readiness(found.obstacle, tuple(notes), validation)


def judge_design(design: GroupSplitter, plan: ValidationSettings) -> Readiness:
    """Tell whether these labels and groups can be validated, and how they will be."""
    balance = Counter(design.labels.tolist())
    if len(balance) == 1:
        return Readiness(
            f"Every sample is {next(iter(balance))}. A model needs two classes or more."
        )
    if len(balance) > MOST_CLASSES:
        return Readiness(
            f"There are {len(balance)} different labels, and the limit is {MOST_CLASSES}. "
            "Is the label column the right one?"
        )
    if len(design.labels) < LEAST_SAMPLES:
        return Readiness(
            f"There are {len(design.labels)} labelled samples, and validation needs at least "
            f"{LEAST_SAMPLES}. Twenty in each class is a good start."
        )
    group_count = len(np.unique(design.groups))
    grouped = group_count < len(np.unique(design.copies))
    unit = "group" if grouped else "sample"
    lone = {name for name, count in design.group_counts(design.everyone).items() if count == 1}
    if not design.can_validate(design.everyone):
        return Readiness(
            f"{_listed(lone)}: found in one {unit} only, so nothing could be held out to test "
            f"on. Add samples{' from other groups' if grouped else ''}."
        )
    notes = []
    if lone:
        notes.append(f"{_listed(lone)}: found in one {unit} only, so learned but not validated.")
    if few := {name for name, count in balance.items() if count < _FEW_IN_A_CLASS} - lone:
        notes.append(f"{_listed(few)}: fewer than {_FEW_IN_A_CLASS} samples, so recall is rough.")
    return Readiness("", tuple(notes), _describe(plan, group_count, unit))


def _describe(plan: ValidationSettings, group_count: int, unit: str) -> str:
    if plan.method == "folds" and group_count <= plan.folds:
        return f"each of {group_count} {unit}s held out in turn"
    repeats = "" if plan.repeats == 1 else f"{plan.repeats} repeats of "
    how = (
        f"stratified {plan.folds}-fold validation"
        if plan.method == "folds"
        else f"a split with {plan.held_out_share:.0%} held out"
    )
    return repeats + how + (f", {group_count} groups kept whole" if unit == "group" else "")


def _misfit(recipe: Recipe, samples: Sequence[Sample]) -> str:
    if recipe.is_auto:
        return "" if kinds_in(samples) else "The samples have no kind of reading in common."
    for need in sorted(recipe.needs):
        if not any(need in kinds_in([sample]) for sample in samples):
            return f"{recipe.name} needs a {need} of each sample, and these samples have none."
    return ""


def _unusable_test(samples: Sequence[Sample], test: Dataset | None) -> str:
    if test and not set(test.balance) & {sample.label for sample in samples}:
        return f"{test.name} has none of the classes that the model will learn."
    return ""


def _listed(names: set[str]) -> str:
    shown = sorted(names)[:8]
    more = f" and {len(names) - len(shown)} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more
