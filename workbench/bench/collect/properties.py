"""A sample's properties from cells of text: laboratory values as numbers, the rest as text."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from instruments.files.tables import Notation, decimal_marks, number, plain_characters
from workbench.bench.collect.literals import cell_text
from workbench.samples import Property

Properties = dict[str, Property]

ONLY_A_PROPERTY = " (property)"
"""Ends the heading of a property whose name alone would give its column another role."""

_BRACKETED = re.compile(r"(.+?)[ _]*[(\[\uff08]([^()\[\]]{1,20})[)\]\uff09]|(.+?)[ _,]*([%\uff05])")
# Other words in brackets, as in "Protein (Kjeldahl)", are part of the name.
_UNIT = re.compile(r".*[%‰/°].*|[kmµμun]?[glm][23]?|cm[23]?|pp[mb]|s|min|h|d|n|k?pa|k?j|kcal", re.I)
# A cell's unit is held to less than a heading's, since 3L and 12A/3 are codes.
_WITH_UNIT = re.compile(
    r"([+-]?[\d.,]+) ?"
    r"([kmμun]?(?:g|mol) ?/ ?(?:100 ?)?[kmd]?[glL]|[kmμu]g|(?<= )g|[cm]m|pp[mb]|‰|°(?:C|Bx))"
)
_SAME_UNITS = {
    **dict.fromkeys(("%w/w", "%m/m", "wt%", "wt.%", "%wt", "g/100g"), "%"),
    **dict.fromkeys(("mg/g", "‰"), "g/kg"),
    **dict.fromkeys(("ppm", "μg/g", "ug/g"), "mg/kg"),
}
_CODE = re.compile(r"0\d+|\d{16,}|\d+e\d+", re.IGNORECASE)
# The bales 12.1 and 12.10 are two.
_ALWAYS_TEXT = ("bale", "note")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def name_and_unit(heading: str) -> tuple[str, str]:
    """Split a heading such as "Moisture (%)"."""
    if heading.endswith(ONLY_A_PROPERTY):
        return heading.removesuffix(ONLY_A_PROPERTY), ""
    if match := _BRACKETED.fullmatch(heading):
        name, unit = filter(None, match.groups())
        if _UNIT.fullmatch(unit := plain_characters(unit).strip()):
            return name, unit
    return heading, ""


def unit_key(unit: str) -> str:
    """Give equal units, such as % and g/100 g, one spelling."""
    key = plain_characters(unit).replace(" ", "").casefold()
    return _SAME_UNITS.get(key, key)


def listed_targets(text: str) -> list[str]:
    """Split a list such as "moisture, nicotine"."""
    return [name.strip() for name in text.split(",") if name.strip()]


class PropertyReader:
    """Types the cells of some columns of one table.

    `headings` spells each column. What 1,250 means is settled by the decimal marks in its column,
    or else by those of the other columns and the `notation`. Failing both, it stays text.
    """

    def __init__(
        self, headings: Mapping[str, str], rows: Sequence[Mapping[str, str]], notation: Notation
    ) -> None:
        split = {column: name_and_unit(heading) for column, heading in headings.items()}
        names = [name.casefold() for name, _ in split.values()]
        marks = {
            column: decimal_marks(_digits_and_unit(row.get(column, ""), "")[0] for row in rows)
            for column, (name, _) in split.items()
            if name.casefold() not in _ALWAYS_TEXT
        }
        of_table = notation.marks.union(*marks.values())
        self._columns = {
            column: (
                name if names.count(name.casefold()) == 1 else headings[column],
                unit,
                notation._replace(marks=marks.get(column) or of_table),
            )
            for column, (name, unit) in split.items()
        }

    def read(self, row: Mapping[str, str]) -> Properties:
        return {
            name: Property(text) if name.casefold() in _ALWAYS_TEXT else _typed(text, unit, how)
            for column, (name, unit, how) in self._columns.items()
            if (text := cell_text(row.get(column, "")))
        }


def ambiguity(cell: Property) -> str:
    """Say so if a cell stayed text because it is a number that can be read in two ways."""
    digits = _digits_and_unit(cell.value, "")[0] if isinstance(cell.value, str) else ""
    if not (found := _THOUSANDS_OR_DECIMALS.fullmatch(digits)):
        return ""
    whole = int(digits.replace(found["mark"], ""))
    return f"“{cell.value}” could be {whole} or {whole / 1000:g}; write {whole} or {digits}0"


def ambiguities(properties: Mapping[str, Property]) -> list[str]:
    return [
        f"{name} {why}"
        for name, each in properties.items()
        if (why := ambiguity(each)) and name.casefold() not in _ALWAYS_TEXT
    ]


def overlaid(*sources: Properties) -> Properties:
    """Join what several tables say. Of names that differ only in case, the last counts."""
    by_key = {name.casefold(): (name, each) for some in sources for name, each in some.items()}
    return dict(by_key.values())


def merged(replicates: Sequence[Properties]) -> Properties:
    """Give one sample's properties: the mean of its readings' numbers, or their distinct texts."""
    if len(replicates) == 1:
        return replicates[0]
    names: dict[str, str] = {}
    values = defaultdict(list)
    for properties in replicates:
        for name, each in properties.items():
            values[names.setdefault(name.casefold(), name)].append(each)
    return {name: _merged(each) for name, each in values.items()}


def _merged(properties: list[Property]) -> Property:
    numbers = [each.value for each in properties if not isinstance(each.value, str)]
    units = {each.unit for each in properties} - {""}
    if unclear := next((each for each in properties if ambiguity(each)), None):
        return unclear
    if numbers and len(set(map(unit_key, units))) < 2:
        return Property(statistics.mean(numbers), min(units, default=""))
    return Property(_listed(f"{each.value} {each.unit}".strip() for each in properties))


def _listed(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))


def _digits_and_unit(text: str, unit: str) -> tuple[str, str]:
    digits = plain_characters(text)
    if digits.endswith("%"):
        return digits[:-1].rstrip(), unit if "%" in unit else "%"
    stated = _WITH_UNIT.fullmatch(digits)
    return (stated[1], stated[2]) if stated else (digits, unit)


def _typed(text: str, unit: str, notation: Notation) -> Property:
    digits, unit = _digits_and_unit(text, unit)
    # No share is a thousand per cent.
    if unit_key(unit) != "%" and (found := _THOUSANDS_OR_DECIMALS.fullmatch(digits)):
        is_decimal = notation.is_decimal(found["mark"])
        if is_decimal is None:
            return Property(text)
        digits = digits if is_decimal else digits.replace(found["mark"], "")
    value = None if _CODE.fullmatch(digits) else number(digits)
    return Property(text) if value is None else Property(value, unit)
