"""The words in which files state a spectrum's unit and kind."""

import re

from instruments.readings import Kind, Unit

_UNITS = {
    Unit.WAVENUMBER: r"wave ?numbers?|cm[\^(]*[-⁻\N{MINUS SIGN}]\^?[1¹]|1/cm|波数",
    Unit.NM: r"nm|nanomet(er|re)s?",
}
# log(1/R) comes first so that "log 1/reflectance" is not taken for reflectance.
_KINDS = {
    Kind.ABSORBANCE: r"absorbance|absorbancia|abs|log(10)? ?\(?1/[rt][a-z]*|吸光度",
    Kind.KUBELKA_MUNK: r"kubelka|k-m",
    Kind.REFLECTANCE: r"reflectance|reflectancia|% ?r|r ?\(?%|反射率",
    Kind.TRANSMITTANCE: r"transmittance|transmitancia|% ?t|t ?\(?%|透射率|透过率",
}
# "12 % moisture" in a title says nothing of the spectrum.
_PERCENT = r"percent|(?<!\d)(?<!\d )%"
IN_PERCENT = {
    Kind.REFLECTANCE: Kind.REFLECTANCE_PERCENT,
    Kind.TRANSMITTANCE: Kind.TRANSMITTANCE_PERCENT,
}
# No fraction of the light comes near this, and a spectrum in percent passes it somewhere.
_LARGEST_FRACTION = 2.0


def stated_unit(text: str) -> Unit:
    """Give the unit that `text` names, if it names exactly one."""
    units = [unit for unit, words in _UNITS.items() if _mentions(text, words)]
    return units[0] if len(units) == 1 else Unit.UNKNOWN


def stated_kind(text: str, largest_value: float) -> Kind:
    """Give the kind that `text` names."""
    kind = next((kind for kind, words in _KINDS.items() if _mentions(text, words)), Kind.UNKNOWN)
    if re.search(_PERCENT, text.lower()):
        return IN_PERCENT.get(kind, kind)
    return scaled_kind(kind, largest_value)


def scaled_kind(kind: Kind, largest_value: float) -> Kind:
    """Tell percent from fractions, since files say "transmittance" of both."""
    return IN_PERCENT.get(kind, kind) if largest_value > _LARGEST_FRACTION else kind


def _mentions(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<![a-z])({words})(?![a-z])", text.lower()))
