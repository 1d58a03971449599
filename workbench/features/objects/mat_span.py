"""A printed mat's true size, from one distance that is measured with a tape.

No photo can show that a printer has shrunk the mat, since all its marks shrink alike.
"""

import re
import unicodedata

from instruments.camera.mat import Mat
from instruments.errors import Problem

_UNITS_MM = {"": 1, "mm": 1, "cm": 10, "m": 1000, "in": 25.4, '"': 25.4}
_LENGTH = re.compile(r'(\d{1,6}(?:[.,]\d+)?)\s*(mm|cm|m|in|"|)')
# A3 on A4 is 71 %, and A4 on A3 is 141 %. The short side, or another unit, falls outside.
_LEAST_SCALE, _GREATEST_SCALE = 0.7, 1.5


def read_length_mm(text: str) -> float:
    """Read a length with a decimal point or comma. With no unit, it is in millimetres."""
    if not (found := _LENGTH.fullmatch(unicodedata.normalize("NFKC", text).strip().casefold())):
        raise Problem(f"“{text}” is no length. Type a number, followed by mm, cm or in.")
    return float(found[1].replace(",", ".")) * _UNITS_MM[found[2]]


def print_scale(mat: Mat, span_mm: float) -> float:
    """Give a print's size over the design's, from its measured `Mat.span_mm`."""
    scale = span_mm / mat.span_mm
    if _LEAST_SCALE <= scale <= _GREATEST_SCALE:
        return scale
    advice = "Measure along the long side, between the corner marks' outer edges, or print again."
    for unit in ("cm", "in", "m"):
        if _LEAST_SCALE <= scale * _UNITS_MM[unit] <= _GREATEST_SCALE:
            advice = f"If you mean {span_mm:g} {unit}, add the unit."
    raise Problem(f"{span_mm:g} mm is too far from the size of the {mat.name} mat. {advice}")
