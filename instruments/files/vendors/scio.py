"""SCiO Lab's CSV: a row for each scan, with its reflectance and then two runs of counts."""

import re
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import OnlyCounts, Stored
from instruments.files.vendors.lines import (
    check_count,
    check_last_number,
    check_width,
    header,
    lines_of,
    numbers,
)
from instruments.readings import Kind, Unit

# "spectrum_740.0", or "spectrum_0 + 740"
_BAND = re.compile(r"spectrum_([\d.,]+)(?: ?\+ ?([\d.,]+))?", re.IGNORECASE)
_IDS = ("sample_id", "device_id")
_BOOKKEEPING = re.compile(
    r"id|(sample|device|user)_id|sampling_time|temperature|location|outlier"
    r"|(spectrum|wr_raw|sample_raw)_\d.*|",
    re.IGNORECASE,
)


def recognises(head: bytes) -> bool:
    has_header = b"num_records" in head and b"num_wavelengths" in head
    return has_header or (b"wr_raw_" in head and b"sample_raw_" in head)


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r".*\b(spectrum|wr_raw|sample_raw)_\d")
    separator = titles.separator
    headings = titles.cells(separator)
    bands = {at: found for at, found in enumerate(map(_BAND.fullmatch, headings)) if found}
    if not bands:
        raise OnlyCounts('export it with the columns "spectrum_…"')
    terms = zip(*(found.groups("0") for found in bands.values()), strict=True)
    x = np.sum([numbers(term, titles.number) for term in terms], axis=0)
    kept = [(at, title) for at, title in enumerate(headings) if not _BOOKKEEPING.fullmatch(title)]
    places = {title.lower(): at for at, title in enumerate(headings)}
    scans = 0
    for line in lines:
        cells = line.cells(separator)
        check_width(line, len(cells), len(headings))
        values = [cells[at] for at in bands]
        if values[0].lower().startswith("float"):  # the row of types
            continue
        if len(cells) - 1 in bands:
            check_last_number(line, values)
        sample, serial = (cells[places[key]] if key in places else "" for key in _IDS)
        columns = [(title, cells[at]) for at, title in kept if cells[at] not in ("", "None")]
        scans += 1
        yield Stored(
            x,
            numbers(values, line.number),
            Unit.NM,
            Kind.REFLECTANCE,
            instrument="SCiO",
            serial=serial,
            columns=(*columns, ("sample", sample)),
        )
    stated = {cells[0]: cells[1] for line in above if len(cells := line.cells(separator)) > 1}
    check_count(scans, stated.get("num_records", ""), "scans")
