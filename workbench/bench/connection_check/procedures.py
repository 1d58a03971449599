"""The steps of a connection check, which between them use every command of a driver."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import numpy as np

from instruments.errors import Problem
from instruments.lighting.dollar import DollarController
from instruments.lighting.drivers import LAMP_DRIVERS, LampDriver
from instruments.lighting.lamp import BAUD
from instruments.link import Transport
from instruments.simulated_link import Simulator
from instruments.spectrophotometer.catalogue import DRIVERS, DriverEntry
from instruments.spectrophotometer.driver import Step
from instruments.spectrophotometer.stage import Stage

WHITE_REFLECTANCE = (0.7, 1.1)
"""Wide enough for any white standard, and narrow enough to show a wrong scale."""
LEAST_CONTRAST = 0.05

_ON_WHITE = "Put the instrument on its white standard."
_CALIBRATION_PROMPTS = {
    Step.ZERO: "Point the instrument into its zero box.",
    Step.DARK: "Block the lamp, or cap the probe.",
    Step.WHITE: _ON_WHITE,
}


@dataclass(frozen=True)
class CheckStep:
    """`prompt` says what to arrange before the `action`, which gives what it found or raises.

    With no action, the prompt is a question that only the operator can answer.
    """

    name: str
    action: Callable[[], str] | None
    prompt: str = ""


class Procedure(ABC):
    """One run's steps. `resources` holds whatever they have connected."""

    def __init__(self, title: str, baud: int) -> None:
        self.title = title
        self.baud = baud
        self.resources = ExitStack()

    @abstractmethod
    def simulator(self) -> Simulator: ...

    @abstractmethod
    def steps(self, transport: Transport) -> list[CheckStep]: ...


class SpectrophotometerProcedure(Procedure):
    """Identify and calibrate, then read two things so unlike that a stale reading shows."""

    def __init__(self, entry: DriverEntry) -> None:
        super().__init__(entry.title, entry.baud)
        self._entry = entry
        self._stage = Stage()

    def simulator(self) -> Simulator:
        return self._entry.simulator(self._stage)

    def steps(self, transport: Transport) -> list[CheckStep]:
        calibration = (
            CheckStep(
                f"Calibrate {step}", partial(self._calibrate, step), _CALIBRATION_PROMPTS[step]
            )
            for step in self._entry.driver.STEPS
        )
        return [
            CheckStep("Identify", partial(self._identify, transport)),
            *calibration,
            CheckStep("Read the white standard", self._read_white, _ON_WHITE),
            CheckStep(
                "Read a sample", self._read_sample, "Put the instrument on a coloured sample."
            ),
        ]

    def _identify(self, transport: Transport) -> str:
        self._instrument = self.resources.enter_context(self._entry.driver(transport))
        identity = self._instrument.identity
        return f"{identity.model}, serial number {identity.serial}"

    def _calibrate(self, step: Step) -> str:
        with self._stage.calibrating(step):
            self._instrument.calibrate(step)
        return self._with_advisories("Accepted")

    def _read_white(self) -> str:
        with self._stage.calibrating(Step.WHITE):
            self._white = self._instrument.measure().y
        mean = self._white.mean()
        if not WHITE_REFLECTANCE[0] <= mean <= WHITE_REFLECTANCE[1]:
            raise Problem(
                f"The white standard reads {100 * mean:.1f} %. If the instrument was on it, "
                "the driver has misread the reply."
            )
        return self._with_advisories(f"Mean reflectance {100 * mean:.1f} %")

    def _read_sample(self) -> str:
        sample = self._instrument.measure()
        if not np.abs(sample.y - self._white).max() >= LEAST_CONTRAST:
            raise Problem(
                "The sample reads like the white standard. If the instrument was moved, "
                "it has handed back its previous reading."
            )
        values = (
            f"{100 * np.interp(nm, sample.x, sample.y):.1f} % at {nm} nm" for nm in (450, 550, 650)
        )
        return self._with_advisories(", ".join(values))

    def _with_advisories(self, found: str) -> str:
        advisories = (each.replace("_", " ") for each in sorted(self._instrument.advisories))
        return "; ".join([found, *advisories])


class LampProcedure(Procedure):
    """Switch on and off, and ask what happened, since a relay never replies."""

    light = 0.0
    """What the simulated lamp gives."""

    def __init__(self, driver: LampDriver) -> None:
        super().__init__(driver.title, BAUD)
        self._driver = driver

    def simulator(self) -> Simulator:
        return self._driver.simulator(self)

    def steps(self, transport: Transport) -> list[CheckStep]:
        return [
            CheckStep("Connect", partial(self._connect, transport)),
            CheckStep("Switch on", partial(self._switch, True), "The lamp is switched on next."),
            CheckStep("See it on", None, "Is the lamp lit?"),
            CheckStep("Switch off", partial(self._switch, False)),
            CheckStep("See it off", None, "Has the lamp gone out?"),
        ]

    def _connect(self, transport: Transport) -> str:
        lamp = self._lamp = self.resources.enter_context(self._driver.driver(transport))
        if not isinstance(lamp, DollarController):
            return "A relay gives no reply"
        levels = {channel: lamp.brightness(channel) for channel in lamp.channels}
        for channel, level in levels.items():
            lamp.set_brightness(channel, level)
        return "Brightness by channel: " + ", ".join(map(str, levels.values()))

    def _switch(self, on: bool) -> str:
        self._lamp.switch(on)
        return "Sent"


PROCEDURES: dict[str, Callable[[], Procedure]] = {
    **{key: partial(SpectrophotometerProcedure, entry) for key, entry in DRIVERS.items()},
    **{key: partial(LampProcedure, driver) for key, driver in LAMP_DRIVERS.items()},
}
"""By the ids of the drivers."""
