"""Bytes to text."""

import locale

import chardet

# A file that is not Unicode was saved in the code page of a PC like this one, as Excel assumes too.
_CODE_PAGE = "gb18030" if locale.getencoding() == "cp936" else "cp1252"


def encoding_of(content: bytes) -> str | None:
    """Name a whole file's encoding, for `open`."""
    return chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings={"utf-8", "utf-8-sig", "utf-16", "gb18030", _CODE_PAGE},
        no_match_encoding=_CODE_PAGE,
    )["encoding"]
