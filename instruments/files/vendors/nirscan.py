"""The exports of Texas Instruments' NIRscan, and of the InnoSpectra instruments built on it.

Their .jdx is the CSV with "##" before each remark, and is not JCAMP-DX.
"""

import re
from collections.abc import Container, Iterator
from itertools import takewhile
from pathlib import Path

from instruments.files.stored import OnlyCounts, Stored
from instruments.files.vendors.lines import Line, check_count, curve, header, lines_of, remarks
from instruments.readings import Kind, Unit

_RESULTS = {"absorbance": Kind.ABSORBANCE, "reflectance": Kind.REFLECTANCE}
_SIGNATURE = re.compile(rb"scan config (name:|type:|information\*)|sample signal \(unitless\)")
_COLUMN = re.compile(
    rb"(absorbance|reflectance|signal) \((au|unitless)\)|##peak table= ?x\+\(y\.\.y\)"
)
_HEADER_BYTES = 8192
_TWIN_NAME = re.compile(r"(.*?)(_[ari]\.(?:csv|jdx)|\.dat)", re.IGNORECASE)
_ENDINGS_BY_PREFERENCE = (
    ".csv",
    "_a.csv",
    "_a.jdx",
    "_r.csv",
    "_r.jdx",
    "_i.csv",
    "_i.jdx",
    ".dat",
)


def recognises(head: bytes) -> bool:
    return bool(_SIGNATURE.search(head, 0, _HEADER_BYTES)) and b"##xy" not in head[:_HEADER_BYTES]


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, titles = header(lines, until=r'"?wavelength( ?\(nm\))?"?[,;\t]|##peak table')
    if titles.text.startswith("##"):
        cells = ["wavelength", remarks(above, "=").get("##yunits", "")]
    else:
        cells = titles.cells(titles.separator)
    headings = [cell.partition("(")[0].strip().lower() for cell in cells if cell]
    column = next((at for at, title in enumerate(headings) if title in _RESULTS), None)
    if column is None:
        raise OnlyCounts("open the file of the same scan that holds its absorbance")
    rows = takewhile(lambda line: not line.text.startswith(("***", "##")), lines)
    x, y = curve(rows, column, len(headings))
    said = dict(map(_remark, above))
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

    Beside scan.csv the programs can save scan_a, scan_r and scan_i, with the absorbance,
    reflectance or counts alone, and the raw scan.dat.
    """
    name = _TWIN_NAME.fullmatch(path.name)
    if not name:
        return False
    scan, ending = name.groups()
    endings = _ENDINGS_BY_PREFERENCE[: _ENDINGS_BY_PREFERENCE.index(ending.lower())]
    better = (path.with_name(scan + each) for each in endings)
    if not any(each in among and _value_columns(each) for each in better):
        return False
    return ending.lower() == ".dat" or _value_columns(path) == 1


def _value_columns(path: Path) -> int:
    """Count the columns beside the axis that are headed as a NIRscan heads them."""
    try:
        with path.open("rb") as file:
            return len(_COLUMN.findall(file.read(_HEADER_BYTES).replace(b"\0", b"").lower()))
    except OSError:
        return 0


def _remark(line: Line) -> tuple[str, list[str]]:
    """Give a line's first key and its values. Further right stand those of the reference scan."""
    key, *cells = line.cells(line.separator)
    values = takewhile(lambda cell: cell and not cell.endswith(":"), cells)
    return key.strip("#:").lower(), list(values)
