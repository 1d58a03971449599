"""JASCO's text and CSV: the labels of JCAMP-DX without their marks, points, and then remarks."""

import re
from collections.abc import Iterator
from itertools import takewhile

from instruments.files.stored import Stored
from instruments.files.vendors.jcamp import described, label_of
from instruments.files.vendors.lines import check_count, curve, header, lines_of

_MOST_CHANNELS = 4


def recognises(head: bytes) -> bool:
    head = head[:4096]
    return bool(re.search(rb"[\r\n]xunits[\t,;]", head) and re.search(rb"[\r\n]yunits[\t,;]", head))


def read(text: str) -> Iterator[Stored]:
    lines = lines_of(text)
    above, _ = header(lines, until=r"xydata\W*$")
    parts = (re.split(r"[\t,;]", line.text, maxsplit=1) for line in above)
    labels = {label_of(key): [value.strip(' \t,;"') for value in rest] for key, *rest in parts}
    # The remarks below open with a heading in brackets or after "#####".
    rows = takewhile(lambda line: not line.text.startswith(("[", "#", '"[')), lines)
    x, y = curve(rows, column=1, most_columns=1 + _MOST_CHANNELS)
    check_count(len(x), "".join(labels.get("NPOINTS", [])))
    yield described(labels, x, y)
