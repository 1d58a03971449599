"""The table of lamps. Its keys are stored in settings, so they never change."""

from collections.abc import Callable
from dataclasses import dataclass

from instruments.lighting.dollar import DollarController
from instruments.lighting.lamp import BAUD, Lamp
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import DollarSimulator, LcusSimulator, Lit
from instruments.link import Transport, open_port
from instruments.simulated_link import SimulatedLink, Simulator


@dataclass(frozen=True)
class LampDriver:
    """A kind of lamp. Connecting does not switch it on."""

    title: str
    driver: Callable[[Transport], Lamp]
    simulator: Callable[[Lit], Simulator]

    def connect(self, device: str) -> Lamp:
        """Connect to a real lamp on a serial port."""
        return self.driver(open_port(device, BAUD))

    def simulate(self, scene: Lit) -> Lamp:
        """Connect the same driver to a simulated lamp over `scene`, dark until switched on."""
        return self.driver(SimulatedLink(self.simulator(scene)))


LAMP_DRIVERS = {
    "dollar": LampDriver("OPT or HIFLY light", DollarController, DollarSimulator),
    "lcus": LampDriver("LCUS USB relay", LcusRelay, LcusSimulator),
}
