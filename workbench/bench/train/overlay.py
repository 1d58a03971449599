"""One sample's spectrum among others, and the bands in which it is unusual."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.bench.collect.spectra_pca import SpectraMatrix, load_spectra_matrix
from workbench.explanations.bands import Profile
from workbench.explanations.explainer import Explainer, Topic
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.project.datasets import StoredDataset

_MOST_A_SERIES = 100
_NEAREST_SHARE = 0.2

STANDS_OUT = 3.0
"""The multiple of its usual residual from which a band is more than ordinary variation."""

Company = Mapping[str, Indices]
"""Named series of a model's training samples, as positions in its table."""


@dataclass(frozen=True, eq=False)
class Overlay:
    """The first row of `spectra` is the sample, and `keys` has the series of each of the others.

    `deviations` are in multiples of each band's usual residual.
    """

    spectra: SpectraMatrix
    keys: list[str]
    deviations: Profile | None
    excluded: bool

    @property
    def marked_bands(self) -> list[tuple[float, float]]:
        """The ends of the band that is furthest off, and of any others that stand out with it."""
        if (found := self.deviations) is None:
            return []
        furthest = found.values.max()
        marked = found.values >= min(furthest, max(STANDS_OUT, furthest / 4))
        goes_on = marked & np.roll(marked, -1) & found.joined
        firsts, lasts = marked & ~np.roll(goes_on, 1), marked & ~goes_on
        return list(zip(found.x[firsts].tolist(), found.x[lasts].tolist(), strict=True))

    def values(self, centred: bool) -> Floats:
        """Give the spectra as measured, or less the mean of the first series."""
        y = self.spectra.y
        if not (centred and self.keys):
            return y
        return y - y[1:][np.array(self.keys) == self.keys[0]].mean(axis=0)


def of_classes(model: AnyModel, labels: Sequence[str]) -> Company:
    return {label: np.flatnonzero(model.table.labels == label) for label in labels if label}


def nearest_in_value(model: NumericModel, target: str, value: float) -> Indices:
    """Find the fifth of the training samples whose reference values are nearest to `value`."""
    gaps = np.abs(model.references[:, model.card.position(target)] - value)
    return np.argsort(gaps)[: int(np.ceil(_NEAREST_SHARE * np.isfinite(gaps).sum()))]


def overlay(
    model: AnyModel,
    dataset: StoredDataset,
    sample_id: str,
    company: Company,
    with_bands: bool,
    progress: Progress = unwatched,
) -> Overlay:
    """Load a sample of the model's dataset with its company, of which a large series is thinned."""
    sample, key_by_id = dataset.sample(sample_id), {sample_id: ""}
    for key, rows in company.items():
        for each in model.table.ids[rows[:: len(rows) // _MOST_A_SERIES + 1]].tolist():
            key_by_id.setdefault(each, key)
    spectra = load_spectra_matrix(dataset, list(key_by_id), progress)
    if spectra is None or spectra.ids[0] != sample_id:
        raise Problem(f"{sample.name} has no spectrum on the axis of the others.")
    deviations = None
    if with_bands:
        with suppress(Problem):  # A scan that the model refuses can still be looked at.
            deviations = Explainer(model).explain(sample, Topic.UNFAMILIAR, progress).bands
    excluded = any(row.excluded for row in dataset.rows() if row.id == sample_id)
    return Overlay(spectra, [key_by_id[each] for each in spectra.ids[1:]], deviations, excluded)
