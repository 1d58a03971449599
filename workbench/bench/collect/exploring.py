"""A look at a dataset's spectra before training: on one axis, pretreated, and as PCA scores."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from instruments.conversion import conform
from instruments.errors import FileProblem, Problem
from instruments.readings import Floats, Kind, Spectrum, Unit
from workbench.progress import Progress, unwatched
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.recipes.steps import Pretreatment

# More would show nothing new, and each costs some 33 kB several times over.
MOST_EXPLORED = 3000
_LEAST_POINTS = 5


@dataclass(frozen=True, eq=False)
class Stack:
    """The mean spectrum of each of the samples `ids`, as `y` (samples, points) over a rising `x`.

    `misfits` counts the samples that cannot be brought to that axis.
    """

    ids: list[str]
    x: Floats
    y: Floats
    x_unit: Unit
    y_kind: Kind
    misfits: int


@dataclass(frozen=True, eq=False)
class Treated:
    """A stack's spectra within a range and pretreated, with their first two PCA scores."""

    stack: Stack
    x: Floats
    y: Floats
    scores: Floats
    explained: tuple[float, ...]


def explored(rows: Sequence[SampleRow]) -> list[SampleRow]:
    """Pick the samples to draw. Ids are random, so the lowest are a fair pick that stays put."""
    with_spectra = (row for row in rows if row.spectra and not row.excluded)
    return sorted(with_spectra, key=lambda row: row.id)[:MOST_EXPLORED]


def stack_spectra(
    dataset: StoredDataset, ids: Sequence[str], progress: Progress = unwatched
) -> Stack | None:
    """Bring these samples to their commonest axis, unit and kind."""
    spectra: dict[str, list[Spectrum]] = {}
    for done, sample_id in enumerate(ids):
        progress(done, len(ids), "Loading")
        # A sample that has since been removed, or is damaged, is only missing from a picture.
        with suppress(Problem):
            spectra[sample_id] = dataset.sample(sample_id).spectra
    layouts = {sample_id: _layout(each[0]) for sample_id, each in spectra.items() if each}
    if not layouts:
        return None
    ((commonest, _),) = Counter(layouts.values()).most_common(1)
    usual = next(spectra[key][0] for key, layout in layouts.items() if layout == commonest)
    means = {}
    for sample_id in layouts:
        with suppress(FileProblem):
            readings = spectra.pop(sample_id)
            values = [conform(each, usual.x, usual.x_unit, usual.y_kind) for each in readings]
            means[sample_id] = np.mean(values, axis=0)
    if not means:
        return None
    rising = np.argsort(usual.x)
    y = np.array([mean[rising] for mean in means.values()])
    return Stack(list(means), usual.x[rising], y, usual.x_unit, usual.y_kind, len(ids) - len(y))


def treat(stack: Stack, band: tuple[float, float], settings: Pretreatment) -> Treated:
    """Do to the spectra what a recipe with this range and pretreatment would."""
    from workbench.learning.pca import ExactPCA  # Late: scikit-learn takes seconds to import.
    from workbench.recipes.fitting import fit_chain, pretreatment_steps

    within = (stack.x >= band[0]) & (stack.x <= band[1])
    needed = settings.window if settings.derivative else _LEAST_POINTS
    if within.sum() < needed:
        raise Problem(f"The range holds {within.sum()} points, and {needed} are needed. Widen it.")
    _, y = fit_chain(pretreatment_steps(settings), stack.y[:, within])
    pca = ExactPCA(2)
    _, scores = fit_chain([pca], y)
    return Treated(stack, stack.x[within], y, scores, tuple(pca.explained_variance_ratio_))


def _layout(spectrum: Spectrum) -> tuple[object, ...]:
    return len(spectrum.x), spectrum.x[0], spectrum.x[-1], spectrum.x_unit, spectrum.y_kind
