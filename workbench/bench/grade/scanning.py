"""Barcode readers type. This tells their keystrokes from a person's, and what a scan names."""

import re
import unicodedata
from dataclasses import replace
from typing import Any, NamedTuple

from instruments.errors import Problem
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.inbox import Inbox
from workbench.project.entries import Entry, SampleDetails, Search
from workbench.project.pending import Tag, UnclearScan
from workbench.project.placements import HEAVIEST_KG, LIGHTEST_KG, Retake

LONGEST_GAP_MS = 35
"""Between two keys of a scan. Readers take about 10 ms, and quick fingers 80."""

_NUMBER_SO_FAR = re.compile(r"\d*([.,]\d*)?((?<=\d) +)?(%|k|kg)?", re.IGNORECASE)
_DECIMAL = re.compile(r"\d+[.,]\d+")
# Scales pad with a sign, blanks or zeros.
_WEIGHT = re.compile(r"\+? *(\d+(?:[.,]\d*)?|[.,]\d+) *(?:kg)?", re.IGNORECASE)
_SURELY_WEIGHT = re.compile(r"\+? *(\d+[.,]\d+ *(kg)?|\d+ *kg)", re.IGNORECASE)
_MAYBE_WEIGHT = re.compile(r"\+? *0*\d{1,5}([.,]\d*)? *(kg)?", re.IGNORECASE)
_THOUSANDS_OR_GRAMS = re.compile(r"[1-9]\d{0,2},\d{3}")
_MOST_DIGITS_OF_A_VALUE = 3


class WeightProblem(Problem):
    """Text that is no weight, or that has two `readings` as one."""

    def __init__(self, text: str, readings: tuple[str, ...] = ()) -> None:
        super().__init__(
            f"“{text}” could be {' or '.join(readings)} kg. Type one of those."
            if readings
            else f"A weight is a number of kilograms above 0, not “{text}”."
        )
        self.text, self.readings = text, readings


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


class Routed(NamedTuple):
    """The session after a scan, and what the controller's events of bales have to tell."""

    session: GradingSession
    known_bale: Entry | None = None
    replaced_bale: str = ""
    unweighed_bale: str = ""


class ScanRouter:
    """Takes a scan as a lot, or as the next sample's bale or weight, on the controller's worker."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    def scan(self, session: GradingSession, text: str) -> Routed:
        """Take text that was aimed at no field.

        After a bale, a number may be its weight, another bale's, or the label of a bale or lot.
        A guess could pay the wrong grower, so a person has to `decide`.
        """
        asked, tag = self._inbox.questioned(session).unclear, self._inbox.tag(session)
        if asked and text == asked.details.bale:
            return self.decide(session, as_weight=False)
        if asked and text == asked.text:
            return Routed(session)
        if (kg := tag.details.weight_kg) and is_weight(text) and weight_kg(text) == kg:
            return Routed(session)
        if _MAYBE_WEIGHT.fullmatch(text) and tag.entered_bale not in ("", text):
            entered = tag.unclear or tag
            self._inbox.set_aside(session, UnclearScan(text, entered.details, entered.retake))
            return Routed(session)
        if _names_a_lot(session, text):
            moved = session.with_scanned_lot(text)
            has_left = session.lot and moved.lot_id != session.lot.id
            return Routed(moved, replaced_bale=tag.entered_bale if has_left else "")
        return self.take_bale(session, text)

    def decide(self, session: GradingSession, as_weight: bool) -> Routed:
        """Go back to the bale before an unclear scan, which is its weight or else is dropped."""
        tag = self._inbox.questioned(session)
        if unclear := tag.unclear:
            details = unclear.details
            if as_weight:
                details = replace(details, weight_kg=weight_kg(unclear.text))
            self._inbox.answer(Tag(details, unclear.retake, tag.id))
        return Routed(session)

    def take_bale(self, session: GradingSession, bale: str) -> Routed:
        """Make a bale the next sample's, unless it counts in the lot already or no lot is open.

        If it is the unclear scan for which a file waits, it is that file's bale. A weight that
        came before it may be the last bale's, so a person has to `decide`.
        """
        history, lot = session.project.history, session.lot
        here = history.find_bale(bale, lot.id) if lot else None
        known = here or history.find_bale(bale)
        if here or not (lot and lot.is_open):
            return Routed(session, known)
        asked, tag = self._inbox.questioned(session), self._inbox.tag(session)
        if asked.unclear and asked.unclear.text == bale and asked.id != tag.id:
            self._inbox.answer(Tag(SampleDetails(bale), id=asked.id))
            return Routed(session, known)
        before = tag.entered_bale
        if bale and not before and (kg := tag.details.weight_kg):
            details = replace(tag.details, bale=bale, weight_kg=None)
            self._inbox.set_aside(
                session, UnclearScan(f"{weight_text(kg)} kg", details, tag.retake)
            )
        else:
            self._inbox.retag(session, bale=bale)
        is_another = bale and bale.casefold() != before.casefold()
        return Routed(session, known, before if is_another else "")

    def retag(self, session: GradingSession, **changes: Any) -> Routed:
        """Set the next sample's weight or note, but no weight that may be the last bale's."""
        tag, unweighed = self._inbox.tag(session), ""
        if changes.get("weight_kg"):
            if tag.unclear:
                self._inbox.answer(Tag(tag.unclear.details, tag.unclear.retake, tag.id))
            if unweighed := self._inbox.unweighed_bale(session):
                del changes["weight_kg"]
        self._inbox.retag(session, **changes)
        return Routed(session, unweighed_bale=unweighed)

    def take_again(self, session: GradingSession, entry: Entry, reason: str) -> Routed:
        """Have the next sample replace an entry, and take over its details."""
        before = self._inbox.tag(session).entered_bale
        self._inbox.retag(session, Retake(entry.sample_id, reason), **vars(entry.details))
        return Routed(session, replaced_bale="" if before == entry.details.bale else before)


def is_weight(text: str) -> bool:
    """Whether this is a number with decimals or with "kg", which is never a bale's id."""
    return bool(_SURELY_WEIGHT.fullmatch(text.strip()))


def is_whole_weight(text: str, bale: str) -> bool:
    """Whether this is a few digits that cannot be an id like that of the bale in hand."""
    numbered = bale.isdigit() and len(bale) <= _MOST_DIGITS_OF_A_VALUE + 1
    return text.isdigit() and len(text) <= _MOST_DIGITS_OF_A_VALUE and not numbered


def _names_a_lot(session: GradingSession, text: str) -> bool:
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
        raise WeightProblem(text, (number.replace(",", ""), number.replace(",", ".")))
    if not LIGHTEST_KG <= (kg := float(number.replace(",", "."))) <= HEAVIEST_KG:
        raise WeightProblem(text)
    return kg


def weight_text(kg: float | None) -> str:
    """Return a weight as one would type it."""
    return "" if kg is None else f"{kg:.3f}".rstrip("0").rstrip(".")
