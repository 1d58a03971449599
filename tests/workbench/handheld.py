"""A made-up fourth kind of instrument: the one module that such a kind needs."""

from dataclasses import replace
from enum import Enum
from functools import cache

from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Channel, Origin
from tests.small_models import trained
from workbench.bench.acquisition import Acquisition, Step
from workbench.samples import Sample

ORIGIN = Origin("Pocket NIR", "P1", simulated=True)


class Task(Enum):
    WARM_UP = "Switch the scanner on."
    SCAN = "Hold the scanner on the leaves."


HANDHELD = (__name__, "HandheldAcquisition")
"""Its line in `INSTRUMENT_KINDS`."""


class HandheldAcquisition(Acquisition):
    ROLE = "handheld"
    TITLE = "Handheld NIR"
    CHANNEL = Channel.NIR
    INSTRUMENT = ORIGIN.instrument

    _scans = None

    def step(self):
        ready = self._scans is not None
        return Step(Task.SCAN if ready else Task.WARM_UP, not self.busy, measures=ready)

    def advance(self):
        if self.step() == Step(Task.SCAN):
            self._run(lambda: next(self._scans), self.sample_taken.emit)
        elif not self.busy:
            self._run(self._warm_up)

    def _warm_up(self):
        self._scans = scans(8, seed=3)


def scans(count, seed=0):
    for each in tea_spectra(count, points=60, origins=("Anhui", "Yunnan"), seed=seed):
        yield Sample(each.name, (replace(each, origin=ORIGIN),), each.columns["label"])


@cache
def handheld_model():
    settings = {"scaling": "none", "scatter": "snv", "pca": 6}
    return trained(scans(40), features=["spectrum"], classifier="lda", settings=settings)
