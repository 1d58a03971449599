"""CGATS.17 text, and its kin: IT8.7 and ArgyllCMS's .ti3 and .sp."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from instruments.files.stored import NO_SPECTRAL_DATA, Stored, Unreadable
from instruments.files.tables import number
from instruments.files.vendors.lines import numbers
from instruments.readings import Floats, Kind, Unit

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|(#.*)|(\S+)')
_BAND = re.compile(r"(?:spectral_?(?:nm_?)?|spec_?|nm_?|r_?)(\d{3,4}(?:\.\d+)?)")
_NAME_FIELDS = ("sample_name", "samplename", "sample_id", "sampleid")
_OF_LIGHT = re.compile(r"emis|ambient|display|energy|power|photons|radian", re.IGNORECASE)

Cells = tuple[int, list[str]]
"""A line's number and its words."""


@dataclass
class _Table:
    keywords: dict[str, str]
    fields: list[str] = field(default_factory=list)
    rows: list[Cells] = field(default_factory=list)


def recognises(head: bytes) -> bool:
    return b"begin_data_format" in head


def read(text: str) -> Iterator[Stored]:
    """Read the spectra of every table, with their values as written."""
    spectra = [spectrum for table in _tables(text) for spectrum in _spectra(table)]
    if not spectra:
        raise Unreadable(NO_SPECTRAL_DATA)
    yield from spectra


def _tables(text: str) -> Iterator[_Table]:
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    table = _Table({})
    for _, line in lines:
        keyword, *value = _words(line) or [""]
        match keyword.upper():
            case "BEGIN_DATA_FORMAT":
                names = (_words(line) for _, line in _until(lines, "END_DATA_FORMAT"))
                table.fields = [name.lower() for row in names for name in row]
            case "BEGIN_DATA":
                table.rows = list(_rows(_until(lines, "END_DATA"), len(table.fields)))
                yield table
                table = _Table({})
            case other:
                table.keywords[other] = " ".join(value)
    if table.fields:
        raise Unreadable("is cut short: it has no BEGIN_DATA")


def _until(lines: Iterator[tuple[int, str]], end: str) -> Iterator[tuple[int, str]]:
    for line_number, line in lines:
        if line.upper().split(maxsplit=1)[:1] == [end]:
            return
        yield line_number, line
    raise Unreadable(f"is cut short: it has no {end}")


def _words(line: str) -> list[str]:
    return [
        bare or quoted.replace('""', '"')
        for quoted, comment, bare in _TOKEN.findall(line)
        if not comment
    ]


def _rows(lines: Iterable[tuple[int, str]], width: int) -> Iterator[Cells]:
    """Give a row for each set of values, which may run over several lines."""
    cells: list[str] = []
    for line_number, line in lines:
        words = _words(line)
        # Between tabs, names go unquoted although they hold blanks, and cells may be empty.
        tabbed = [cell.strip().strip('"') for cell in line.rstrip().split("\t")]
        if words and len(words) != width == len(tabbed):
            words = tabbed
        if not cells:
            first_line = line_number
        cells += words
        if len(cells) > width:
            break
        if words and len(cells) == width:
            yield first_line, cells
            cells = []
    if cells:
        raise Unreadable(f"line {first_line} does not have its {width} fields")


def _spectra(table: _Table) -> Iterator[Stored]:
    matches = enumerate(map(_BAND.fullmatch, table.fields))
    bands = {column: float(match[1]) for column, match in matches if match}
    if not bands:
        return
    _require_reflectance(table.keywords)
    stated_sets = number(table.keywords.get("NUMBER_OF_SETS", ""))
    if stated_sets is not None and stated_sets > len(table.rows):
        raise Unreadable(
            f"holds {len(table.rows)} samples, but its NUMBER_OF_SETS is {stated_sets:g}"
        )
    x = _axis(np.array(list(bands.values())), table.keywords)
    made_by = table.keywords.get("TARGET_INSTRUMENT") or table.keywords.get("INSTRUMENTATION", "")
    kind = Kind.REFLECTANCE_PERCENT if "CTI3" in table.keywords else Kind.UNKNOWN
    others = {name: column for column, name in enumerate(table.fields) if column not in bands}
    for line_number, cells in table.rows:
        columns = {name: cells[column] for name, column in others.items()}
        name = next(filter(None, map(columns.get, _NAME_FIELDS)), "")
        yield Stored(
            x,
            numbers([cells[column] for column in bands], line_number),
            Unit.NM,
            kind,
            instrument=made_by,
            name=name,
            columns=tuple(columns.items()),
        )


def _require_reflectance(keywords: dict[str, str]) -> None:
    said = " ".join(keywords.get(key, "") for key in ("MEAS_TYPE", "DEVICE_CLASS", "QUANTITY"))
    # ArgyllCMS keeps illuminants as SPECT and displays as CCSS, and says so if one is neither.
    is_light_file = ("SPECT" in keywords or "CCSS" in keywords) and "reflect" not in said.lower()
    if re.search(r"transmi|absorb", said, re.IGNORECASE):
        raise Unreadable("holds transmittance or absorbance, not reflectance")
    if is_light_file or _OF_LIGHT.search(said):
        raise Unreadable("holds the spectrum of a lamp or display, not a reflectance")


def _axis(named_nm: Floats, keywords: dict[str, str]) -> Floats:
    """ArgyllCMS rounds its field names, and states the exact axis in keywords."""
    start_nm, end_nm = (number(keywords.get(f"SPECTRAL_{end}_NM", "")) for end in ("START", "END"))
    if start_nm is None or end_nm is None:
        return named_nm
    exact_nm = np.linspace(start_nm, end_nm, len(named_nm))
    return exact_nm if np.abs(exact_nm - named_nm).max() < 1 else named_nm
