"""The spectrophotometers that Leafbench can drive. A new one is one line in `DRIVERS`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from instruments.errors import Fault, InstrumentProblem
from instruments.link import Transport, open_port
from instruments.simulated_link import SimulatedLink, Simulator
from instruments.spectrophotometer.cm700d import CM700d
from instruments.spectrophotometer.cm700d_simulator import CM700dSimulator
from instruments.spectrophotometer.driver import Spectrophotometer
from instruments.spectrophotometer.spectrolino import Spectrolino
from instruments.spectrophotometer.spectrolino_simulator import SpectrolinoSimulator
from instruments.spectrophotometer.stage import Stage
from instruments.spectrophotometer.sts import STS
from instruments.spectrophotometer.sts_simulator import STSSimulator


@dataclass(frozen=True)
class DriverEntry:
    """A kind of instrument. Its `id` is what settings and projects store."""

    id: str
    baud: int
    driver: type[Spectrophotometer]
    simulator: Callable[[Stage], Simulator]

    @property
    def title(self) -> str:
        """Give the maker and model."""
        return self.driver.TITLE

    def connect(self, device: str, specular: str = "excluded") -> Spectrophotometer:
        """Connect to the instrument on a port."""
        return self.driver(open_port(device, self.baud), specular)

    def simulate(self, stage: Stage, specular: str = "excluded") -> Spectrophotometer:
        """Connect the real driver to a new simulator, which measures what is on the stage."""
        return self.driver(SimulatedLink(self.simulator(stage)), specular)

    def find(
        self,
        model: str,
        serial: str,
        devices: Iterable[str],
        specular: str = "excluded",
        opener: Callable[[str, int], Transport] = open_port,
    ) -> tuple[str, Spectrophotometer]:
        """Connect to a remembered instrument on whichever of these ports it now has.

        Each port in turn is asked who is there, so put the likeliest first.
        """
        for device in devices:
            with suppress(InstrumentProblem):
                instrument = self.driver(opener(device, self.baud), specular)
                if (instrument.identity.model, instrument.identity.serial) == (model, serial):
                    return device, instrument
                instrument.close()
        raise InstrumentProblem(
            Fault.DISCONNECTED,
            f"The {model} with serial number {serial} was not found. "
            "Check that it is plugged in, switched on, and not in use by another program.",
        )


DRIVERS = {
    entry.id: entry
    for entry in (
        DriverEntry("cm-700d", 115_200, CM700d, CM700dSimulator),
        DriverEntry("spectrolino", 9600, Spectrolino, SpectrolinoSimulator),
        DriverEntry("sts", 9600, STS, STSSimulator),
    )
}
