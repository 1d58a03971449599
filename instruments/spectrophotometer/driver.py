"""What every spectrophotometer offers, and the rules that keep its readings true.

These protocols number no replies and carry no checksum. So after any fault the line is brought
back into step before it is trusted, and whatever ends up in a record is read twice.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Self, TypeVar
from uuid import uuid4

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.link import Link, Transport
from instruments.readings import Floats, Kind, Origin, Setting, Spectrum, Unit

SIMULATOR_MARK = "SIM"
"""Simulators put this in their identity, so that they are known through any kind of port."""

QUIET_S = 0.1
PING_TIMEOUT_S = 2.0
MOST_LATE_REPLIES = 8

T = TypeVar("T")


class Step(StrEnum):
    """What the operator arranges for one step of a calibration."""

    ZERO = "zero"
    """Point the instrument into its zero box, or at open space away from any light."""
    DARK = "dark"
    """Block the lamp, or cap the probe."""
    WHITE = "white"
    """Put the instrument on its white standard."""


class Advisory(StrEnum):
    """Something to see to soon. The readings are still good."""

    WEAK_LAMP = "weak_lamp"
    LOW_BATTERY = "low_battery"
    RECALIBRATE = "recalibrate"


@dataclass(frozen=True)
class Identity:
    """An instrument, and the range of the spectra that its driver gives."""

    model: str
    serial: str
    first_nm: float
    last_nm: float
    simulated: bool


@dataclass(frozen=True)
class Calibration:
    """A finished calibration, in plain values that `dataclasses.asdict` makes ready for JSON.

    `references` is empty where the instrument keeps its own.
    """

    id: str
    model: str
    serial: str
    settings: Mapping[str, Setting]
    references: Mapping[str, Sequence[float]] = field(default_factory=dict)


class Spectrophotometer(ABC):
    """A connected instrument, for one thread at a time. Failures are `InstrumentProblem`s.

    Making one identifies the instrument. It owns the transport, and closes it if that fails.
    After any fault but `DISCONNECTED`, the call can simply be made again.
    """

    TITLE: ClassVar[str]
    STEPS: ClassVar[tuple[Step, ...]]
    SPECULAR_MODES: ClassVar[tuple[str, ...]] = ("excluded", "included")
    MOST_READINGS: ClassVar[float] = math.inf
    """How many readings a calibration lasts, however many the station would allow."""
    _PING: ClassVar[bytes]

    def __init__(self, transport: Transport, specular: str = "excluded") -> None:
        self.specular = specular
        self.advisories: set[Advisory] = set()
        """What the latest calibration step or reading brought up."""
        self.calibration: Calibration | None = None
        self._link = Link(transport, self.TITLE)
        self._in_step = False
        self._steps_done = 0
        self._settings: dict[str, Setting] = {"specular": specular}
        self._references: dict[str, Sequence[float]] = {}
        try:
            if specular not in self.SPECULAR_MODES:
                raise Problem(f"The {self.TITLE} cannot measure with specular light {specular}.")
            with self._conversation():
                self.identity = self._twice(self._identify)
        except Problem:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def next_step(self) -> Step | None:
        """Give the calibration step that is due, or None when the instrument can measure."""
        return None if self.calibration else self.STEPS[self._steps_done]

    def calibrate(self, step: Step) -> None:
        """Do the step that is due. The first may be done at any time, and starts afresh."""
        if step == self.STEPS[0]:
            self._forget_calibration()
        if step != self.next_step:
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION, f"Calibrate in this order: {', '.join(self.STEPS)}."
            )
        with self._conversation():
            self._calibrate(step)
        self._steps_done += 1
        if self._steps_done == len(self.STEPS):
            self.calibration = Calibration(
                uuid4().hex,
                self.identity.model,
                self.identity.serial,
                dict(self._settings),
                dict(self._references),
            )

    def restore(self, calibration: Calibration) -> None:
        """Go on under a calibration from before a reconnection.

        If the instrument has lost its own part of it meanwhile, the next reading says so.
        """
        made_for = calibration.model, calibration.serial, calibration.settings["specular"]
        if made_for != (self.identity.model, self.identity.serial, self.specular):
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION,
                "That calibration was made for another instrument or mode. Calibrate again.",
            )
        self.calibration = calibration

    def measure(self) -> Spectrum:
        """Take a new reading, as reflectance in fractions."""
        calibration, identity = self.calibration, self.identity
        if calibration is None:
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION, f"Calibrate the {self.TITLE} before measuring."
            )
        with self._conversation():
            wavelength_nm, reflectance = self._measure(calibration)
        origin = Origin(
            identity.model,
            identity.serial,
            calibration.settings,
            calibration.id,
            identity.simulated,
        )
        return Spectrum(
            identity.model, wavelength_nm, reflectance, Unit.NM, Kind.REFLECTANCE, origin
        )

    def close(self) -> None:
        """Release the port."""
        self._link.close()

    @abstractmethod
    def _receive(self, timeout_s: float) -> bytes:
        """Read one whole reply."""

    @abstractmethod
    def _answers_ping(self, reply: bytes) -> bool:
        """Say whether this can only be a reply to `_PING`."""

    @abstractmethod
    def _identify(self) -> Identity: ...

    @abstractmethod
    def _calibrate(self, step: Step) -> None:
        """Do one step, and note in `_settings` and `_references` what readings depend on."""

    @abstractmethod
    def _measure(self, calibration: Calibration) -> tuple[Floats, Floats]:
        """Give wavelengths in nm and reflectance in fractions."""

    def _twice(self, read: Callable[[], T]) -> T:
        """Read the same thing twice, since a corrupted digit is still a digit."""
        first = read()
        if read() != first:
            raise self._link.garbled()
        return first

    def _wrong_device(self) -> InstrumentProblem:
        return InstrumentProblem(
            Fault.WRONG_DEVICE, f"The device on this port is not the {self.TITLE}."
        )

    def _forget_calibration(self) -> None:
        self.calibration = None
        self._steps_done = 0

    @contextmanager
    def _conversation(self) -> Iterator[None]:
        if not self._in_step:
            self._synchronise()
        self._in_step = False
        self.advisories = set()
        try:
            yield
        except InstrumentProblem as problem:
            if problem.fault is Fault.NEEDS_CALIBRATION:
                self._forget_calibration()
            raise
        self._in_step = True

    def _synchronise(self) -> None:
        """Devices answer in order, so whatever precedes the reply to a ping is old."""
        self._link.drain(QUIET_S)
        self._link.send(self._PING)
        for skipped in range(MOST_LATE_REPLIES):
            try:
                reply = self._receive(PING_TIMEOUT_S)
            except InstrumentProblem as problem:
                if skipped and problem.fault is Fault.SILENT:
                    break
                raise
            if self._answers_ping(reply):
                self._link.drain(QUIET_S)
                return
        raise self._link.garbled()
