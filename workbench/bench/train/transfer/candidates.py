"""The ways to transfer that are tried, and how each is fitted."""

from typing import NamedTuple

import numpy as np

from instruments.readings import Floats
from workbench.bench.train.transfer.pairs import Pairs
from workbench.estimators.operations import squared_distances
from workbench.estimators.standardisation import (
    LowRankCorrection,
    fit_direct,
    fit_error_filter,
    fit_standardisation,
    standardise,
)
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.recipes.transfer import Method

_MOST_TRAINING_SPECTRA = 200


class Fit(NamedTuple):
    """The parts of a `Standardisation` that are learned. Call it on (samples, points)."""

    coefficients: Floats
    corrections: tuple[LowRankCorrection, ...] = ()

    def __call__(self, spectra: Floats) -> Floats:
        spectra = standardise(spectra, self.coefficients)
        for correction in self.corrections:
            spectra = correction(spectra)
        return spectra


class Candidate(NamedTuple):
    """A piecewise standardisation, then perhaps a `direct` one, then perhaps the filter."""

    method: Method
    window: int = 0
    damping: float = 0.0
    direct: bool = False

    def fit(self, first: Floats, second: Floats, training: Floats) -> Fit:
        if self.method is Method.NONE:
            return Fit(np.zeros((first.shape[1], 1)))
        fit = Fit(fit_standardisation(first, second, self.window, self.damping))
        if self.direct:
            fit = fit._replace(corrections=(fit_direct(first, fit(second)),))
        if self.method is Method.FILTER:
            last = fit_error_filter(first, fit(second), training)
            fit = fit._replace(corrections=(*fit.corrections, last))
        return fit


_CANDIDATES = (
    Candidate(Method.NONE),
    Candidate(Method.MEAN_DIFFERENCE),
    Candidate(Method.SLOPE_BIAS, 1, 1e-3),
    *(
        Candidate(Method.PDS, window, damping)
        for window in (11, 31)
        for damping in (1e-1, 1e-2, 1e-3, 1e-4)
    ),
    Candidate(Method.DIRECT, direct=True),
    Candidate(Method.DIRECT, 1, 1e-3, direct=True),
    Candidate(Method.FILTER),
    Candidate(Method.FILTER, 1, 1e-3),
    Candidate(Method.FILTER, 1, 1e-3, direct=True),
    Candidate(Method.FILTER, 31, 1e-1),
)


def candidates_for(training: Floats) -> list[Candidate]:
    """List the candidates, doing nothing first. The filter needs `training` spectra."""
    return [each for each in _CANDIDATES if len(training) or each.method is not Method.FILTER]


def training_spectra(model: AnyModel, pairs: Pairs) -> Floats:
    """Return (samples, points) of a calibration's own spectra, or none if it keeps none."""
    if not (isinstance(model, NumericModel) and model.card.expects.axis == pairs.resampling.axis):
        return pairs.first[:0]
    drawn = np.random.default_rng(0).permutation(len(model.table))[:_MOST_TRAINING_SPECTRA]
    return model.table.vectors[drawn, model.card.recipe.spectral_columns(model.table.widths)]


def without_nearest(training: Floats, held_out: Floats) -> Floats:
    """Transfer samples are often training samples, and the filter must not know held-out ones."""
    if len(training) <= len(held_out):
        return training
    return np.delete(training, squared_distances(held_out, training).argmin(axis=1), axis=0)
