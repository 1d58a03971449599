"""Open any spectrum file. The reader is chosen by content, since a suffix proves little."""

import codecs
import re
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from instruments.errors import FileProblem, unreadable
from instruments.files.spectrum_tables import read_spectrum_table
from instruments.files.stored import CUT_SHORT, SIMULATED_INSTRUMENT, Stored, Unreadable
from instruments.files.tables import WORKBOOK_SIGNATURES
from instruments.files.vendors import jcamp, omnic, opus, perkinelmer, spc
from instruments.readings import Origin, Spectrum

MAX_FILE_BYTES = 250_000_000
MAX_VALUES = 30_000_000
_HEAD_BYTES = 1024
_SUFFIX = re.compile(r"\.(\d+|spc|jdx|dx|jcm|jcamp|spa|spg|sp|dpt|csv|tsv|xlsx)", re.IGNORECASE)


class Format(NamedTuple):
    name: str
    recognises: Callable[[bytes], bool]
    read: Callable[[Path, bytes], Iterator[Stored]]


FORMATS = (
    Format("Bruker OPUS", opus.recognises, opus.read),
    Format("OMNIC", omnic.recognises, omnic.read),
    Format("PerkinElmer", perkinelmer.recognises, perkinelmer.read),
    Format("Galactic SPC", spc.recognises, spc.read),
    Format("JCAMP-DX", jcamp.recognises, jcamp.read),
)
"""Whatever is none of these is tried as a table."""


def looks_like_spectrum_file(path: Path) -> bool:
    """Judge by name alone, leaving out hidden files and a spreadsheet's lock files."""
    return bool(_SUFFIX.fullmatch(path.suffix)) and not path.name.startswith((".", "~$"))


def read_spectra(path: Path) -> list[Spectrum]:
    """Give every sample spectrum in a file, as stored and in stored order."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        for file_format in FORMATS:
            if file_format.recognises(head):
                return _read_as(file_format, path)
        _check_is_table(path, head)
    except OSError as error:
        raise unreadable(path.name, error) from error
    except struct.error as error:
        raise FileProblem(path.name, CUT_SHORT) from error
    except Unreadable as error:
        raise FileProblem(path.name, str(error)) from error
    return read_spectrum_table(path)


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
        names = ", ".join(file_format.name for file_format in FORMATS)
        raise Unreadable(f"is in none of the formats that can be read: {names}, CSV or XLSX")


def _read_as(file_format: Format, path: Path) -> list[Spectrum]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Unreadable(f"is larger than {MAX_FILE_BYTES // 10**6} MB")
    found = []
    values = 0
    with np.errstate(all="ignore"):  # damaged numbers overflow, and are refused just below
        for stored in file_format.read(path, path.read_bytes()):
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


def _spectrum(path: Path, stored: Stored, name: str) -> Spectrum:
    simulated = stored.instrument == SIMULATED_INSTRUMENT
    origin = Origin(stored.instrument, stored.serial, dict(stored.settings), simulated=simulated)
    columns = {"title": stored.title} if stored.title else {}
    return Spectrum(name, stored.x, stored.y, stored.x_unit, stored.y_kind, origin, columns, path)
