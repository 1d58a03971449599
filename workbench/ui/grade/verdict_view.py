"""A saved verdict in large words, with its doubt, above what it rests on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from workbench.grading.schemes import MEASURED
from workbench.project.entries import Entry
from workbench.ui.formats import number
from workbench.ui.grade.evidence_view import EvidenceView
from workbench.ui.grade.painted import LargeWords
from workbench.ui.grade.sample_names import is_timestamp
from workbench.ui.grade.values_view import ValuesView
from workbench.ui.grade.why_card import WhyCard
from workbench.ui.grade_names import grade_text
from workbench.ui.icons import STATUS_ICONS, IconView, icon
from workbench.ui.jobs import Jobs
from workbench.ui.record_wording import RecordWords, kilograms
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import GAP, STATUS_TONES, Tone, set_look
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.text import CutLabel, Label, SimulatedBadge
from workbench.ui.wording import cause_text, status_text
from workbench.verdicts import Cause, Status

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Evidence

# For these, only the model's own sentence says what is amiss.
_DETAILED = (Cause.WRONG_INPUT, Cause.UNREADABLE)


def look_of(entry: Entry) -> tuple[str, Tone]:
    """Return the icon's name and the tone that stand for an entry."""
    if entry.void:
        return "x-circle", "muted"
    if entry.decision:
        return "user-circle", "error" if entry.rejected else "success"
    return STATUS_ICONS[entry.verdict.status], STATUS_TONES[entry.verdict.status]


class VerdictView(QWidget):
    """Shows entries of the history, and so nothing that is not on disk."""

    def __init__(self, settle: OnClick, corrections: QMenu, jobs: Jobs) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self._symbol = IconView(icon("check-circle"), 32)
        self.status = Label(kind="title")
        self.saved = CutLabel("caption", "muted")
        self.simulated = SimulatedBadge()
        self.grade = LargeWords(84)
        self.values = ValuesView()
        self.advice = Label(kind="heading", wrap=True)
        self.details = CutLabel("heading")
        self.settle = Button(self.tr("Settle"), settle)
        self.correct = Button(self.tr("Correct"))
        self.correct.setMenu(corrections)
        self._card = Card(
            row(self._symbol, self.status, (self.saved, 1), self.simulated, gap=10),
            (self.grade, 1),
            (self.values, 1),
            self.advice,
            row((self.details, 1), self.correct, self.settle, gap=6),
        )
        self._card.body.setContentsMargins(16, 10, 16, 10)
        self._card.body.setSpacing(2)
        self.evidence = EvidenceView(jobs)
        self.why = WhyCard(jobs)
        self.why.toggled.connect(self._share_room)
        self.setLayout(column((self._card, 3), (self.evidence, 7), (self.why, 7)))

    def show_entry(self, entry: Entry, evidence: Evidence) -> None:
        self.entry, verdict = entry, entry.verdict
        symbol, tone = look_of(entry)
        set_look(self._card, tone=tone)
        self._symbol.set_icon(icon(symbol, tone))
        by_hand = entry.decision or entry.void
        measured = entry.final_grade == MEASURED
        status = grade_text(MEASURED) if measured else status_text(verdict.status)
        self.status.setText(self.tr("By hand") if by_hand else status)
        self.status.set_tone(tone)
        self.saved.setText(
            self.tr("Saved at {time}").format(time=f"{entry.at.astimezone():%H:%M:%S}")
        )
        self.simulated.setVisible(entry.simulated)
        self.grade.setText(self._headline(entry))
        self.grade.setVisible(not measured)
        self.values.show_values({} if entry.void else verdict.values, large=measured)
        self.advice.setText(self._advice(entry, by_table=bool(evidence.factors)))
        self.advice.setVisible(bool(self.advice.text()))
        self.details.setText(self._details(entry))
        self.settle.setText(self.tr("Settle") if entry.waiting else self.tr("Confirm or change"))
        self.settle.setVisible(verdict.status is not Status.REFUSED and not entry.void)
        self.correct.setVisible(not entry.void)
        self.evidence.show_evidence(verdict, evidence)
        self._share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _headline(self, entry: Entry) -> str:
        verdict = entry.verdict
        if settled := RecordWords().sample_grade(entry):
            return settled
        if verdict.status is Status.BORDERLINE and verdict.runner_up:
            first, second = grade_text(verdict.grade), grade_text(verdict.runner_up)
            return self.tr("{first}\nor {second}").format(first=first, second=second)
        if verdict.grade == MEASURED:
            return self.tr("Send to\nthe laboratory")
        refused = verdict.status is Status.REFUSED
        return self.tr("Measure again") if refused else self.tr("Grade by hand")

    def _advice(self, entry: Entry, by_table: bool) -> str:
        verdict, decision = entry.verdict, entry.decision
        if entry.void:
            return entry.void_reason
        if decision:
            said = self.tr("The model said: {grade} ({status}). Decided by {name}.").format(
                grade=grade_text(verdict.grade),
                status=status_text(verdict.status),
                name=decision.operator,
            )
            return f"{said} {decision.reason}".strip()
        if why := SchemeWords().why(verdict):
            return why
        if verdict.grade == MEASURED and verdict.cause is Cause.OUTSIDE_SPECTRAL_SPACE:
            return self.tr("The model does not know such a spectrum. Try another scan first.")
        if by_table and verdict.status is Status.GRADED:
            return self.tr("It meets every limit of the best grade of its kind.")
        if verdict.status is Status.BORDERLINE and not verdict.cause:
            return self.tr("It lies between two grades. Look at it, and settle it.")
        detail = verdict.detail if verdict.cause in _DETAILED else ""
        return " ".join(filter(None, (cause_text(verdict), detail, self._distance(entry))))

    def _distance(self, entry: Entry) -> str:
        """An identity model has one class, so its distance is all that it has to show."""
        verdict = entry.verdict
        if (distance := verdict.distance) is None or verdict.runner_up:
            return ""
        # Rounding must not carry a distance across the limit.
        shown = max(distance, 1.01) if distance > 1 else distance
        words = self.tr("Distance from {grade}: {distance}. The limit is 1.")
        return words.format(grade=grade_text(verdict.grade), distance=number(shown))

    def _details(self, entry: Entry) -> str:
        details = entry.details
        weight = f"{kilograms(details.weight_kg)} kg" if details.weight_kg else ""
        # A measured sample is named after the time of its first reading, which says nothing here.
        name = details.bale or ("" if is_timestamp(entry.sample_name) else entry.sample_name)
        return " · ".join(filter(None, (name, weight, details.note)))

    def _share_room(self) -> None:
        """The words get what they need, and the evidence most of the rest."""
        body, evidence = self._card.body, self.evidence
        body.invalidate()
        least_px = max(body.minimumHeightForWidth(self.width()), body.minimumSize().height()) + 2
        self._card.setMinimumHeight(least_px)
        spare_px = self.height() - least_px - GAP
        fits = spare_px >= evidence.minimumSizeHint().height()
        evidence.setVisible(evidence.filled and fits and self.why.isHidden())
