"""The text export of Ocean Optics' SpectraSuite."""

from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.tables import column_name, number
from instruments.readings import Kind, Origin, Spectrum, Unit

_MARKER = ">>>>>"


def read_spectrasuite(path: Path, text: str) -> list[Spectrum]:
    """Read the one spectrum, in percent of its reference. The header becomes its columns."""
    lines = [line.strip() for line in text.split("\n")]
    markers = [index for index, line in enumerate(lines) if line.startswith(_MARKER)]
    if len(markers) < 2:
        raise FileProblem(path.name, "is cut short: its spectral data has no end")
    if len(markers) > 2:
        raise FileProblem(path.name, "holds several exports; save each in a file of its own")
    begin, end = markers
    pairs = (line.partition(":") for line in lines[:begin])
    header = {column_name(name): value.strip() for name, colon, value in pairs if colon}
    if header.get("reference spectrum present", "").lower() == "no":
        raise FileProblem(
            path.name, "holds raw counts or a lamp's spectrum: it was taken with no white reference"
        )
    points = [_point(path, lines[i], i + 1) for i in range(begin + 1, end) if lines[i]]
    if not points:
        return []
    x, y = np.array(points).T
    origin = Origin("Ocean Optics", header.get("spectrometers", ""))
    return [Spectrum(path.name, x, y, Unit.NM, Kind.REFLECTANCE_PERCENT, origin, header, path)]


def _point(path: Path, line: str, line_number: int) -> list[float | None]:
    point = [number(word) for word in line.split()]
    if len(point) != 2 or None in point:
        raise FileProblem(path.name, f"line {line_number} is not a wavelength and a value")
    return point
