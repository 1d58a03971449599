"""Bytes to text, for files saved on Western and Chinese PCs."""

from collections.abc import Iterable
from itertools import islice

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"]


def encoding_of(lines: Iterable[bytes]) -> str:
    """Name the encoding of a file opened in binary mode.

    Only the lines beyond ASCII are judged: a short label would drown among the numbers.
    """
    telling = b"".join(islice((line for line in lines if not line.isascii()), 200))
    return chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
