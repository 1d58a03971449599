"""The text export of Avantes' AvaSoft, in which counts may stand beside the result."""

import re
from collections.abc import Iterator

from instruments.files.stored import OnlyCounts, Stored
from instruments.files.vendors.lines import curve, header, lines_of, remarks
from instruments.readings import Kind, Unit

_RESULTS = {
    "reflectance": Kind.REFLECTANCE_PERCENT,
    "transmittance": Kind.TRANSMITTANCE_PERCENT,
    "absorbance": Kind.ABSORBANCE,
}


def recognises(head: bytes) -> bool:
    return bool(re.search(rb"wave *[;\t,][^\r\n]{1,200}[\r\n]+ *\[nm\]", head[:4096]))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r"wave *[;\t,]")
    header(lines, until=r"\[nm\]")
    headings = [cell.lower() for cell in titles.cells(titles.separator)]
    column = next((at for at, title in enumerate(headings) if title in _RESULTS), None)
    if column is None:
        raise OnlyCounts("save it in reflectance, transmittance or absorbance mode")
    serials = (value for key, value in remarks(above, ":").items() if "with spectrometer" in key)
    x, y = curve(lines, column, len(headings))
    kind = _RESULTS[headings[column]]
    yield Stored(x, y, Unit.NM, kind, instrument="Avantes", serial=next(serials, ""))
