"""The grading session as the window uses it: every change and every sample, in order."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from workbench.bench.grade.grading import Assembly, GradingSession
from workbench.project.entries import Entry
from workbench.samples import Sample
from workbench.ui.jobs import SerialWorker
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Finding

Change = Callable[[GradingSession], GradingSession]


@dataclass(frozen=True)
class Unsaved:
    """A measured sample whose verdict could not be saved."""

    session: GradingSession
    sample: Sample
    error: Exception


class GradingController(QObject):
    """Works the session on one thread. `session` and `assembly` are the GUI thread's view."""

    changed = Signal()
    """Anything that bears on the next step."""
    session_changed = Signal()
    resumed = Signal()
    """The lot or the instruments are others, and `assembly` is what was left unfinished there."""
    saved = Signal(object, object, object)
    """The `Entry`, its `Sample` and its `Finding`, once they are on disk."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._worker = SerialWorker(context.jobs, self)
        settings = context.station.settings
        self.session = GradingSession(context.project, settings.illuminant, settings.last_operator)
        self._workers_session = self.session
        self.assembly = Assembly(())
        self.unsaved: list[Unsaved] = []
        self.changing = 0
        self.grading = 0
        self._queued: defaultdict[str, deque[Sample]] = defaultdict(deque)

    @property
    def held(self) -> int:
        """The samples that came before the bench was ready for them."""
        return sum(map(len, self._queued.values()))

    def change(self, change: Change) -> None:
        """Make a change and show it, then load the model that it calls for."""
        for step in (change, GradingSession.loaded):
            self.changing += 1
            self._worker.run(partial(self._apply, step), self._adopt, failed=self._keep_session)
        self.changed.emit()

    def refresh(self) -> None:
        """Take in what others have changed: models, lots, the station's illuminant."""
        illuminant = self._context.station.settings.illuminant
        self.change(lambda old: replace(old, illuminant=illuminant).with_product(old.product))

    def grow(self, role: str, part: Sample | None) -> None:
        if role == self.assembly.role:
            self._keep(self.assembly.grown(part))

    def take(self, role: str, part: Sample) -> None:
        self._queued[role].append(part)
        self._assemble()

    def drop_sample(self) -> None:
        """Forget the unfinished sample, whichever instrument it has reached."""
        self._keep(Assembly(self.assembly.roles))
        self.resumed.emit()

    def save_again(self) -> None:
        failures, self.unsaved = self.unsaved, []
        for each in failures:
            self._grade(each.session, each.sample)
        self.changed.emit()

    def drop_unsaved(self) -> None:
        self.unsaved = []
        self.drop_sample()

    def decide(
        self, entry: Entry, grade: str, reason: str, done: Callable[[Entry], object]
    ) -> None:
        session = self.session
        self._worker.run(lambda _: session.decide(entry, grade, reason), done)

    def _apply(self, change: Change, _: object) -> tuple[GradingSession, Assembly]:
        session = change(self._workers_session)
        unfinished = session.unfinished()
        self._workers_session = session
        return session, unfinished

    def _adopt(self, outcome: tuple[GradingSession, Assembly]) -> None:
        before, (self.session, unfinished) = self.session, outcome
        self.changing -= 1
        self.session_changed.emit()
        if (before.lot, before.roles) != (self.session.lot, self.session.roles):
            begun = unfinished.sample
            finished = begun and any(each.sample.id == begun.id for each in self.unsaved)
            self.assembly = Assembly(unfinished.roles) if finished else unfinished
            self.resumed.emit()
        self._assemble()

    def _keep_session(self, error: Exception) -> None:
        self.changing -= 1
        self._context.show_problem(error)
        self.session_changed.emit()
        self.changed.emit()

    def _keep(self, assembly: Assembly) -> None:
        self.assembly, session = assembly, self.session
        if session.ready:
            self._worker.run(lambda _: session.keep(assembly))
        self.changed.emit()

    def _assemble(self) -> None:
        while self.session.ready and (parts := self._queued[self.assembly.role]):
            assembly = self.assembly.passed_on(parts.popleft())
            if assembly.role:
                self._keep(assembly)
            elif assembly.sample:
                self.assembly = Assembly(assembly.roles)
                self._grade(self.session, assembly.sample)
        self.changed.emit()

    def _grade(self, session: GradingSession, sample: Sample) -> None:
        def done(outcome: tuple[Entry, Finding]) -> None:
            self.grading -= 1
            self.saved.emit(outcome[0], sample, outcome[1])
            self.changed.emit()

        def failed(error: Exception) -> None:
            self.grading -= 1
            self.unsaved.append(Unsaved(session, sample, error))
            self.changed.emit()

        self.grading += 1
        self._worker.run(lambda _: session.grade(sample), done, failed=failed)
