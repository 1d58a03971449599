"""Spectral Evolution's .sed, in which counts or radiance stand beside the result."""

import re
from collections.abc import Iterator

from instruments.files.stored import OnlyCounts, Stored
from instruments.files.vendors.lines import check_count, curve, header, lines_of, remarks
from instruments.readings import Kind, Unit

_RESULTS = {
    "reflect. %": Kind.REFLECTANCE_PERCENT,
    "reflect. [1.0]": Kind.REFLECTANCE,
    "tgt./ref. %": Kind.REFLECTANCE_PERCENT,
}


def recognises(head: bytes) -> bool:
    return bool(re.search(rb"data:\s+wvl\b", head[:4096]))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r"wvl\b")
    said = remarks(above, ":")
    headings = [cell.lower() for cell in titles.cells(titles.separator)]
    column = next((at for at, title in enumerate(headings) if title in _RESULTS), None)
    if column is None:
        raise OnlyCounts("take a white reference, and save it as reflectance")
    x, y = curve(lines, column, len(headings))
    check_count(len(x), said.get("channels", ""))
    model, _, serial = said.get("instrument", "").partition("[")[0].strip().partition("_SN")
    kind = _RESULTS[headings[column]]
    yield Stored(
        x, y, Unit.NM, kind, said.get("comment", ""), model or "Spectral Evolution", serial
    )
