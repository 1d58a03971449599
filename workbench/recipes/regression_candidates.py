"""The regressions that a recipe tries. Each is PLS on some transform of the features.

A transform may use the features of all the training samples, but never a reference value.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from instruments.readings import Floats, Indices
from workbench.estimators import operations as op
from workbench.estimators.pls import fit_pls
from workbench.estimators.runtime import Chain
from workbench.features.spectra import noise_levels, polynomial_basis
from workbench.recipes.feature_sets import FEATURE_SETS
from workbench.recipes.regression import PretreatmentSearch, Regression, RegressionRecipe, Scatter

_PRETREATMENTS: tuple[tuple[Scatter, int], ...] = (
    *(("none", 0), ("snv", 0), ("none", 1), ("snv", 1)),
    *(("none", 2), ("snv", 2), ("detrend", 0), ("emsc", 0)),
)
# Ranges and kernels are tried under this many of the pretreatments, from the first.
_WIDELY_TRIED = 4
_THIRDS = ((0, 2), (1, 3), (0, 1), (1, 2), (2, 3))
_LEAST_POINTS_FOR_RANGES = 60
# Ends with this many times the median noise are also tried cut off.
_NOISY = 10
# The Gaussian kernel's gamma, times the mean squared distance between samples.
_KERNEL_SHARPNESS = (0.03, 0.3)
_MOST_LANDMARKS = 400
_MOST_COMPONENTS, _MOST_KERNEL_COMPONENTS = 25, 40
_SCATTER_TITLES = {"snv": "SNV", "msc": "MSC", "emsc": "EMSC", "detrend": "detrended"}


@dataclass(frozen=True, eq=False)
class Candidate:
    """Some columns of the features, their pretreatment or scaling, and perhaps a kernel.

    Spectral points have an `axis`. Other features are scaled, each of `widths` counting the same.
    A `plain` candidate is one PLS regression that anybody could repeat.
    """

    subject: str
    columns: Indices
    axis: Floats | None = None
    widths: tuple[int, ...] = ()
    scatter: Scatter = "none"
    derivative: int = 0
    window: int = 15
    sharpness: float = 0.0
    plain: bool = True

    @property
    def title(self) -> str:
        parts = [
            f"kernel PLS (gamma {self.sharpness:g})" if self.sharpness else "PLS",
            self.subject,
            _SCATTER_TITLES.get(self.scatter, ""),
            ("", "first derivative", "second derivative")[self.derivative],
        ]
        return ", ".join(filter(None, parts))

    @property
    def most_components(self) -> int:
        most = min(_MOST_COMPONENTS, len(self.columns))
        return _MOST_KERNEL_COMPONENTS if self.sharpness else most

    def transform(self, vectors: Floats) -> tuple[list[op.Operation], Floats]:
        """Return the operations that lead to the PLS input, and that input for `vectors`."""
        operations: list[op.Operation] = [op.Select(self.columns)]
        X = vectors.take(self.columns, axis=1)
        operations += (own := list(self._pretreatment(X)))
        X = op.run(own, X)
        if self.sharpness:
            operations += (own := _kernel_map(X, self.sharpness))
            X = op.run(own, X)
        return operations, X

    def fit(self, vectors: Floats, y: Floats, components: int, weight: float) -> Chain:
        """Fit to the samples that have a value. The chain gives `weight` times its prediction."""
        operations, X = self.transform(vectors)
        known = np.isfinite(y)
        line = fit_pls(X[known], y[known], components)
        weights = line.weights
        if isinstance(whitening := operations[-1], op.Linear):
            operations, weights = operations[:-1], whitening.weights @ weights
        last = op.Linear(weight * weights, weight * line.bias)
        return Chain(vectors.shape[1], (*operations, last))

    def _pretreatment(self, X: Floats) -> Iterator[op.Operation]:
        if self.axis is None:
            yield op.Scale(X.mean(axis=0), _spreads(X, self.widths))
            return
        if self.scatter == "snv":
            yield op.Snv()
        elif self.scatter == "msc":
            yield op.Msc(X.mean(axis=0))
        elif self.scatter == "emsc":
            yield op.Emsc(X.mean(axis=0), polynomial_basis(self.axis))
        elif self.scatter == "detrend":
            yield op.Detrend(polynomial_basis(self.axis))
        if self.derivative:
            yield op.SmoothRanges(self.window, 2, self.derivative, range_starts(self.axis))


def candidates_of(
    recipe: RegressionRecipe, axis: Floats, vectors: Floats, widths: Sequence[int]
) -> list[Candidate]:
    """List what the recipe tries on `vectors`, simplest first. `widths` are of its feature sets."""
    names = [name for name in FEATURE_SETS if name in recipe.features]
    everything = np.arange(sum(widths))
    method = recipe.part(Regression).method
    linear, bases = [], []
    for name, columns in zip(names, np.split(everything, np.cumsum(widths)[:-1]), strict=True):
        if name == "spectrum":
            whole = _pretreated(recipe.part(PretreatmentSearch), columns, axis)
            linear += whole
            if method == "auto" and len(columns) >= _LEAST_POINTS_FOR_RANGES:
                quiet = np.flatnonzero(noise_levels(vectors[:, columns]) < _NOISY)
                if quiet[-1] - quiet[0] < len(columns) - 1:
                    whole = [_within(each, slice(quiet[0], quiet[-1] + 1)) for each in whole]
                    linear += whole
                linear += [_thirds(*each) for each in product(whole[:_WIDELY_TRIED], _THIRDS)]
            bases += whole[:_WIDELY_TRIED]
        else:
            linear.append(Candidate(FEATURE_SETS[name].title, columns, widths=(len(columns),)))
            bases.append(linear[-1])
    if len(names) > 1:
        linear.append(Candidate("all features", everything, widths=tuple(widths)))
        bases.append(linear[-1])
    kernels = [
        replace(base, sharpness=sharpness, plain=method != "auto")
        for base, sharpness in product(bases, _KERNEL_SHARPNESS)
    ]
    return {"pls": linear, "kernel-pls": kernels, "auto": linear + kernels}[method]


def _pretreated(search: PretreatmentSearch, columns: Indices, axis: Floats) -> list[Candidate]:
    pairs = dict.fromkeys(
        (
            scatter if search.scatter == "auto" else search.scatter,
            derivative if search.derivative == "auto" else search.derivative,
        )
        for scatter, derivative in _PRETREATMENTS
    )
    return [
        Candidate("", columns, axis, scatter=scatter, derivative=derivative, window=search.window)
        for scatter, derivative in pairs
    ]


def _thirds(whole: Candidate, thirds: tuple[int, int]) -> Candidate:
    part = slice(*(len(whole.columns) * third // 3 for third in thirds))
    return replace(_within(whole, part), plain=False)


def _within(whole: Candidate, part: slice) -> Candidate:
    assert whole.axis is not None
    axis = whole.axis[part]
    subject = f"{axis[0]:.0f} to {axis[-1]:.0f}"
    return replace(whole, subject=subject, columns=whole.columns[part], axis=axis)


def range_starts(axis: Floats) -> Indices:
    """Find where the axis resumes after a band that was cut out."""
    steps = np.diff(axis)
    gaps = steps[1:-1] > 2.5 * np.maximum(steps[:-2], steps[2:])
    return np.concatenate([[0], np.flatnonzero(gaps) + 2]).astype(np.intp)


def _spreads(X: Floats, widths: Sequence[int]) -> Floats:
    """The floor keeps a feature that hardly varied, such as a rare colour, from taking over."""
    spreads = X.std(axis=0)
    spreads = np.where(spreads > 1e-9 * np.abs(X).max(axis=0), spreads, 1.0)
    rare = (np.median(X, axis=0) == X).mean(axis=0) > 0.5
    spreads = np.where(rare, np.maximum(spreads, np.ptp(X, axis=0)), spreads)
    return spreads * np.repeat(np.sqrt(widths), widths)


def _kernel_map(X: Floats, sharpness: float) -> list[op.Operation]:
    """Nystroem's features, on which PLS is kernel PLS: exactly so if every sample is a landmark."""
    landmarks = X[np.sort(np.random.default_rng(0).permutation(len(X))[:_MOST_LANDMARKS])]
    squares = op.squared_distances(landmarks, landmarks)
    rbf = op.Rbf(float(sharpness / max(squares.mean(), 1e-300)))
    values, vectors = np.linalg.eigh(rbf(squares))
    kept = values > 1e-13 * values[-1]
    whitening = vectors[:, kept] / np.sqrt(values[kept])
    return [op.Distances(landmarks), rbf, op.Linear(whitening, np.zeros(kept.sum()))]
