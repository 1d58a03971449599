"""The apostrophe that keeps text in a CSV file from becoming a spreadsheet's formula."""

import re

# Text that has such apostrophes of its own gets one more, so that reading can always take one off.
_FORMULA = r"(?='*[\t\r]|[\s']*[=+\-@\uff1d\uff0b\uff0d\uff20])"
# Where lists are separated by semicolons, a spreadsheet starts a new cell at each separator.
_LATER_FORMULA = r"""(?=[' "]*[=+\-@])"""
_SEPARATOR = r"(?<=[;\t\r\n])"
_BEFORE_FORMULA = re.compile(rf"\A{_FORMULA}|{_SEPARATOR}{_LATER_FORMULA}")
_APOSTROPHE = re.compile(rf"\A'{_FORMULA}|{_SEPARATOR}'{_LATER_FORMULA}")


def defused(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    return _BEFORE_FORMULA.sub("'", text)


def restored(cell: str) -> str:
    """Undo `defused`."""
    return _APOSTROPHE.sub("", cell) if "'" in cell else cell
