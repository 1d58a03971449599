"""What instruments' text exports share: lines of remarks, and then lines of numbers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from instruments.files.stored import CUT_SHORT, MAX_POINTS, Unreadable, checked_count
from instruments.files.tables import number
from instruments.readings import Floats

_MAX_HEADER_LINES = 1000
_FEWEST_TO_COMPARE = 5


class Line(NamedTuple):
    """A line that is not empty. It `is_open` if the file stops right after a character of it."""

    number: int
    text: str
    is_open: bool

    @property
    def words(self) -> list[str]:
        """Split a line of numbers. Commas separate only where nothing else does."""
        words = [word.rstrip(",") for word in self.text.replace(";", " ").replace('"', "").split()]
        return words[0].split(",") if len(words) == 1 else [word for word in words if word]

    def cells(self, separator: str) -> list[str]:
        """Split a line in which cells may be empty, quoted or hold blanks."""
        if '"' not in self.text:
            return [cell.strip() for cell in self.text.split(separator)]
        try:
            (cells,) = csv.reader([self.text], delimiter=separator, skipinitialspace=True)
        except csv.Error as error:
            raise Unreadable(f"is damaged in line {self.number}") from error
        return [cell.strip() for cell in cells]

    @property
    def separator(self) -> str:
        """The separator in a line of headings."""
        return max("\t;,", key=self.text.count)


def lines_of(text: str) -> Iterator[Line]:
    for position, found in enumerate(re.finditer(r"([^\r\n]*)(\r\n?|\n|\Z)", text), 1):
        line = found[1].replace("\0", "")
        if line.strip(" \t,;"):
            yield Line(position, line, not found[2] and line[-1] not in " \t,;")


def header(lines: Iterator[Line], until: str) -> tuple[list[Line], Line]:
    """Take lines up to the first that starts with the pattern `until`: those above it, and it."""
    above: list[Line] = []
    for line in islice(lines, _MAX_HEADER_LINES):
        if re.match(until, line.text.strip(), re.IGNORECASE):
            return above, line
        above.append(line)
    raise Unreadable(f"{CUT_SHORT}: no data follow its header")


def remarks(lines: Iterable[Line], mark: str) -> dict[str, str]:
    """Give the text after `mark` in each line, under the text before it in lower case."""
    parts = (line.text.partition(mark) for line in lines)
    return {key.strip().lower(): value.strip() for key, found, value in parts if found}


def numbers(cells: Sequence[str], line_numbers: int | Sequence[int]) -> Floats:
    """Read cells with decimal points or commas, which stand on one line or each on its own."""
    with suppress(ValueError):
        values = np.array([cell.replace(",", ".") for cell in cells], np.float64)
        if np.isfinite(values).all() and "_" not in "".join(cells):
            return values
    read = [number(cell) for cell in cells]
    if None in read:
        at = read.index(None)
        line = line_numbers if isinstance(line_numbers, int) else line_numbers[at]
        fault = f'holds "{cells[at][:30]}", which is not a number' if cells[at] else "lacks a value"
        raise Unreadable(f"line {line} {fault}")
    return np.array(read, np.float64)


def curve(lines: Iterable[Line], column: int, most_columns: int) -> tuple[Floats, Floats]:
    """Read the axis from the first column of equally long lines, and values from `column`."""
    rows = list(islice(lines, MAX_POINTS + 1))
    checked_count(len(rows))
    width = min(max(len(rows[0].words), column + 1), most_columns)
    x_cells, y_cells = [], []
    for line in rows:
        words = line.words
        check_width(line, len(words), width)
        x_cells.append(words[0])
        y_cells.append(words[column])
    if column == width - 1:
        check_last_number(rows[-1], y_cells)
    places = [line.number for line in rows]
    return numbers(x_cells, places), numbers(y_cells, places)


def check_width(line: Line, found: int, due: int) -> None:
    if found != due:
        raise Unreadable(f"{CUT_SHORT}: line {line.number} has {found} values where {due} are due")


def check_last_number(line: Line, cells: Sequence[str]) -> None:
    """Refuse a file that stops inside the last of `cells`, as shown by all others being longer."""
    if line.is_open and len(cells) > _FEWEST_TO_COMPARE:
        *earlier, last = (len(cell.replace(",", ".").partition(".")[2]) for cell in cells)
        if last < min(earlier):
            raise Unreadable(f'is cut short: it ends in "{cells[-1][:30]}"')


def check_count(found: int, stated: str, what: str = "points") -> None:
    """Refuse fewer than the header states, if it states a number."""
    due = number(stated)
    if due is not None and found < due:
        raise Unreadable(f"is cut short: it holds {found} {what} where its header says {due:g}")
