"""A numeric target: its values, and splits that spread them evenly and keep groups whole."""

from dataclasses import dataclass, replace

import numpy as np

from instruments.readings import Floats, Indices
from workbench.validation.splits import GroupSplitter, Split, ValidationSettings

_FEW_SAMPLES = 400
_STRATA = 5


@dataclass(frozen=True, eq=False)
class NumericTarget:
    """`values` has one entry for each sample of `splitter`, and NaN where there is none."""

    name: str
    unit: str
    values: Floats
    splitter: GroupSplitter

    @property
    def known(self) -> Indices:
        return np.flatnonzero(np.isfinite(self.values))

    def splits(self, settings: ValidationSettings, among: Indices) -> list[Split]:
        """Split the samples `among`, stratified by value where the groups allow it."""
        strata = np.zeros(len(self.values), dtype=int)
        rising = among[np.argsort(self.values[among], kind="stable")]
        strata[rising] = np.arange(len(among)) * _STRATA // len(among)
        splitter = replace(self.splitter, labels=strata.astype("U1"))
        if min(splitter.group_counts(among).values()) < settings.folds:
            splitter = replace(splitter, labels=np.full(len(strata), ""))
        return splitter.splits(settings, among)

    def inner_splits(self, training: Indices) -> list[Split]:
        """Split a training part again, to choose in. A single group is split by its samples."""
        settings = ValidationSettings(folds=5 if len(training) < _FEW_SAMPLES else 3, repeats=1)
        ungrouped = replace(self, splitter=self.splitter.ignoring_groups())
        return self.splits(settings, training) or ungrouped.splits(settings, training)
