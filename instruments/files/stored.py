"""What every reader of an instrument's file gives, and how it refuses."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from instruments.readings import Floats, Kind, Setting, Unit

MAX_POINTS = 1_000_000
NM_PER_MICROMETRE = 1000
CUT_SHORT = "is cut short or damaged"
NO_SPECTRAL_DATA = "holds no spectra; export it again with spectral data"
SIMULATED_INSTRUMENT = "Simulated FT-NIR"
"""A file that names this instrument is read back as simulated."""


class Stored(NamedTuple):
    """One spectrum as its file holds it.

    `name` is its own name, in a format that names samples. `columns` are laboratory values and
    the like, as text; spectra with the same "sample" among them are readings of one sample.
    """

    x: Floats
    y: Floats
    x_unit: Unit
    y_kind: Kind
    title: str = ""
    instrument: str = ""
    serial: str = ""
    settings: tuple[tuple[str, Setting], ...] = ()
    name: str = ""
    columns: tuple[tuple[str, str], ...] = ()


class Unreadable(Exception):  # noqa: N818
    """The cause of a refusal, worded to follow the file's name."""


class OtherMeasurement(Unreadable):
    """Sound data, but of something else than a sample's spectrum."""

    def __init__(self, what: str) -> None:
        super().__init__(f"holds {what}, not the infrared or visible spectrum of a sample")


class OnlyCounts(Unreadable):
    """A detector's signal that was never divided by a white reference's."""

    def __init__(self, remedy: str) -> None:
        super().__init__(f"holds only raw counts or a lamp's spectrum; {remedy}")


def laboratory_values(values: Iterable[tuple[str, str, float]]) -> tuple[tuple[str, str], ...]:
    """Turn (name, unit, value) into columns. FOSS and Buchi store 0 for what was not analysed."""
    return tuple(
        (heading(name, unit), f"{value:.7g}")
        for name, unit, value in values
        if name and value and np.isfinite(value)
    )


def heading(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def checked_count(points: float) -> int:
    if not points >= 2 or points % 1 > 0:
        raise Unreadable(f"{CUT_SHORT}: it states {points:g} points")
    if points > MAX_POINTS:
        raise Unreadable(f"has a spectrum of more than {MAX_POINTS:,} points")
    return int(points)


def numbers_at(content: bytes, offset: int, count: int, dtype: DTypeLike) -> Floats:
    if offset + count * np.dtype(dtype).itemsize > len(content):
        raise Unreadable(CUT_SHORT)
    return np.frombuffer(content, dtype, count, offset).astype(np.float64)


def text_at(content: bytes, offset: int, length: int) -> str:
    """Read a field that ends at its first zero byte."""
    return content[offset : offset + length].partition(b"\0")[0].decode("cp1252", "replace").strip()
