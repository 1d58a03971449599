"""A sample's colour as measured factors, for schemes and specifications to set limits on."""

import numpy as np

from instruments.conversion import conform
from instruments.readings import Kind
from workbench.features.colour import ciede2000, colour_coordinates
from workbench.grading.factors import COLOUR_SPREAD, LAB, Factor, Source
from workbench.recipes.input_spec import is_visible_reflectance
from workbench.samples import Sample


def colour_factors(sample: Sample, illuminant: str, observer: int = 2) -> list[Factor]:
    """Return L*, a* and b* of the mean visible reflectance, and the spots' spread about it.

    The unit of L*, a* and b* names the light, as in "F7/2°". Without such spectra there are none.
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
    factors = [
        Factor(name, Source.MEASURED, float(value), light)
        for name, value in zip(LAB, labs[-1], strict=True)
    ]
    if len(spots) > 1:
        spread = float(ciede2000(labs[:-1], labs[-1]).mean())
        factors.append(Factor(COLOUR_SPREAD, Source.MEASURED, spread, "ΔE00"))
    return factors
