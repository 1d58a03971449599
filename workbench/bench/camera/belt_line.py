"""A belt run on the camera bench, with the relay that it needs."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Literal

from instruments.errors import Problem
from instruments.lighting.lamp import BAUD
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import LcusSimulator
from instruments.link import Port, open_port
from instruments.simulated_link import SimulatedLink
from workbench.bench.camera.belt import Belt, Sorting, Tally
from workbench.bench.camera.session import CameraBench
from workbench.bench.camera.setup import current_device
from workbench.project.belt_runs import BeltCounts

if TYPE_CHECKING:
    from workbench.bench.grade.grading import GradingSession

RelayChoice = Port | Literal["simulated"] | None

_STAND_IN_INTERVAL_S = 1.0
SAVE_INTERVAL_S = 1.0


class BeltLine:
    """Starts and stops one `Belt` at a time. The simulator and a photo folder move like a belt.

    A run's counts are saved with the session's lot every second, and once more at its end.
    """

    def __init__(self, bench: CameraBench) -> None:
        self._bench = bench
        self._running = ExitStack()

    def start(self, session: GradingSession, sorting: Sorting, choice: RelayChoice) -> Belt:
        from instruments.camera.recordings import PhotoFolder

        self.stop()
        bench = self._bench
        stream, setup, field = bench.stream, bench.setup, bench.flat_field
        if stream is None or setup is None:
            raise Problem("Connect the camera first.")
        if (model := session.model) is None or not session.ready:
            raise Problem("Give your name and scan a lot first.")
        with ExitStack() as running:
            relay = self._relay(choice, sorting.channel, running)
            mover = stream.source if isinstance(stream.source, PhotoFolder) else bench.scene
            if mover:
                mover.belt_interval_s = _STAND_IN_INTERVAL_S
                running.callback(setattr, mover, "belt_interval_s", None)
            references = field.references if field else None
            runs, simulated = session.project.belt_runs, model.card.simulated or bool(bench.scene)
            run_id = runs.start(session.lot_id, session.models[0].id, session.operator, simulated)
            belt = Belt(stream, model, sorting, relay, setup.region, references)
            running.callback(_Recorder(belt, partial(runs.count, run_id)).stop)
            running.callback(belt.stop)
            self._running = running.pop_all()
        return belt

    def stop(self) -> None:
        """Return once the relay is off and its port is free."""
        self._running.close()

    def _relay(self, choice: RelayChoice, channel: int, running: ExitStack) -> LcusRelay | None:
        if choice is None:
            return None
        if not isinstance(choice, Port):
            return running.enter_context(LcusRelay(SimulatedLink(LcusSimulator()), None))
        lamp, setup, device = self._bench.lamp, self._bench.setup, current_device(choice)
        lamp_port = setup.lamp_port if setup else None
        if isinstance(lamp, LcusRelay) and lamp_port and current_device(lamp_port) == device:
            if channel == lamp.lamp_channel:
                raise Problem(f"Relay {channel} switches the lamp. Choose another for the pulses.")
            return lamp
        return running.enter_context(LcusRelay(open_port(device, BAUD), None))


class _Recorder:
    """Saves a belt's counts on a thread of its own, so that a slow disk delays no pulse."""

    def __init__(self, belt: Belt, save: Callable[[BeltCounts], object]) -> None:
        self._belt, self._save = belt, save
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="belt record", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._save(_counts(self._belt.tally))

    def _run(self) -> None:
        while not self._stopping.wait(SAVE_INTERVAL_S):
            try:
                self._save(_counts(self._belt.tally))
            except Problem as problem:
                self._belt.failure = problem


def _counts(tally: Tally) -> BeltCounts:
    return BeltCounts(
        tally.grades, tally.doubtful, tally.refused, tally.missed, tally.pulses, tally.late_pulses
    )
