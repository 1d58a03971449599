"""Simulated near-infrared spectra of dry tea and cured tobacco, for the demo and the benchmarks.

A leaf is a mixture of constituents, each with Gaussian bands near its known overtones and
combinations. Origin, garden and harvest shift the mixture; packing adds scatter. The bands give the
right look, and are no reference data.
"""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from instruments.files.stored import SIMULATED_INSTRUMENT
from instruments.readings import Floats, Kind, Origin, Spectrum, Unit

FIRST_YEAR = 2024
# Each band's centre and width in cm-1, and its height in absorbance.
_BANDS = {
    "water": ((5170, 110, 0.20), (6880, 220, 0.10)),
    "cellulose": ((4010, 110, 0.30), (4280, 70, 0.14), (4760, 170, 0.20), (6720, 330, 0.13)),
    "polyphenols": ((4660, 55, 0.07), (5980, 70, 0.04), (6950, 130, 0.04), (8800, 150, 0.01)),
    "caffeine": ((4440, 45, 0.05), (5860, 50, 0.02), (8550, 120, 0.006)),
    "protein": ((4590, 60, 0.05), (4870, 70, 0.06), (6630, 140, 0.025)),
    "lipids": ((4330, 30, 0.06), (5670, 45, 0.03), (5790, 50, 0.045), (8280, 190, 0.025)),
}
# Relative amounts of the constituents above.
_MIXTURES = {
    "Anhui": (1.00, 1.00, 1.00, 1.00, 1.00, 1.00),
    "Fujian": (1.02, 1.03, 0.90, 0.92, 0.96, 1.08),
    "Yunnan": (0.98, 0.98, 1.14, 1.10, 0.94, 0.98),
    "Zhejiang": (1.00, 0.97, 0.94, 1.03, 1.13, 0.96),
}
ORIGINS = tuple(_MIXTURES)
_HARVEST_DRIFT = np.array([0.10, 0.00, 0.09, -0.05, -0.07, 0.05])
_GARDEN_SPREAD, _LEAF_SPREAD = 0.02, 0.03
_NOISE = 2e-4

# Bands for 1 % of each constituent that the laboratory reports, and its error there.
_TOBACCO_BANDS = {
    "moisture": ((5170, 110, 0.016), (6880, 220, 0.008)),
    "nicotine": ((4460, 50, 0.012), (4650, 40, 0.005), (5940, 60, 0.005), (8750, 130, 0.001)),
    "sugar": ((4390, 60, 0.003), (4810, 110, 0.005), (6330, 200, 0.002), (6960, 60, 0.001)),
}
_LABORATORY_ERRORS = (0.15, 0.06, 0.4)
# Percentages of those three, and relative amounts of the matrix, by position on the stalk.
_POSITIONS = {
    "Lugs": ((13.0, 1.7, 16.0), (1.08, 0.90, 0.92, 0.90)),
    "Cutters": ((13.5, 2.4, 22.0), (1.00, 1.00, 1.00, 1.00)),
    "Leaf": ((13.0, 3.3, 18.0), (0.94, 1.12, 1.08, 1.12)),
}
_TOBACCO_MATRIX = ("cellulose", "polyphenols", "protein", "lipids")
_TOBACCO_SPREADS = (1.6, 0.35, 2.2)


def tea_spectra(
    count: int,
    *,
    year: int = FIRST_YEAR,
    origins: Sequence[str] = ORIGINS,
    gardens_per_origin: int = 6,
    points: int = 1038,
    seed: int = 0,
) -> Iterator[Spectrum]:
    """Give absorbance spectra from 12,000 to 4,000 cm-1, taking the origins in turn.

    Their `columns` are id, label (the origin), group (the garden) and batch (the year). A garden
    keeps its character whatever the year and seed, so another seed gives new leaves from it.
    """
    x = np.linspace(12_000, 4_000, points)
    pure = np.array([_absorbance(x, bands) for bands in _BANDS.values()])
    tilt = (12_000 - x) / 8_000
    harvests = year - FIRST_YEAR
    random = np.random.default_rng([seed, year])
    source = Origin(SIMULATED_INSTRUMENT, simulated=True)
    for index in range(count):
        turn, which = divmod(index, len(origins))
        origin = origins[which]
        garden = f"{origin} garden {turn % gardens_per_origin + 1}"
        mixture = _MIXTURES[origin] + _character(garden) + harvests * _HARVEST_DRIFT
        mixture += random.normal(0, _LEAF_SPREAD, len(pure))
        path_length, offset, slope = random.normal((1, 0.22, 0.16), (0.05, 0.015, 0.012))
        baseline = offset + (slope + 0.02 * harvests) * tilt**2
        y = path_length * (mixture @ pure) + baseline + random.normal(0, _NOISE, points)
        name = f"{origin}_{year}_{turn + 1:04d}"
        columns = {"id": name, "label": origin, "group": garden, "batch": str(year)}
        yield Spectrum(name, x, y, Unit.WAVENUMBER, Kind.ABSORBANCE, source, columns)


def tobacco_spectra(count: int, *, points: int = 520, seed: int = 0) -> Iterator[Spectrum]:
    """Give absorbance spectra from 10,000 to 4,000 cm-1, taking the stalk positions in turn.

    Their `columns` are id, label (the position), group (the farm), and a laboratory's moisture,
    nicotine and sugar in per cent, which have errors of their own.
    """
    x = np.linspace(10_000, 4_000, points)
    bands = (*_TOBACCO_BANDS.values(), *(_BANDS[name] for name in _TOBACCO_MATRIX))
    pure = np.array([_absorbance(x, each) for each in bands])
    tilt = (10_000 - x) / 6_000
    random = np.random.default_rng(seed)
    source = Origin(SIMULATED_INSTRUMENT, simulated=True)
    for index in range(count):
        turn, which = divmod(index, len(_POSITIONS))
        position, (usual, matrix) = list(_POSITIONS.items())[which]
        percents = random.normal(usual, _TOBACCO_SPREADS)
        mixture = np.concatenate([percents, random.normal(matrix, _LEAF_SPREAD)])
        path_length, offset, slope = random.normal((1, 0.25, 0.12), (0.04, 0.015, 0.012))
        y = path_length * (mixture @ pure) + offset + slope * tilt**2
        y += random.normal(0, _NOISE, points)
        name = f"Bale {seed}-{index + 1:03}"
        columns = {"id": name, "label": position, "group": f"Farm {turn % 10 + 1}"}
        reported = zip(_TOBACCO_BANDS, random.normal(percents, _LABORATORY_ERRORS), strict=True)
        columns |= {f"{each} (%)": f"{percent:.2f}" for each, percent in reported}
        yield Spectrum(name, x, y, Unit.WAVENUMBER, Kind.ABSORBANCE, source, columns)


def _absorbance(x: Floats, bands: Sequence[tuple[float, float, float]]) -> Floats:
    centres, widths, heights = np.transpose(bands)
    return np.exp(-0.5 * ((x[:, None] - centres) / widths) ** 2) @ heights


def _character(garden: str) -> Floats:
    return np.random.default_rng(zlib.crc32(garden.encode())).normal(0, _GARDEN_SPREAD, len(_BANDS))
