"""ASD FieldSpec and LabSpec, in versions 1 and 6 to 8."""

import re
import struct
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import (
    OnlyCounts,
    Stored,
    Unreadable,
    checked_count,
    numbers_at,
    text_at,
)
from instruments.readings import Floats, Kind, Unit

# Version; type of data; first nm; step; format of numbers; points; serial number.
HEADER = struct.Struct("<3s183xB4xffB4xH194xH82x")
# Whether a white reference was taken; the length of the remark before it.
REFERENCE_HEADER = struct.Struct("<H16xH")
_NUMBER_FORMATS = {0: "<f4", 2: "<f8"}
_RAW, _RADIANCE = 0, 2
_RATIOS = {1: Kind.REFLECTANCE, 6: Kind.TRANSMITTANCE, 8: Kind.ABSORBANCE}
_REMEDY = "take a white reference, and save it as reflectance"


def recognises(head: bytes) -> bool:
    return bool(re.match(rb"ASD|as\d", head)) and b"\0" in head[: HEADER.size]


def read(content: bytes) -> Iterator[Stored]:
    version, data_type, first_nm, step_nm, code, points, serial = HEADER.unpack_from(content)
    if version not in (b"ASD", b"as6", b"as7", b"as8") or code not in _NUMBER_FORMATS:
        raise Unreadable("is a version of ASD file that cannot be read; export it as text")
    dtype = np.dtype(_NUMBER_FORMATS[code])
    y = numbers_at(content, HEADER.size, checked_count(points), dtype)
    if version != b"ASD":
        y = _against_white(content, y, dtype, data_type)
    elif data_type not in _RATIOS:
        raise OnlyCounts(_REMEDY)
    yield Stored(
        first_nm + step_nm * np.arange(points),
        y,
        Unit.NM,
        _RATIOS.get(data_type, Kind.REFLECTANCE),
        title=text_at(content, 3, 157),
        instrument="ASD",
        serial=str(serial or ""),
    )


def _against_white(content: bytes, counts: Floats, dtype: np.dtype, data_type: int) -> Floats:
    """Later versions store counts whatever their type, and then the white reference's."""
    start = HEADER.size + len(counts) * dtype.itemsize
    was_taken, remark_bytes = REFERENCE_HEADER.unpack_from(content, start)
    white = numbers_at(content, start + REFERENCE_HEADER.size + remark_bytes, len(counts), dtype)
    if not white.any() or not (
        data_type in _RATIOS or (was_taken and data_type in (_RAW, _RADIANCE))
    ):
        raise OnlyCounts(_REMEDY)
    ratio = counts / white
    return -np.log10(ratio) if _RATIOS.get(data_type) is Kind.ABSORBANCE else ratio
