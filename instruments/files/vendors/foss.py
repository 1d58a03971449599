"""FOSS .nir and .cal, of WinISI and ISIscan: log(1/R) over nm, with laboratory values.

wai.spectralio reads these too, but drops the letters beyond ASCII from names, which would join
different samples, and fails on an odd date.
"""

import struct
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import (
    CUT_SHORT,
    Stored,
    Unreadable,
    checked_count,
    laboratory_values,
    numbers_at,
    text_at,
)
from instruments.readings import Floats, Kind, Unit

# Type of file; live and deleted samples; points; constituents.
COUNTS = struct.Struct("<5H")
# From byte 160: segments; the points of each; spacing; the first nm of each; the step of each.
SEGMENTS = struct.Struct("<160xH7H26xH7f7f")
HEADER_BYTES = 896
SAMPLE_HEADER_BYTES = 256
BLOCK_BYTES = 128
INDEX_ENTRY_BYTES = 16
CONSTITUENT_NAMES_AT = 384
DELETED_AT = 15
_NIR, _CAL = 1, 2
_EVEN_SPACING = 1
_MAX_CONSTITUENTS = 32
_MODEL_AT, _SERIAL_AT = 130, 151


def recognises(head: bytes) -> bool:
    """There is no signature, but the header counts the points twice."""
    if len(head) < SEGMENTS.size:
        return False
    file_type, _, _, points, _ = COUNTS.unpack_from(head)
    segments, *lengths = SEGMENTS.unpack_from(head)[:8]
    return file_type in (_NIR, _CAL) and 0 < points == sum(lengths[:segments])


def read(content: bytes) -> Iterator[Stored]:
    _, live, deleted, points, constituents = COUNTS.unpack_from(content)
    x = _axis(content)
    values_at = SAMPLE_HEADER_BYTES + -(-4 * checked_count(points) // BLOCK_BYTES) * BLOCK_BYTES
    record_bytes = values_at + BLOCK_BYTES
    end = HEADER_BYTES + (live + deleted) * record_bytes
    if not 0 <= len(content) - end - (live + deleted) * INDEX_ENTRY_BYTES < BLOCK_BYTES:
        raise Unreadable(f"{CUT_SHORT}: its size does not fit its {live + deleted} samples")
    if constituents > _MAX_CONSTITUENTS:
        raise Unreadable(f"has more than {_MAX_CONSTITUENTS} constituents; export it as JCAMP-DX")
    names = [text_at(content, CONSTITUENT_NAMES_AT + 16 * i, 16) for i in range(constituents)]
    model = text_at(content, _MODEL_AT, 21)
    for start in range(HEADER_BYTES, end, record_bytes):
        if content[start + DELETED_AT]:
            continue
        sample = text_at(content, start, 13)
        values = numbers_at(content, start + values_at, constituents, "<f4")
        analysed = laboratory_values(zip(names, [""] * constituents, values, strict=True))
        yield Stored(
            x,
            numbers_at(content, start + SAMPLE_HEADER_BYTES, points, "<f4"),
            Unit.NM,
            Kind.ABSORBANCE,
            instrument="FOSS" if model in ("", "Unknown") else model,
            serial=text_at(content, _SERIAL_AT, 9),
            name=sample,
            columns=(("sample", sample), *analysed),
        )


def _axis(content: bytes) -> Floats:
    segments, *fields = SEGMENTS.unpack_from(content)
    lengths, spacing, firsts_nm, steps_nm = fields[:7], fields[7], fields[8:15], fields[15:]
    if spacing != _EVEN_SPACING:
        raise Unreadable("comes from a filter instrument, or has uneven steps; export it as CSV")
    used = list(zip(lengths, firsts_nm, steps_nm, strict=True))[:segments]
    return np.concatenate([first + step * np.arange(length) for length, first, step in used])
