"""The middle of the screen: the verdict of the sample in hand, or else what to do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget

from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.project.entries import Entry
from workbench.samples import Sample
from workbench.ui.grade.corrections import Corrections
from workbench.ui.grade.sample_names import listed_name
from workbench.ui.grade.settle_dialog import SettleDialog
from workbench.ui.grade.verdict_view import VerdictView
from workbench.ui.jobs import NewestWorker
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import Card
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.workspace import Context
from workbench.verdicts import Status

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Evidence
    from workbench.grading.assessment import Assessment

_LEAST_HEIGHT_PX = 220


class VerdictPane(QStackedWidget):
    """Shows one verdict, or advice while there is none.

    `entry` is the sample in hand: the last one saved, or the one that the grader turned to. It is
    put away as soon as the next sample has a reading.
    """

    turned = Signal(object)
    sample_shown = Signal(object)
    """The stored `Sample` that the grader turned back to, or None for the one last measured."""

    def __init__(
        self, context: Context, controller: GradingController, corrections: Corrections
    ) -> None:
        super().__init__()
        self._context = context
        self._controller = controller
        self._gatherer = NewestWorker(context.jobs, self, self._show)
        self._evidence: Evidence | None = None
        self._measured: Sample | None = None
        self._part: Sample | None = None
        self.entry: Entry | None = None
        self.menu = QMenu(self)
        self._amend = self._offer(self.tr("Bale, weight and note…"), corrections.amend)
        self._offer(self.tr("Measure again…"), corrections.measure_again)
        self._offer(self.tr("Move to another lot…"), corrections.move)
        self._offer(self.tr("Void…"), corrections.void)
        corrections.corrected.connect(self._follow_correction)
        self.verdict = VerdictView(self.settle, self.menu, context.jobs)
        self._train = Button(self.tr("Go to Train"), partial(context.go_to, "train"))
        self.empty = EmptyState("gauge", "", "", self._train)
        self._blank = Card(self.empty)
        self.setMinimumHeight(_LEAST_HEIGHT_PX)
        self.addWidget(self._blank)
        self.addWidget(self.verdict)
        controller.saved.connect(self.turn_to)
        controller.changed.connect(self._make_way)
        controller.changed.connect(self._word_blank)
        controller.changed.connect(self._dim_if_stale)
        self._word_blank()

    def turn_to(
        self, entry: Entry | None, sample: Sample | None = None, made: Assessment | None = None
    ) -> None:
        self.entry, session = entry, self._controller.session
        self._measured = sample or self._measured
        self.turned.emit(entry)
        self.verdict.why.put_away()
        self._dim_if_stale()
        if entry is None:
            self.setCurrentWidget(self._blank)
            self.sample_shown.emit(None)
        else:
            self._gatherer.run(lambda _: (entry, _evidence(session, entry, sample, made)))

    @property
    def in_hand(self) -> Entry | None:
        """The entry that is on screen, unless another is about to take its place."""
        return (
            self.entry
            if self.currentWidget() is self.verdict and self.verdict.isEnabled()
            else None
        )

    def settle(self) -> None:
        """Ask for the grader's word on the verdict that is on screen."""
        if not ((entry := self._changeable()) and self._evidence):
            return
        if entry.verdict.status is Status.REFUSED:
            self._context.show_notice(self.tr("A refused sample is measured again, not settled."))
            return
        dialog = SettleDialog(entry, self._evidence, self)
        dialog.decided.connect(partial(self._decide, entry))
        dialog.open()

    @property
    def limits_alone(self) -> bool:
        """Whether the product's scheme has no model that could explain a verdict."""
        scheme = self._controller.session.usable_scheme
        return scheme is not None and not scheme.sample_models

    def explain(self) -> None:
        """Show why the models said what they did of the sample on screen, or put that away."""
        if (entry := self.in_hand) is None:
            self._context.show_notice(self.tr("Choose a sample with ↑ ↓ first."))
        elif self.limits_alone:
            self._context.show_notice(self.tr("The scheme's limits decide, by the figures shown."))
        elif entry.verdict.status is not Status.REFUSED:
            self.verdict.why.ask(self._controller.session, entry)

    def correct(self) -> None:
        """Offer the corrections of the sample that is on screen."""
        if self._changeable():
            button = self.verdict.correct
            self.menu.popup(button.mapToGlobal(QPoint(0, button.height())))
            self.menu.setActiveAction(next(a for a in self.menu.actions() if a.isVisible()))

    def _offer(self, words: str, correct: Callable[[Entry], object]) -> QAction:
        action = self.menu.addAction(words)
        action.triggered.connect(lambda: (entry := self._changeable()) and correct(entry))
        return action

    def _changeable(self) -> Entry | None:
        entry, session = self.in_hand, self._controller.session
        if entry is None:
            refusal = self.tr("Choose a sample with ↑ ↓ first.")
        elif not session.operator:
            refusal = self.tr("Type your name first.")
        elif not (session.lot and session.lot.is_open):
            refusal = self.tr("This lot is closed. Reopen it to change a sample.")
        elif entry.void:
            refusal = self.tr("This sample is void.")
        else:
            return entry
        self._context.show_notice(refusal)
        return None

    def _decide(self, entry: Entry, grade: str, reason: str) -> None:
        self._controller.correct(
            lambda session: session.decide(entry, grade, reason), self._follow_correction
        )

    def _follow_correction(self, entry: Entry) -> None:
        lot = self._controller.session.lot
        if lot and entry.lot_id == lot.id:
            self.turn_to(entry)
        else:
            moved = self.tr("“{sample}” is now in the lot {lot}.")
            self._context.show_notice(moved.format(sample=listed_name(entry), lot=entry.lot_name))
            self.turn_to(None)
        self._context.history_changed.emit()

    def _show(self, found: tuple[Entry, Evidence]) -> None:
        if self.entry:
            entry, self._evidence = found
            self.verdict.show_entry(*found)
            self._amend.setVisible(self._controller.session.terms.asks_for_bales)
            self.setCurrentWidget(self.verdict)
            self._dim_if_stale()
            just_measured = self._measured and self._measured.id == entry.sample_id
            stored = self._evidence.sample or Sample(entry.sample_name, ())
            self.sample_shown.emit(None if just_measured else stored)

    def _make_way(self) -> None:
        before, self._part = self._part, self._controller.assembly.sample
        readings = [each.readings if each else () for each in (before, self._part)]
        if self._part and readings[0] != readings[1]:
            self.turn_to(None)

    def _dim_if_stale(self) -> None:
        """The last sample's verdict must not pass for that of the one just measured."""
        pending = self._controller.grading or self._controller.unsaved
        if pending:
            self.verdict.why.put_away()
        self.verdict.setEnabled(not pending and self.verdict.entry is self.entry)

    def _word_blank(self) -> None:
        no_model = not (self._controller.session.scheme or self._controller.changing)
        may_train = not self._context.station.settings.grading_only
        title = self.tr("The verdict appears here")
        advice = self.tr("Give your name, scan a lot, and follow the line above the large button.")
        if self._part:
            title, advice = self.tr("Measuring…"), self.tr("The verdict follows the last reading.")
        elif no_model:
            title = self.tr("No model to grade with yet")
            advice = (
                self.tr("Collect labelled samples, train a model and approve it, or import one.")
                if may_train
                else self.tr("Ask the analyst for a project with an approved model.")
            )
        self.empty.title.setText(title)
        self.empty.advice.setText(advice)
        self._train.setVisible(no_model and may_train)


def _evidence(
    session: GradingSession, entry: Entry, sample: Sample | None, made: Assessment | None
) -> Evidence:
    from workbench.bench.grade.evidence import gather_evidence  # Late: it brings OpenCV.

    return gather_evidence(session, entry, sample, made)
