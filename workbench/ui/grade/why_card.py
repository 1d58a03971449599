"""The card that takes the evidence's place when the grader asks why."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from workbench.bench.grade.grading import GradingSession
from workbench.progress import Progress
from workbench.project.entries import Entry
from workbench.ui.jobs import Job, Jobs
from workbench.ui.widgets.layout import Card
from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.explanations.explainer import Explanation
    from workbench.ui.why.view import ExplanationView


class WhyCard(Card):
    """Each `ask` shows a verdict's next explanation, and the one after the last puts it away."""

    toggled = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._job: Job | None = None
        self._turn, self._has_more = 0, False
        self.view: ExplanationView | None = None
        self.note = Label(tone="muted", wrap=True)
        self.body.addWidget(self.note)
        self.body.setContentsMargins(12, 10, 12, 8)
        self.hide()

    def ask(self, session: GradingSession, entry: Entry) -> None:
        if not (self.isHidden() or self._has_more):
            self.put_away()
            return
        turn = self._turn = 0 if self.isHidden() else self._turn + 1

        def explain(progress: Progress) -> tuple[Explanation, bool] | None:
            from workbench.bench.grade.why import explain_verdict  # Late: it brings OpenCV.

            return explain_verdict(session, entry, turn, progress)

        self._say(self.tr("Working it out…"))
        job: Job = self._jobs.run(
            self,
            explain,
            lambda found: self._show(found) if job is self._job else None,
            failed=lambda error: self._say(str(error)) if job is self._job else None,
        )
        self._job = job
        self.show()
        self.toggled.emit()

    def put_away(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
            self.hide()
            self.toggled.emit()

    def _say(self, words: str) -> None:
        self._has_more = False
        self.note.setText(words)
        self.note.show()
        if self.view:
            self.view.hide()

    def _show(self, found: tuple[Explanation, bool] | None) -> None:
        from workbench.ui.why.view import ExplanationView  # Late: it brings pyqtgraph.

        if found is None:
            self._say(self.tr("No model that is now in use had a part in this verdict."))
            return
        if self.view is None:
            self.view = ExplanationView()
            self.body.insertWidget(0, self.view, 1)
        explanation, self._has_more = found
        self.view.show_explanation(explanation)
        self.view.show()
        self.note.setText(self.tr("Ctrl+E shows the next."))
        self.note.setVisible(self._has_more)
