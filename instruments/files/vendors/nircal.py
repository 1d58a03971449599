"""Buchi NIRCal projects (.nir), from the NIRFlex and NIRMaster.

A project is a stream of lines: strings as `length/text`, lists opened by `N Values`, and arrays
of float64 between `begin` and `end`. Selections of spectra, wavelengths and properties come
first, and then each spectrum's description and values.
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from instruments.files.axis_words import stated_kind, stated_unit
from instruments.files.stored import (
    CUT_SHORT,
    Stored,
    Unreadable,
    checked_count,
    laboratory_values,
    numbers_at,
)
from instruments.readings import Floats, Kind, Unit

Item = str | int | Floats
"""A string, the length of the list that follows, or an array."""

_OPENING = re.compile(rb"(\d{1,9})/|(\d{1,9}) Values\r?\n(begin\r?\n)?|.*\n?")
_UNITS_LIST = 2
"""A spectrum lists its properties' names, then their descriptions, then their units."""


def recognises(head: bytes) -> bool:
    return head.startswith(b"NIRCAL Project File")


def read(content: bytes) -> Iterator[Stored]:
    items = _items(content)
    _, rows, ids = _selection(items, "Spectra Selection")
    unit_words, x, _ = _selection(items, "Wavelength Selection")
    checked_count(len(x))
    for position in range(len(rows)):
        record, y = _record(items, len(x))
        words = [item for item in record if isinstance(item, str)]
        sample = ids[position] if len(ids) == len(rows) else ""
        yield Stored(
            x,
            y,
            Unit.NM if stated_unit(unit_words) is Unit.NM else Unit.WAVENUMBER,
            _kind(words, unit_words, y),
            instrument="Buchi",
            name=sample,
            columns=(("sample", sample), *_properties(record)),
        )


def _items(content: bytes) -> Iterator[Item]:
    at = 0
    while at < len(content) and (found := _OPENING.match(content, at)):
        at = found.end()
        if found[1]:
            text = content[at : at + int(found[1])]
            at += len(text)
            yield text.decode("cp1252", "backslashreplace").strip()
        elif found[3]:
            values = numbers_at(content, at, int(found[2]), "<f8")
            at += values.nbytes
            if not content[at : at + 5].lstrip().startswith(b"end"):
                raise Unreadable(CUT_SHORT)
            yield values
        elif found[2]:
            yield int(found[2])


def _next(items: Iterator[Item]) -> Item:
    item = next(items, None)
    if item is None:
        raise Unreadable(CUT_SHORT)
    return item


def _selection(items: Iterator[Item], title: str) -> tuple[str, Floats, list[str]]:
    """Give a selection's unit, its members' numbers and their names."""
    unit = ""
    while not isinstance(item := _next(items), str) or item != title:
        unit = item if isinstance(item, str) else unit
    arrays: list[Floats] = []
    while len(arrays) < 2:  # the first only marks what is selected
        item = _next(items)
        if isinstance(item, np.ndarray):
            arrays.append(item)
        elif item == 0:
            raise Unreadable("holds no spectra")
    count = _next(items)
    names = [_next(items) for _ in range(count if isinstance(count, int) else 0)]
    return unit, arrays[1], [name for name in names if isinstance(name, str)]


def _record(items: Iterator[Item], points: int) -> tuple[list[Item], Floats]:
    """Give the next spectrum's description and values."""
    record: list[Item] = []
    while not isinstance(item := _next(items), np.ndarray) or len(item) != points:
        # The selections that follow the spectra have arrays of the same length.
        if isinstance(item, str) and item == "All Wavelengths":
            raise Unreadable("has spectra of different lengths; export them as JCAMP-DX")
        record.append(item)
    return record, item


def _kind(words: list[str], unit_words: str, y: Floats) -> Kind:
    """A spectrum names its kind right after its unit."""
    if unit_words not in words[:-1]:
        return Kind.REFLECTANCE
    return stated_kind(words[words.index(unit_words) + 1], y.max())


def _properties(record: list[Item]) -> tuple[tuple[str, str], ...]:
    """Four lists of strings end a record, and the properties' values follow the first."""
    lists = [
        (at, [str(text) for text in record[at + 1 : at + 1 + count]])
        for at, count in enumerate(record)
        if isinstance(count, int)
    ][-4:]
    if len(lists) < 4:
        return ()
    (at, names), units = lists[0], lists[_UNITS_LIST][1]
    values = next(iter(record[at + 1 + len(names) :]), None)
    if not isinstance(values, np.ndarray) or not len(values) == len(names) == len(units):
        return ()
    seen: Counter[tuple[str, str]] = Counter()
    numbered = []
    for name, unit in zip(names, units, strict=True):
        seen[name, unit] += 1
        numbered.append(name if seen[name, unit] == 1 else f"{name} {seen[name, unit]}")
    return laboratory_values(zip(numbered, units, values, strict=True))
