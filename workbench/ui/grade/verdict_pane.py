"""The middle of the screen: the verdict of the sample in hand, or else what to do."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from instruments.errors import Problem
from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.project.entries import Entry
from workbench.samples import Sample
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
    from workbench.models.model import Finding

_LEAST_HEIGHT_PX = 220


class VerdictPane(QStackedWidget):
    """Shows one verdict, or advice while there is none.

    `entry` is the sample in hand: the last one saved, or the one that the grader turned to.
    """

    turned = Signal(object)

    def __init__(self, context: Context, controller: GradingController) -> None:
        super().__init__()
        self._context = context
        self._controller = controller
        self._gatherer = NewestWorker(context.jobs, self, self._show)
        self.entry: Entry | None = None
        self.verdict = VerdictView(self.settle)
        self._train = Button(self.tr("Go to Train"), partial(context.go_to, "train"))
        self.empty = EmptyState("gauge", "", "", self._train)
        self._blank = Card(self.empty)
        self.setMinimumHeight(_LEAST_HEIGHT_PX)
        self.addWidget(self._blank)
        self.addWidget(self.verdict)
        controller.saved.connect(self.turn_to)
        controller.changed.connect(self._word_blank)
        controller.changed.connect(self._dim_if_stale)
        self._word_blank()

    def turn_to(
        self, entry: Entry | None, sample: Sample | None = None, finding: Finding | None = None
    ) -> None:
        self.entry, session = entry, self._controller.session
        self.turned.emit(entry)
        self._dim_if_stale()
        if entry is None:
            self.setCurrentWidget(self._blank)
        else:
            self._gatherer.run(lambda _: (entry, _evidence(session, entry, sample, finding)))

    def settle(self) -> None:
        """Ask for the grader's word on the verdict that is on screen."""
        entry = self.verdict.entry
        if not (entry and self.verdict.isEnabled()):
            return
        if entry.verdict.status is Status.REFUSED:
            self._context.show_notice(self.tr("A refused sample is measured again, not settled."))
            return
        if not self._controller.session.operator:
            self._context.show_notice(self.tr("Type your name first."))
            return
        dialog = SettleDialog(entry, self)
        dialog.decided.connect(partial(self._decide, entry))
        dialog.open()

    def _decide(self, entry: Entry, grade: str, reason: str) -> None:
        def done(decided: Entry) -> None:
            self.turn_to(decided)
            self._context.history_changed.emit()

        self._controller.decide(entry, grade, reason, done)

    def _show(self, found: tuple[Entry, Evidence]) -> None:
        if self.entry:
            self.verdict.show_entry(*found)
            self.setCurrentWidget(self.verdict)
            self._dim_if_stale()

    def _dim_if_stale(self) -> None:
        """The last sample's verdict must not pass for that of the one just measured."""
        pending = self._controller.grading or self._controller.unsaved
        self.verdict.setEnabled(not pending and self.verdict.entry is self.entry)

    def _word_blank(self) -> None:
        no_model = not (self._controller.session.models or self._controller.changing)
        may_train = not self._context.station.settings.grading_only
        title = self.tr("The verdict appears here")
        advice = self.tr("Give your name, scan a lot, and follow the line above the large button.")
        if no_model:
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
    session: GradingSession, entry: Entry, sample: Sample | None, finding: Finding | None
) -> Evidence:
    """Only the model that gave a verdict can explain it. A verdict stands without its evidence."""
    from workbench.bench.grade.evidence import Evidence, evidence_of

    model = session.model
    if model is None or session.models[0].id not in entry.models:
        return Evidence()
    try:
        sample = sample or session.project.history.sample(entry.sample_id)
        return evidence_of(model, sample, finding or model.examine(sample))
    except Problem:
        return Evidence()
