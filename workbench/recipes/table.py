"""A recipe's features for many samples, with all that training and a model need to know of them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from instruments.readings import Floats, Indices
from workbench.recipes.extractor import SampleFeatures
from workbench.recipes.novelty_features import number_duplicates
from workbench.samples import Sample
from workbench.validation.splits import GroupSplitter, Names, number_groups

TEXT_COLUMNS = ("ids", "names", "labels", "groups", "batches")
_PSEUDONYM = "sha256:"


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """The features, labels and groups of many samples. All but `rows` have one entry a sample.

    `vectors` is (samples, features): the feature sets side by side, each `widths` wide. Where a
    recipe learns from single readings or augmented photos, those are the `rows`, and `owners`
    gives each one's sample; otherwise both are empty. `spots` are as in a `SampleFeatures`.
    """

    feature_names: tuple[str, ...]
    widths: tuple[int, ...]
    vectors: Floats
    rows: Floats
    owners: Indices
    novelty: dict[str, Floats]
    previews: tuple[bytes, ...]
    spots: tuple[Floats, ...]
    ids: Names
    names: Names
    labels: Names
    groups: Names
    batches: Names

    @classmethod
    def of(
        cls, samples: Sequence[Sample], extracted: Sequence[SampleFeatures], axis: Sequence[float]
    ) -> "FeatureTable":
        first = extracted[0]
        rows = [each.rows for each in extracted]
        extra = [each for each in rows if each is not None]
        points = [f"{position:.8g}" for position in axis]
        return cls(
            feature_names=tuple(name for block in first.blocks for name in block.names or points),
            widths=tuple(len(block.vector) for block in first.blocks),
            vectors=np.array([each.vector for each in extracted]),
            rows=np.vstack(extra) if extra else np.empty((0, len(first.vector))),
            owners=np.repeat(np.arange(len(extra)), np.array([len(r) for r in extra], dtype=int)),
            novelty={
                str(name): np.array([each.novelty[name] for each in extracted])
                for name in first.novelty
            },
            previews=tuple(each.preview for each in extracted),
            spots=tuple(each.spots for each in extracted),
            ids=np.array([sample.id for sample in samples]),
            names=np.array([sample.name for sample in samples]),
            labels=np.array([sample.label for sample in samples]),
            groups=np.array(group_names(samples)),
            batches=np.array([sample.batch for sample in samples]),
        )

    def __len__(self) -> int:
        return len(self.vectors)

    @property
    def fitting_bytes(self) -> int:
        """About what one fit holds at once: its samples as taken, pretreated, scaled, centred."""
        return 4 * (self.vectors.nbytes + self.rows.nbytes)

    def splitter(self) -> GroupSplitter:
        copies = number_duplicates(self.novelty)
        return GroupSplitter(self.labels, number_groups(self.groups, copies), copies)

    def training(self, samples: Indices, use_rows: bool = True) -> tuple[Floats, Names]:
        """Return the training rows and labels of these samples, with their readings or copies."""
        if not (use_rows and len(self.rows)):
            return self.vectors[samples], self.labels[samples]
        taught = np.isin(self.owners, samples)
        return self.rows[taught], self.labels[self.owners[taught]]

    def novelty_of(self, samples: Indices) -> dict[str, Floats]:
        return {name: values[samples] for name, values in self.novelty.items()}

    def take(self, samples: Indices) -> "FeatureTable":
        """Keep only these samples, which must be in ascending order."""
        if len(samples) == len(self):
            return self
        taught = np.isin(self.owners, samples)
        texts: dict[str, Any] = {column: getattr(self, column)[samples] for column in TEXT_COLUMNS}
        return replace(
            self,
            vectors=self.vectors[samples],
            rows=self.rows[taught],
            owners=np.searchsorted(samples, self.owners[taught]),
            novelty=self.novelty_of(samples),
            previews=tuple(self.previews[sample] for sample in samples),
            spots=tuple(self.spots[sample] for sample in samples),
            **texts,
        )

    def followed_by(self, other: "FeatureTable") -> "FeatureTable":
        texts: dict[str, Any] = {
            column: np.concatenate([getattr(self, column), getattr(other, column)])
            for column in TEXT_COLUMNS
        }
        # An exported model has pseudonyms, and its groups must still tie with those of their names.
        names = {pseudonym(name): name for name in other.groups}
        texts["groups"] = np.array([names.get(name, name) for name in texts["groups"]])
        return replace(
            self,
            vectors=np.vstack([self.vectors, other.vectors]),
            rows=np.vstack([self.rows, other.rows]),
            owners=np.concatenate([self.owners, other.owners + len(self)]),
            novelty={
                name: np.vstack([own, other.novelty[name]]) for name, own in self.novelty.items()
            },
            previews=self.previews + other.previews,
            spots=self.spots + other.spots,
            **texts,
        )


def pseudonym(name: str) -> str:
    """Return what stands for a group's or batch's name in an exported model."""
    if not name or name.startswith(_PSEUDONYM):
        return name
    return _PSEUDONYM + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


def group_names(samples: Sequence[Sample]) -> list[str]:
    """Give each sample's group. Where none has one, the batches are the groups, if several."""
    if any(sample.group for sample in samples) or len({each.batch for each in samples}) == 1:
        return [sample.group for sample in samples]
    return [sample.batch for sample in samples]
