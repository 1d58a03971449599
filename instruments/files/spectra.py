"""Open any spectrum file. The reader is chosen by content, since a suffix proves little."""

import codecs
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem, unreadable
from instruments.files.formats import FORMATS, HEAD_BYTES, Format, TextFormat, recognised
from instruments.files.stored import CUT_SHORT, SIMULATED_INSTRUMENT, Stored, Unreadable
from instruments.files.tables import WORKBOOK_SIGNATURES, column_name, read_spectrum_table
from instruments.files.text import encoding_of
from instruments.readings import Origin, Spectrum

MAX_FILE_BYTES = 250_000_000
MAX_VALUES = 30_000_000
_TABLE_SUFFIXES = (".dpt", ".csv", ".tsv", ".xlsx", ".xls")
_SUFFIXES = {*_TABLE_SUFFIXES, *(suffix for each in FORMATS for suffix in each.suffixes.split())}


def looks_like_spectrum_file(path: Path) -> bool:
    """Judge by name alone, leaving out hidden files and a spreadsheet's lock files."""
    is_numbered = path.suffix[1:].isdecimal()  # as OPUS and ASD number their files
    is_hidden = path.name.startswith((".", "~$"))
    return (is_numbered or path.suffix.lower() in _SUFFIXES) and not is_hidden


def read_spectra(
    path: Path,
    read_table: Callable[[Path], list[Spectrum]] = read_spectrum_table,
    encoding: str = "",
) -> list[Spectrum]:
    """Give every sample spectrum in a file, as stored and in stored order.

    `encoding` is that of the names in an instrument's text export; its numbers need none.
    """
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        if file_format := recognised(head):
            return _read_as(file_format, path, encoding)
        _check_is_table(path, head[:1024])
    except OSError as error:
        raise unreadable(path.name, error) from error
    except struct.error as error:
        raise FileProblem(path.name, CUT_SHORT) from error
    except Unreadable as error:
        raise FileProblem(path.name, str(error)) from error
    return read_table(path)


def _check_is_table(path: Path, head: bytes) -> None:
    if not head:
        raise Unreadable("is empty")
    if b"\0" not in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    if path.suffix.lower() == ".spc":
        raise Unreadable(
            "is not a Galactic SPC file. Shimadzu and others use .spc for formats of their own; "
            "export it as CSV or JCAMP-DX"
        )
    if not head.startswith(WORKBOOK_SIGNATURES):
        raise Unreadable("is in none of the formats that can be read; export it as CSV or JCAMP-DX")


def _read_as(file_format: Format, path: Path, encoding: str) -> list[Spectrum]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Unreadable(f"is larger than {MAX_FILE_BYTES // 10**6} MB")
    found = []
    values = 0
    with np.errstate(all="ignore"):  # damaged numbers overflow, and are refused just below
        for stored in _stored(file_format, path.read_bytes(), encoding):
            if not (np.isfinite(stored.x).all() and np.isfinite(stored.y).all()):
                raise Unreadable("has blanked or missing values")
            if len(stored.x) != len(stored.y) or len(stored.x) < 2 or stored.x[0] == stored.x[-1]:
                raise Unreadable(f"{CUT_SHORT}: it has no usable axis")
            values += len(stored.y)
            if values > MAX_VALUES:
                raise Unreadable(f"holds more than {MAX_VALUES:,} values")
            found.append(stored)
    if not found:
        raise Unreadable("holds no spectra")
    return [
        _spectrum(path, stored, path.name if len(found) == 1 else f"{path.name} #{position}")
        for position, stored in enumerate(found, 1)
    ]


def _stored(file_format: Format, content: bytes, encoding: str) -> Iterator[Stored]:
    if not isinstance(file_format, TextFormat):
        return file_format.read(content)
    # Odd bytes in remarks do not matter, and as escapes they keep different names apart.
    text = content.decode(encoding_of(content, encoding), "backslashreplace")
    return file_format.read(text.strip("\ufeff\x1a"))


def _spectrum(path: Path, stored: Stored, name: str) -> Spectrum:
    simulated = stored.instrument == SIMULATED_INSTRUMENT
    origin = Origin(stored.instrument, stored.serial, dict(stored.settings), simulated=simulated)
    columns = {"title": stored.title} if stored.title else {}
    columns |= {column_name(title): text for title, text in stored.columns}
    headings = {column_name(title): title for title, _ in stored.columns}
    measured = stored.x, stored.y, stored.x_unit, stored.y_kind
    return Spectrum(stored.name or name, *measured, origin, columns, path, headings=headings)
