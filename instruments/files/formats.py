"""The table of instruments' file formats. A file is matched by content, never by its suffix."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from instruments.files.stored import Stored
from instruments.files.vendors import (
    asd,
    avantes,
    cary,
    cgats,
    cxf,
    foss,
    jasco,
    jcamp,
    nircal,
    nirscan,
    ocean,
    omnic,
    opus,
    perkinelmer,
    proximate,
    qtx,
    scio,
    shimadzu,
    spc,
    spectral_evolution,
    svc,
)

HEAD_BYTES = 65_536


class BinaryFormat(NamedTuple):
    """`recognises` sees a file's head. `suffixes` only tell a watched folder what to open."""

    name: str
    suffixes: str
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes], Iterator[Stored]]
    is_colour: bool = False


class TextFormat(NamedTuple):
    """`recognises` sees the head in lower case and without zero bytes, so UTF-16 is ASCII too."""

    name: str
    suffixes: str
    recognises: Callable[[bytes], bool]
    read: Callable[[str], Iterator[Stored]]
    is_colour: bool = False
    """Whether it holds nothing but reflectance, on a scale that has to be worked out."""


Format = BinaryFormat | TextFormat

FORMATS: tuple[Format, ...] = (
    BinaryFormat("Bruker OPUS", "", opus.recognises, opus.read),
    BinaryFormat("OMNIC", ".spa .spg", omnic.recognises, omnic.read),
    BinaryFormat("PerkinElmer", ".sp", perkinelmer.recognises, perkinelmer.read),
    BinaryFormat("Buchi NIRCal", ".nir", nircal.recognises, nircal.read),
    BinaryFormat("ASD", ".asd", asd.recognises, asd.read),
    BinaryFormat("FOSS", ".nir .cal", foss.recognises, foss.read),
    BinaryFormat("Galactic SPC", ".spc", spc.recognises, spc.read),
    TextFormat("CxF", ".cxf", cxf.recognises, cxf.read, is_colour=True),
    TextFormat("CGATS", ".ti3 .cgats .txt", cgats.recognises, cgats.read, is_colour=True),
    TextFormat("Datacolor QTX", ".qtx", qtx.recognises, qtx.read),
    # These two come before JCAMP-DX, whose labels they borrow.
    TextFormat("NIRscan", ".csv .jdx", nirscan.recognises, nirscan.read),
    TextFormat("Shimadzu or Bomem", ".txt", shimadzu.recognises, shimadzu.read),
    TextFormat("JCAMP-DX", ".jdx .dx .jcm .jcamp", jcamp.recognises, jcamp.read),
    TextFormat("JASCO", ".txt .csv", jasco.recognises, jasco.read),
    TextFormat("Buchi ProxiMate", ".tsv", proximate.recognises, proximate.read),
    TextFormat("SCiO Lab", ".csv", scio.recognises, scio.read),
    TextFormat("Avantes", ".txt .ttt .tat .trt", avantes.recognises, avantes.read),
    TextFormat("Ocean", ".txt .jaz .transmission .absorbance", ocean.recognises, ocean.read),
    TextFormat(
        "Spectral Evolution", ".sed", spectral_evolution.recognises, spectral_evolution.read
    ),
    TextFormat("SVC", ".sig", svc.recognises, svc.read),
    TextFormat("Cary", ".csv", cary.recognises, cary.read),
)
"""Whatever is none of these is tried as a table."""


def recognised(head: bytes) -> Format | None:
    """Give the format of a file that starts with `head`, which is up to `HEAD_BYTES` long."""
    letters = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").lower()
    for each in FORMATS:
        if each.recognises(letters if isinstance(each, TextFormat) else head):
            return each
    return None


def format_of(path: Path) -> Format | None:
    """Give a file's format, or None for a table, any other file, or one that cannot be opened."""
    try:
        with path.open("rb") as file:
            return recognised(file.read(HEAD_BYTES))
    except OSError:
        return None
