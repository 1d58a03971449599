"""The bench's one spectrophotometer: finding it, calibrating it, and when that has expired."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from typing import NamedTuple

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.link import list_ports
from instruments.readings import Origin, Spectrum
from instruments.spectrophotometer.catalogue import DRIVERS, DriverEntry
from instruments.spectrophotometer.driver import Calibration, Spectrophotometer, Step
from instruments.spectrophotometer.leaves import READINGS_PER_LEAF
from workbench.bench.spectrophotometer.simulation import Simulation
from workbench.project import calibrations
from workbench.project.project import Project
from workbench.station import RememberedInstrument, Station

ROLE = "spectrophotometer"
ANY_PORT = ""
SIMULATOR = "simulator"
_USUAL_DRIVER = "cm-700d"


class Choice(NamedTuple):
    """What to connect to. `port` is a device's path, `ANY_PORT` or `SIMULATOR`."""

    driver: str
    port: str


class Method(NamedTuple):
    """How a project's samples are measured. The analyst sets it, and grading follows it.

    With `review`, which a grader may set too, a sample waits after its last spot for one more step.
    """

    specular: str = "excluded"
    readings: int = READINGS_PER_LEAF
    review: bool = False


class Connection:
    """The connected spectrophotometer and its calibration.

    Shared by Grade and Collect. Threads that share it hold `lock` while they use it.
    """

    def __init__(
        self,
        project: Project,
        station: Station,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.project = project
        self.station = station
        self.now = now
        self.lock = threading.Lock()
        self.method = Method(**project.values.get(ROLE, {}))
        self.instrument: Spectrophotometer | None = None
        self.simulation: Simulation | None = None
        self.record: calibrations.Calibration | None = None
        self._suspended: Calibration | None = None
        known = self._remembered()
        demo = not known and bool(project.values.get("demo"))
        self.choice = Choice(
            known.driver if known else _USUAL_DRIVER, SIMULATOR if demo else ANY_PORT
        )
        self._wanted = demo or known is not None

    @property
    def origin(self) -> Origin | None:
        if self.instrument is None:
            return None
        identity = self.instrument.identity
        settings = {"specular": self.instrument.specular}
        return Origin(identity.model, identity.serial, settings, simulated=identity.simulated)

    @property
    def identity(self) -> str:
        """The name under which the project knows the connected instrument."""
        identity = self._connected.identity
        return f"{identity.model} {identity.serial}"

    @property
    def expired(self) -> bool:
        """Whether the last calibration has outlasted the station's limits, or the instrument's."""
        if self.record is None:
            return False
        if self.record.reading_count >= DRIVERS[self.choice.driver].driver.MOST_READINGS:
            return True
        age = self.now() - self.record.at
        return self.station.settings.calibration_expired(age, self.record.reading_count)

    @property
    def calibration_step(self) -> Step | None:
        """The step that is due, or None under a calibration that is recorded and in force."""
        instrument = self._connected
        if instrument.calibration is None:
            return instrument.next_step
        recorded = self.record and self.record.id == instrument.calibration.id
        return None if recorded and not self.expired else instrument.STEPS[0]

    def connect(self, choice: Choice) -> None:
        """Connect, and go on under the last calibration if that was made for this instrument.

        On `ANY_PORT` the remembered instrument is sought, or else the first of its kind.
        """
        self._connect(choice, ask_every_port=True)

    def take_up(self) -> None:
        """Connect unasked to the last instrument, if it is there. Other devices are left alone."""
        if self.instrument is None and self._wanted:
            with suppress(InstrumentProblem):
                self._connect(self.choice, ask_every_port=False)

    def release(self) -> None:
        """Free the port until the instrument is next needed."""
        if self.instrument:
            self._suspended = self.instrument.calibration
            self.instrument.close()
            self.instrument = None

    def hand_over(self) -> None:
        """Free the port for a connection check, which calibrates the instrument off the record."""
        with self.lock:
            self.release()
            self.void_calibration()

    def disconnect(self) -> None:
        self.release()
        self._wanted = False

    def set_method(self, method: Method) -> None:
        """Another specular mode needs its own calibration."""
        instrument = self.instrument
        if instrument and method.specular not in instrument.SPECULAR_MODES:
            raise Problem(f"The {instrument.TITLE} has no such specular mode.")
        self.project.values.set(ROLE, method._asdict())
        self.method = method
        if instrument and instrument.specular != method.specular:
            self.release()
            self.take_up()

    def void_calibration(self) -> None:
        self.record = None

    def calibrate(self, step: Step) -> None:
        """Do one step. After the last, the calibration and its references go into the project."""
        staging = self.simulation.stage.calibrating(step) if self.simulation else nullcontext()
        with self._talking() as instrument, staging:
            instrument.calibrate(step)
        if made := instrument.calibration:
            self.record = self.project.calibrations.add(
                self.identity,
                details=asdict(made),
                simulated=instrument.identity.simulated,
                calibration_id=made.id,
                at=self.now(),
            )

    def measure(self) -> Spectrum:
        """Take a reading, and count it against the calibration."""
        if self.calibration_step:
            raise InstrumentProblem(Fault.NEEDS_CALIBRATION, "Calibrate before measuring.")
        with self._talking() as instrument:
            spectrum = instrument.measure()
        self.record = self.project.calibrations.count_readings(spectrum.origin.calibration_id)
        return spectrum

    @property
    def _connected(self) -> Spectrophotometer:
        if self.instrument is None:
            raise InstrumentProblem(Fault.DISCONNECTED, "Connect the instrument first.")
        return self.instrument

    @contextmanager
    def _talking(self) -> Iterator[Spectrophotometer]:
        try:
            yield self._connected
        except InstrumentProblem as problem:
            if problem.fault is Fault.DISCONNECTED:
                self.release()
            raise

    def _remembered(self) -> RememberedInstrument | None:
        known = self.station.settings.instruments.get(ROLE)
        return known if known and known.driver in DRIVERS else None

    def _connect(self, choice: Choice, ask_every_port: bool) -> None:
        self.release()
        entry = DRIVERS[choice.driver]
        if choice.port == SIMULATOR:
            if self.simulation is None or self.simulation.entry is not entry:
                self.simulation, self._suspended = Simulation(entry), None
            self.instrument = self.simulation.plug_in(self.method.specular)
            self.choice = choice
        else:
            device, self.instrument = self._open(entry, choice.port, ask_every_port)
            self.choice, self.simulation = Choice(entry.id, ANY_PORT), None
            self._remember(device)
        self._wanted = True
        if self._suspended:
            with suppress(InstrumentProblem):
                self.instrument.restore(self._suspended)

    def _open(
        self, entry: DriverEntry, port: str, ask_every_port: bool
    ) -> tuple[str, Spectrophotometer]:
        specular, known = self.method.specular, self._remembered()
        if port != ANY_PORT:
            return port, entry.connect(port, specular)
        last = known.settings if known and known.driver == entry.id else {}
        alike = [each.device for each in list_ports() if each.usb_id == last.get("usb_id")]
        others = [each.device for each in list_ports()] if ask_every_port else []
        devices = dict.fromkeys(filter(None, [last.get("port"), *alike, *others]))
        if known and "model" in last:
            return entry.find(last["model"], known.identity, devices, specular)
        for device in devices:
            with suppress(InstrumentProblem):
                return device, entry.connect(device, specular)
        raise InstrumentProblem(Fault.DISCONNECTED, f"No {entry.title} answered on any port.")

    def _remember(self, device: str) -> None:
        """Built-in simulators never come here, so that no real project starts on one unasked."""
        identity = self._connected.identity
        usb_ids = {each.device: each.usb_id for each in list_ports() if each.usb_id}
        settings = {"model": identity.model, "port": device, "usb_id": usb_ids.get(device)}
        found = RememberedInstrument(
            driver=self.choice.driver, identity=identity.serial, settings=settings
        )
        if found != self._remembered():
            self.station.remember_instrument(ROLE, found)
