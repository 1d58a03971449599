"""Days that name a group or batch. One day in two spellings would be split across folds."""

import re
from collections.abc import Iterable
from datetime import date

from instruments.errors import Problem

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MIDNIGHT = re.compile(r"[ t]0?0:00(:00)?$")
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
        r"(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/](?P<year>\d{4})",
        r"(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)",
        r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d\d)",
        r"(?P<day>\d\d?)[- ](?P<month>[a-z]{3})[a-z]*[- ](?P<year>\d\d|\d{4})",
        r"(?P<month>[a-z]{3})[a-z]* (?P<day>\d\d?),? (?P<year>\d{4})",
    )
]


def days_named(texts: Iterable[str]) -> dict[str, date]:
    """Give the day of each text that can mean only one.

    01/02/2024 is left as text, and is a `Problem` if another text plainly names one of its days.
    """
    meanings = {text: _meanings(text) for text in texts}
    days = {text: min(each) for text, each in meanings.items() if len(each) == 1}
    plain = {day: text for text, day in days.items()}
    for text, each in meanings.items():
        if len(each) > 1 and (shared := each & plain.keys()):
            raise Problem(
                f'"{text}" may or may not be the same day as "{plain[min(shared)]}". '
                f"Write every date with the year first, as in {min(shared)}."
            )
    return days


def _meanings(text: str) -> set[date]:
    text = _MIDNIGHT.sub("", text.strip().lower())
    days = set()
    for match in filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)):
        year, month, day = match.group("year", "month", "day")
        try:
            month_number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            days.add(date(int(year) + 2000 * (len(year) == 2), month_number, int(day)))
        except ValueError:
            continue
    return days
