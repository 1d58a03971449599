"""A scheme's reasons as English sentences, for the record and the command line."""

import math

from workbench.verdicts import Hindrance, Reason

_MOST_DECIMALS = 6


def explanation(reason: Reason) -> str:
    """Write a reason, such as "For B2F length_mm must be at least 457 mm; it is 431."."""
    grade, factor, value = reason.grade, reason.factor, reason.value
    if value is None:
        return f"{factor} is not known, and {grade} depends on it."
    needs, has = " or ".join(reason.one_of), value
    if not isinstance(value, str):
        side = "at most" if reason.least is None else "at least"
        places = decimals(reason)
        needs = f"{side} {bound(reason):.{places}f} {reason.unit}".strip()
        has = f"{value:.{places}f}"
        if reason.hindrance is Hindrance.NEAR:
            has += f" ± {reason.error:.{places}f}"
    remarks = {
        Hindrance.UNKNOWN_ERROR: ", with no known error",
        Hindrance.DOUBTFUL: ", but that is in doubt",
    }
    return f"For {grade} {factor} must be {needs}; it is {has}{remarks.get(reason.hindrance, '')}."


def bound(reason: Reason) -> float:
    """Return the end of the range that a number is held to."""
    return (reason.most if reason.least is None else reason.least) or 0.0


def decimals(reason: Reason) -> int:
    """Return the decimals for three digits, or more where value and limit would look alike."""
    value, end = float(reason.value or 0), bound(reason)
    places = max(0, 2 - math.floor(math.log10(max(abs(value), abs(end)) or 1)))
    while reason.hindrance is Hindrance.UNMET and round(value, places) == round(end, places):
        if places >= _MOST_DECIMALS:
            break
        places += 1
    return places
