"""One sample's spectrum among others, and the bands in which it is unusual."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.bench.collect.spectra_pca import SpectraMatrix, load_spectra_matrix
from workbench.explanations.bands import Profile, band_numbers
from workbench.explanations.explainer import Explainer, Topic
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.project.datasets import StoredDataset

_MOST_A_SERIES = 100
_NEAREST_SHARE = 0.2
_STANDS_OUT = 3.0
"""The multiple of its usual residual from which a band is more than ordinary variation."""

Company = Mapping[str, Indices]
"""Named series of a model's training samples, as positions in its table."""


@dataclass(frozen=True, eq=False)
class Overlay:
    """The first row of `spectra` is the sample, and `keys` has the series of each of the others.

    `deviations` are in multiples of each band's usual residual. Where no band stands out in them,
    `shares` has each band's share of the sample's T2 or Q, whichever is further past its limit.
    """

    spectra: SpectraMatrix
    keys: list[str]
    deviations: Profile | None
    shares: Profile | None
    excluded: bool

    @property
    def marked_bands(self) -> list[tuple[float, float]]:
        """The ends of the bands that stand out, or else of those that make up half the shares."""
        if found := self.shares:
            marked = found.values >= _leading_half(found)[0]
        elif found := self.deviations:
            marked = found.values >= max(_STANDS_OUT, found.values.max() / 4)
        else:
            return []
        goes_on = marked & np.roll(marked, -1) & found.joined
        firsts, lasts = marked & ~np.roll(goes_on, 1), marked & ~goes_on
        return list(zip(found.x[firsts].tolist(), found.x[lasts].tolist(), strict=True))

    @property
    def marked_share(self) -> float:
        return _leading_half(self.shares)[1] if self.shares else 0.0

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
    deviations = shares = None
    if with_bands:
        with suppress(Problem):  # A scan that the model refuses can still be looked at.
            deviations = Explainer(model).explain(sample, Topic.UNFAMILIAR, progress).bands
    if deviations and deviations.values.max() < _STANDS_OUT and isinstance(model, Model):
        shares = _distance_shares(model, sample_id, deviations)
    excluded = any(row.excluded for row in dataset.rows() if row.id == sample_id)
    keys = [key_by_id[each] for each in spectra.ids[1:]]
    return Overlay(spectra, keys, deviations, shares, excluded)


def _distance_shares(model: Model, sample_id: str, axis: Profile) -> Profile | None:
    # Late: scikit-learn takes seconds to import.
    from workbench.bench.train.diagnostics import pretreated_spectra
    from workbench.estimators.hotelling import contributions, hotelling

    if (spectra := pretreated_spectra(model)) is None:
        return None
    row, found = model.table.ids.tolist().index(sample_id), hotelling(spectra)
    t2, q = contributions(spectra, row)
    is_q = found.q[row] / found.q_limit > found.t2[row] / found.t2_limit
    (name, parts), bands = ("Q", q) if is_q else ("T²", t2), band_numbers(axis.x)
    return replace(axis, series={name: (np.bincount(bands, parts) / parts.sum())[bands]})


def _leading_half(shares: Profile) -> tuple[float, float]:
    """Give the least share among the largest that make up half, and what they make up."""
    _, firsts = np.unique(band_numbers(shares.x), return_index=True)
    falling = np.sort(shares.values[firsts])[::-1]
    last = np.argmax(falling.cumsum() >= 0.5)
    return float(falling[last]), float(falling.cumsum()[last])
