"""PerkinElmer .sp: nested blocks, whose values each begin with two bytes that name their type."""

import re
import struct
from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from instruments.files.axis_words import stated_kind, stated_unit
from instruments.files.stored import (
    CUT_SHORT,
    OtherMeasurement,
    Stored,
    Unreadable,
    checked_count,
    numbers_at,
    text_at,
)
from instruments.readings import Kind, Unit

SIGNATURE = b"PEPE"
HEADER_BYTES = 44
# member, size
BLOCK = struct.Struct("<HI")
_OTHER_KINDS = {"egy": "a single beam or background", "int": "an emission or Raman spectrum"}


class Member(IntEnum):
    DATA_SET = 120
    X_RANGE = 35698
    POINTS = 35701
    X_UNIT = 35703
    Y_UNIT = 35704
    VALUES = 35708
    HISTORY = 35711
    TITLE = 35713
    INSTRUMENT = 35837
    SERIAL = 35838


def recognises(head: bytes) -> bool:
    return head.startswith(SIGNATURE) and b"\0" in head


def read(content: bytes) -> Iterator[Stored]:
    members = _blocks(_blocks(content[HEADER_BYTES:]).get(Member.DATA_SET, b""))
    if not {Member.X_RANGE, Member.POINTS, Member.VALUES} <= members.keys():
        raise Unreadable(f"{CUT_SHORT}, or is a PerkinElmer file of another kind than .sp")
    first, last = struct.unpack_from("<2xdd", members[Member.X_RANGE])
    points = checked_count(*struct.unpack_from("<2xI", members[Member.POINTS]))
    if struct.unpack_from("<2xI", members[Member.VALUES]) != (8 * points,):
        raise Unreadable(CUT_SHORT)
    y = numbers_at(members[Member.VALUES], 6, points, "<f8")
    x_words, y_words, title = (
        _text(members.get(member, b"")) for member in (Member.X_UNIT, Member.Y_UNIT, Member.TITLE)
    )
    unit = stated_unit(x_words)
    if unit is Unit.UNKNOWN:
        raise OtherMeasurement(f'an interferogram or other data over "{x_words}"')
    if y_words.lower() in _OTHER_KINDS:
        raise OtherMeasurement(_OTHER_KINDS[y_words.lower()])
    history = members.get(Member.HISTORY, b"")
    yield Stored(
        np.linspace(first, last, points),
        y,
        unit,
        Kind.ABSORBANCE if y_words == "A" else stated_kind(y_words, y.max()),
        title,
        _from_history(history, Member.INSTRUMENT),
        _from_history(history, Member.SERIAL),
    )


def _blocks(content: bytes) -> dict[int, bytes]:
    blocks = {}
    at = 0
    while at < len(content):
        member, size = BLOCK.unpack_from(content, at)
        at += BLOCK.size + size
        if at > len(content) or not member:
            raise Unreadable(CUT_SHORT)
        blocks[member] = content[at - size : at]
    return blocks


def _text(value: bytes) -> str:
    return text_at(value, 4, int.from_bytes(value[2:4], "little"))


def _from_history(history: bytes, member: Member) -> str:
    """Find a text among the history's records, whose nesting differs from version to version."""
    found = re.search(re.escape(struct.pack("<H", member)) + rb"..\0\0(?=#u)", history, re.DOTALL)
    return _text(history[found.end() :]) if found else ""
