"""Bytes to text. An old code page has to be named: nothing in a file tells one from another."""

import json


def encoding_of(start: bytes, named: str = "") -> str:
    """Give the encoding that a file's byte-order mark names, or else `named`, or else UTF-8."""
    marked = json.detect_encoding(start)
    return named if named and marked == "utf-8" else marked
