"""A CSV, TSV, XLSX or XLS file as sheets of text rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from instruments.errors import FileProblem, unreadable
from instruments.files.formulas import restored
from instruments.files.tables.cells import Row, number
from instruments.files.tables.workbooks import WORKBOOK_SIGNATURES, open_workbook
from instruments.files.text import encoding_of

MAX_TABLE_BYTES = 2_000_000_000
MAX_LINE_CHARACTERS = 20_000_000

# In order of preference. Commas come last because they may be decimal marks.
_SEPARATORS = "\t;| ,"
_LINES_SAMPLED = 100
_R_LINES_SAMPLED = 5
_WORDS_SHOWN = 4

_Lines = Iterator[tuple[int, str]]


class NotUnicode(FileProblem):
    """Text that can be read once its encoding is named. `words` are some of the cells at fault."""

    def __init__(self, name: str, cause: str, path: Path, words: bytes) -> None:
        super().__init__(name, cause)
        self.path = path
        self.words = words


@contextmanager
def open_sheets(path: Path, encoding: str = "") -> Iterator[Iterable[Iterator[Row]]]:
    """Give each sheet's rows, read only as they are asked for. A text file is one sheet."""
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise FileProblem(path.name, f"is larger than {MAX_TABLE_BYTES // 10**6} MB")
        with path.open("rb") as file:
            start = file.peek(4)
            if start.startswith(WORKBOOK_SIGNATURES):
                with open_workbook(path, file) as sheets:
                    yield map(_rows, sheets)
            else:
                with io.TextIOWrapper(file, encoding_of(start, encoding)) as text:
                    separator, lines = _separated(_lines(text))
                    yield [_rows(_split(lines, separator), separator)]
    except OSError as error:
        raise unreadable(path.name, error) from error
    except UnicodeError as error:
        raise _not_unicode(path, encoding, getattr(error, "object", b"")) from error
    except csv.Error as error:
        raise FileProblem(path.name, f"is not a readable table ({error})") from error


def _not_unicode(path: Path, encoding: str, block: bytes) -> NotUnicode:
    cells = dict.fromkeys(cell for cell in re.split(rb'[,;"\t\r\n]', block) if not cell.isascii())
    return NotUnicode(
        path.name,
        f"is not {encoding or 'UTF-8'} text; name its encoding (gbk for Chinese Windows, cp1252 "
        "for Western), or save the table as CSV UTF-8 or XLSX",
        path,
        b", ".join(cell[:40] for cell in islice(cells, _WORDS_SHOWN)),
    )


def _rows(numbered: Iterable[tuple[int, list[str]]], separator: str = "") -> Iterator[Row]:
    for line, cells in numbered:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells, separator)


def _lines(text: io.TextIOWrapper) -> _Lines:
    for position, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS), ""), 1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise csv.Error(f"line {position} has over {MAX_LINE_CHARACTERS:,} characters")
        if not line.isspace():
            yield position, line.strip("\ufeff\x1a").replace("\xa0", " ")


def _separated(lines: _Lines) -> tuple[str, _Lines]:
    """Find the separator, and give the lines that it is to split."""
    sample = list(islice(lines, _LINES_SAMPLED))
    if sample and (stated := re.match(r'"?sep=(.)', sample[0][1], re.IGNORECASE)):
        separator, sample = stated[1], sample[1:]
    else:
        separator = _separator([line for _, line in sample])
    if _lacks_corner([line for _, line in sample[:_R_LINES_SAMPLED]], separator):
        sample[0] = sample[0][0], f'""{separator}{sample[0][1]}'
    return separator, chain(sample, lines)


def _split(lines: _Lines, separator: str) -> Iterator[tuple[int, list[str]]]:
    for position, line in lines:
        # Most lines of a large table are bare numbers, which need neither csv nor stripping.
        has_marks = '"' in line or "'" in line or " " in line
        if not (has_marks or (separator != "\t" and "\t" in line)):
            yield position, line.rstrip("\n").split(separator)
            continue
        cells = _cells(chain([line], (later for _, later in lines)), separator)
        if '"' in line and any(separator in cell and cell.endswith("\n") for cell in cells):
            raise csv.Error(f"a quotation mark in line {position} is never closed")
        yield position, [restored(cell.strip()) for cell in cells]


def _cells(lines: Iterable[str], separator: str) -> list[str]:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True), [])


def _lacks_corner(sample: list[str], separator: str) -> bool:
    """Whether this is from R's `write.table`, which gives the row names no heading.

    A header one cell short may lack its last cell too, so either the names are in R's quotes, or
    the first point would have a name under it.
    """
    if len(sample) < 2:
        return False
    header, *below = (_cells([line.rstrip("\n")], separator) for line in sample)
    if any(len(row) != len(header) + 1 for row in below) or not any(row[-1] for row in below):
        return False
    if sample[0].count('"') >= 2 * len(header) and all(line[0] == '"' for line in sample):
        return True
    points = [at for at, cell in enumerate(header) if re.search(r"\d{3}(\.\d+)?$", cell)]
    return len(points) > 2 and all(
        number(row[points[0]]) is None or (points[0] == 0 and row[0] == str(count))
        for count, row in enumerate(below, 1)
    )


def _separator(sample: list[str]) -> str:
    """Choose the separator that cuts the most lines into the same number of cells."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in sample]

    def agreeing_lines(separator: str) -> int:
        if separator == " ":
            counts = [len(line.split()) - 1 for line in bare if _is_blank_separated(line)]
        else:
            counts = [line.count(separator) for line in bare]
        return max(Counter(filter(None, counts)).values(), default=0)

    best = max(_SEPARATORS, key=agreeing_lines)
    return best if agreeing_lines(best) else ","


def _is_blank_separated(line: str) -> bool:
    """Trust blanks only between numbers, as spectrometers write them."""
    last_words = line.rsplit(maxsplit=2)[-2:]
    return len(last_words) == 2 and all(
        number(word) is not None and not word.endswith(",") for word in last_words
    )
