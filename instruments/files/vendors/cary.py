"""Agilent Cary's CSV: a pair of columns for each scan or baseline, and then the method's log."""

import re
from collections.abc import Iterator

from instruments.files.axis_words import stated_unit
from instruments.files.stored import OtherMeasurement, Stored, checked_count
from instruments.files.vendors.lines import (
    Line,
    check_last_number,
    check_width,
    header,
    lines_of,
    numbers,
)
from instruments.readings import Kind

_MODES = {
    "abs": Kind.ABSORBANCE,
    "log(1/r)": Kind.ABSORBANCE,
    "%t": Kind.TRANSMITTANCE_PERCENT,
    "%r": Kind.REFLECTANCE_PERCENT,
    "f(r)": Kind.KUBELKA_MUNK,
}
_AXIS = rb"(?:wavelength \(nm\)|wavenumber \(cm-1\))"
_MODE = b"|".join(re.escape(mode.encode()) for mode in _MODES)
# Names, and under them headings that end with a separator or come in several pairs.
_OPENING = re.compile(
    rb"\s*+[^\r\n]++[\r\n]++(?:%b[,;\t](?:%b)[,;\t])++(?:%b[,;\t](?:%b))?[\r\n]"
    % ((_AXIS, _MODE) * 2)
)
_BASELINE = re.compile(r"baseline (100|0) ?%[TR]", re.IGNORECASE)


def recognises(head: bytes) -> bool:
    return bool(_OPENING.match(head))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r"wave(length|number) \(")
    separator = titles.separator
    names = above[0].cells(separator) if above else []
    headings = [cell.lower() for cell in titles.cells(separator) if cell]
    rows = list(_rows(lines, separator, len(headings)))
    scans = {
        at: "".join(names[at : at + 1])
        for at in range(0, len(headings) - 1, 2)
        if not _BASELINE.match("".join(names[at : at + 1]))
    }
    if not scans:
        raise OtherMeasurement("only a baseline")
    for at, name in scans.items():
        # A shorter scan leaves its cells empty.
        points = [(line, cells) for line, cells in rows if cells[at] or cells[at + 1]]
        checked_count(len(points))
        x_cells, y_cells = ([cells[column] for _, cells in points] for column in (at, at + 1))
        if at + 2 == len(headings):
            check_last_number(points[-1][0], y_cells)
        places = [line.number for line, _ in points]
        yield Stored(
            numbers(x_cells, places),
            numbers(y_cells, places),
            stated_unit(headings[at]),
            _MODES.get(headings[at + 1], Kind.UNKNOWN),
            title=name,
            instrument="Cary",
            name=name if len(scans) > 1 else "",
        )


def _rows(lines: Iterator[Line], separator: str, width: int) -> Iterator[tuple[Line, list[str]]]:
    """After the points come an empty line and the first scan's name."""
    last_number = 0
    for line in lines:
        cells = line.cells(separator)
        if 0 < last_number < line.number - 1 and sum(map(bool, cells)) < 2:
            return
        check_width(line, min(len(cells), width) + any(cells[width:]), width)
        last_number = line.number
        yield line, cells
