"""A belt run on the camera bench, with the relay that it needs."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Literal

from instruments.errors import Problem
from instruments.lighting.lamp import BAUD
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import LcusSimulator
from instruments.link import Port, open_port
from instruments.simulated_link import SimulatedLink
from workbench.bench.camera.belt import Belt, Sorting
from workbench.bench.camera.session import CameraBench
from workbench.bench.camera.setup import current_device

if TYPE_CHECKING:
    from workbench.models.model import Model

RelayChoice = Port | Literal["simulated"] | None

_STAND_IN_INTERVAL_S = 1.0


class BeltLine:
    """Starts and stops one `Belt` at a time. The simulator and a photo folder move like a belt."""

    def __init__(self, bench: CameraBench) -> None:
        self._bench = bench
        self._running = ExitStack()

    def start(self, model: Model, sorting: Sorting, choice: RelayChoice) -> Belt:
        from instruments.camera.recordings import PhotoFolder

        self.stop()
        bench = self._bench
        stream, setup, field = bench.stream, bench.setup, bench.flat_field
        if stream is None or setup is None:
            raise Problem("Connect the camera first.")
        with ExitStack() as running:
            relay = self._relay(choice, sorting.channel, running)
            mover = stream.source if isinstance(stream.source, PhotoFolder) else bench.scene
            if mover:
                mover.belt_interval_s = _STAND_IN_INTERVAL_S
                running.callback(setattr, mover, "belt_interval_s", None)
            references = field.references if field else None
            belt = Belt(stream, model, sorting, relay, setup.region, references)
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
