"""Thumbnails of samples: a photo, the colours of the readings, or a spectrum."""

from dataclasses import dataclass

import numpy as np

from instruments.conversion import conform
from instruments.errors import Problem
from instruments.files.photos import load_pixels, thumbnail_jpeg
from instruments.readings import Floats, Kind, Pixels, Spectrum, Unit
from workbench.features.colour import swatch_rgb, tristimulus
from workbench.recipes.input_spec import is_visible_reflectance
from workbench.samples import Sample


@dataclass(frozen=True)
class Thumbnail:
    """One of a JPEG, sRGB colours (readings, 3) and a curve (points, 2), or else the `fault`."""

    jpeg: bytes = b""
    colours: Pixels | None = None
    curve: Floats | None = None
    fault: str = ""


def make_thumbnail(sample: Sample, side_px: int) -> Thumbnail:
    try:
        if sample.photos:
            return Thumbnail(jpeg=thumbnail_jpeg(load_pixels(sample.photos[0]), side_px))
        if visible := list(filter(is_visible_reflectance, sample.spectra)):
            return Thumbnail(colours=swatch_rgb([xyz_of(each) for each in visible]))
    except Problem as problem:
        return Thumbnail(fault=str(problem))
    if not sample.spectra:
        return Thumbnail(fault="Its readings are not in this project.")
    first = sample.spectra[0]
    # Wavenumbers fall to the right, as in the plots.
    curve = np.column_stack([-first.x if first.x_unit == Unit.WAVENUMBER else first.x, first.y])
    return Thumbnail(curve=curve[np.isfinite(first.y)][:: len(curve) // (4 * side_px) + 1])


def xyz_of(spectrum: Spectrum, illuminant: str = "F7", observer: int = 2) -> Floats:
    reflectance = conform(spectrum, spectrum.x, spectrum.x_unit, Kind.REFLECTANCE)
    return tristimulus(spectrum.x, reflectance, illuminant, observer)
