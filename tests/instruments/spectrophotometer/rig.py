"""What the spectrophotometer tests share."""

import numpy as np

from instruments.readings import Spectrum
from instruments.simulated_link import SimulatedLink
from instruments.spectrophotometer.catalogue import DRIVERS
from instruments.spectrophotometer.stage import Stage


def calibrate(instrument, stage):
    for step in instrument.STEPS:
        with stage.calibrating(step):
            instrument.calibrate(step)


def ramp(level):
    """Give a straight spectrum, which every instrument's bands read alike."""
    return Spectrum("ramp", np.array([300.0, 900.0]), np.array([level, level + 0.2]))


def shows(reading, spectrum):
    """Say whether a reading is right, within the noise of the STS."""
    return np.abs(reading.y - np.interp(reading.x, spectrum.x, spectrum.y)).max() < 0.003


class Rig:
    """A driver, its simulator and the cable between them."""

    def __init__(self, driver_id, seed=0):
        self.entry = DRIVERS[driver_id]
        self.stage = Stage(noise=0)
        self.simulator = self.entry.simulator(self.stage)
        self.plug_in(seed)

    def plug_in(self, seed=0):
        self.link = SimulatedLink(self.simulator, seed)
        self.instrument = self.entry.driver(self.link)

    def calibrated(self):
        calibrate(self.instrument, self.stage)
        return self

    def reads_right(self, level):
        self.stage.place([ramp(level)])
        return shows(self.instrument.measure(), ramp(level))
