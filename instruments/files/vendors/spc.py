"""Galactic (Thermo GRAMS) SPC, in the layouts before and after 1996."""

import struct
from collections.abc import Iterator

import numpy as np

from instruments.files.axis_words import scaled_kind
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
from instruments.readings import Floats, Kind, Unit

NEW_LAYOUT, OLD_LAYOUT = 0x4B, 0x4D
# flags, layout, technique, exponent, points, first x, last x, spectra, x type, y type
HEADER = struct.Struct("<BBBbIddIBB")
HEADER_BYTES = 512
# flags, layout, exponent, points, first x, last x, x type, y type
_OLD_HEADER = struct.Struct("<BBhfffBB")
_OLD_HEADER_BYTES = 224
_INSTRUMENT_FIELD = (45, 9)
# exponent, points
SUBHEADER = struct.Struct("<xb14xI12x")
FLOAT_EXPONENT = -128
_SIXTEEN_BIT, _MULTIPLE, _AXIS_EACH, _LISTED_AXIS = 0x01, 0x04, 0x40, 0x80

_AXES = {
    0: (Unit.UNKNOWN, 1),
    1: (Unit.WAVENUMBER, 1),
    2: (Unit.NM, NM_PER_MICROMETRE),
    3: (Unit.NM, 1),
}
_OTHER_AXES = {
    4: "a chromatogram or time trace",
    5: "a chromatogram or time trace",
    9: "a mass spectrum",
    10: "an NMR spectrum",
    13: "a Raman spectrum",
    255: "an interferogram",
}
_KINDS = {
    2: Kind.ABSORBANCE,
    3: Kind.KUBELKA_MUNK,
    10: Kind.ABSORBANCE,  # log(1/R)
    128: Kind.TRANSMITTANCE,
    129: Kind.REFLECTANCE,
}
_OTHER_KINDS = {1: "an interferogram", 130: "a single beam or background", 131: "an emission"}


def recognises(head: bytes) -> bool:
    # "K" and "M" are also the second letters of zip archives and of some tables.
    is_binary = b"\0" in head[:32] and not head.startswith(b"PK\x03\x04")
    return is_binary and len(head) > 1 and head[1] in (NEW_LAYOUT, OLD_LAYOUT)


def read(content: bytes) -> Iterator[Stored]:
    if content[1] == OLD_LAYOUT:
        *_, x_type, y_type = _OLD_HEADER.unpack_from(content)
        curves, instrument = _old_curves(content), ""
    else:
        *_, x_type, y_type = HEADER.unpack_from(content)
        curves, instrument = _new_curves(content), text_at(content, *_INSTRUMENT_FIELD)
    if y_type in _OTHER_KINDS:
        raise OtherMeasurement(_OTHER_KINDS[y_type])
    if x_type not in _AXES:
        raise OtherMeasurement(_OTHER_AXES.get(x_type, "data over another kind of axis"))
    unit, factor = _AXES[x_type]
    for x, y in curves:
        kind = scaled_kind(_KINDS.get(y_type, Kind.UNKNOWN), y.max())
        yield Stored(x * factor, y, unit, kind, instrument=instrument)


def _new_curves(content: bytes) -> Iterator[tuple[Floats, Floats]]:
    flags, _, _, file_exponent, points, first, last, count, _, _ = HEADER.unpack_from(content)
    at = HEADER_BYTES
    x = np.empty(0)
    if not flags & _AXIS_EACH:
        x = np.linspace(first, last, checked_count(points))
        if flags & _LISTED_AXIS:
            x = numbers_at(content, at, points, "<f4")
            at += 4 * points
    for _ in range(count if flags & _MULTIPLE else 1):
        exponent, own_points = SUBHEADER.unpack_from(content, at)
        at += SUBHEADER.size
        if flags & _AXIS_EACH:
            x = numbers_at(content, at, checked_count(own_points), "<f4")
            at += 4 * own_points
        if file_exponent == FLOAT_EXPONENT or not flags & _MULTIPLE:
            exponent = file_exponent
        if exponent == FLOAT_EXPONENT:
            size, y = 4, numbers_at(content, at, len(x), "<f4")
        else:
            size = 2 if flags & _SIXTEEN_BIT else 4
            y = np.ldexp(numbers_at(content, at, len(x), f"<i{size}"), exponent - 8 * size)
        at += size * len(x)
        yield x, y


def _old_curves(content: bytes) -> Iterator[tuple[Floats, Floats]]:
    flags, _, file_exponent, points, first, last, _, _ = _OLD_HEADER.unpack_from(content)
    if flags & (_SIXTEEN_BIT | _LISTED_AXIS):
        raise Unreadable("is a rare form of the old SPC layout; save it in the new layout")
    x = np.linspace(first, last, checked_count(points))
    stride = SUBHEADER.size + 4 * len(x)
    count, remainder = divmod(len(content) - _OLD_HEADER_BYTES, stride)
    if count < 1 or (flags & _MULTIPLE and remainder):
        raise Unreadable(CUT_SHORT)
    for index in range(count if flags & _MULTIPLE else 1):
        at = _OLD_HEADER_BYTES + index * stride
        exponent = SUBHEADER.unpack_from(content, at)[0] if flags & _MULTIPLE else file_exponent
        # Each 32-bit number has its high half first.
        halves = numbers_at(content, at + SUBHEADER.size, 2 * len(x), "<i2")
        yield x, np.ldexp(halves[::2] * 2**16 + halves[1::2] % 2**16, exponent - 32)
