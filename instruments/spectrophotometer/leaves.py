"""Modelled reflectance of cured tobacco, for simulators and the demo.

A leaf is a dark floor, the absorption edge of its carotenoids, and the slope that brown pigments
lay over the rest. The numbers were chosen by eye and are fitted to no measurement, so a score on
these leaves says nothing about real ones.
"""

from collections.abc import Callable

import numpy as np

from instruments.readings import Floats, Kind, Origin, Spectrum, Unit

CLASS_COUNT = 12
READINGS_PER_LEAF = 12
WAVELENGTH_NM = np.arange(400.0, 701, 10)
MODELLED = Origin("Modelled", settings={"specular": "excluded"}, simulated=True)

# Pigments along the scale: the first and last lemon, first and last orange, and both browns.
_POSITIONS = (0, 4, 5, 9, 10, 11)
_EDGE_NM = (503, 522, 536, 563, 550, 540)
_EDGE_WIDTH_NM = (18, 23, 25, 27, 36, 44)
_BROWN_SLOPE = (0.25, 0.6, 0.65, 0.8, 1.2, 1.4)
_FLOOR = (0.11, 0.065, 0.05, 0.027, 0.034, 0.04)

_PALEST_LUMINANCE = 0.5
_LOG_LUMINANCE_STEP = 0.13

# Standard deviations, in steps of the scale. Together they give Y a CV of 10 % within a class.
_LEAF_SPREAD = 0.35
_CELL_SPREAD = 0.6
_REPEAT_SPREAD = 0.3
_HUE_SPREAD = 0.6


class Leaves:
    """A seeded supply of leaves, each as 12 readings: six cells, each twice in a row.

    `season_shift` moves every class along the scale, in classes; above 0 is darker.
    """

    def __init__(
        self,
        seed: int = 0,
        season_shift: float = 0.0,
        wavelength_nm: Floats = WAVELENGTH_NM,
        origin: Origin = MODELLED,
    ) -> None:
        self.season_shift = season_shift
        self._random = np.random.default_rng(seed)
        self._wavelength_nm = wavelength_nm
        self._origin = origin

    def leaf(self, position: float, name: str = "Leaf") -> list[Spectrum]:
        """Make a leaf of the class at a position from 0, Pale Lemon, to 11, Oxidated Brown."""
        if not 0 <= position <= CLASS_COUNT - 1:
            raise ValueError(f"positions run from 0 to {CLASS_COUNT - 1}, not {position}")
        darkness = self._spots(position)
        hue = darkness + self._random.normal(0, _HUE_SPREAD)
        hue += self._random.normal(0, _REPEAT_SPREAD, hue.shape)
        floor = np.interp(hue, _POSITIONS, _FLOOR)

        def cured(wavelength_nm: Floats) -> Floats:
            edge_nm, width_nm, slope = (
                np.interp(hue, _POSITIONS, values)
                for values in (_EDGE_NM, _EDGE_WIDTH_NM, _BROWN_SLOPE)
            )
            browning = np.exp(slope * np.tanh((wavelength_nm - 560) / 250))
            chlorophyll = 1 - 0.06 * _bell(wavelength_nm, 672, 14)
            return _edge(wavelength_nm, edge_nm, width_nm) * browning * chlorophyll

        return self._readings(name, darkness, floor, cured)

    def green_leaf(self, position: float = 7, name: str = "Green leaf") -> list[Spectrum]:
        """Make an unripe leaf that is as bright as the class at `position`."""

        def unripe(wavelength_nm: Floats) -> Floats:
            green = _bell(wavelength_nm, 550, 30) + 0.4 * _bell(wavelength_nm, 615, 32)
            return green + 1.6 * _edge(wavelength_nm, 712, 9)

        return self._readings(name, self._spots(position), 0.045, unripe)

    def check_tile(self, fading: float = 0.0) -> list[Spectrum]:
        """Give the one, unvarying spectrum of an orange tile, darker by the share `fading`."""
        reflectance = (1 - fading) * (0.06 + 0.55 * _edge(self._wavelength_nm, 555, 20))
        return [self._spectrum("Check tile", reflectance)]

    def _spots(self, position: float) -> Floats:
        """Give where on the scale each reading of one leaf falls, as (readings, 1)."""
        leaf = self._random.normal(position + self.season_shift, _LEAF_SPREAD)
        cells = self._random.normal(leaf, _CELL_SPREAD, READINGS_PER_LEAF // 2)
        return self._random.normal(cells.repeat(2), _REPEAT_SPREAD)[:, None]

    def _readings(
        self,
        name: str,
        darkness: Floats,
        floor: Floats | float,
        shape: Callable[[Floats], Floats],
    ) -> list[Spectrum]:
        """Scale a shape to the luminance due at each spot. A bell stands in for the eye."""
        luminance = _PALEST_LUMINANCE * np.exp(-_LOG_LUMINANCE_STEP * darkness)
        eye = _bell(WAVELENGTH_NM, 556, 42)
        seen = np.average(shape(WAVELENGTH_NM), axis=-1, weights=eye, keepdims=True)
        reflectance = floor + (luminance - floor) / seen * shape(self._wavelength_nm)
        return [
            self._spectrum(f"{name} {number}", values)
            for number, values in enumerate(reflectance.clip(0, 0.95), start=1)
        ]

    def _spectrum(self, name: str, reflectance: Floats) -> Spectrum:
        return Spectrum(
            name, self._wavelength_nm, reflectance, Unit.NM, Kind.REFLECTANCE, self._origin
        )


def _edge(wavelength_nm: Floats, middle_nm: Floats | float, width_nm: Floats | float) -> Floats:
    return 1 / (1 + np.exp((middle_nm - wavelength_nm) / width_nm))


def _bell(wavelength_nm: Floats, middle_nm: float, width_nm: float) -> Floats:
    return np.exp(-0.5 * ((wavelength_nm - middle_nm) / width_nm) ** 2)
