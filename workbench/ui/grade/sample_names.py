"""What Grade calls a sample. One without a bale or a file is stored under a date and time."""

import re

from PySide6.QtCore import QCoreApplication

from workbench.project.entries import Entry


def is_timestamp(name: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d \d\d:", name))


def listed_name(entry: Entry) -> str:
    """Return the name in the lot's list: the sample's own, or else the time of its verdict."""
    return f"{entry.at.astimezone():%H:%M:%S}" if is_timestamp(entry.title) else entry.title


def heading_of(entry: Entry) -> str:
    """Return the heading of a dialog about the sample."""
    words = QCoreApplication.translate("SampleNames", "Sample {name}")
    return words.format(name=listed_name(entry))
