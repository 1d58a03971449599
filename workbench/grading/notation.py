"""Limits as people write them in a table's cell: "≥ 457", "≤ 5", "60 to 78" or "oily, rich"."""

import re
import unicodedata
from collections.abc import Sequence

from instruments.errors import Problem
from workbench.grading.limits import GradeLimit

OFFICIAL = "§"
"""Marks a limit that a standard states."""

_NUMBER = r"([-+]?(?:\d{1,12}(?:[.,]\d+)?|[.,]\d+))\s*(?:%|°)?"
_LEAST = re.compile(rf"(?:≥|>=|min\.?)\s*{_NUMBER}")
_MOST = re.compile(rf"(?:≤|<=|max\.?)\s*{_NUMBER}")
_RANGE = re.compile(rf"{_NUMBER}\s*(?:to|\.\.\.?|[-\u2013~])\s*{_NUMBER}")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_limit(text: str, levels: Sequence[str] = ()) -> GradeLimit | None:
    """Read a cell of a factor with these levels, or of a number. An empty cell is no limit."""
    official, text = OFFICIAL in text, text.replace(OFFICIAL, "").strip()
    if (plain := _plain(text)) in ("", "-", "\N{EN DASH}"):
        return None
    if levels:
        return GradeLimit(one_of=_read_levels(text, levels), official=official)
    if found := _LEAST.fullmatch(plain):
        return GradeLimit(least=read_number(found[1]), official=official)
    if found := _MOST.fullmatch(plain):
        return GradeLimit(most=read_number(found[1]), official=official)
    if found := _RANGE.fullmatch(plain):
        least, most = sorted(map(read_number, found.groups()))
        return GradeLimit(least=least, most=most, official=official)
    raise Problem(f"“{text}” is no limit. Write >= 400, <= 15 or 60 to 78.")


def write_limit(limit: GradeLimit | None, levels: Sequence[str] = ()) -> str:
    """Write what `read_limit` reads, without the mark of an official limit."""
    if limit is None:
        return ""
    if allowed := limit.one_of:
        from_one_up = 1 < len(allowed) < len(levels) and allowed == tuple(levels[-len(allowed) :])
        return f"≥ {allowed[0]}" if from_one_up else "; ".join(allowed)
    least, most = (f"{end or 0:.9f}".rstrip("0").rstrip(".") for end in (limit.least, limit.most))
    if limit.most is None:
        return f"≥ {least}"
    return f"≤ {most}" if limit.least is None else f"{least} \N{EN DASH} {most}"


def read_number(text: str) -> float:
    """Read a number with a decimal point or comma."""
    if not (found := re.fullmatch(_NUMBER, _plain(text))):
        raise Problem(f"“{text}” is not a number.")
    if _THOUSANDS.fullmatch(found[1]):
        raise Problem(f"The comma in “{text}” may mark decimals or thousands. Use a point.")
    return float(found[1].replace(",", "."))


def read_list(text: str) -> tuple[str, ...]:
    """Read names between semicolons or, where there are none, commas."""
    semicolons, commas = "[;\N{FULLWIDTH SEMICOLON}]", "[,\N{FULLWIDTH COMMA}、]"
    names = re.split(semicolons if re.search(semicolons, text) else commas, text)
    return tuple({name.strip().casefold(): name.strip() for name in names if name.strip()}.values())


def _read_levels(text: str, levels: Sequence[str]) -> tuple[str, ...]:
    places = {_plain(level): place for place, level in enumerate(levels)}

    def place_of(name: str) -> int:
        if _plain(name) not in places:
            raise Problem(f"“{name}” is not one of {', '.join(levels)}.")
        return places[_plain(name)]

    if _plain(text) in places:
        return (levels[place_of(text)],)
    if found := re.fullmatch(r"(≥|>=|≤|<=)\s*(.+)", text):
        place = place_of(found[2])
        return tuple(levels[place:] if found[1] in ("≥", ">=") else levels[: place + 1])
    if not (chosen := sorted(set(map(place_of, read_list(text))))):
        raise Problem(f"“{text}” is not one of {', '.join(levels)}.")
    return tuple(levels[place] for place in chosen)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip().casefold()
