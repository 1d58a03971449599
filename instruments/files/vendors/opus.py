"""Bruker OPUS, through brukeropus, with the checks that it leaves out.

Only the blocks that are needed are parsed, which takes half the time of its `read_opus`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from brukeropus.file import parse_directory, parse_header
from brukeropus.file.block import FileBlock, pair_data_and_status_blocks
from brukeropus.file.data import Data, DataSeries

from instruments.files.stored import (
    CUT_SHORT,
    NM_PER_MICROMETRE,
    OtherMeasurement,
    Stored,
    Unreadable,
)
from instruments.readings import Floats, Kind, Unit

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


def read(content: bytes) -> Iterator[Stored]:
    try:
        blocks = _blocks(content)
        result, ys = _final_result(blocks)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(CUT_SHORT) from error
    axis = getattr(result, "dxu", "")
    if axis not in _AXES:
        raise Unreadable(f'has an axis in "{axis}", neither wavenumbers nor wavelengths')
    if getattr(result, "dpf", _FLOAT_FORMAT) != _FLOAT_FORMAT:
        raise Unreadable("stores whole numbers, which are not supported; export it as JCAMP-DX")
    unit, factor = _AXES[axis]
    x = result.x * factor
    parameters = _parsed(block for block in blocks if block.is_sm_param())
    known = {key: value for block in parameters for key, value in block.data.items()}
    for y in ys:
        yield Stored(
            x,
            y,
            unit,
            _RESULTS_BY_PREFERENCE[result.block.type[_CONTENT]],
            title=str(known.get("snm", "")),
            instrument=str(known.get("ins", "")),
            serial=str(known.get("srn", "")),
            settings=tuple((name, known[key]) for key, name in _SETTINGS.items() if key in known),
        )


def _blocks(content: bytes) -> list[Any]:
    """A file that has lost its end would otherwise give an earlier, uncorrected block."""
    _, start, capacity, _ = parse_header(content)
    end = start + capacity * _DIRECTORY_ENTRY_BYTES
    if not 0 < capacity <= _MAX_BLOCKS or not 0 < start < end <= len(content):
        raise Unreadable(CUT_SHORT)
    entries = parse_directory(content[start:end])
    if any(offset + size > len(content) for _, size, offset in entries):
        raise Unreadable(CUT_SHORT)
    return [FileBlock(content, *entry) for entry in entries]


def _parsed(blocks: Iterable[Any]) -> Iterator[Any]:
    for block in blocks:
        block.parse()
        if not block.parse_error:
            yield block


def _final_result(blocks: list[Any]) -> tuple[Any, Floats]:
    """Give the result and its (spectra, points). OPUS writes the corrected block of a kind last."""
    for content in _RESULTS_BY_PREFERENCE:
        results = [
            block
            for block in blocks
            if block.type[_CONTENT] == content
            and block.type[_SIDE] != _REFERENCE_SIDE
            and not block.type[_DERIVATIVE]
        ]
        if pairs := pair_data_and_status_blocks(list(_parsed(results))):
            final, axis = max(pairs, key=lambda pair: (pair[0].is_data_series(), pair[0].start))
            if any(block.type == final.type and block.start > final.start for block in results):
                raise Unreadable(f"{CUT_SHORT}: its last result has no matching axis")
            return _single(final, axis) if final.is_data() else _series(final, axis)
    raise _no_result([block.type for block in blocks if block.is_data() or block.is_data_series()])


def _single(block: Any, axis: Any) -> tuple[Any, Floats]:
    result = Data(block, axis, key="", vel=0)
    return result, np.array([result.y], np.float64)


def _series(block: Any, axis: Any) -> tuple[Any, Floats]:
    """Apply the scaling factor CSF, which brukeropus does only for single spectra.

    A spectrum's own factor counts where it has one, and otherwise that of the series.
    """
    own, shared = block.data["csf"], axis.data.get("csf", 1)
    result = DataSeries(block, axis, key="", vel=0)
    return result, result.y * np.where(np.isin(own, (0, 1)), shared, own)[:, np.newaxis]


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
