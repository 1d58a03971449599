"""Barcode readers type. This tells their keystrokes from a person's, and what a scan names."""

import re
import unicodedata

from instruments.errors import Problem
from workbench.bench.grade.grading import GradingSession
from workbench.project.entries import Search

LONGEST_GAP_MS = 35
"""Between two keys of a scan. Readers take about 10 ms, and quick fingers 80."""

_NUMBER_SO_FAR = re.compile(r"\d*([.,]\d*)?(%|k|kg)?", re.IGNORECASE)
_DECIMAL = re.compile(r"\d+[.,]\d+")
_WEIGHT = re.compile(r"(\d+(?:[.,]\d*)?|[.,]\d+) ?(?:kg)?", re.IGNORECASE)
_THOUSANDS_OR_GRAMS = re.compile(r"[1-9]\d{0,2},\d{3}")
_MOST_DIGITS_OF_A_VALUE = 3
_HEAVIEST_KG = 100_000


class Burst:
    """The last run of keys that came quicker than fingers, and the text that it was typed into."""

    def __init__(self) -> None:
        self.text = self.before = ""
        self._last_ms = 0.0

    def add(self, key: str, at_ms: float, field_text: str) -> None:
        if not self.is_live(at_ms):
            self.text, self.before = "", field_text
        self.text, self._last_ms = self.text + key, at_ms

    def clear(self) -> None:
        self.text = ""

    def is_live(self, at_ms: float) -> bool:
        return bool(self.text) and 0 <= at_ms - self._last_ms <= LONGEST_GAP_MS

    def leaves_number(self) -> tuple[str, str] | None:
        """In a number's field: if the keys are no number, the field's text and the scan so far."""
        if _NUMBER_SO_FAR.fullmatch(unicodedata.normalize("NFKC", self.text)):
            return None
        if _DECIMAL.fullmatch(self.text[:-1]):
            return self.before + self.text[:-1], self.text[-1]
        return self.before, self.text

    def is_code(self, ended_ms: float) -> bool:
        """Whether a reader sent this, in a field for words: codes have digits."""
        return self.is_live(ended_ms) and len(self.text) > 1 and any(map(str.isdigit, self.text))

    def is_numeric_code(self, ended_ms: float) -> bool:
        """Whether a machine sent this whole number. A finger may roll from a digit onto Enter."""
        rolled = len(self.text) == 1 and self.before
        return self.is_live(ended_ms) and self.text.isdigit() and not rolled


def is_decimal(text: str) -> bool:
    """Whether this is a number with decimals, which is a weight and never a bale's id."""
    return bool(_DECIMAL.fullmatch(text.strip().lower().removesuffix("kg").strip()))


def is_whole_weight(text: str, bale: str) -> bool:
    """Whether this is a few digits that cannot be an id like that of the bale in hand."""
    numbered = bale.isdigit() and len(bale) <= _MOST_DIGITS_OF_A_VALUE + 1
    return text.isdigit() and len(text) <= _MOST_DIGITS_OF_A_VALUE and not numbered


def names_a_lot(session: GradingSession, text: str) -> bool:
    """Tell a lot from a bale. With bales and a lot open, only a known lot's name is a lot.

    Where bales are numbered, some bale will have a lot's number, so a number is then a bale.
    """
    project = session.project
    if not session.terms.asks_for_bales:
        return True
    if not (session.lot and session.lot.is_open):
        return bool(project.lots.named(text)) or not project.history.find_bale(text)
    last = project.history.search(Search(product=session.product), limit=1)
    like_a_bale = text.isdigit() and all(each.details.bale.isdigit() for each in last)
    return not like_a_bale and bool(project.lots.named(text))


def weight_kg(typed: str) -> float | None:
    """Turn "45,2 kg" into 45.2. Nothing typed is None."""
    if not (text := unicodedata.normalize("NFKC", typed).strip()):
        return None
    number = found[1] if (found := _WEIGHT.fullmatch(text)) else "0"
    if _THOUSANDS_OR_GRAMS.fullmatch(number):
        whole, decimal = number.replace(",", ""), number.replace(",", ".")
        raise Problem(f"“{text}” could be {whole} or {decimal} kg. Type one of those.")
    if not 0.001 <= (kg := float(number.replace(",", "."))) <= _HEAVIEST_KG:
        raise Problem(f"A weight is a number of kilograms above 0, not “{text}”.")
    return kg


def weight_text(kg: float | None) -> str:
    """Return a weight as one would type it."""
    return "" if kg is None else f"{kg:.3f}".rstrip("0").rstrip(".")
