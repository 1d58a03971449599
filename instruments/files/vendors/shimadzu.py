"""Shimadzu's and Bomem's text: remarks like those of JCAMP-DX over two columns, with no end."""

import re
from collections.abc import Iterator
from itertools import chain

from instruments.files.stored import Stored
from instruments.files.vendors.jcamp import described, label_of
from instruments.files.vendors.lines import check_count, curve, header, lines_of, remarks

_REMARKS = re.compile(rb"(?:\s*+##[^\r\n]*+)++\s*+([^\r\n]*)")
_NUMBER = rb"[-+]?(?:\d++(?:[.,]\d*+)?|\.\d++)(?:e[-+]?\d++)?"
_POINT = re.compile(_NUMBER + rb"(?:[ \t]*+[;,][ \t]*+|[ \t]++)" + _NUMBER + rb"[ \t;,]*")
_ONLY_IN_JCAMP = re.compile(rb"##\s*(xydata|xypoints|peak ?table|ntuples|end ?=)")


def recognises(head: bytes) -> bool:
    found = _REMARKS.match(head)
    return bool(found and _POINT.fullmatch(found[1]) and not _ONLY_IN_JCAMP.search(head))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, first = header(lines, until=r"(?!##)")
    labels = {label_of(key): [value] for key, value in remarks(above, "=").items()}
    rows = (line for line in chain([first], lines) if not line.text.startswith("##"))
    x, y = curve(rows, column=1, most_columns=2)
    check_count(len(x), labels.get("NPOINTS", [""])[0])
    yield described(labels, x, y)
