"""The feature sets. Each is its settings, and the function that they are passed to.

The functions are imported late, since OpenCV, PyWavelets and colour-science are slow to load.
"""

import re
from abc import abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from instruments.readings import Floats, Photo, Pixels
from workbench.recipes.settings import Settings

Mask = NDArray[np.bool_] | None
NamedRows = tuple[Sequence[str], Floats]
"""The features' names, and their values as (pictures, features)."""

_RANGE = r"\s*(\d+(?:\.\d+)?)\s*(?:[-:\u2013]|to)\s*(\d+(?:\.\d+)?)\s*"


class InputKind(StrEnum):
    """The kind of reading that a feature set works on."""

    PHOTO = "photo"
    REFLECTANCE = "visible reflectance spectrum"
    SPECTRUM = "spectrum"


class FeatureSet(Settings):
    needs: ClassVar[InputKind]


class Colour(FeatureSet):
    title = "Colour coordinates"
    needs = InputKind.REFLECTANCE

    illuminant: Literal["F7", "D65", "D50", "A"] = Field("F7", title="Illuminant")
    observer: Literal[2, 10] = Field(2, title="Observer (degrees)")

    def of(self, wavelength_nm: Floats, reflectance: Floats) -> Floats:
        from workbench.features.colour import colour_coordinates

        return colour_coordinates(wavelength_nm, reflectance, self.illuminant, self.observer)


class SpectralPoints(FeatureSet):
    title = "Spectral points"
    needs = InputKind.SPECTRUM

    range_from: float | None = Field(
        None, ge=0, le=1e5, title="Range from", description="Leave empty for the whole range."
    )
    range_to: float | None = Field(None, ge=0, le=1e5, title="Range to")
    range_unit: Literal["axis", "cm-1", "nm"] = Field(
        "axis", title="Range unit", description="'axis' is the unit of the spectra themselves."
    )
    ranges: str = Field(
        "",
        title="Only these ranges",
        description="Such as 1100-1350, 1500-1850, which cuts out two water bands.",
    )

    @field_validator("ranges")
    @classmethod
    def _readable(cls, ranges: str) -> str:
        if ranges.strip() and not re.fullmatch(rf"{_RANGE}([,;]{_RANGE})*", ranges):
            raise ValueError("write them as in 1100-1350, 1500-1850")
        return ranges

    @property
    def limits(self) -> list[list[float]]:
        """The lower and upper end of each of `ranges`."""
        return [sorted(map(float, ends)) for ends in re.findall(_RANGE, self.ranges)]


class PhotoFeatureSet(FeatureSet):
    needs = InputKind.PHOTO

    own_side_px: ClassVar[int | None] = None
    """Set where the method takes the whole photo at a size of its own, whatever the recipe's."""

    @abstractmethod
    def of_each(self, rgbs: Sequence[Pixels], masks: Sequence[Mask]) -> NamedRows:
        """Measure a photo and its altered copies, which are all of one size."""


class OneAtATime(PhotoFeatureSet):
    """A feature set that is computed for a photo and for each augmented copy separately."""

    @abstractmethod
    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]: ...

    def of_each(self, rgbs: Sequence[Pixels], masks: Sequence[Mask]) -> NamedRows:
        rows = list(map(self.of, rgbs, masks))
        return list(rows[0]), np.array([list(row.values()) for row in rows], float)


class Histogram(OneAtATime):
    title = "Colour histogram"

    root: bool = Field(
        True, title="Learn from roots of shares", description="Lets rare colours count."
    )

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.histogram import histogram_features

        return histogram_features(rgb, mask)


class Wavelet(OneAtATime):
    title = "Wavelet packet entropy"

    wavelet: Literal["db1", "db2", "db3", "bior2.2", "bior3.3", "bior4.4"] = Field(
        "bior4.4", title="Wavelet"
    )

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.wavelet import wavelet_features

        return wavelet_features(_grey(rgb), mask, self.wavelet)


class Cooccurrence(PhotoFeatureSet):
    title = "Co-occurrence matrices"

    def of_each(self, rgbs: Sequence[Pixels], masks: Sequence[Mask]) -> NamedRows:
        from workbench.features.glcm import GLCM_NAMES, glcm_rows

        return GLCM_NAMES, glcm_rows(list(map(_grey, rgbs)), masks)


class _AtGreyLevels(OneAtATime):
    levels: tuple[Literal[8, 32, 64], ...] = Field((8, 32, 64), min_length=1, title="Grey levels")


class Haralick(_AtGreyLevels):
    title = "Haralick statistics"

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.haralick import haralick_features

        return haralick_features(_grey(rgb), mask, self.levels)


class RunLength(_AtGreyLevels):
    title = "Run-length statistics"

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.run_length import run_length_features

        return run_length_features(_grey(rgb), mask, self.levels)


class ColourWavelet(OneAtATime):
    title = "Colour wavelet energies"

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.colour_wavelet import colour_wavelet_features

        return colour_wavelet_features(rgb, mask)


class Weibull(OneAtATime):
    title = "Weibull texture"

    orders: tuple[Literal[1, 2, 3], ...] = Field((1, 2, 3), min_length=1, title="Filter orders")
    directions: bool = Field(
        False, title="Keep directions", description="A poured pile has none, so they are noise."
    )
    exact: bool = Field(False, title="Exact fits", description="Every direction and pixel; slow.")

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.weibull import weibull_features

        return weibull_features(_grey(rgb), mask, self.orders, self.directions, self.exact)


class Pretrained(OneAtATime):
    title = "Pretrained network"
    own_side_px = 224

    def of(self, rgb: Pixels, mask: Mask) -> dict[str, float]:
        from workbench.features.pretrained.embedding import pretrained_features

        return pretrained_features(rgb)


class LeafMeasurements(FeatureSet):
    """Measured on the whole frame, at full resolution and under the photo's calibrations."""

    title = "Leaf measurements"
    needs = InputKind.PHOTO

    size: bool = Field(
        True, title="Size in millimetres", description="Every photo then needs the mat or a scale."
    )
    chart: bool = Field(
        False,
        title="Corrected colour",
        description="Every photo then needs the chart or a colour calibration.",
    )

    def of(self, photo: Photo) -> dict[str, float]:
        from workbench.features.objects.leaf_features import leaf_features

        return leaf_features(photo, self.size, self.chart)


def _grey(rgb: Pixels) -> Pixels:
    from workbench.features.grey import to_grey

    return to_grey(rgb)


# Features lie side by side in this order, in model files too.
FEATURE_SETS: dict[str, type[FeatureSet]] = {
    "colour": Colour,
    "spectrum": SpectralPoints,
    "histogram": Histogram,
    "wavelet": Wavelet,
    "glcm": Cooccurrence,
    "haralick": Haralick,
    "run-length": RunLength,
    "colour-wavelet": ColourWavelet,
    "weibull": Weibull,
    "pretrained": Pretrained,
    "leaf": LeafMeasurements,
}
