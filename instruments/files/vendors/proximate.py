"""Buchi ProxiMate .tsv: a row for each scan, with the polynomials that give its axis."""

import re
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import Stored, Unreadable, checked_count
from instruments.files.tables import number
from instruments.files.vendors.lines import Line, check_last_number, check_width, lines_of, numbers
from instruments.readings import Floats, Kind, Unit

_BOOKKEEPING = re.compile(
    r"row|check|date|unit|snr|srn|id|result|reference|begin|end|composition|images|#.*|",
    re.IGNORECASE,
)
_AXIS_FIELDS = ("#x1", "#x2", "#x3")
_VISIBLE_STRIDE = 3


def recognises(head: bytes) -> bool:
    return b"#x1\t#x2\t#x3\t" in head[:4096]


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    titles = next((line for line in lines if "#x3" in line.text.lower()), Line(0, "", False))
    headings = titles.text.rstrip().split("\t")
    points = [at for at, title in enumerate(headings) if re.fullmatch(r"#\d+", title)]
    kept = [(at, title) for at, title in enumerate(headings) if not _BOOKKEEPING.fullmatch(title)]
    places = {title.lower(): at for at, title in enumerate(headings)}
    if not places.keys() >= set(_AXIS_FIELDS):
        raise Unreadable("lacks one of the columns #X1, #X2 and #X3")
    checked_count(len(points))
    axes: dict[tuple[str, ...], Floats] = {}
    for line in lines:
        # Remarks may hold a lone quotation mark, so this is no CSV.
        cells = [cell.strip('" ') for cell in line.text.rstrip().split("\t")]
        check_width(line, len(cells), len(headings))
        values = [cells[at] for at in points]
        check_last_number(line, values)
        fields = tuple(cells[places[title]] for title in _AXIS_FIELDS)
        if fields not in axes:
            axes[fields] = _axis(line, fields, len(points))
        said = {title: cells[places[title]] for title in ("id", "snr", "unit") if title in places}
        # A dash or 0 stands for what was not analysed.
        columns = [(title, cells[at]) for at, title in kept if cells[at].strip("-")]
        yield Stored(
            axes[fields],
            numbers(values, line.number),
            Unit.NM,
            Kind.ABSORBANCE,
            instrument="Buchi ProxiMate",
            serial=said.get("snr") or said.get("unit", ""),
            name=said.get("id", ""),
            columns=(
                ("sample", said.get("id", "")),
                *((title, cell) for title, cell in columns if number(cell) != 0),
            ),
        )


def _axis(line: Line, fields: tuple[str, ...], points: int) -> Floats:
    """Each field has a part for the visible detector, if there is one, and one for the NIR."""
    firsts, lasts = (numbers(re.split(r"[:|,]", field), line.number) for field in fields[:2])
    between = r"[:|]" if len(firsts) == 1 or re.search(r"[:|]", fields[2]) else ","
    polynomials = [numbers(part.split(";"), line.number) for part in re.split(between, fields[2])]
    parts = []
    if len(firsts) == len(lasts) == len(polynomials) <= 2:
        parts = list(map(_wavelengths_nm, firsts, lasts, polynomials))
    if len(parts) == 2 and sum(map(len, parts)) != points:
        parts[0] = parts[0][::_VISIBLE_STRIDE]
    if sum(map(len, parts)) != points:
        raise Unreadable(f"is damaged: the axis in line {line.number} does not fit its values")
    return np.concatenate(parts)


def _wavelengths_nm(first: float, last: float, coefficients: Floats) -> Floats:
    counts_from_one = len(coefficients) == 6 or (len(coefficients) == 3 and not coefficients[0])
    pixels = first + counts_from_one + np.arange(checked_count(last - first + 1))
    return np.polyval(coefficients, pixels)
