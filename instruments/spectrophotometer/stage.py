"""What lies under a simulated spectrophotometer, and what its simulators have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

import numpy as np

from instruments.readings import Floats, Spectrum
from instruments.spectrophotometer.driver import Step
from instruments.spectrophotometer.leaves import Leaves

WHITE_STANDARD = 0.99


class Stage:
    """The sample under the instrument; at first, an orange leaf.

    `noise` is the standard deviation of the reflectance that an instrument sees there.
    """

    def __init__(self, noise: float = 0.0002, seed: int = 0) -> None:
        self.reference: Step | None = None
        self._noise = noise
        self._random = np.random.default_rng(seed)
        self.place(Leaves(seed).leaf(7))

    def place(self, spots: Sequence[Spectrum]) -> None:
        """Lay down reflectance spectra (rising nm, fractions), to be read in turn, over and over.

        They may be a modelled leaf, the check tile, or a file of measurements to replay.
        """
        self._spots = cycle(spots)
        self._spot = spots[0]

    @contextmanager
    def calibrating(self, step: Step) -> Iterator[None]:
        """Do the operator's part of a calibration step, then put the sample back."""
        self.reference = step
        try:
            yield
        finally:
            self.reference = None

    def next_spot(self) -> None:
        """Move on, as an operator does before each reading."""
        if self.reference is None:
            self._spot = next(self._spots)

    def reflectance(self, wavelength_nm: Floats) -> Floats:
        """Give what the instrument sees now. Beyond a spectrum's ends, its end values are held."""
        if self.reference is not None:
            return np.full(len(wavelength_nm), WHITE_STANDARD * (self.reference is Step.WHITE))
        seen = np.interp(wavelength_nm, self._spot.x, self._spot.y)
        return seen + self._random.normal(0, self._noise, len(seen))


class LineSimulator(ABC):
    """A simulator whose requests and replies are lines of ASCII."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._unfinished = b""

    def respond(self, received: bytes, /) -> bytes:
        *lines, self._unfinished = (self._unfinished + received).split(b"\r\n")
        return b"".join(f"{self._answer(line.decode('latin-1'))}\r\n".encode() for line in lines)

    @abstractmethod
    def _answer(self, request: str) -> str: ...

    def _is_set_for(self, step: Step) -> bool:
        """Take it that the operator did as asked, unless the stage shows otherwise."""
        return self.stage.reference in (None, step)
