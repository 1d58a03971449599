"""A reading: one spectrum or one photo, with what made it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from instruments.errors import unreadable

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Pixels = NDArray[np.uint8]
"""(height, width, 3) in RGB order, or (height, width) where a function says grey."""

Setting = str | int | float | bool
Content = Path | bytes
"""An encoded file, on disk or still in memory."""


COLOUR_LAPSED = "colour_calibration_lapsed"
"""The setting of a photo whose camera's colour calibration had expired, or no longer applied."""

MEASURED_MATS = "measured_mats"
"""The setting of a station's own photo that names the mats whose prints had been measured."""

BIT_DEPTH = "bit_depth"
"""The setting of a 16-bit photo's origin that says how many of the lower bits its camera used."""


class Unit(StrEnum):
    """The unit of a spectrum's axis."""

    NM = "nm"
    WAVENUMBER = "cm-1"
    UNKNOWN = "unknown"


class Kind(StrEnum):
    """What a spectrum's values are. Reflectance and transmittance are fractions unless named."""

    ABSORBANCE = "absorbance"
    REFLECTANCE = "reflectance"
    REFLECTANCE_PERCENT = "reflectance_percent"
    TRANSMITTANCE = "transmittance"
    TRANSMITTANCE_PERCENT = "transmittance_percent"
    KUBELKA_MUNK = "kubelka_munk"
    UNKNOWN = "unknown"


class Channel(StrEnum):
    """Which of a sample's readings belong together, as those of one kind of instrument."""

    REFLECTANCE = "reflectance"
    NIR = "nir"
    """Every spectrum that is not a colour instrument's, mid-infrared and Vis-NIR among them."""
    PHOTO = "photo"


# Colour instruments end before this, and Vis-NIR instruments well beyond it.
_COLOUR_LIMIT_NM = 900


def spectrum_channel(x: Floats, x_unit: Unit, y_kind: Kind) -> Channel:
    """Tell visible reflectance from other spectra, by the axis `x` and what the values are."""
    reflects = y_kind in (Kind.REFLECTANCE, Kind.REFLECTANCE_PERCENT)
    is_colour = reflects and x_unit is Unit.NM and x.max() <= _COLOUR_LIMIT_NM
    return Channel.REFLECTANCE if is_colour else Channel.NIR


@dataclass(frozen=True)
class Origin:
    """The instrument behind a reading. Whatever a file does not say stays empty.

    A spectrophotometer puts "specular" ("included" or "excluded") among its settings. A camera's
    `calibrations` are the results of those of its scale and colour, as JSON by their ids.
    """

    instrument: str = ""
    serial: str = ""
    settings: Mapping[str, Setting] = field(default_factory=dict)
    calibration_id: str = ""
    simulated: bool = False
    calibrations: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Values `y` over the axis `x`, in the order in which they were stored.

    `columns` holds the other cells of its row in a table, under lower-case column names.
    `sheet` counts a workbook's visible sheets from 0.
    `headings` has the names of `columns` as an instrument's export spells them.
    """

    name: str
    x: Floats
    y: Floats
    x_unit: Unit = Unit.UNKNOWN
    y_kind: Kind = Kind.UNKNOWN
    origin: Origin = Origin()
    columns: Mapping[str, str] = field(default_factory=dict)
    source: Path | None = None
    sheet: int = 0
    headings: Mapping[str, str] = field(default_factory=dict)

    @property
    def channel(self) -> Channel:
        return spectrum_channel(self.x, self.x_unit, self.y_kind)

    def digest(self) -> str:
        """Identify the measurement by its numbers, whatever file it came in."""
        numbers = np.concatenate([self.x, self.y]).astype("<f8")
        return content_hash(numbers.tobytes() + f"{self.x_unit} {self.y_kind}".encode())


class Region(NamedTuple):
    """A part of a frame, in fractions of its width and height."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class References:
    """Frames of darkness and of a white sheet, for flat-field and white-balance correction."""

    dark: Content
    white: Content


@dataclass(frozen=True, eq=False)
class Photo:
    """A raw frame, left encoded so that thousands cost no memory."""

    name: str
    content: Content
    origin: Origin = Origin()
    region: Region | None = None
    references: References | None = None

    @property
    def channel(self) -> Channel:
        return Channel.PHOTO

    @property
    def bit_depth(self) -> int | None:
        """The depth that was stated for a file that does not give its own."""
        return int(self.origin.settings.get(BIT_DEPTH, 0)) or None

    def digest(self) -> str:
        """Identify the picture that the methods see: its frame, depth, region and correction."""
        frames = [self.content]
        if self.references:
            frames += [self.references.dark, self.references.white]
        region = None if self.region is None else [float(edge) for edge in self.region]
        depth = f" {self.bit_depth} bits" if self.bit_depth else ""
        return content_hash(f"{[content_hash(each) for each in frames]} {region}{depth}".encode())


Reading = Spectrum | Photo


def content_hash(content: Content) -> str:
    """Give the SHA-256 of a file's bytes, in hex."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    try:
        with content.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise unreadable(content.name, error) from error
