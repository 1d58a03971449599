"""JCAMP-DX (McDonald and Wilks, Appl. Spectrosc. 42, 151, 1988): plain, compressed, multi-block."""

import re
from collections.abc import Iterator

import numpy as np

from instruments.files.axis_words import stated_kind, stated_unit
from instruments.files.stored import (
    NM_PER_MICROMETRE,
    OtherMeasurement,
    Stored,
    Unreadable,
    checked_count,
    heading,
)
from instruments.files.tables import number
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
# What FOSS writes for log(1/R) and log(1/T) alike.
_FOSS_MODE = "TRANSMITTANCE\\REFLECTANCE"
_OCEAN_COUNTS = re.compile(r"SPECTRA: (DARK|REFERENCE) SPECTRUM$", re.IGNORECASE)
_DECIMAL_LABELS = ("FIRSTX", "LASTX", "FIRSTY", "XFACTOR", "YFACTOR")
# "(name, value, unit)" in the standard, and "<name>,value,<unit>" from FOSS.
_CONCENTRATION = re.compile(
    r"\(?\s*(?P<name><[^<>]*>|[^<>,]+),\s*(?P<value>[-+]?\d*[.,]?\d+(e[-+]?\d+)?)\s*"
    r"(,(?P<unit>[^,]*?))?\)?",
    re.IGNORECASE,
)
_LONGEST_CONCENTRATION = 200


def recognises(head: bytes) -> bool:
    return bool(re.search(rb"##\s*(title|jcamp[-_]?dx)\s*=", head[:1024]))


def read(text: str) -> Iterator[Stored]:
    """Give the spectra, and pass over the peak tables, structures and the like beside them."""
    refusal: Unreadable | None = Unreadable("has no ##XYDATA or ##XYPOINTS table")
    for block in _blocks(text):
        if "NTUPLES" in block and not _other_measurement(block):
            raise Unreadable("stores its spectra as NTUPLES; export them as XYDATA blocks")
        if other := _other_measurement(block):
            refusal = refusal and OtherMeasurement(other)
        elif _OCEAN_COUNTS.search(_text(block, "TITLE")):
            refusal = refusal and OtherMeasurement("only a dark or white reference")
        elif "XYDATA" in block or "XYPOINTS" in block:
            refusal = None
            yield _spectrum(block)
    if refusal:
        raise refusal


def label_of(text: str) -> str:
    return re.sub(r"[\s#/_-]", "", text).upper()


def described(block: Block, x: Floats, y: Floats) -> Stored:
    """Give points the unit and kind that their labels state. Other formats borrow these labels."""
    if other := _other_measurement(block):
        raise OtherMeasurement(other)
    x_words, y_words = _text(block, "XUNITS").upper(), _text(block, "YUNITS").upper()
    unit = stated_unit(x_words)
    if x_words.startswith("MICRO"):
        x, unit = x * NM_PER_MICROMETRE, Unit.NM
    elif unit is Unit.UNKNOWN and x_words and not x_words.startswith("ARBITRARY"):
        raise OtherMeasurement(f'data over "{x_words}"')
    kind = Kind.ABSORBANCE if y_words in ("A", _FOSS_MODE) else stated_kind(y_words, y.max())
    return Stored(x, y, unit, kind, _text(block, "TITLE"), _text(block, "SPECTROMETERDATASYSTEM"))


def _blocks(text: str) -> Iterator[Block]:
    open_blocks: list[Block] = []
    record: list[str] = []
    for whole_line in re.split(r"\r\n?|\n", text):
        line = whole_line.partition("$$")[0].strip()
        if not line.startswith("#"):
            record.append(line)
            continue
        label, equals, value = line.partition("=")
        label = label_of(label)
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
    spectrum = described(block, *_curve(block))
    values = tuple(_concentrations(block))
    if _text(block, "YUNITS").upper() == _FOSS_MODE:
        # The title is the sample's number, and 0 stands for what was not analysed.
        analysed = (pair for pair in values if number(pair[1]))
        columns = (("sample", spectrum.title), *analysed)
        return spectrum._replace(title="", name=spectrum.title, columns=columns)
    if "OCEANOPTICS" in _text(block, "ORIGIN").upper():
        # SpectraSuite writes "Transmission (%)" even over counts.
        return spectrum._replace(y_kind=Kind.UNKNOWN)
    return spectrum._replace(columns=values)


def _concentrations(block: Block) -> Iterator[tuple[str, str]]:
    for line in block.get("CONCENTRATIONS", []):
        if len(line) <= _LONGEST_CONCENTRATION and (found := _CONCENTRATION.fullmatch(line)):
            name, unit = (text.strip("<> ") for text in (found["name"], found["unit"] or ""))
            yield heading(name, "" if unit == "N.A." else unit), found["value"].replace(",", ".")


def _curve(block: Block) -> tuple[Floats, Floats]:
    points = checked_count(_number(block, "NPOINTS"))
    form, *lines = block.get("XYDATA") or block["XYPOINTS"]
    form = form.replace(" ", "").upper()
    if any("," in _text(block, label) for label in _DECIMAL_LABELS):
        lines = [re.sub(r"(?<=\d),(?=\d)", ".", line) for line in lines]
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
