"""The bands that a model relies on, that speak for an answer, and that make a spectrum odd."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices, Kind, Unit
from workbench.estimators.spectral_space import SpectralSpace
from workbench.explanations.attribution import contributions
from workbench.explanations.response import NO_POINT, Member, SpectralResponse
from workbench.progress import Progress
from workbench.recipes.regression_candidates import range_starts

_BANDS = 32
_MOST_SWAPPED = 128
_REFITS = 3
# In usual residuals. A band further off than this has less say in what is expected elsewhere.
_TRUSTED_RESIDUAL = 3.0


@dataclass(frozen=True, eq=False)
class Profile:
    """Named `series` of values along a spectrum. All arrays are (points,).

    `spectrum` is one sample's, or else the training mean. `reference` is what it is compared with.
    A value is NaN at a point that has no part in it.
    """

    x: Floats
    x_unit: Unit
    y_kind: Kind
    spectrum: Floats
    series: Mapping[str, Floats]
    reference: Floats | None = None

    @property
    def values(self) -> Floats:
        """The first series, which for bands is the only one."""
        return next(iter(self.series.values()))

    @property
    def joined(self) -> NDArray[np.bool_]:
        """Whether each point has a next one, with no range cut out between them."""
        return ~np.isin(np.arange(1, len(self.x) + 1), [*range_starts(self.x), len(self.x)])

    @property
    def strongest(self) -> tuple[float, float]:
        """The ends of the band with the highest value."""
        within = self.x[self.values == np.nanmax(self.values)]
        return float(within.min()), float(within.max())


def band_numbers(x: Floats) -> Indices:
    """Number each point's band. Bands are about equally wide, and none spans a gap in the axis."""
    bands = np.arange(len(x)) * min(_BANDS, len(x) // 2) // len(x)
    starts = np.diff(bands, prepend=-1) > 0
    starts[range_starts(x)] = True
    return np.cumsum(starts) - 1


def partners(samples: int) -> tuple[Indices, Indices]:
    """Draw some samples, always the same, and for each another to swap values with."""
    drawn = np.random.default_rng(0).permutation(samples)[:_MOST_SWAPPED]
    return drawn, np.roll(drawn, 1)


def as_shares(changes: list[Floats]) -> Floats:
    """Give the root mean square of each array as a share of their sum."""
    sizes = np.array([np.sqrt(np.mean(each**2)) for each in changes])
    return sizes / max(sizes.sum(), 1e-300)


def band_importance(response: SpectralResponse, progress: Progress) -> Floats:
    """Return (points,): each band's share of the change in the answers when samples swap it."""
    bands, (own, other) = band_numbers(response.x), partners(len(response.inputs))
    changes = [np.zeros(1)] * (bands[-1] + 1)
    for done, member in enumerate(response.members):
        rows, lent = (member.pretreat(response.inputs[each]) for each in (own, other))
        before = member.head(rows)
        for band, inside in enumerate(_membership(bands, member.points)):
            progress(done * len(changes) + band, len(response.members) * len(changes), "")
            if inside.any():
                changes[band] = changes[band] + member.head(np.where(inside, lent, rows)) - before
    return as_shares(changes)[bands]


def band_contributions(
    response: SpectralResponse, inputs: Floats, references: list[Floats], contrast: Floats
) -> Floats:
    """Return (points,): what each band of one sample adds to `outputs @ contrast`.

    `references` has, for each member, the pretreated sample that adds nothing.
    """
    bands = band_numbers(response.x)
    totals = np.zeros(bands[-1] + 1)
    for member, reference in zip(response.members, references, strict=True):
        (point,) = member.pretreat(inputs[None])
        inside = _membership(bands, member.points)
        if member.weights is not None:
            totals += inside @ ((point - reference) * (member.weights @ contrast))
            continue

        def answer(rows: Floats, member: Member = member) -> Floats:
            return member.head(rows) @ contrast

        totals += contributions(answer, reference, point, inside * (point - reference))
    return totals[bands]


class UsualSpectra:
    """What some spectra (samples, points) over `x` lead one to expect of another."""

    def __init__(self, x: Floats, spectra: Floats) -> None:
        self._x, self._spectra = x, spectra

    def deviations(self, spectrum: Floats) -> tuple[Floats, Floats]:
        """Return the usual spectrum most like this one, and each band's distance from it.

        Both are (points,). The distance is in multiples of the band's usual residual. The
        principal components' scores are kept within their known range, so that an extreme
        spectrum of the usual kind shows too. A spectrum is never judged against itself.
        """
        others = self._spectra[:, 0] != spectrum[0]
        others[~others] = (self._spectra[~others] != spectrum).any(axis=1)
        if others.any() and not others.all():
            return UsualSpectra(self._x, self._spectra[others]).deviations(spectrum)
        space, scores, usual = self._fitted
        centred, trust = (spectrum - space.mean) / space.noise, np.ones(len(spectrum))
        for _ in range(_REFITS):
            weighted = space.loadings * trust
            own = np.linalg.solve(weighted @ space.loadings.T, weighted @ centred)
            ratios = self._by_band((centred - own @ space.loadings) ** 2) / usual
            trust = np.maximum(ratios / np.median(ratios + 1e-12) / _TRUSTED_RESIDUAL, 1) ** -2
        expected = own.clip(*scores) @ space.loadings
        return space.mean + expected * space.noise, self._by_band((centred - expected) ** 2) / usual

    @cached_property
    def _fitted(self) -> tuple[SpectralSpace, tuple[Floats, Floats], Floats]:
        """The space, the least and greatest scores in it, and the usual residual at each point."""
        space = SpectralSpace.fit(self._spectra)
        centred = (self._spectra - space.mean) / space.noise
        scores = centred @ space.loadings.T
        usual = self._by_band(((centred - scores @ space.loadings) ** 2).mean(axis=0))
        # A component can fit one band all but exactly, which must not make that band touchy.
        usual = np.maximum(usual, np.median(usual) + 1e-12)
        return space, (scores.min(axis=0), scores.max(axis=0)), usual

    @cached_property
    def _bands(self) -> Indices:
        return band_numbers(self._x)

    def _by_band(self, squares: Floats) -> Floats:
        """Give each point the root of the mean over its band."""
        return np.sqrt(np.bincount(self._bands, squares) / np.bincount(self._bands))[self._bands]


def _membership(bands: Indices, points: Indices) -> NDArray[np.bool_]:
    """Return (bands, columns): whether a member's column is a point of the band."""
    return (bands[points] == np.arange(bands[-1] + 1)[:, None]) & (points != NO_POINT)
