"""JCAMP-DX (McDonald and Wilks, Appl. Spectrosc. 42, 151, 1988): plain, compressed, multi-block."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from instruments.files.axis_words import stated_kind, stated_unit
from instruments.files.stored import (
    NM_PER_MICROMETRE,
    OtherMeasurement,
    Stored,
    Unreadable,
    checked_count,
)
from instruments.files.tables import number
from instruments.files.text import encoding_of
from instruments.files.vendors.jcamp_numbers import decode_ordinates, decode_pairs
from instruments.readings import Floats, Kind, Unit

Block = dict[str, list[str]]
"""The lines of each record, under its label in capitals without punctuation."""

_OTHER_MEASUREMENTS = {
    "INTERFEROGRAM": "an interferogram",
    "RAMAN": "a Raman spectrum",
    "MASS": "a mass spectrum",
    "NMR": "an NMR spectrum",
    "CHROMATOGRA": "a chromatogram",
    "SINGLE": "a single beam or background",
    "BACKGROUND": "a single beam or background",
}


def recognises(head: bytes) -> bool:
    # Without its zero bytes, UTF-16 reads as ASCII.
    return bool(re.search(rb"##\s*(TITLE|JCAMP-?DX)\s*=", head.replace(b"\0", b""), re.IGNORECASE))


def read(path: Path, content: bytes) -> Iterator[Stored]:
    """Give the spectra, and pass over the peak tables, structures and the like beside them."""
    text = io.TextIOWrapper(io.BytesIO(content), encoding_of(content), "backslashreplace").read()
    refusal: Unreadable | None = Unreadable("has no ##XYDATA or ##XYPOINTS table")
    for block in _blocks(text):
        if "NTUPLES" in block and not _other_measurement(block):
            raise Unreadable("stores its spectra as NTUPLES; export them as XYDATA blocks")
        if other := _other_measurement(block):
            refusal = refusal and OtherMeasurement(other)
        elif "XYDATA" in block or "XYPOINTS" in block:
            refusal = None
            yield _spectrum(block)
    if refusal:
        raise refusal


def _blocks(text: str) -> Iterator[Block]:
    open_blocks: list[Block] = []
    record: list[str] = []
    for whole_line in re.split(r"\r\n?|\n", text):
        line = whole_line.partition("$$")[0].strip()
        if not line.startswith("#"):
            record.append(line)
            continue
        label, equals, value = line.partition("=")
        label = re.sub(r"[\s#/_-]", "", label).upper()
        if not equals:
            label = "UNFINISHED"
        # A few programs put the version above the title.
        begun = bool(open_blocks) and "TITLE" not in open_blocks[-1]
        if (label == "TITLE" and not begun) or (not open_blocks and line.startswith("##")):
            open_blocks.append({})
        record = [value.strip()]
        if label == "END" and open_blocks:
            if block := open_blocks.pop():
                yield block
        elif open_blocks:
            if label in ("XYDATA", "XYPOINTS") and label in open_blocks[-1]:
                raise Unreadable("has two tables of data in one block")
            open_blocks[-1][label] = record
    if open_blocks:
        raise Unreadable("is cut short: a block has no ##END=")


def _other_measurement(block: Block) -> str:
    words = " ".join(_text(block, label) for label in ("DATATYPE", "XUNITS", "YUNITS")).upper()
    return next((what for word, what in _OTHER_MEASUREMENTS.items() if word in words), "")


def _spectrum(block: Block) -> Stored:
    x, y = _curve(block)
    x_words, y_words = _text(block, "XUNITS").upper(), _text(block, "YUNITS").upper()
    unit = stated_unit(x_words)
    if x_words.startswith("MICRO"):
        x, unit = x * NM_PER_MICROMETRE, Unit.NM
    elif unit is Unit.UNKNOWN and x_words and not x_words.startswith("ARBITRARY"):
        raise OtherMeasurement(f'data over "{x_words}"')
    kind = Kind.ABSORBANCE if y_words == "A" else stated_kind(y_words, y.max())
    return Stored(x, y, unit, kind, _text(block, "TITLE"), _text(block, "SPECTROMETERDATASYSTEM"))


def _curve(block: Block) -> tuple[Floats, Floats]:
    points = checked_count(_number(block, "NPOINTS"))
    form, *lines = block.get("XYDATA") or block["XYPOINTS"]
    form = form.replace(" ", "").upper()
    if form.startswith("(X++(Y..Y))"):
        x = np.linspace(_number(block, "FIRSTX"), _number(block, "LASTX"), points)
        y = decode_ordinates(lines, points)
    elif form.startswith("(XY..XY)"):
        x, y = decode_pairs(lines, points)
        x = x * _number(block, "XFACTOR", default="1")
    else:
        raise Unreadable(f'has its data in the form "{form[:30]}", which is not supported')
    return x, y * _number(block, "YFACTOR", default="1")


def _text(block: Block, label: str) -> str:
    return " ".join(block.get(label, [])).strip()


def _number(block: Block, label: str, default: str = "") -> float:
    value = number(_text(block, label) or default)
    if value is None:
        raise Unreadable(f"has no number for ##{label}=")
    return value
