"""The checks of a training run. Each raises a `Problem`, or returns notes on what limits it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import Problem
from instruments.readings import Indices
from workbench.bench.text_keys import class_key
from workbench.recipes.candidates import recipes_to_try
from workbench.recipes.input_spec import kinds_in
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import group_names
from workbench.samples import Dataset, Sample
from workbench.validation.splits import GroupSplitter, ValidationSettings, number_groups

LEAST_SAMPLES = 6
MOST_CLASSES = 200
NO_GROUPS = (
    "The samples have no groups or batches. If several come from one lot, the score will flatter."
)
_FEW_IN_A_CLASS = 5
_MOST_NUMBERED_GRADES = 20
_MOST_FRACTIONAL_GRADES = 12
_NUMBER = re.compile(r"[<>~]?\s*[-+]?\d*(?P<fraction>[.,]\d*[1-9]\d*)?[\d.,]*(e[-+]?\d+)?\s*%?")


@dataclass(frozen=True)
class Readiness:
    """`obstacle` says why training cannot start, if so; `notes` what will limit its score."""

    obstacle: str = ""
    notes: tuple[str, ...] = ()
    validation: str = ""


def labelled(dataset: Dataset) -> list[Sample]:
    return [sample for sample in dataset.samples if sample.label]


def spelled_as(classes: Sequence[str], dataset: Dataset) -> Dataset:
    """Return `dataset` with any of `classes` spelled as they are there."""
    spelled = {class_key(name): name for name in classes}
    respelled = {
        name: spelled.get(class_key(name), name) for name in dataset.balance if name not in classes
    }
    samples = (replace(s, label=respelled.get(s.label, s.label)) for s in dataset.samples)
    return replace(dataset, samples=tuple(samples))


def readiness(
    dataset: Dataset, recipe: Recipe, validation: ValidationSettings, test: Dataset | None = None
) -> Readiness:
    """Make the checks that need no features, so that the wizard can show them before a run."""
    samples = labelled(dataset)
    everyone = np.arange(len(samples))
    try:
        test = spelled_as(list(dataset.balance), test) if test else None
        notes = check_inputs(dataset, recipes_to_try(recipe, samples), test)
        groups = number_groups(np.array(held_out_together(samples, validation)), everyone)
        splitter = GroupSplitter(np.array([each.label for each in samples]), groups, everyone)
        notes = check_groups(splitter, validation.by_batch) + notes
        notes += batch_notes(samples, validation)
    except Problem as problem:
        return Readiness(str(problem))
    return Readiness(
        "", tuple(notes), f"tested on {test.name}" if test else splitter.describe(validation)
    )


def held_out_together(samples: Sequence[Sample], validation: ValidationSettings) -> list[str]:
    """Name what each sample is held out with: its group, or its batch if that is asked for."""
    if not validation.by_batch:
        return group_names(samples)
    batches = [each.batch for each in samples]
    if len(set(batches) - {""}) < 2:
        raise Problem(
            "Holding out by batch needs two batches or more. Give the samples their batches in "
            "Collect, or name the column with --batch."
        )
    if without := [each.name for each in samples if not each.batch]:
        raise Problem(
            f"{len(without)} of the samples, such as {without[0]}, have no batch to be held out "
            "with. Give them one, or exclude them."
        )
    return batches


def batch_notes(samples: Sequence[Sample], validation: ValidationSettings) -> list[str]:
    """Say so if holding out by batch splits groups, as with a garden that is picked every year."""
    pairs = {(each.group, each.batch) for each in samples if each.group and validation.by_batch}
    split = sum(count > 1 for count in Counter(group for group, _ in pairs).values())
    words = "groups span several batches, so the score is for a new batch of known groups."
    return [f"{split} {words}"] if split else []


def check_inputs(dataset: Dataset, recipes: Sequence[Recipe], test: Dataset | None) -> list[str]:
    """Check that the samples have classes for labels, and the readings that the recipes need."""
    samples = labelled(dataset)
    if not samples:
        raise Problem(f"No sample in {dataset.name} has a label.")
    notes = _check_labels(dataset)
    check_readings(recipes, samples)
    if unlabelled := len(dataset.samples) - len(samples):
        notes.append(f"{unlabelled} of the samples have no label and are left out.")
    if test:
        notes += check_second_labels(list(dataset.balance), test)
    elif not any(group_names(samples)):
        notes.append(NO_GROUPS)
    return notes


def check_second_labels(classes: Sequence[str], test: Dataset) -> list[str]:
    """Check that a second dataset can score a model of `classes`."""
    if not test.balance:
        raise Problem(f"No sample in {test.name} has a label.")
    unknown = set(test.balance) - set(classes)
    if len(classes) == 1 or not unknown:
        return []
    if unknown == set(test.balance):
        raise Problem(f"{test.name} has none of the model's classes: {_listed(set(classes))}.")
    return [f"{_listed(unknown)}: only in {test.name}, so never graded right."]


def check_new_labels(classes: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Check the labels with which a model of `classes` is to be updated."""
    unknown = set(labels) - set(classes)
    if not unknown:
        return []
    if len(classes) == 1:
        raise Problem(
            f"This identity model knows only {classes[0]}. To add {_listed(unknown)}, "
            "train a new model."
        )
    if unknown == set(labels) and len(unknown) > 1:
        raise Problem(
            f"The new labels are {_listed(unknown)}, and none is among the model's classes: "
            f"{_listed(set(classes))}. Is the label column the right one?"
        )
    if once := {name for name in unknown if labels.count(name) == 1}:
        raise Problem(
            f"{_listed(once)}: on one new sample only, and not among the model's classes, "
            f"{_listed(set(classes))}. Correct the label, or label more samples of that class."
        )
    return [f"{_listed(unknown)}: new to the model, and learned from the new samples alone."]


def check_groups(splitter: GroupSplitter, by_batch: bool = False) -> list[str]:
    """Check that there are enough samples and groups to hold some out."""
    count = len(splitter.labels)
    extra = count - len(np.unique(splitter.duplicates))
    duplicates = f"{extra} of the samples are duplicates, and count once. " if extra else ""
    if count < LEAST_SAMPLES:
        raise Problem(
            f"{duplicates}Validation needs at least {LEAST_SAMPLES} labelled samples, not "
            f"{count}. Twenty in each class is a good start."
        )
    unit = "batch" if by_batch else "group" if splitter.has_groups else "sample"
    source = {"batch": " from other batches", "group": " from other groups"}.get(unit, "")
    lone = {name for name, n in splitter.group_counts(splitter.everyone).items() if n == 1}
    if not splitter.can_validate(splitter.everyone):
        raise Problem(
            f"{duplicates}{_listed(lone)}: found in one {unit} only, so nothing could be held out "
            f"to test on. Add samples{source}."
        )
    notes = []
    if lone:
        notes.append(f"{_listed(lone)}: found in one {unit} only, so learned but not validated.")
    balance = Counter(splitter.labels.tolist())
    if few := {name for name, size in balance.items() if size < _FEW_IN_A_CLASS} - lone:
        notes.append(f"{_listed(few)}: fewer than {_FEW_IN_A_CLASS} samples, so recall is rough.")
    if extra:
        notes.append(f"{extra} of the samples are duplicates, kept on one side of every split.")
    return notes


def check_overlap(
    name: str, groups: Indices, training: Indices, second: Indices, unseen: Indices
) -> list[str]:
    """Say what a second dataset shares with the training samples. `unseen` are its own."""
    if not len(unseen):
        raise Problem(f"{name} has no usable sample that is not also in the training data.")
    notes = []
    if repeated := len(second) - len(unseen):
        notes.append(f"{repeated} samples of {name} are in the training data, and are not scored.")
    if shared := len(np.intersect1d(groups[training], groups[unseen])):
        notes.append(f"{shared} groups are named in both datasets, so the score may flatter.")
    return notes


def _check_labels(dataset: Dataset) -> list[str]:
    balance = dataset.balance
    if len(balance) == 1:
        return [
            f"Every sample is {next(iter(balance))}, so this is an identity model: "
            "it tells whether a sample is like these, or is not. What it holds back is not known "
            "until it is scored on a second dataset with other products."
        ]
    if not set(balance) <= set(dataset.scale) and _are_measurements(balance):
        raise Problem(
            f"The labels are {len(balance)} different numbers, such as {next(iter(balance))}: "
            "measurements, not classes. Choose the column of classes, or give the grades names. "
            "To predict the numbers, take the column as a property, or name it with --target."
        )
    if len(balance) > MOST_CLASSES:
        raise Problem(
            f"There are {len(balance)} different labels, and the limit is {MOST_CLASSES}. "
            "Is the label column the right one?"
        )
    if len(balance) > _MOST_NUMBERED_GRADES and all(map(_NUMBER.fullmatch, balance)):
        return [f"The labels are numbers, and each of the {len(balance)} is taken for a class."]
    return []


def _are_measurements(balance: Counter[str]) -> bool:
    """Numbered grades are few, or go in wholes or halves, and each has several samples."""
    numbers = [match for match in map(_NUMBER.fullmatch, balance) if match]
    if len(numbers) < max(0.9 * len(balance), LEAST_SAMPLES):
        return False
    fractions = {match["fraction"][1:] for match in numbers if match["fraction"]}
    typical_size = float(np.median(list(balance.values())))
    if fractions - {"5"}:
        return len(numbers) > _MOST_FRACTIONAL_GRADES or typical_size <= 2
    many = len(numbers) > _MOST_NUMBERED_GRADES
    return typical_size <= 1 or (many and (bool(fractions) or typical_size < _FEW_IN_A_CLASS))


def check_readings(recipes: Sequence[Recipe], samples: Sequence[Sample]) -> None:
    if not recipes:
        raise Problem("The samples have no kind of reading in common, so no recipe fits them all.")
    for recipe in recipes:
        for need in sorted(recipe.needs):
            if not any(need in kinds_in([sample]) for sample in samples):
                raise Problem(
                    f"{recipe.name} needs a {need} of each sample, and these samples have none."
                )


def _listed(names: set[str]) -> str:
    shown = sorted(names)[:8]
    more = f" and {len(names) - len(shown)} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more
