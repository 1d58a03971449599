"""Fitting a camera's colour correction: to a chart, and then to a spectrophotometer."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import least_squares

from instruments.errors import Problem
from instruments.readings import Floats
from workbench.features.colour import chart_lab, ciede2000
from workbench.features.objects.calibration import (
    ColourCorrection,
    as_matrix,
    linearised,
    relative_xyz_to_lab,
    root_terms,
)

WORST_MEDIAN_DE00 = 5.0
WORST_UPPER_DECILE_DE00 = 12.0
FEWEST_PATCHES = 18
FEWEST_SAMPLES = 8

_CLIPPED_LEVEL = 253
_GAMMAS = (0.7, 3.5)
_PENALTIES = (1e-5, 1e-4, 1e-3, 1e-2, 1e-1)


def fit_chart(rgb: ArrayLike, illuminant: str = "F7", observer: int = 2) -> ColourCorrection:
    """Fit a gamma, a root polynomial and an offset for stray light to a chart's levels (24, 3).

    Overexposed patches are not fitted, but their errors count. A poor fit is a `Problem`.
    """
    levels, lab = np.asarray(rgb, float), chart_lab(illuminant, observer)
    usable = levels.max(axis=1) < _CLIPPED_LEVEL
    if usable.sum() < FEWEST_PATCHES:
        raise Problem(
            f"{(~usable).sum()} of the chart's patches are overexposed. Shorten the exposure."
        )

    def fit(rows: NDArray[np.bool_]) -> Floats:
        return _fit_patches(levels[rows & usable], lab[rows & usable])

    held_out = [_predict(fit(rows), levels[~rows])[0] for rows in ~np.eye(len(lab), dtype=bool)]
    errors = ciede2000(held_out, lab)
    median, upper = np.percentile(errors, [50, 90])
    if median > WORST_MEDIAN_DE00 or upper > WORST_UPPER_DECILE_DE00:
        raise Problem(
            f"The chart fits poorly: patches left out are off by {median:.1f} CIEDE2000 in the "
            f"median, and a tenth by over {upper:.1f}. Light it evenly, without glare or shadow, "
            "and switch off the camera's picture effects."
        )
    parameters = fit(usable)
    weights = parameters[1:].reshape(-1, 3)
    return ColourCorrection(
        gamma=parameters[0],
        matrix=as_matrix(weights[:3].T),
        root_matrix=as_matrix(weights[3:6].T),
        offset=tuple(weights[6]),
        illuminant=illuminant,
        observer=observer,
        held_out_de00=tuple(errors.round(3)),
    )


def refine(
    correction: ColourCorrection, camera_lab: ArrayLike, bench_lab: ArrayLike
) -> ColourCorrection:
    """Bring a correction to a spectrophotometer's values, from samples that both have read.

    `camera_lab` (samples, 3) came through a chart's fit alone, and `bench_lab` is under the same
    illuminant. Samples of one product span few colours, so the change is a ridge regression
    that leaves the others near the chart's. No gain on samples left out is a `Problem`.
    """
    camera, bench = np.asarray(camera_lab, float), np.asarray(bench_lab, float)
    if camera.shape != bench.shape or not np.isfinite([camera, bench]).all():
        raise Problem("Each sample needs a colour from both the camera and the spectrophotometer.")
    if len(camera) < FEWEST_SAMPLES:
        raise Problem(f"Refining needs at least {FEWEST_SAMPLES} samples, not {len(camera)}.")
    source, target = _relative_xyz(camera), _relative_xyz(bench)
    held_out = _left_out(source, target)
    errors = ciede2000(relative_xyz_to_lab(held_out), bench)
    before, after = np.median(ciede2000(camera, bench)), np.median(errors)
    if after >= before or after > WORST_MEDIAN_DE00:
        raise Problem(
            f"These samples do not refine the colour: those left out are off by {after:.1f} "
            f"CIEDE2000, against {before:.1f} now. Check that the readings are paired correctly."
        )
    refined = {
        "source": "samples",
        "refinement": _tuned_ridge(source, target).tolist(),
        "samples_de00": errors.round(3).tolist(),
    }
    return ColourCorrection.model_validate(correction.model_dump() | refined)


def _fit_patches(levels: Floats, lab: Floats) -> Floats:
    """Give the gamma and then the weights (7, 3), flat, with the least visible error."""
    xyz, to_visible = _relative_xyz(lab), _visibility(lab)

    def residuals(parameters: Floats) -> Floats:
        return (to_visible @ (_predict(parameters, levels) - lab)[..., None]).ravel()

    def linear_fit(gamma: float) -> Floats:
        return np.append(gamma, np.linalg.lstsq(_terms(levels, gamma), xyz)[0])

    start = min(map(linear_fit, (1, 2.2)), key=lambda start: np.abs(residuals(start)).sum())
    fitted = least_squares(residuals, start, method="lm", ftol=1e-4, max_nfev=500).x
    fitted[0] = np.clip(fitted[0], *_GAMMAS)
    return fitted


def _visibility(lab: Floats) -> Floats:
    """Give the maps (colours, 3, 3) from a small error of Lab to CIEDE2000's three main terms."""
    from_grey = (lab[:, 0] - 50) ** 2
    chroma, hue = np.hypot(lab[:, 1], lab[:, 2]), np.arctan2(lab[:, 2], lab[:, 1])
    maps = np.zeros((len(lab), 3, 3))
    maps[:, 0, 0] = 1 / (1 + 0.015 * from_grey / np.sqrt(20 + from_grey))
    maps[:, 1, 1:] = (np.array([np.cos(hue), np.sin(hue)]) / (1 + 0.045 * chroma)).T
    maps[:, 2, 1:] = (np.array([-np.sin(hue), np.cos(hue)]) / (1 + 0.015 * chroma)).T
    return maps


def _terms(levels: Floats, gamma: float) -> Floats:
    linear = linearised(levels, np.clip(gamma, *_GAMMAS))
    return _with_ones(np.hstack([linear, root_terms(linear)]))


def _predict(parameters: Floats, levels: Floats) -> Floats:
    return relative_xyz_to_lab(_terms(levels, parameters[0]) @ parameters[1:].reshape(-1, 3))


def _tuned_ridge(source: Floats, target: Floats) -> Floats:
    """Give the affine map (4, 3), drawn toward no change by the penalty that predicts best."""
    terms, wanted = _with_ones(source), target - source
    fits = []
    for penalty in _PENALTIES:
        solver = np.linalg.solve(terms.T @ terms + penalty * np.eye(4), terms.T)
        leverage = np.einsum("ij,ji->i", terms, solver)[:, None]
        left_out_errors = (wanted - terms @ (solver @ wanted)) / (1 - leverage)
        fits.append((np.square(left_out_errors).sum(), solver @ wanted))
    return np.eye(4, 3) + min(fits, key=lambda fit: fit[0])[1]


def _left_out(source: Floats, target: Floats) -> Floats:
    terms = _with_ones(source)
    return np.array(
        [
            terms[row] @ _tuned_ridge(np.delete(source, row, 0), np.delete(target, row, 0))
            for row in range(len(source))
        ]
    )


def _with_ones(values: Floats) -> Floats:
    return np.column_stack([values, np.ones(len(values))])


def _relative_xyz(lab: Floats) -> Floats:
    root = (lab[:, :1] + 16) / 116 + lab[:, [1, 0, 2]] * (1 / 500, 0, -1 / 200)
    return np.where(root > 6 / 29, root**3, (root - 4 / 29) * (108 / 841))
