"""The grading controller: from the instruments' readings to saved verdicts, in order."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from instruments.errors import Problem
from workbench.bench.acquisition import Acquisition, Devices
from workbench.bench.events import Event
from workbench.bench.grade.grading import Assembly, GradingSession
from workbench.bench.instrument_kinds import instrument_kind
from workbench.bench.scheduling import Scheduler
from workbench.project.entries import Entry
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model import Finding

Change = Callable[[GradingSession], GradingSession]


@dataclass(frozen=True)
class Unsaved:
    """A measured sample whose verdict could not be saved."""

    session: GradingSession
    sample: Sample
    error: Exception


class Obstacle(Enum):
    """What must be seen to before the instrument's own next step, most urgent first."""

    UNSAVED = auto()
    PREPARING = auto()
    NO_MODEL = auto()
    MISFIT = auto()
    NO_OPERATOR = auto()
    NO_OPEN_LOT = auto()


class GradingController:
    """Runs the acquisitions that the model needs, assembles their samples, and grades them.

    Changes of session, grading and saving all go through one worker, so each sample is saved in
    the lot that it was measured for. `changing` and `grading` count the jobs still under way.
    """

    def __init__(self, devices: Devices, scheduler: Scheduler) -> None:
        settings = devices.station.settings
        self.session = GradingSession(devices.project, settings.illuminant, settings.last_operator)
        self.assembly = Assembly(())
        self.acquisitions: dict[str, Acquisition] = {}
        self.unsaved: list[Unsaved] = []
        self.changing = 0
        self.grading = 0
        self.changed: Event[[]] = Event()
        """Anything that bears on the next step."""
        self.session_changed: Event[[]] = Event()
        self.acquisition_added: Event[[Acquisition]] = Event()
        """A model needs this kind of instrument for the first time."""
        self.resumed: Event[[]] = Event()
        """The lot or the instruments are others, and `assembly` is what was left unfinished."""
        self.saved: Event[[Entry, Sample, Finding]] = Event()
        self._devices = devices
        self._scheduler = scheduler
        self._worker = scheduler.worker()
        self._workers_session = self.session
        self._active = False
        self._queued: defaultdict[str, deque[Sample]] = defaultdict(deque)

    @property
    def acquisition(self) -> Acquisition | None:
        """The instrument whose turn it is."""
        return self.acquisitions.get(self.assembly.role)

    @property
    def held(self) -> int:
        """The number of samples that came before the bench was ready for them."""
        return sum(map(len, self._queued.values()))

    def misfit(self) -> Problem | None:
        """Say why a connected instrument does not suit the model, if one does not."""
        session = self.session
        found = (session.misfit(role, self.acquisitions[role].origin()) for role in session.roles)
        return next(filter(None, found), None)

    def obstacle(self) -> Obstacle | None:
        session, acquisition = self.session, self.acquisition
        if self.unsaved:
            return Obstacle.UNSAVED
        if self.changing:
            return Obstacle.PREPARING
        if not session.models:
            return Obstacle.NO_MODEL
        if acquisition is None or self.misfit():
            return Obstacle.MISFIT
        if not session.operator:
            return Obstacle.NO_OPERATOR
        return Obstacle.NO_OPEN_LOT if acquisition.step().measures and not session.ready else None

    def advance(self) -> None:
        """Do the instrument's next step, unless there is an obstacle."""
        if self.acquisition and not self.obstacle():
            self.acquisition.advance()

    def set_active(self, active: bool) -> None:
        """Take up the instruments that the model needs, or let go of them all."""
        self._active = active
        wanted = self.session.roles if active else ()
        for role, acquisition in self.acquisitions.items():
            if acquisition.active and role not in wanted:
                acquisition.deactivate()
        for role in wanted:
            if not self.acquisitions[role].active:
                self.acquisitions[role].activate()

    def change(self, change: Change) -> None:
        """Make a change and show it, then load the model that it calls for."""
        for step in (change, GradingSession.loaded):
            self.changing += 1
            self._worker.run(partial(self._apply, step), self._adopt, failed=self._keep_session)
        self.changed.emit()

    def refresh(self) -> None:
        """Take in what others have changed: models, lots, the station's illuminant."""
        illuminant = self._devices.station.settings.illuminant
        self.change(lambda old: replace(old, illuminant=illuminant).with_product(old.product))

    def drop_sample(self) -> None:
        """Forget the unfinished sample, whichever instrument it has reached."""
        self._keep(Assembly(self.assembly.roles))
        self._resume()

    def save_again(self) -> None:
        """Grade and save the unsaved samples once more, each into its own lot."""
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
        self._follow_model()
        self.session_changed.emit()
        if (before.lot, before.roles) != (self.session.lot, self.session.roles):
            begun = unfinished.sample
            finished = begun and any(each.sample.id == begun.id for each in self.unsaved)
            self.assembly = Assembly(unfinished.roles) if finished else unfinished
            self._resume()
        self._assemble()

    def _follow_model(self) -> None:
        for role in self.session.roles:
            acquisition = self.acquisitions.get(role) or self._add_acquisition(role)
            if acquisition.model is not self.session.model:
                acquisition.follow_model(self.session.model)
        self.set_active(self._active)

    def _add_acquisition(self, role: str) -> Acquisition:
        acquisition = instrument_kind(role)(self._devices, self._scheduler, grading=True)
        acquisition.sample_grew.connect(partial(self._grow, role))
        acquisition.sample_taken.connect(partial(self._take, role))
        self.acquisitions[role] = acquisition
        self.acquisition_added.emit(acquisition)
        return acquisition

    def _resume(self) -> None:
        assembly = self.assembly
        for role in assembly.roles:
            self.acquisitions[role].resume(assembly.part if role == assembly.role else None)
        self.resumed.emit()

    def _grow(self, role: str, part: Sample | None) -> None:
        if role == self.assembly.role:
            self._keep(self.assembly.grown(part))

    def _take(self, role: str, part: Sample) -> None:
        self._queued[role].append(part)
        self._assemble()

    def _keep_session(self, error: Exception) -> None:
        self.changing -= 1
        self.session_changed.emit()
        self.changed.emit()
        self._scheduler.report(error)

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
