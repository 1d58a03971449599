"""The space that sound spectra span, and the gross outliers that lie far from it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats
from workbench.features.spectra import noise_levels

GROSS = 6.0
"""A gross outlier lies this many times farther out than nine spectra in ten."""

_NOVEL = GROSS / 2
_COMPONENTS = 8
_CORE_SHARE = 0.8
_MOST_FITTED = 400
_LEAST_BATCH = 3


@dataclass(frozen=True, eq=False)
class SpectralSpace:
    """Principal components (components, points) about a mean, and the spread along each.

    Points are first divided by their `noise`, so that a noisy end hides nothing elsewhere.
    """

    mean: Floats
    noise: Floats
    loadings: Floats
    spreads: Floats

    @classmethod
    def fit(cls, spectra: Floats) -> Self:
        spectra = spectra[:: len(spectra) // _MOST_FITTED + 1]
        mean, noise = spectra.mean(axis=0), noise_levels(spectra)
        _, singular, loadings = np.linalg.svd((spectra - mean) / noise, full_matrices=False)
        count = max(min(_COMPONENTS, len(spectra) // 4, spectra.shape[1] // 3), 1)
        spreads = singular[:count] / np.sqrt(len(spectra))
        return cls(mean, noise, loadings[:count], np.maximum(spreads, 1e-6 * spreads[0] + 1e-12))

    def distances(self, spectra: Floats) -> Floats:
        """Return (spectra, 4): Hotelling's T, the residual's length and largest jump, faintness.

        Faintness is how many times flatter than the mean a spectrum is. Where baselines vary
        widely, an empty scan lies near enough in the other three.
        """
        centred = (spectra - self.mean) / self.noise
        scores = centred @ self.loadings.T
        residuals = centred - scores @ self.loadings
        rounding = 1e-6 * self.spreads[0]
        contrast = self.mean.std()
        return np.column_stack(
            [
                np.linalg.norm(scores / self.spreads, axis=1),
                np.linalg.norm(residuals, axis=1) + rounding,
                np.abs(np.diff(residuals)).max(axis=1) + rounding,
                np.maximum(contrast / (spectra.std(axis=1) + 1e-3 * contrast + 1e-300), 1),
            ]
        )


@dataclass(frozen=True, eq=False)
class SpectralNovelty:
    """A space, and the largest `distances` in it that are familiar."""

    space: SpectralSpace
    limits: Floats

    @classmethod
    def fit(cls, spectra: Floats) -> Self:
        distances = held_out_distances(spectra, np.ones(len(spectra), dtype=bool))
        return cls(SpectralSpace.fit(spectra), _NOVEL * np.quantile(distances, 0.9, axis=0))

    def novelty_scores(self, spectra: Floats) -> Floats:
        """Return each spectrum's distance as a multiple of the limit: above 1 it is novel."""
        return (self.space.distances(spectra) / np.maximum(self.limits, 1e-12)).max(axis=1)


def held_out_distances(spectra: Floats, fitted: NDArray[np.bool_]) -> Floats:
    """Give each spectrum its `distances` in a space of the `fitted` ones that it had no part in."""
    folds = np.arange(len(spectra)) * 4 // len(spectra)
    distances = np.empty((len(spectra), 4))
    for fold in np.unique(folds):
        others = fitted & (folds != fold)
        space = SpectralSpace.fit(spectra[others if others.any() else folds != fold])
        distances[folds == fold] = space.distances(spectra[folds == fold])
    return distances


def outlyingness(spectra: Floats, batches: NDArray[np.str_]) -> Floats:
    """Return each spectrum's distance as a multiple of the limit: above 1 it is a gross outlier.

    The space is that of the most central spectra, so that outliers cannot hide one another. A
    batch that lies far out as a whole is a new harvest, so its spectra are judged by its median.
    """
    offsets = (spectra - np.median(spectra, axis=0)) / noise_levels(spectra)
    sizes = np.column_stack([np.linalg.norm(each, axis=1) for each in (offsets, np.diff(offsets))])
    ratios = _ratios(sizes).max(axis=1)
    core = ratios <= np.quantile(ratios, _CORE_SHARE)
    for _ in range(2):
        each_way = _ratios(held_out_distances(spectra, core))
        for batch in np.unique(batches[batches != ""]):
            if (own := batches == batch).sum() >= _LEAST_BATCH:
                each_way[own] /= np.maximum(np.median(each_way[own], axis=0), 1)
        ratios = each_way.max(axis=1)
        core = ratios <= _NOVEL
    return ratios / GROSS


def _ratios(distances: Floats) -> Floats:
    return distances / np.maximum(np.quantile(distances, 0.9, axis=0, method="lower"), 1e-12)
