"""Bytes to text, for files saved on Western and Chinese PCs."""

from pathlib import Path

import charset_normalizer

from instruments.errors import FileProblem

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "gb18030"]


def encoding_of(path: Path) -> str:
    match = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise FileProblem(path.name, "is not text")
    return match.encoding
