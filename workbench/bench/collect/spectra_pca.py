"""A dataset's spectra for plotting: on one axis, pretreated, and as PCA scores."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from instruments.conversion import conform
from instruments.errors import FileProblem, Problem
from instruments.readings import Floats, Kind, Unit
from workbench.progress import Progress, unwatched
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.presets import preset
from workbench.recipes.recipe import Changes
from workbench.recipes.steps import Pretreatment
from workbench.samples import Sample

# More would show nothing new, and each costs some 33 kB several times over.
MOST_PLOTTED = 3000
_LEAST_POINTS = 5
_PLOTTED_COMPONENTS = 10


@dataclass(frozen=True, eq=False)
class SpectraMatrix:
    """The mean spectrum of each of the samples `ids`, as `y` (samples, points) over a rising `x`.

    `misfits` counts the samples that cannot be brought to that axis.
    """

    ids: list[str]
    names: list[str]
    x: Floats
    y: Floats
    x_unit: Unit
    y_kind: Kind
    misfits: int

    def range_settings(self, low: float, high: float) -> dict[str, float | None]:
        """Give a band as a recipe's range, rounded outwards. An end not moved in stays open."""
        return {
            "range_from": max(math.floor(100 * low), 0) / 100 if low > self.x[0] else None,
            "range_to": math.ceil(100 * high) / 100 if high < self.x[-1] else None,
        }

    def only(self, axis: Floats) -> "SpectraMatrix":
        """Keep the points that are in `axis`."""
        kept = np.isin(self.x, axis)
        return replace(self, x=self.x[kept], y=self.y[:, kept])


@dataclass(frozen=True, eq=False)
class PretreatedSpectra:
    """Spectra within a range and pretreated, with their leading PCA scores."""

    stack: SpectraMatrix
    pretreatment: Pretreatment
    x: Floats
    y: Floats
    scores: Floats
    explained: tuple[float, ...]

    @property
    def settings(self) -> Changes:
        """What makes a recipe treat the spectra alike."""
        return dict(self.pretreatment) | self.stack.range_settings(self.x[0], self.x[-1])


def plotted_rows(rows: Sequence[SampleRow]) -> list[SampleRow]:
    """Pick the samples to draw. Ids are random, so the lowest are a fair pick that stays put."""
    with_spectra = (row for row in rows if row.spectra and not row.excluded)
    return sorted(with_spectra, key=lambda row: row.id)[:MOST_PLOTTED]


def load_spectra_matrix(
    dataset: StoredDataset, ids: Sequence[str], progress: Progress = unwatched
) -> SpectraMatrix | None:
    samples = []
    for done, sample_id in enumerate(ids):
        progress(done, len(ids), "Loading")
        # A sample that has since been removed, or is damaged, is only missing from a picture.
        with suppress(Problem):
            samples.append(dataset.sample(sample_id))
    with suppress(Problem):
        return spectra_matrix(samples)
    return None


def spectra_matrix(samples: Sequence[Sample]) -> SpectraMatrix:
    """Bring samples to the axis, unit and kind that a model of them would expect."""
    scanned = [sample for sample in samples if sample.spectra]
    usual = input_spec_of(preset("nir-origin"), scanned)
    means = {}
    for sample in scanned:
        with suppress(FileProblem):
            spectra = usual.spectra_on(sample, usual.points_channel)
            values = [conform(each, usual.x, usual.x_unit, usual.y_kind) for each in spectra]
            if np.isfinite(values).all():
                means[sample.id] = np.mean(values, axis=0)
    if not means:
        raise Problem("The spectra have no axis in common.")
    y = np.array(list(means.values()))
    names = list({each.id: each.name for each in scanned if each.id in means}.values())
    misfits = len(scanned) - len(y)
    return SpectraMatrix(list(means), names, usual.x, y, usual.x_unit, usual.y_kind, misfits)


def pretreat(
    stack: SpectraMatrix, band: tuple[float, float], settings: Pretreatment
) -> PretreatedSpectra:
    """Do to the spectra what a recipe with this range and pretreatment would."""
    from workbench.estimators.pca import (
        PrincipalComponents,  # Late: scikit-learn takes seconds to import.
    )
    from workbench.recipes.fitting import fit_chain, pretreatment_steps

    within = (stack.x >= band[0]) & (stack.x <= band[1])
    needed = settings.window if settings.derivative else _LEAST_POINTS
    if within.sum() < needed:
        raise Problem(f"The range holds {within.sum()} points, and {needed} are needed. Widen it.")
    _, y = fit_chain(pretreatment_steps(settings), stack.y[:, within])
    pca = PrincipalComponents(_PLOTTED_COMPONENTS)
    _, scores = fit_chain([pca], y)
    explained = tuple(pca.explained_variance_ratio_)
    return PretreatedSpectra(stack, settings, stack.x[within], y, scores, explained)
