"""Splitting samples into those that train and those that are held out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from instruments.readings import Indices

Names = NDArray[np.str_]


class ValidationSettings(BaseModel):
    """How a recipe is validated. What `hold_out` names always stays on one side of a split."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    method: Literal["folds", "split"] = Field("folds", title="Method")
    folds: int = Field(5, ge=2, le=100, title="Folds")
    held_out_share: float = Field(0.3, ge=0.05, le=0.9, title="Share held out")
    repeats: int = Field(3, ge=1, le=1000, title="Repeats")
    seed: int = Field(0, ge=0, le=2**31 - 1, title="Random seed")
    hold_out: Literal["groups", "batches"] = Field("groups", title="Hold out")

    @property
    def by_batch(self) -> bool:
        return self.hold_out == "batches"


class Split(NamedTuple):
    """Positions of the training and held-out samples, and the repeat they belong to."""

    train: Indices
    test: Indices
    repeat: int = 0


@dataclass(frozen=True)
class GroupSplitter:
    """Stratified splits that keep groups and duplicates whole. One entry a sample.

    Samples with the same number in `groups` are held out together. Samples with the same number
    in `duplicates` are duplicates: while one is held out, the others do not train.
    """

    labels: Names
    groups: Indices
    duplicates: Indices

    @property
    def everyone(self) -> Indices:
        return np.arange(len(self.labels))

    @property
    def has_groups(self) -> bool:
        """Whether any group ties more than a sample and its duplicates."""
        return len(np.unique(self.groups)) < len(np.unique(self.duplicates))

    def only(self, samples: Indices) -> "GroupSplitter":
        return GroupSplitter(self.labels[samples], self.groups[samples], self.duplicates[samples])

    def ignoring_groups(self) -> "GroupSplitter":
        return GroupSplitter(self.labels, self.duplicates, self.duplicates)

    def group_counts(self, among: Indices) -> dict[str, int]:
        """Count the groups in which each class occurs."""
        labels, groups = self.labels[among], self.groups[among]
        return {str(name): len(np.unique(groups[labels == name])) for name in np.unique(labels)}

    def can_validate(self, among: Indices) -> bool:
        """Tell whether two classes, or the only one, can be learned and tried in other groups."""
        needed = min(2, len(np.unique(self.labels)))
        return sum(count > 1 for count in self.group_counts(among).values()) >= needed

    def splits(self, settings: ValidationSettings, among: Indices) -> list[Split]:
        """Split the samples `among`. A class found in one group only is never scored."""
        lone = [name for name, count in self.group_counts(among).items() if count == 1]
        labels, groups = self.labels[among], self.groups[among]
        one_by_one = settings.method == "folds" and len(np.unique(groups)) <= settings.folds
        random = np.random.default_rng(settings.seed)
        splits = []
        for repeat in range(1 if one_by_one else settings.repeats):
            if one_by_one:
                parts = [groups == group for group in np.unique(groups)]
            elif settings.method == "folds":
                folds = deal_groups(
                    labels, groups, np.full(settings.folds, 1 / settings.folds), random
                )
                parts = [folds == fold for fold in range(settings.folds)]
            else:
                parts = [hold_out(labels, groups, settings.held_out_share, random)]
            for held in parts:
                test = among[held & ~np.isin(labels, lone)]
                train = self.without_duplicates_of(test, among[~held])
                if len(test) and len(train):
                    splits.append(Split(train, test, repeat))
        return splits

    def describe(self, settings: ValidationSettings) -> str:
        """Say in a phrase how `splits` divides all the samples."""
        count = len(np.unique(self.groups))
        units = settings.hold_out if self.has_groups else "samples"
        if settings.method == "folds" and count <= settings.folds:
            return f"each of {count} {units} held out in turn"
        repeats = "" if settings.repeats == 1 else f"{settings.repeats} repeats of "
        how = (
            f"stratified {settings.folds}-fold validation"
            if settings.method == "folds"
            else f"a split with {settings.held_out_share:.0%} held out"
        )
        return repeats + how + (f", {count} {units} kept whole" if self.has_groups else "")

    def without_duplicates_of(self, others: Indices, samples: Indices) -> Indices:
        return samples[~np.isin(self.duplicates[samples], self.duplicates[others])]


def number_groups(names: Names, duplicates: Indices) -> Indices:
    """Number the named groups. A sample with no name is grouped with its duplicates alone."""
    named = np.unique(names, return_inverse=True)[1]
    return np.where(names != "", named, len(names) + duplicates)


def deal_groups(
    labels: Names, groups: Indices, shares: NDArray[np.float64], random: np.random.Generator
) -> Indices:
    """Deal whole groups into parts that each get their share of every class; give each's part.

    scikit-learn's StratifiedGroupKFold makes equal parts only, and deals groups of unequal size
    the same way in every repeat.
    """
    group_of = np.unique(groups, return_inverse=True)[1]
    class_of = np.unique(labels, return_inverse=True)[1]
    content = np.zeros((group_of.max() + 1, class_of.max() + 1))
    np.add.at(content, (group_of, class_of), 1)
    content /= content.sum(axis=0)
    filled = np.zeros((len(shares), content.shape[1]))
    part_of = np.empty(len(content), dtype=np.intp)
    for group in random.permutation(len(content)):
        # The part with the least of this group's classes for its share; then the emptiest.
        crowding = (filled @ content[group] + 1e-9 * filled.sum(axis=1)) / shares
        part_of[group] = crowding.argmin()
        filled[part_of[group]] += content[group]
    return part_of[group_of]


def hold_out(
    labels: Names, groups: Indices, share: float, random: np.random.Generator
) -> NDArray[np.bool_]:
    """Mark whole groups, about `share` of every class and one group of each where there are two."""
    return deal_groups(labels, groups, np.array([1 - share, share]), random) == 1
