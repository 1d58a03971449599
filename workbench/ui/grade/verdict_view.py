"""A saved verdict in large words, with its doubt and what it rests on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.project.entries import Entry
from workbench.ui.grade.painted import LargeWords, SwatchView
from workbench.ui.icons import STATUS_ICONS, IconView, icon
from workbench.ui.theme import STATUS_TONES, Tone, set_look
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.text import CutLabel, Label, SimulatedBadge, plain_tooltip
from workbench.ui.wording import cause_text, status_text
from workbench.verdicts import Cause, Status

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Evidence, Swatch

_READINGS = 12
_READINGS_ACROSS = 4
_NEIGHBOURS = 3
# In less room than this, the verdict has all of it.
_ROOM_FOR_GROUNDS_PX = 420
# For these, only the model's own sentence says what is amiss.
_DETAILED = (Cause.WRONG_INPUT, Cause.UNREADABLE)


class VerdictView(QWidget):
    """Shows entries of the history, and so nothing that is not on disk."""

    def __init__(self, settle: OnClick) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self._has_grounds = False
        self._symbol = IconView(icon("check-circle"), 36)
        self.status = Label(kind="title")
        self.saved = CutLabel("caption", "muted")
        self.simulated = SimulatedBadge()
        self.grade = LargeWords(72)
        self.swatch = SwatchView(120)
        self.advice = Label(kind="heading", wrap=True)
        self.settle = Button("", settle)
        self._card = Card(
            row(self._symbol, self.status, (self.saved, 1), self.simulated, gap=10),
            (row((self.grade, 1), column(STRETCH, self.swatch, STRETCH, gap=0), gap=12), 1),
            row((self.advice, 1), self.settle),
        )
        self.readings = [_Chip(14) for _ in range(_READINGS)]
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        for place, chip in enumerate(self.readings):
            grid.addWidget(chip, *divmod(place, _READINGS_ACROSS))
        self._each_reading = QWidget()
        title = Label(self.tr("Each reading"), "caption", "muted")
        self._each_reading.setLayout(column(title, grid, gap=4))
        self.nearest = [_Nearest(), _Nearest()]
        self._grounds = Card(
            self._each_reading,
            Label(self.tr("Nearest training samples"), "caption", "muted"),
            row(*((each, 1) for each in self.nearest), gap=16),
        )
        self._grounds.body.setContentsMargins(16, 10, 16, 10)
        self._grounds.body.setSpacing(6)
        self._card.body.setContentsMargins(16, 12, 16, 12)
        self._card.body.setSpacing(4)
        self.setLayout(column((self._card, 1), self._grounds))

    def show_entry(self, entry: Entry, evidence: Evidence) -> None:
        self.entry, verdict = entry, entry.verdict
        tone: Tone = "success" if entry.decision else STATUS_TONES[verdict.status]
        symbol = "user-circle" if entry.decision else STATUS_ICONS[verdict.status]
        set_look(self._card, tone=tone)
        self._symbol.set_icon(icon(symbol, tone))
        self.status.setText(self.tr("By hand") if entry.decision else status_text(verdict.status))
        self.status.set_tone(tone)
        self.saved.setText(self.tr("Saved: {sample}").format(sample=entry.sample_name))
        self.simulated.setVisible(entry.simulated)
        self.grade.setText(self._headline(entry))
        self.advice.setText(self._advice(entry))
        self.settle.setText(
            self.tr("Confirm or change") if entry.final_grade else self.tr("Settle")
        )
        self.settle.setVisible(verdict.status is not Status.REFUSED)
        self._show_evidence(entry, evidence)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _headline(self, entry: Entry) -> str:
        verdict = entry.verdict
        if entry.final_grade:
            return entry.final_grade
        if verdict.status is Status.BORDERLINE:
            both = self.tr("{first}\nor {second}")
            return both.format(first=verdict.grade, second=verdict.runner_up)
        unfamiliar = verdict.status is Status.UNFAMILIAR
        return self.tr("Grade by hand") if unfamiliar else self.tr("Measure again")

    def _advice(self, entry: Entry) -> str:
        verdict, decision = entry.verdict, entry.decision
        if decision:
            said = self.tr("The model said: {grade} ({status}). Decided by {name}.").format(
                grade=verdict.grade, status=status_text(verdict.status), name=decision.operator
            )
            return f"{said} {decision.reason}".strip()
        if verdict.status is Status.BORDERLINE:
            return self.tr("It lies between two grades. Look at it, and settle it.")
        detail = verdict.detail if verdict.cause in _DETAILED else ""
        return f"{cause_text(verdict)} {detail}".strip()

    def _show_evidence(self, entry: Entry, evidence: Evidence) -> None:
        verdict = entry.verdict
        self.swatch.set_swatch(evidence.swatch)
        grades = verdict.reading_grades if len(verdict.reading_grades) > 1 else ()
        swatches = dict(enumerate(evidence.reading_swatches))
        for place, chip in enumerate(self.readings):
            grade = grades[place] if place < len(grades) else ""
            chip.show_named(grade, swatches.get(place, b""))
            chip.name.set_tone("text" if grade == verdict.grade else "muted")
        self._each_reading.setVisible(bool(grades))
        for view, (grade, samples) in zip(self.nearest, evidence.nearest.items(), strict=False):
            # An unfamiliar sample's probabilities mean nothing.
            sure = verdict.status is not Status.UNFAMILIAR
            chance = f" · {verdict.probabilities[grade]:.0%}" if sure else ""
            view.show_samples(grade + chance, samples)
        self._has_grounds = bool(evidence.nearest)
        self._share_room()

    def _share_room(self) -> None:
        self._grounds.setVisible(self._has_grounds and self.height() >= _ROOM_FOR_GROUNDS_PX)


class _Chip(QWidget):
    def __init__(self, side_px: int) -> None:
        super().__init__()
        self.swatch = SwatchView(side_px)
        self.name = CutLabel(kind="caption")
        self.setLayout(row(self.swatch, (self.name, 1), gap=5))

    def show_named(self, name: str, swatch: Swatch) -> None:
        self.name.setText(name)
        self.swatch.set_swatch(swatch if name else b"")


class _Nearest(QWidget):
    """One grade's nearest samples: their swatches or, where they have none, their names."""

    def __init__(self) -> None:
        super().__init__()
        self.title = CutLabel(kind="heading")
        self.swatches = [SwatchView(40) for _ in range(_NEIGHBOURS)]
        self.names = [CutLabel(kind="caption") for _ in range(_NEIGHBOURS)]
        self.setLayout(column(self.title, row(*self.swatches, STRETCH, gap=6), *self.names, gap=4))

    def show_samples(self, title: str, samples: list[tuple[str, Swatch]]) -> None:
        self.title.setText(title)
        for place, (view, label) in enumerate(zip(self.swatches, self.names, strict=True)):
            name, swatch = samples[place] if place < len(samples) else ("", b"")
            view.set_swatch(swatch)
            view.setToolTip(plain_tooltip(name))
            label.setText(name)
            label.setVisible(bool(name and not swatch))
