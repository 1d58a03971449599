"""The spectrophotometer's steps, done in order on one worker with a `State` after each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from instruments.errors import Problem
from instruments.readings import Channel, Origin
from workbench.bench.acquisition import Acquisition, Devices, Step
from workbench.bench.moisture import moisture_fault, moisture_text, with_moisture
from workbench.bench.scheduling import Scheduler
from workbench.bench.spectrophotometer.connection import ROLE, Choice, Connection
from workbench.bench.spectrophotometer.session import Session, Task
from workbench.bench.spectrophotometer.state import State, state_of
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel


class SpectrophotometerAcquisition(Acquisition):
    """Reads each sample spot by spot. `state` and `problem` are those of the last job.

    `moisture` is the text typed for the sample in progress.
    """

    ROLE = ROLE
    TITLE = "Spectrophotometer"
    CHANNEL = Channel.REFLECTANCE

    def __init__(self, devices: Devices, scheduler: Scheduler, grading: bool) -> None:
        super().__init__(devices, scheduler, grading)
        self.connection = connection = devices.shared(Connection)
        self._session = Session(connection, grading)
        tolerance = devices.station.settings.tile_tolerance
        self.state = State(connection.choice, connection.method, self._session.leaf, tolerance)
        self.problem: Problem | None = None
        self.observer = 2
        self.moisture = ""
        self._resumptions = 0

    def step(self) -> Step:
        measures = self.state.due in (Task.MEASURE, Task.FINISH)
        mistyped = measures and moisture_fault(self.moisture)
        return Step(self.state.due, not (self.busy or mistyped), measures)

    def advance(self, choice: Choice | None = None, *, to_the_end: bool = False) -> None:
        """Do the step that is due. `choice` is what to connect to, in place of the usual.

        With `to_the_end` it goes on to the sample's last spot, which only a simulator can do.
        """
        if not self.step().possible:
            return
        before, resumptions = self.state, self._resumptions
        moisture = "" if moisture_fault(self.moisture) else self.moisture

        def announce(state: State) -> None:
            # A workspace that has moved on to another sample must not be handed this one.
            if resumptions != self._resumptions or state.leaf is before.leaf:
                return
            if state.taken:
                self.moisture = ""
                self.sample_taken.emit(with_moisture(state.taken, moisture))
            elif not state.leaf.readings:
                self.sample_grew.emit(None)
            else:
                self.sample_grew.emit(with_moisture(state.leaf, moisture))
                if to_the_end and self.measuring_allowed and state.due is Task.MEASURE:
                    self.advance(to_the_end=True)

        self.run(lambda session: session.advance(before.due, choice), announce)

    def origin(self) -> Origin | None:
        return self.state.origin

    def activate(self) -> None:
        self.run(lambda session: session.connection.take_up())
        super().activate()

    def follow_model(self, model: AnyModel | None) -> None:
        self.observer = (model and model.card.expects.observer) or 2
        super().follow_model(model)

    def resume(self, sample: Sample | None) -> None:
        self._resumptions += 1
        self.moisture = moisture_text(sample.properties) if sample else ""
        self.run(lambda session: session.resume(sample))

    def discard(self) -> None:
        """Forget the sample in progress."""
        self.resume(None)
        self.sample_grew.emit(None)

    def retake(self, spot: int) -> None:
        """Have a measured spot, from 0, read again next."""
        if not self.busy and self.state.leaf.readings:
            self.run(lambda session: session.retake(spot))

    def retake_earlier(self) -> None:
        """Go back one spot. Going back past the first gives up the retake."""
        self.retake(self.state.spot if self.state.due is Task.FINISH else self.state.spot - 1)

    def run(
        self, action: Callable[[Session], object], then: Callable[[State], object] | None = None
    ) -> None:
        """Queue an action on the session. `then` gets the new state, unless the action failed."""
        session, observer = self._session, self.observer

        def work() -> tuple[State, Problem | None]:
            with self.connection.lock:
                try:
                    action(session)
                except Problem as problem:
                    return state_of(session, observer), problem
                return state_of(session, observer), None

        def done(outcome: tuple[State, Problem | None]) -> None:
            self.state, self.problem = outcome
            if self.problem:
                self.failed.emit(self.problem)
            elif then:
                then(self.state)

        self._run(work, done)

    def _release(self) -> None:
        with self.connection.lock:
            self.connection.release()
