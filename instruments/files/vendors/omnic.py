"""Thermo Nicolet OMNIC: one spectrum (.spa) or a group (.spg), each with its own axis."""

import struct
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import (
    CUT_SHORT,
    NM_PER_MICROMETRE,
    OtherMeasurement,
    Stored,
    Unreadable,
    checked_count,
    numbers_at,
    text_at,
)
from instruments.readings import Kind, Unit

SIGNATURE = b"Spectral Data File"
# The number of entries in the directory, which follows at once.
FILE_HEADER = struct.Struct("<294xH8x")
# key, offset, size
ENTRY = struct.Struct("<HII6x")
# points, x type, y type, first x, last x
DESCRIPTION = struct.Struct("<4xIIIff")
DESCRIPTION_KEY, VALUES_KEY, _TITLE_KEY = 2, 3, 107
_FILE_TITLE_OFFSET, _TITLE_BYTES = 30, 256

_AXES = {1: (Unit.WAVENUMBER, 1), 3: (Unit.NM, 1), 4: (Unit.NM, NM_PER_MICROMETRE)}
_OTHER_AXES = {2: "an interferogram", 32: "a Raman spectrum"}
_KINDS = {
    11: Kind.REFLECTANCE_PERCENT,
    12: Kind.ABSORBANCE,  # log(1/R)
    16: Kind.TRANSMITTANCE_PERCENT,
    17: Kind.ABSORBANCE,
    20: Kind.KUBELKA_MUNK,
}
_OTHER_KINDS = {15: "a single beam or background", 22: "an interferogram", 31: "a Raman spectrum"}


def recognises(head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def read(content: bytes) -> Iterator[Stored]:
    (count,) = FILE_HEADER.unpack_from(content)
    entries = [ENTRY.unpack_from(content, FILE_HEADER.size + i * ENTRY.size) for i in range(count)]
    descriptions, values, titles = (
        [(offset, size) for key, offset, size in entries if key == wanted]
        for wanted in (DESCRIPTION_KEY, VALUES_KEY, _TITLE_KEY)
    )
    if len(descriptions) != len(values) or any(at + size > len(content) for _, at, size in entries):
        raise Unreadable(CUT_SHORT)
    if len(titles) != len(values):
        titles = [(_FILE_TITLE_OFFSET, _TITLE_BYTES)] * len(values)
    for (described_at, _), (values_at, size), (title_at, _) in zip(
        descriptions, values, titles, strict=True
    ):
        points, x_type, y_type, first, last = DESCRIPTION.unpack_from(content, described_at)
        if x_type not in _AXES:
            raise OtherMeasurement(_OTHER_AXES.get(x_type, "data over another kind of axis"))
        if y_type in _OTHER_KINDS:
            raise OtherMeasurement(_OTHER_KINDS[y_type])
        if size != 4 * checked_count(points):
            raise Unreadable(CUT_SHORT)
        unit, factor = _AXES[x_type]
        yield Stored(
            np.linspace(first, last, points) * factor,
            numbers_at(content, values_at, points, "<f4"),
            unit,
            _KINDS.get(y_type, Kind.UNKNOWN),
            title=text_at(content, title_at, _TITLE_BYTES),
        )
