"""The text exports of Ocean Optics' SpectraSuite, OceanView, OOIBase32 and Jaz.

None of them says whether its values are reflectance, transmittance or absorbance.
"""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from instruments.files.stored import (
    MAX_POINTS,
    OnlyCounts,
    OtherMeasurement,
    Stored,
    Unreadable,
)
from instruments.files.vendors.lines import Line, check_count, curve, header, lines_of, remarks
from instruments.readings import Kind, Unit

INSTRUMENT = "Ocean Optics"
_MARKER = ">>>>>"
_AXES = {"wavelengths": Unit.NM, "wavenumbers": Unit.WAVENUMBER}
_OF_SAMPLE = ("date", "user", "spectrometers", "label", "sample", "group", "batch")
"""The remarks that can name or group samples. The rest are the spectrometer's settings."""
_MOST_PERCENT = 200
_NO_WHITE = "it was taken with no white reference"


def recognises(head: bytes) -> bool:
    signature = rb">>>>> ?\w[^\r\n]{1,80}<<<<<|spectrasuite[^\r\n]{0,40}\s{1,9}\+{5}"
    return bool(re.search(signature, head[:4096]))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, _ = header(lines, until=_MARKER)
    said = remarks(above, ":")
    if above and "irradiance" in above[0].text.lower() and "jaz" in above[0].text.lower():
        raise OtherMeasurement("a lamp's irradiance")
    axis = said.get("xaxis mode", "wavelengths").lower()
    if axis not in _AXES:
        raise OtherMeasurement(f'data over "{axis[:30]}"')
    rows, has_end = _data(lines)
    column, width = 1, 2
    if rows and rows[0].words[:1] == ["W"]:
        # Jaz: wavelength, dark, reference, sample and processed.
        letters = rows.pop(0).words
        if "P" not in letters:
            raise OnlyCounts("save it with its processed spectrum")
        column, width = letters.index("P"), len(letters)
    x, y = curve(rows, column, width)
    if not has_end:
        pixels = _remark(said, r"(number of|procesado).*xel")
        if not pixels.isdecimal():
            raise Unreadable("is cut short: its spectral data has no end")
        check_count(len(x), pixels)
    if said.get("reference spectrum present", "").lower() == "no":
        raise OnlyCounts(_NO_WHITE)
    # Spanish headers deny a reference even over percentages, so there the values must agree.
    if _remark(said, "la referencia").lower() == "no" and np.median(y) > _MOST_PERCENT:
        raise OnlyCounts(_NO_WHITE)
    yield Stored(
        x,
        y,
        _AXES[axis],
        Kind.UNKNOWN,
        instrument=INSTRUMENT,
        serial=_remark(said, r"spectrometer(s| serial number)?$|espectr.{1,4}metros"),
        columns=tuple((key, value) for key, value in said.items() if key in _OF_SAMPLE),
    )


def _data(lines: Iterator[Line]) -> tuple[list[Line], bool]:
    """Give the lines of data, and whether a marker ends them."""
    rows: list[Line] = []
    for line in islice(lines, MAX_POINTS + 2):
        if line.text.lstrip().startswith(_MARKER):
            if any(later.text.lstrip().startswith(_MARKER) for later in lines):
                raise Unreadable("holds several exports; save each in a file of its own")
            return rows, True
        rows.append(line)
    return rows, False


def _remark(said: dict[str, str], key_pattern: str) -> str:
    return next((value for key, value in said.items() if re.match(key_pattern, key)), "")
