"""Spectra Vista's .sig: wavelength, reference, target, and reflectance in per cent.

Its three detectors overlap unless the operator had that removed, so the axis may step back.
"""

from collections.abc import Iterator

from instruments.files.stored import OtherMeasurement, Stored
from instruments.files.vendors.lines import curve, header, lines_of, remarks
from instruments.readings import Kind, Unit


def recognises(head: bytes) -> bool:
    return head.lstrip().startswith(b"/*** spectra vista")


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, _ = header(lines, until=r"data ?=")
    said = remarks(above, "=")
    x, y = curve(lines, column=3, most_columns=4)
    if (y == 100).all():
        raise OtherMeasurement("only a white reference")
    serial = said.get("instrument", "").rpartition(":")[2].partition("(")[0].strip()
    yield Stored(x, y, Unit.NM, Kind.REFLECTANCE_PERCENT, said.get("comm", ""), "SVC", serial)
