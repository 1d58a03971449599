"""Bruker OPUS, through brukeropus, with the checks that it leaves out."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from brukeropus import read_opus
from brukeropus.file import parse_directory, parse_header

from instruments.ftnir.stored import (
    CUT_SHORT,
    NM_PER_MICROMETRE,
    OtherMeasurement,
    Stored,
    Unreadable,
)
from instruments.readings import Kind, Unit

SIGNATURE = b"\n\n\xfe\xfe"
_DIRECTORY_ENTRY_BYTES = 12
_MAX_BLOCKS = 2000
_FLOAT_FORMAT = 1
# The fields of a block's type, and their values.
_SIDE, _CONTENT, _DERIVATIVE = 1, 3, 4
_REFERENCE_SIDE = 2
_INTERFEROGRAM, _RAMAN = 2, 10
_RESULTS_BY_PREFERENCE = {
    4: Kind.ABSORBANCE,
    12: Kind.REFLECTANCE,
    5: Kind.TRANSMITTANCE,
    15: Kind.ABSORBANCE,  # log(1/R)
    6: Kind.KUBELKA_MUNK,
    16: Kind.ABSORBANCE,  # ATR units
}
_AXES = {"WN": (Unit.WAVENUMBER, 1), "MI": (Unit.NM, NM_PER_MICROMETRE), "NM": (Unit.NM, 1)}
_SETTINGS = {"res": "resolution_per_cm", "nss": "scans"}


def recognises(head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def read(path: Path, content: bytes) -> Iterator[Stored]:
    _check_extents(content)
    try:
        file = read_opus(str(path))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(CUT_SHORT) from error
    result = _final_result(file)
    axis = getattr(result, "dxu", "")
    if axis not in _AXES:
        raise Unreadable(f'has an axis in "{axis}", neither wavenumbers nor wavelengths')
    if getattr(result, "dpf", _FLOAT_FORMAT) != _FLOAT_FORMAT:
        raise Unreadable("stores whole numbers, which are not supported; export it as JCAMP-DX")
    unit, factor = _AXES[axis]
    x = result.x * factor
    known = dict(file.params.items())
    for y in np.atleast_2d(result.y):
        yield Stored(
            x,
            y.astype(np.float64),
            unit,
            _RESULTS_BY_PREFERENCE[result.block.type[_CONTENT]],
            title=str(known.get("snm", "")),
            instrument=str(known.get("ins", "")),
            serial=str(known.get("srn", "")),
            settings=tuple((name, known[key]) for key, name in _SETTINGS.items() if key in known),
        )


def _check_extents(content: bytes) -> None:
    """A file that has lost its end would otherwise give an earlier, uncorrected block."""
    _, start, capacity, _ = parse_header(content)
    end = start + capacity * _DIRECTORY_ENTRY_BYTES
    if not 0 < capacity <= _MAX_BLOCKS or not 0 < start < end <= len(content):
        raise Unreadable(CUT_SHORT)
    if any(offset + size > len(content) for _, size, offset in parse_directory(content[start:end])):
        raise Unreadable(CUT_SHORT)


def _final_result(file: Any) -> Any:
    """Of several blocks of one kind, OPUS writes the corrected one last."""
    blocks = list(file.iter_all_data())
    for content in _RESULTS_BY_PREFERENCE:
        results = [
            data
            for data in blocks
            if data.block.type[_CONTENT] == content
            and data.block.type[_SIDE] != _REFERENCE_SIDE
            and not data.block.type[_DERIVATIVE]
        ]
        if results:
            final = max(results, key=lambda data: (data.y.ndim, data.block.start))
            for lost in file.unmatched_data_blocks:
                if lost.type == final.block.type and lost.start > final.block.start:
                    raise Unreadable(f"{CUT_SHORT}: its last result has no matching axis")
            return final
    raise _no_result([data.block.type for data in blocks])


def _no_result(types: list[tuple[int, ...]]) -> Unreadable:
    sides = {block_type[_SIDE] for block_type in types}
    contents = {block_type[_CONTENT] for block_type in types}
    if _RAMAN in contents:
        return OtherMeasurement("a Raman spectrum")
    if sides == {_REFERENCE_SIDE}:
        return OtherMeasurement("only a background")
    if contents == {_INTERFEROGRAM}:
        return OtherMeasurement("only an interferogram")
    return Unreadable(
        "has no absorbance, reflectance or transmittance block; in OPUS, "
        'tick the result under "Data blocks to be saved"'
    )
