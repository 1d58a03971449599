"""Times, shares and verdicts as the window's language writes them."""

import math
import re
from datetime import datetime

from PySide6.QtCore import QLocale

from workbench.grading.schemes import MEASURED
from workbench.samples import Property
from workbench.ui.grade_names import grade_text
from workbench.ui.wording import status_text
from workbench.verdicts import Status, Verdict

_LEAST_STATED_P = 0.001
_READS_AS_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


def moment(at: datetime) -> str:
    """Write a local time with the year first, which no country misreads."""
    return f"{at.astimezone():%Y-%m-%d %H:%M}"


def now() -> str:
    """Write the time with its zone, which tells a reader that of the other times."""
    return f"{datetime.now().astimezone():%Y-%m-%d %H:%M (UTC%z)}"


def number(value: float, decimals: int = 2) -> str:
    return QLocale().toString(float(value), "f", decimals)


def plain_number(value: float, digits: int = 6) -> str:
    """Write at most so many significant digits, with no zeros at the end."""
    return QLocale().toString(float(value), "g", digits)


def localised(numerals: str) -> str:
    """Give numbers that were written with a point, such as "2.35 %", the language's mark."""
    return re.sub(r"(?<=\d)\.(?=\d)", QLocale().decimalPoint(), numerals)


def editable(numeral: str) -> str:
    """As `localised`, for a field. 1.234 keeps its point, since a typed 1,234 is refused."""
    return numeral if _READS_AS_THOUSANDS.fullmatch(numeral) else localised(numeral)


def property_text(known: Property) -> str:
    return str(known) if isinstance(known.value, str) else localised(str(known))


def percent(share: float, decimals: int = 0) -> str:
    return f"{number(100 * share, decimals)}\u00a0%"


def fine_percent(share: float) -> str:
    return percent(share, 1)


def p_value(p: float) -> str:
    """Write what follows "p", as in "= 0.012" or "< 0.001"."""
    return f"< {number(_LEAST_STATED_P, 3)}" if p < _LEAST_STATED_P else f"= {number(p, 3)}"


def round_step(least: float) -> float:
    """Give the next of 1, 2, 5, 10, 20 and so on."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def span(shares: tuple[float, float]) -> str:
    return f"{number(100 * shares[0], 0)}\N{EN DASH}{percent(shares[1])}"


def verdict_text(verdict: Verdict) -> str:
    """Write what a model said, so that a best guess is never taken for a grade."""
    grade = grade_text(verdict.grade)
    match verdict.status:
        case Status.GRADED:
            return grade
        case Status.BORDERLINE:
            grades = filter(None, (grade, grade_text(verdict.runner_up)))
            return f"{status_text(verdict.status)}: {' / '.join(grades)}"
        case Status.UNFAMILIAR if verdict.grade != MEASURED:
            return f"{status_text(verdict.status)} ({grade}?)"
        case _:
            return status_text(verdict.status)


def confidence(verdict: Verdict) -> str:
    """Write the probability of a model's best guess. An unfamiliar sample's means nothing."""
    chance = verdict.probabilities.get(verdict.grade)
    return "" if chance is None or verdict.status is Status.UNFAMILIAR else percent(chance)
