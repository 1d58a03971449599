"""The CSV of Texas Instruments' NIRscan, and of the InnoSpectra instruments built on it."""

import re
from collections.abc import Container, Iterator
from itertools import takewhile
from pathlib import Path

from instruments.files.stored import OnlyCounts, Stored
from instruments.files.vendors.lines import Line, check_count, curve, header, lines_of
from instruments.readings import Kind, Unit

_RESULTS = {"absorbance": Kind.ABSORBANCE, "reflectance": Kind.REFLECTANCE}
_HEADINGS = re.compile(rb"wavelength \(nm\)[,;\t]([^\r\n]*)")
_TWIN_NAME = re.compile(r"(?P<scan>.*?)(?P<part>_[ari])?(?P<suffix>\.(csv|dat|jdx))", re.IGNORECASE)
_PARTS_BY_PREFERENCE = ("", "_a", "_r", "_i")
_HEADER_BYTES = 8192


def recognises(head: bytes) -> bool:
    head = head[:_HEADER_BYTES]
    return b"scan config " in head or b"reference signal (unitless)" in head


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r"wavelength( ?\(nm\))?[,;\t]")
    headings = [cell.partition("(")[0].strip().lower() for cell in titles.cells(titles.separator)]
    column = next((at for at, title in enumerate(headings) if title in _RESULTS), None)
    if column is None:
        raise OnlyCounts("open the file of the same scan that holds its absorbance")
    rows = takewhile(lambda line: not line.text.startswith("***"), lines)
    x, y = curve(rows, column, len(headings))
    said = dict(_remark(line, titles.separator) for line in above)
    # A scan of several sections states the points of each.
    sections = said.get("digital resolution") or said.get("number of measurement points", [])
    check_count(len(x), str(sum(int(cell) for cell in sections if re.fullmatch(r"\d{1,6}", cell))))
    yield Stored(
        x,
        y,
        Unit.NM,
        _RESULTS[headings[column]],
        instrument=next(iter(said.get("model name", [])), "NIRscan"),
        serial=next(iter(said.get("serial number", [])), ""),
    )


def is_twin(path: Path, among: Container[Path]) -> bool:
    """Say whether a file only repeats a scan that a better file `among` those at hand holds.

    Beside scan.csv the programs can save scan_a.csv, scan_r.csv and scan_i.csv with one column
    each, the same as JCAMP-DX, and the raw scan.dat.
    """
    name = _TWIN_NAME.fullmatch(path.name)
    if not name:
        return False
    is_csv = name["suffix"].lower() == ".csv"
    rank = _PARTS_BY_PREFERENCE.index((name["part"] or "").lower()) if is_csv else None
    suffix = name["suffix"] if is_csv else ".csv"
    stems = [name["scan"] + part for part in _PARTS_BY_PREFERENCE[:rank]]
    better = [path.with_name(stem + suffix) for stem in (stems if is_csv else [path.stem, *stems])]
    if not any(each in among and _value_columns(each) for each in better):
        return False
    return not is_csv or _value_columns(path) == 1


def _value_columns(path: Path) -> int:
    """Count the columns beside the axis, which are none unless the file is a NIRscan's."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEADER_BYTES).replace(b"\0", b"").lower()
    except OSError:
        return 0
    headings = recognises(head) and _HEADINGS.search(head)
    return len(re.findall(rb"[^,;\t]+", headings[1])) if headings else 0


def _remark(line: Line, separator: str) -> tuple[str, list[str]]:
    """Give a line's first key and its values. Further right stand those of the reference scan."""
    key, *cells = line.cells(separator)
    return key.rstrip(":").lower(), list(takewhile(lambda cell: cell and cell[-1] != ":", cells))
