"""Datacolor QTX: colour standards and their batches, as lines of KEY=value."""

import re
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import CUT_SHORT, NO_SPECTRAL_DATA, Stored, Unreadable, checked_count
from instruments.files.tables import number
from instruments.files.vendors.lines import Line, check_last_number, lines_of, numbers
from instruments.readings import Kind, Unit

Section = dict[str, list[Line]]
"""The lines of each value, under its key in capitals."""

_STANDARD, _BATCH = "STD_", "BAT_"
_AXIS_KEYS = ("REFLLOW", "REFLINTERVAL", "REFLPOINTS")
_SPECULAR = {"SCI": "included", "SCE": "excluded"}


def recognises(head: bytes) -> bool:
    return bool(re.search(rb"\[(standard|batch)_data ?\d*\]\s|_reflpoints ?=", head[:4096]))


def read(text: str) -> Iterator[Stored]:
    found = False
    section: Section = {}
    for section in _sections(text):
        for prefix in (_STANDARD, _BATCH):
            if _text(section, prefix + "R") or number(_text(section, prefix + "REFLPOINTS")):
                found = True
                yield _spectrum(section, prefix)
    if not found:
        raise Unreadable(NO_SPECTRAL_DATA)
    # A colour that was typed in states 0 points.
    if not any(_text(section, prefix + "REFLPOINTS") for prefix in (_STANDARD, _BATCH)):
        raise Unreadable(f"{CUT_SHORT}: its last colour has no spectrum")


def _sections(text: str) -> Iterator[Section]:
    """A section ends at a heading, or else where one of its keys comes again."""
    # In files that were joined, a heading can follow the last value on its line.
    text = re.sub(r"(?<=[^\r\n])(?=\[(STANDARD|BATCH)_DATA)", "\n", text, flags=re.IGNORECASE)
    section: Section = {}
    value: list[Line] = []
    for line in lines_of(text):
        key, equals, rest = line.text.partition("=")
        key = key.strip().upper()
        if section and (key.startswith("[") or key in section):
            yield section
            section = {}
        if equals:
            value = section[key] = [line._replace(text=rest)]
        elif not key.startswith("["):
            value.append(line)
    yield section


def _spectrum(section: Section, prefix: str) -> Stored:
    name = _text(section, prefix + "NAME")
    first_nm, step_nm, points = (number(_text(section, prefix + key)) for key in _AXIS_KEYS)
    if first_nm is None or step_nm is None or points is None:
        raise Unreadable(f'{CUT_SHORT}: it does not state the wavelengths of "{name}"')
    lines = section.get(prefix + "R", [])
    cells = [cell for line in lines for cell in re.findall(r"[^\s,;]+", line.text)]
    if len(cells) == 2 * points:  # decimal commas, which blanks tell from those between values
        cells = [word for line in lines for word in line.words]
    if len(cells) != checked_count(points):
        raise Unreadable(f'{CUT_SHORT}: "{name}" has {len(cells)} values where {points:g} are due')
    check_last_number(lines[-1], cells)
    viewing = _text(section, prefix + "VIEWING").upper()
    standard = _text(section, _STANDARD + "NAME")
    return Stored(
        first_nm + step_nm * np.arange(len(cells), dtype=float),
        numbers(cells, lines[0].number),
        Unit.NM,
        Kind.TRANSMITTANCE_PERCENT if "%T" in viewing else Kind.REFLECTANCE_PERCENT,
        instrument=_text(section, prefix + "INST_TYPE") or "Datacolor",
        serial=_text(section, prefix + "INSTRUMENT_SERIAL_NO"),
        settings=tuple(("specular", mode) for word, mode in _SPECULAR.items() if word in viewing),
        name=name,
        columns=(("standard", standard),) if standard else (),
    )


def _text(section: Section, key: str) -> str:
    return " ".join(line.text for line in section.get(key, [])).strip(" \t,")
