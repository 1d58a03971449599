"""Reflectance to colour by ASTM E308, and differences between colours.

XYZ is scaled so that a perfect white has Y = 100. Reflectance is in fractions.
"""

import sys
import warnings
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from instruments.errors import Problem
from instruments.readings import Floats, Pixels

COORDINATES = ("X", "Y", "Z", "x", "y", "L", "a", "b")
ILLUMINANTS = ("F7", "D65", "D50", "A", "C", "F2", "F11")
OBSERVERS = {2: "CIE 1931 2 Degree Standard Observer", 10: "CIE 1964 10 Degree Standard Observer"}

NEEDED_NM = (400, 700)
WIDEST_STEP_NM = 20
_SUMMED_NM = (360, 780)
_ROUNDING_NM = 1e-3


def tristimulus(
    wavelength_nm: ArrayLike, reflectance: ArrayLike, illuminant: str = "F7", observer: int = 2
) -> Floats:
    """Turn reflectance (..., bands) into XYZ (..., 3).

    The axis may be uneven and in any order. Beyond its ends, the end values are held.
    """
    weights = _weights(np.asarray(wavelength_nm, float).tobytes(), illuminant, observer)
    visible = weights.any(axis=1)
    values = np.asarray(reflectance, float)[..., visible]
    if not np.isfinite(values).all():
        raise Problem("The spectrum has missing values in the visible range.")
    return values @ weights[visible]


def white_point(
    illuminant: str = "F7", observer: int = 2, wavelength_nm: ArrayLike | None = None
) -> Floats:
    """Give the XYZ of a perfect white. It depends a little on the axis; by default, 10 nm steps."""
    if wavelength_nm is None:
        return _standard_weights(10, illuminant, observer).sum(axis=0)
    return tristimulus(wavelength_nm, np.ones(np.shape(wavelength_nm)), illuminant, observer)


def colour_coordinates(
    wavelength_nm: ArrayLike, reflectance: ArrayLike, illuminant: str = "F7", observer: int = 2
) -> Floats:
    """Turn reflectance (..., bands) into `COORDINATES` (..., 8). Black has the white's x and y."""
    science = _colour_science()
    xyz = tristimulus(wavelength_nm, reflectance, illuminant, observer)
    white = white_point(illuminant, observer, wavelength_nm)
    lit = np.where(xyz.sum(axis=-1, keepdims=True) > 0, xyz, white)
    xy = lit[..., :2] / lit.sum(axis=-1, keepdims=True)
    lab = science.XYZ_to_Lab(xyz / 100, science.XYZ_to_xy(white))
    return np.concatenate([xyz, xy, lab], axis=-1)


def swatch_rgb(xyz: ArrayLike, illuminant: str = "F7", observer: int = 2) -> Pixels:
    """Turn XYZ (..., 3) into sRGB bytes (..., 3), adapted so that the illuminant looks white."""
    science = _colour_science()
    white_xy = science.XYZ_to_xy(white_point(illuminant, observer))
    rgb = science.XYZ_to_sRGB(np.asarray(xyz, float) / 100, white_xy, "Bradford")
    return np.rint(255 * np.clip(rgb, 0, 1)).astype(np.uint8)


def ciede2000(lab1: ArrayLike, lab2: ArrayLike) -> Floats:
    """Give the CIEDE2000 difference (...) between Lab colours (..., 3), with kL = kC = kH = 1."""
    return _colour_science().delta_E(lab1, lab2, method="CIE 2000")


def chart_lab(illuminant: str = "F7", observer: int = 2) -> Floats:
    """Give the Lab (24, 3) of a ColorChecker, dark skin first, from BabelColor's mean spectra."""
    patches = list(_colour_science().SDS_COLOURCHECKERS["BabelColor Average"].values())
    reflectance = [patch.values for patch in patches]
    return colour_coordinates(patches[0].wavelengths, reflectance, illuminant, observer)[:, -3:]


@lru_cache(maxsize=64)
def _weights(axis_bytes: bytes, illuminant: str, observer: int) -> Floats:
    """Give the weights (bands, 3) of an axis: those of a standard grid, shared among its bands."""
    stored_nm = np.frombuffer(axis_bytes)
    order = np.argsort(stored_nm)
    axis_nm = stored_nm[order]
    _require_visible(axis_nm)
    steps_nm = np.diff(axis_nm)
    step_nm = next((s for s in (10, 5) if (steps_nm == s).all() and axis_nm[0] % s == 0), 1)
    standard = _standard_weights(step_nm, illuminant, observer)
    grid_nm = np.clip(np.linspace(*_SUMMED_NM, len(standard)), axis_nm[0], axis_nm[-1])
    # Straight lines would blunt a coarse spectrum; cubics would amplify a fine one's noise.
    bands, shares = _lagrange(axis_nm, grid_nm, points=4 if steps_nm.min() >= 5 else 2)
    weights = np.zeros((len(axis_nm), 3))
    np.add.at(weights, order[bands], shares[..., None] * standard[:, None])
    return weights


def _require_visible(axis_nm: Floats) -> None:
    first_nm, last_nm = NEEDED_NM
    if not (axis_nm.size and np.isfinite(axis_nm).all() and np.diff(axis_nm).all()):
        raise Problem("The spectrum has missing or repeated wavelengths.")
    if axis_nm[0] > first_nm + _ROUNDING_NM or axis_nm[-1] < last_nm - _ROUNDING_NM:
        raise Problem(
            f"Colour needs a spectrum from {first_nm} to {last_nm} nm, "
            f"but this one runs from {axis_nm[0]:g} to {axis_nm[-1]:g}."
        )
    widest_nm = np.diff(axis_nm)[(axis_nm[1:] > first_nm) & (axis_nm[:-1] < last_nm)].max()
    if widest_nm > WIDEST_STEP_NM + _ROUNDING_NM:
        raise Problem(
            f"Colour needs a value at least every {WIDEST_STEP_NM} nm, "
            f"but this spectrum has a gap of {widest_nm:g} nm."
        )


def _lagrange(axis_nm: Floats, grid_nm: Floats, points: int) -> tuple[Any, Floats]:
    """Give the bands around each grid point and their shares in its value, each (grid, points)."""
    first = np.clip(np.searchsorted(axis_nm, grid_nm) - points // 2, 0, len(axis_nm) - points)
    bands = first[:, None] + np.arange(points)
    nodes_nm = axis_nm[bands]
    shares = np.empty(bands.shape)
    for point in range(points):
        others_nm = np.delete(nodes_nm, point, axis=1)
        factors = (grid_nm[:, None] - others_nm) / (nodes_nm[:, [point]] - others_nm)
        shares[:, point] = factors.prod(axis=1)
    return bands, shares


@cache
def _standard_weights(step_nm: int, illuminant: str, observer: int) -> Floats:
    """Give E308's weights from 360 to 780 nm: plain products at 1 and 5 nm, E2022's at 10 nm.

    Plain products at 10 nm would miss the mercury lines of fluorescent lamps.
    """
    if illuminant not in ILLUMINANTS:
        raise Problem(f"The illuminant is one of {', '.join(ILLUMINANTS)}, not {illuminant}.")
    if observer not in OBSERVERS:
        raise Problem(f"The observer is 2 or 10 degrees, not {observer}.")
    science = _colour_science()
    fine = science.SpectralShape(*_SUMMED_NM, 1)
    matching = science.MSDS_CMFS[OBSERVERS[observer]].copy().trim(fine)
    power = science.SDS_ILLUMINANTS[illuminant.replace("F", "FL")].copy().align(fine)
    if step_nm == 10:
        shape = science.SpectralShape(*_SUMMED_NM, step_nm)
        return science.colorimetry.tristimulus_weighting_factors_ASTME2022(matching, power, shape)
    products = (power.values[:, None] * matching.values)[::step_nm]
    return 100 * products / products[:, 1].sum()


@cache
def _colour_science() -> Any:
    """Import colour-science, which takes a second, and undo what it does to the whole process.

    It shortens how NumPy prints numbers and, finding no Matplotlib, warns and registers mocks in
    its name, which pyqtgraph and scikit-learn would take for the real thing.
    """
    from unittest.mock import Mock

    with warnings.catch_warnings(action="ignore"), np.printoptions():
        import colour
    for name, module in sys.modules.copy().items():
        if isinstance(module, Mock):
            sys.modules.pop(name, None)
    return colour
