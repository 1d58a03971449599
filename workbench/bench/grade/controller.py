"""The grading controller: from the instruments' readings to saved verdicts, in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from instruments.errors import Problem
from workbench.bench.acquisition import Acquisition, Devices
from workbench.bench.events import Event
from workbench.bench.ftnir import folder
from workbench.bench.ftnir.acquisition import FtnirAcquisition
from workbench.bench.grade.grading import Assembly, GradingSession
from workbench.bench.grade.inbox import Due, Inbox, InboxState
from workbench.bench.grade.scanning import Routed, ScanRouter
from workbench.bench.instrument_kinds import instrument_kind
from workbench.bench.scheduling import Scheduler
from workbench.grading.assessment import Assessment
from workbench.project.entries import Entry
from workbench.project.pending import PART_NOTE, PendingSample
from workbench.samples import Sample

T = TypeVar("T")
Change = Callable[[GradingSession], GradingSession]
Done = Callable[[], object] | None


@dataclass(frozen=True)
class Unsaved:
    """A measured sample whose verdict could not be saved. If `kept`, it outlasts a restart."""

    due: Due
    error: Exception
    kept: bool


class Obstacle(Enum):
    """What must be seen to before the instrument's own next step, most urgent first."""

    UNSAVED = auto()
    PREPARING = auto()
    NO_MODEL = auto()
    MISFIT = auto()
    NO_OPERATOR = auto()
    UNCLEAR_SCAN = auto()
    NO_OPEN_LOT = auto()


class GradingController:
    """Runs the acquisitions that the model needs, assembles their samples, and grades them.

    Changes of session, the watched folder, grading and saving all go through one worker, and a
    change waits for a reading under way. So each sample is saved in the lot that it was measured
    for. `changing` and `grading` count the jobs still under way.
    """

    def __init__(self, devices: Devices, scheduler: Scheduler) -> None:
        settings = devices.station.settings
        self.session = GradingSession(devices.project, settings.illuminant, settings.last_operator)
        self.assembly = Assembly(())
        self.inbox = InboxState()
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
        self.saved: Event[[Entry, Sample, Assessment]] = Event()
        self.bale_known: Event[[Entry]] = Event()
        """A scanned bale has this entry. If that is in the open lot, the bale was not taken."""
        self.bale_replaced: Event[[str]] = Event()
        """This bale was entered, and another has taken its place before it was measured."""
        self.weight_refused: Event[[str]] = Event()
        """A weight came with no bale, after this one was measured without a weight."""
        self._devices = devices
        self._scheduler = scheduler
        self._worker = scheduler.worker(self._let_go_of_folder)
        self._workers_session = self.session
        self._inbox = Inbox(devices)
        self._router = ScanRouter(self._inbox)
        self._folder = devices.shared(folder.WatchedFolder)
        self._active = self._polling = False
        self._poll_error = ""
        self._deferred: deque[Callable[[], object]] = deque()
        self._offered: dict[str, Due] = {}
        self._parts: list[Due] = []

    @property
    def acquisition(self) -> Acquisition | None:
        """The instrument whose turn it is."""
        return self.acquisitions.get(self.assembly.role)

    @property
    def held(self) -> int:
        """The number of stored samples that will be graded when the bench is ready for them."""
        return sum(not each.doubt for each in self.inbox.pending)

    @property
    def in_doubt(self) -> list[PendingSample]:
        """The stored samples that wait for a person's decision."""
        return [each for each in self.inbox.pending if each.doubt]

    @property
    def at_risk(self) -> int:
        """The number of measured samples that may be on no disk yet."""
        return sum(not each.kept for each in self.unsaved) + max(self.grading - self.held, 0)

    def misfit(self) -> Problem | None:
        """Say why a connected instrument does not suit the model, if one does not."""
        session = self.session
        found = (session.misfit(role, self.acquisitions[role].origin()) for role in session.roles)
        return next(filter(None, found), None)

    def on_unproved_unit(self) -> bool:
        """Whether every sample will be unfamiliar, for the serial number of an instrument."""
        session = self.session
        return any(session.is_unproved(r, self.acquisitions[r].origin()) for r in session.roles)

    def obstacle(self) -> Obstacle | None:
        session, acquisition = self.session, self.acquisition
        if self.unsaved:
            return Obstacle.UNSAVED
        if self.changing:
            return Obstacle.PREPARING
        if not session.scheme:
            return Obstacle.NO_MODEL
        if acquisition is None or self.misfit():
            return Obstacle.MISFIT
        if not session.operator:
            return Obstacle.NO_OPERATOR
        if self.inbox.unclear:
            return Obstacle.UNCLEAR_SCAN
        return Obstacle.NO_OPEN_LOT if acquisition.step().measures and not session.ready else None

    def advance(self) -> None:
        """Do the instrument's next step, unless there is an obstacle."""
        if self.acquisition and not self.obstacle():
            self.acquisition.advance()

    def set_active(self, active: bool) -> None:
        """Take up the instruments that the model needs, or let go of all but the watched folder."""
        self._active = active
        wanted = self.session.roles if active else ()
        for role, acquisition in self.acquisitions.items():
            if acquisition.active and role not in wanted:
                acquisition.deactivate()
        for role in wanted:
            if not self.acquisitions[role].active:
                self.acquisitions[role].activate()

    def change(self, change: Change, done: Done = None) -> None:
        """Make a change and show it, then load the model that it calls for."""
        self.changing += 2
        self._deferred += (
            partial(self._start_change, change, None),
            partial(self._start_change, GradingSession.loaded, done),
        )
        self._start_deferred()
        self.changed.emit()

    def refresh(self) -> None:
        """Take in what others have changed: models, lots, terms, the station's illuminant."""
        illuminant = self._devices.station.settings.illuminant
        self.change(lambda old: replace(old, illuminant=illuminant).with_product(old.product))

    def scan(self, text: str, done: Done = None) -> None:
        """Take scanned text that was aimed at no field: a lot, or else the next sample's bale."""
        self._route(partial(self._router.scan, text=text.strip()), done)

    def take_bale(self, text: str, done: Done = None) -> None:
        self._route(partial(self._router.take_bale, bale=text.strip()), done)

    def decide_scan(self, as_weight: bool) -> None:
        """Take the inbox's `unclear` scan as its bale's weight, or else drop it."""
        if self.inbox.unclear:
            self._route(partial(self._router.decide, as_weight=as_weight), None)

    def retag(self, done: Done = None, **changes: Any) -> None:
        """Set the next sample's `weight_kg` or `note`."""
        self._route(partial(self._router.retag, **changes), done)

    def measure_again(self, entry: Entry, reason: str) -> None:
        self._route(partial(self._router.take_again, entry=entry, reason=reason), None)

    def clear_tag(self) -> None:
        self._change_inbox(lambda _: self._inbox.clear_tag())

    def close_lot(self) -> None:
        """Close the lot, unless scans that were made for it are still to be graded."""

        def close(session: GradingSession) -> GradingSession:
            self._inbox.require_all_graded(session)
            return session.with_lot_closed()

        self.change(close)

    def send_to_lot(self, sample_ids: Sequence[str]) -> None:
        """Have samples that are in doubt graded in the open lot."""
        self._change_inbox(partial(self._inbox.send_to_lot, sample_ids=sample_ids))

    def dismiss(self, sample_ids: Sequence[str]) -> None:
        """Leave pending samples ungraded."""
        self._parts = [each for each in self._parts if each.sample.id not in sample_ids]
        self.unsaved = [each for each in self.unsaved if each.due.sample.id not in sample_ids]
        self._change_inbox(partial(self._inbox.dismiss, sample_ids=sample_ids))

    def drop_sample(self) -> None:
        """Forget the unfinished sample, whichever instrument it has reached."""
        self._keep(Assembly(self.assembly.roles))
        self._resume()

    def save_again(self) -> None:
        """Grade and save the unsaved samples once more, each into its own lot."""
        failures, self.unsaved = self.unsaved, []
        for each in failures:
            self._grade(each.due)
        self.changed.emit()

    def drop_unsaved(self) -> None:
        samples = [each.due.sample for each in self.unsaved]
        self.dismiss([key for s in samples for key in (s.id, s.notes.get(PART_NOTE)) if key])
        self.drop_sample()

    def correct(
        self,
        act: Callable[[GradingSession], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Change the record in turn with the grading: settle, void, move, reopen and the like."""

        def finish(result: T) -> None:
            self.refresh()
            done(result)

        self._worker.run(
            lambda _: act(self._workers_session), finish, failed=failed or self._scheduler.report
        )

    def _route(self, route: Callable[[GradingSession], Routed], done: Done) -> None:
        routed = Routed(self.session)

        def take(session: GradingSession) -> GradingSession:
            nonlocal routed
            routed = route(session)
            return routed.session

        def finish() -> None:
            if routed.replaced_bale:
                self.bale_replaced.emit(routed.replaced_bale)
            if routed.unweighed_bale:
                self.weight_refused.emit(routed.unweighed_bale)
            if routed.known_bale:
                self.bale_known.emit(routed.known_bale)
            if done:
                done()

        self.change(take, finish)

    def _change_inbox(self, act: Callable[[GradingSession], object], done: Done = None) -> None:
        def change(session: GradingSession) -> GradingSession:
            act(session)
            return session

        self.change(change, done)

    def _start_deferred(self) -> None:
        acquisition = self.acquisition
        if not (acquisition and acquisition.busy and acquisition.step().measures):
            while self._deferred:
                self._deferred.popleft()()

    def _start_change(self, change: Change, done: Done) -> None:
        def apply(_: object) -> tuple[GradingSession, Assembly, InboxState]:
            self._inbox.intake.notice()
            session = change(self._workers_session)
            unfinished, inbox = session.unfinished(), self._inbox.follow(session)
            self._workers_session = session
            return session, unfinished, inbox

        def adopt(outcome: tuple[GradingSession, Assembly, InboxState]) -> None:
            self._adopt(*outcome)
            if done:
                done()

        self._worker.run(apply, adopt, failed=self._keep_session)

    def _adopt(self, session: GradingSession, unfinished: Assembly, inbox: InboxState) -> None:
        # The instruments come first: whoever sees the session may ask for them.
        for role in session.roles:
            acquisition = self.acquisitions.get(role) or self._add_acquisition(role)
            acquisition.follow_scheme(session.usable_scheme)
        before, self.session, self.inbox = self.session, session, inbox
        self.changing -= 1
        self._folder.hand_over = self._sync
        self.set_active(self._active)
        self.session_changed.emit()
        if _place(before) != _place(session):
            begun = unfinished.sample
            finished = [each.due.sample.id for each in self.unsaved]
            finished += [each.id for each in inbox.pending if not each.role]
            self.assembly = (
                Assembly(session.roles) if begun and begun.id in finished else unfinished
            )
            self._resume()
        self._follow_inbox(inbox)

    def _add_acquisition(self, role: str) -> Acquisition:
        acquisition = instrument_kind(role)(self._devices, self._scheduler, grading=True)
        acquisition.sample_grew.connect(partial(self._grow, role))
        acquisition.sample_taken.connect(partial(self._take, role))
        acquisition.changed.connect(self._start_deferred)
        if isinstance(acquisition, FtnirAcquisition):
            acquisition.receive = self._receive
            acquisition.skipped.connect(lambda samples: self.dismiss([s.id for s in samples]))
        self.acquisitions[role] = acquisition
        self.acquisition_added.emit(acquisition)
        return acquisition

    def _keep_session(self, error: Exception) -> None:
        self.changing -= 1
        self.session_changed.emit()
        self.changed.emit()
        self._scheduler.report(error)

    def _receive(self, samples: list[Sample]) -> None:
        self._change_inbox(partial(self._inbox.receive, samples=samples))

    def _let_go_of_folder(self) -> None:
        self._folder.hand_over = None

    def _sync(self) -> None:
        self._worker.run(lambda _: self._inbox.follow(self._workers_session), self._follow_inbox)

    def _poll(self) -> None:
        def done(inbox: InboxState) -> None:
            self._polling, self._poll_error = False, ""
            if inbox.due or inbox != self.inbox:
                self._follow_inbox(inbox)
            self._poll_later()

        def failed(error: Exception) -> None:
            self._polling = False
            self._poll_later()
            if str(error) != self._poll_error:
                self._poll_error = str(error)
                self._scheduler.report(error)

        self._worker.run(lambda _: self._inbox.poll(self._workers_session), done, failed=failed)

    def _poll_later(self) -> None:
        if self.inbox.watching and not self._polling:
            self._polling = True
            self._scheduler.later(folder.POLL_S, self._poll)

    def _follow_inbox(self, inbox: InboxState) -> None:
        self.inbox, ftnir = replace(inbox, due=[]), self.acquisitions.get(folder.ROLE)
        for due in inbox.due:
            if due.role and isinstance(ftnir, FtnirAcquisition):
                self._offered[due.sample.id] = due
                ftnir.offer([due.sample])
            else:
                self._grade(due)
        self._assemble()
        self._poll_later()
        if inbox.watching:
            self._folder.set_reachable(inbox.reachable)
            self._folder.claim()

    def _resume(self) -> None:
        assembly = self.assembly
        for role in assembly.roles:
            self.acquisitions[role].resume(assembly.part if role == assembly.role else None)
        self.resumed.emit()

    def _grow(self, role: str, part: Sample | None) -> None:
        if role == self.assembly.role:
            self._keep(self.assembly.grown(part))

    def _take(self, role: str, part: Sample) -> None:
        offered = self._offered.pop(part.id, None)
        if offered is None:
            self._parts.append(Due(self.session, part, role=role))
        elif all(each.id != part.id for each in self.inbox.pending):
            return  # It was dismissed meanwhile.
        elif offered.session.roles == (role,):
            self._grade(offered._replace(sample=part))
        else:
            marked = replace(part, notes={**part.notes, PART_NOTE: part.id})
            self._parts.append(offered._replace(sample=marked))
        self._assemble()

    def _keep(self, assembly: Assembly) -> None:
        self.assembly, session = assembly, self.session
        if session.ready:
            self._worker.run(lambda _: session.keep(assembly))
        self.changed.emit()

    def _next_part(self) -> Due | None:
        lot, role = self.session.lot, self.assembly.role
        for due in self._parts if self.session.ready and lot else ():
            own = due.session.lot
            if due.role == role and lot and (not (own and own.is_open) or own.id == lot.id):
                self._parts.remove(due)
                return due
        return None

    def _assemble(self) -> None:
        while due := self._next_part():
            assembly = self.assembly.passed_on(due.sample)
            if assembly.role:
                self._keep(assembly)
            elif assembly.sample:
                self.assembly = Assembly(assembly.roles)
                sample = self.session.with_hand_factors(assembly.sample)
                self._grade(Due(self.session, sample), tagged=False)
        self.changed.emit()

    def _grade(self, due: Due, tagged: bool = True) -> None:
        def work(_: object) -> tuple[Entry, Assessment] | Unsaved:
            own = due
            try:
                if not tagged:
                    own = due._replace(tag=self._inbox.tag_for(due.session, due.sample))
                return own.session.grade(own.sample, own.tag)
            except Exception as error:  # noqa: BLE001
                return Unsaved(own, error, kept=bool(own.role) or self._inbox.keep_unsaved(own))

        def done(outcome: tuple[Entry, Assessment] | Unsaved) -> None:
            self.grading -= 1
            if isinstance(outcome, Unsaved):
                self.unsaved.append(outcome)
            else:
                others = [each for each in self.inbox.pending if each.id != due.sample.id]
                self.inbox = replace(self.inbox, pending=others)
                self.saved.emit(outcome[0], due.sample, outcome[1])
                if not self.grading:
                    self._sync()
            self.changed.emit()

        self.grading += 1
        self._worker.run(work, done)


def _place(session: GradingSession) -> tuple[object, ...]:
    return session.lot and (session.lot.id, session.lot.is_open), session.roles
