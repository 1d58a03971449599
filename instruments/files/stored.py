"""What every reader of an instrument's file gives, and how it refuses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from instruments.readings import Floats, Kind, Setting, Unit

MAX_POINTS = 1_000_000
NM_PER_MICROMETRE = 1000
CUT_SHORT = "is cut short or damaged"
SIMULATED_INSTRUMENT = "Simulated FT-NIR"
"""A file that names this instrument is read back as simulated."""


class Stored(NamedTuple):
    """One spectrum as its file holds it."""

    x: Floats
    y: Floats
    x_unit: Unit
    y_kind: Kind
    title: str = ""
    instrument: str = ""
    serial: str = ""
    settings: tuple[tuple[str, Setting], ...] = ()


class Unreadable(Exception):  # noqa: N818
    """The cause of a refusal, worded to follow the file's name."""


class OtherMeasurement(Unreadable):
    """Sound data, but of something else than a sample's spectrum."""

    def __init__(self, what: str) -> None:
        super().__init__(f"holds {what}, not the infrared or visible spectrum of a sample")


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
