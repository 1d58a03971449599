"""A sample's colour as measured factors, for schemes and specifications to set limits on."""

import numpy as np
from scipy.special import stdtrit

from instruments.conversion import conform
from instruments.readings import Floats, Kind
from workbench.features.colour import ciede2000, colour_coordinates
from workbench.grading.factors import COLOUR_SPREAD, LAB, Factor, Source, measured_factor
from workbench.recipes.input_spec import is_visible_reflectance
from workbench.samples import Sample


def colour_factors(
    sample: Sample, illuminant: str, observer: int = 2, polar: bool = False
) -> list[Factor]:
    """Return L*, a* and b* of the mean visible reflectance, and the spots' spread about it.

    The unit of L*, a* and b* names the light, as in "F7/2°". Without such spectra there are none.
    `polar` adds chroma and hue. The intervals are Student's, of the spots' mean; one spot has none.
    """
    if not (spots := list(filter(is_visible_reflectance, sample.spectra))):
        return []
    first = spots[0]
    reflectances = np.array(
        [conform(each, first.x, first.x_unit, Kind.REFLECTANCE) for each in spots]
    )
    with_mean = np.vstack([reflectances, reflectances.mean(axis=0)])
    labs = colour_coordinates(first.x, with_mean, illuminant, observer)[:, 5:]
    light = f"{illuminant}/{observer}°"
    columns = [(name, light, labs[:, at]) for at, name in enumerate(LAB)]
    if polar:
        plane = labs[:, 1] + 1j * labs[:, 2]
        # Each spot's hue is taken about the mean's, so that none wraps round.
        hues = np.angle(plane[-1], deg=True) % 360 + np.angle(plane * plane[-1].conj(), deg=True)
        columns += [("chroma", "", np.abs(plane)), ("hue_deg", "°", hues)]
    factors = [
        measured_factor(name, values[-1], unit, _error_of_mean(values[:-1]))
        for name, unit, values in columns
    ]
    if len(spots) > 1:
        spread = float(ciede2000(labs[:-1], labs[-1]).mean())
        factors.append(Factor(COLOUR_SPREAD, Source.MEASURED, spread, "ΔE00"))
    return factors


def _error_of_mean(values: Floats) -> float | None:
    if (count := len(values)) < 2:
        return None
    return float(stdtrit(count - 1, 0.975) * values.std(ddof=1) / np.sqrt(count))
