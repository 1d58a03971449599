"""Bytes to text. Only Unicode is read: nothing in a file tells one old code page from another."""

import json


def encoding_of(start: bytes) -> str:
    """Give the encoding that a file's byte-order mark names, or else UTF-8."""
    return json.detect_encoding(start)
