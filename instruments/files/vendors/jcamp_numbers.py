"""The numbers in a JCAMP-DX table.

In compressed form a letter stands for a number's sign and first digit, and says whether it is a
value (SQZ), a difference from the last value (DIF) or a count of repeats (DUP).
"""

import math
import re
from collections.abc import Iterator

import numpy as np

from instruments.files.stored import Unreadable
from instruments.readings import Floats


def _digits(zero: str, positive: str, negative: str) -> dict[str, str]:
    return (
        {zero: "0"}
        | {letter: str(digit) for digit, letter in enumerate(positive, 1)}
        | {letter: str(-digit) for digit, letter in enumerate(negative, 1)}
    )


_VALUES = _digits("@", "ABCDEFGHI", "abcdefghi")
_DIFFERENCES = _digits("%", "JKLMNOPQR", "jklmnopqr")
_REPEATS = {letter: str(digit) for digit, letter in enumerate("STUVWXYZs", 1)}
# An exponent needs its sign, since a bare E is the digit 5.
_TOKEN = re.compile(
    r"(?P<plain>[+-]?(?:\d+\.?\d*|\.\d+)(?:[Ee][+-]\d+)?)"
    r"|(?P<letter>[@%A-Ra-r])(?P<digits>\d*\.?\d*)"
    r"|(?P<repeat>[S-Zs])(?P<count>\d{0,9})"
    r"|(?P<stray>[^\s,;])",
    re.ASCII,
)


def decode_ordinates(lines: list[str], points: int) -> Floats:
    """Read an (X++(Y..Y)) table, in which each line opens with its place on the axis."""
    values: list[float] = []
    ended_in_difference = False
    lines = [line for line in lines if line]
    for position, line in enumerate(lines, 1):
        decoded, ends_in_difference = _decode_line(line, room=points - len(values) + 1)
        if ended_in_difference and decoded:
            # Such a line opens with the last value again, as a check. Some programs end on a 0.
            check = decoded.pop(0)
            is_closing_zero = position == len(lines) and not decoded and check == 0
            if not math.isclose(check, values[-1], abs_tol=1e-6) and not is_closing_zero:
                raise Unreadable(f'is damaged: the check value in "{line[:20]}" does not match')
        values += decoded
        ended_in_difference = ends_in_difference
    _check_count(len(values), points)
    return np.array(values)


def decode_pairs(lines: list[str], points: int) -> tuple[Floats, Floats]:
    """Read an (XY..XY) table."""
    tokens = [token for line in lines for token in _tokens(line)]
    if not all(token["plain"] for token in tokens):
        raise Unreadable("is damaged: its table of points holds letters")
    _check_count(len(tokens) / 2, points)
    numbers = np.array([float(token["plain"]) for token in tokens])
    return numbers[::2], numbers[1::2]


def _decode_line(line: str, room: int) -> tuple[list[float], bool]:
    """Give a line's values, and whether the last was stored as a difference."""
    values: list[float] = []
    step: float | None = None
    for token in list(_tokens(line))[1:]:
        if token["plain"] or token["letter"] in _VALUES:
            step = None
            values.append(float(token["plain"] or _VALUES[token["letter"]] + token["digits"]))
        elif not values:
            raise Unreadable(f'is damaged: the line "{line[:20]}" has no first value')
        elif token["letter"]:
            step = float(_DIFFERENCES[token["letter"]] + token["digits"])
            values.append(values[-1] + step)
        else:
            repeats = int(_REPEATS[token["repeat"]] + token["count"]) - 1
            if len(values) + repeats > room:
                raise Unreadable("is damaged: a repeat count runs past ##NPOINTS=")
            last = values[-1]
            values += [last + (step or 0) * done for done in range(1, repeats + 1)]
    return values, step is not None


def _tokens(line: str) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(line):
        if token["stray"] == "?":
            raise Unreadable(f'has missing values, marked "?", in the line "{line[:20]}"')
        if token["stray"]:
            raise Unreadable(f'is damaged: "{token[0]}" in the line "{line[:20]}" is no number')
        yield token


def _check_count(found: float, stated: int) -> None:
    if found != stated:
        raise Unreadable(f"is damaged: it holds {found:g} points where ##NPOINTS= says {stated}")
