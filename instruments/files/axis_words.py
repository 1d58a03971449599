"""The words in which files state a spectrum's unit and kind."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from instruments.readings import Floats, Kind, Unit

_UNITS = {
    Unit.WAVENUMBER: r"cm[\^(]*[-⁻\N{MINUS SIGN}]\^?[1¹]|1/cm",
    Unit.NM: r"nm|nanomet(er|re)s?",
}
_WAVENUMBER = r"wave[ _]?numbers?|n[uú]mero de onda|波数"
_WAVELENGTH = r"wave[ _]?lengths?|longitud de onda|lambda|λ|波长"
_AXIS = re.compile(
    rf"x|wl|wn|[(\[]?({'|'.join(_UNITS.values())})[)\]]?|({_WAVENUMBER}|{_WAVELENGTH}).*"
)
_UNIT_AFTER = re.compile(rf"(?<=\d) ?({'|'.join(_UNITS.values())})$", re.IGNORECASE)
_SHORTEST_NM = 100
_LONGEST_NM = 3300
"""Past the near infrared, a column headed "wavelength" often holds wavenumbers."""
# Above a table, "Mode: Absorbance" describes the values; "Slit: 2 nm" and "Humidity (%)" do not.
_SETTING = re.compile(r"([^:=]{1,40})[:=]")
_DESCRIBING_KEY = re.compile(r"unit|mode|axis|data ?type|ordinate|abscissa|quantity|title")
_AMOUNT = re.compile(r"(?<![\d.,-])(?<!to )(?<!- )\d[\d.,]* ?(nm|cm)")
# log(1/R) comes first so that "log 1/reflectance" is not taken for reflectance.
_KINDS = {
    Kind.ABSORBANCE: r"absorbance|absorbancia|abs|log(10)? ?\(?1/[rt][a-z]*|吸光度",
    Kind.KUBELKA_MUNK: r"kubelka|k-m",
    Kind.REFLECTANCE: r"reflectance|reflectancia|(?<!\d)(?<!\d )% ?r|r ?\(?%|反射率",
    Kind.TRANSMITTANCE: r"transmittance|transmitancia|(?<!\d)(?<!\d )% ?t|t ?\(?%|透射率|透过率",
}
# "12 % moisture" in a title says nothing of the spectrum.
_PERCENT = r"percent|(?<!\d)(?<!\d )%"
_FRACTION = r"(reflectance|transmittance) \(?fractions?"
IN_PERCENT = {
    Kind.REFLECTANCE: Kind.REFLECTANCE_PERCENT,
    Kind.TRANSMITTANCE: Kind.TRANSMITTANCE_PERCENT,
}
# No fraction of the light comes near this, and a spectrum in percent passes it somewhere.
_LARGEST_FRACTION = 2.0


@lru_cache
def stated_unit(text: str) -> Unit:
    """Give the unit that `text` names, if it names exactly one. A symbol outweighs a word."""
    units = [unit for unit, words in _UNITS.items() if _mentions(text, words)]
    if not units and _mentions(text, _WAVENUMBER):
        return Unit.WAVENUMBER
    return units[0] if len(units) == 1 else Unit.UNKNOWN


def stated_kind(text: str, largest_value: float) -> Kind:
    """Give the kind that `text` names."""
    kind = _named_kind(text)
    if kind is Kind.UNKNOWN or _mentions(text, _FRACTION):
        return kind
    if re.search(_PERCENT, text.lower()):
        return IN_PERCENT.get(kind, kind)
    return scaled_kind(kind, largest_value)


def scaled_kind(kind: Kind, largest_value: float) -> Kind:
    """Tell percent from fractions, since files say "transmittance" of both."""
    return IN_PERCENT.get(kind, kind) if largest_value > _LARGEST_FRACTION else kind


def without_unit(cell: str) -> str:
    """Give "1100" for "1100 nm"."""
    return _UNIT_AFTER.sub("", cell)


def names_axis(heading: str) -> bool:
    """Whether a heading is that of an axis, such as "x", "nm" or "Wavenumber (cm-1)"."""
    return bool(_AXIS.fullmatch(heading.lower()))


def mentions_axis(heading: str) -> bool:
    """Whether a heading speaks of the axis at all, as "Sample / Wavelength" does."""
    words = "|".join([_WAVELENGTH, _WAVENUMBER, *_UNITS.values()])
    return names_axis(heading) or _mentions(heading, words)


def stated_quantities(
    over_axis: Sequence[str],
    over_values: Sequence[str],
    titles: Sequence[Sequence[str]],
    x: Floats,
    largest_value: float,
    are_fractions: bool = False,
) -> tuple[Unit, Kind]:
    """Give the unit and kind that a table's headings state, or else the title rows above them.

    Each heading or title counts by itself, and those that disagree state nothing.
    """
    lines = [line for cells in titles if (line := _describing(cells))]
    unit = _agreed({*map(stated_unit, over_axis)}) or _agreed({*map(stated_unit, lines)})
    says_wavelength = any(_mentions(heading, _WAVELENGTH) for heading in over_axis)
    if not unit and says_wavelength and x.min() >= _SHORTEST_NM and x.max() <= _LONGEST_NM:
        unit = Unit.NM
    of_headings, of_titles = (
        _agreed({stated_kind(text, largest_value) for text in texts})
        for texts in (over_values, lines)
    )
    kind = Kind(of_headings or of_titles or Kind.UNKNOWN)
    if are_fractions:
        kind = next((plain for plain, percent in IN_PERCENT.items() if percent is kind), kind)
    return Unit(unit or Unit.UNKNOWN), kind


@lru_cache
def _named_kind(text: str) -> Kind:
    return next((kind for kind, words in _KINDS.items() if _mentions(text, words)), Kind.UNKNOWN)


def _agreed(stated: set[str]) -> str:
    known = stated - {Unit.UNKNOWN, Kind.UNKNOWN}
    return known.pop() if len(known) == 1 else ""


def _describing(cells: Sequence[str]) -> str:
    """Give a title row's text, unless it is a setting or a column's heading of something else."""
    line = " ".join(dict.fromkeys(cells)).lower()
    setting = _SETTING.match(line)
    key = setting[1] if setting else cells[0].lower() if len(set(cells)) == 2 else ""
    if key and not (_DESCRIBING_KEY.search(key) or names_axis(key) or names_axis(cells[-1])):
        return ""
    return _AMOUNT.sub("", line)


def _mentions(text: str, words: str) -> bool:
    return bool(_whole_words(words).search(text.lower()))


@cache
def _whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])({words})(?![a-z])")
