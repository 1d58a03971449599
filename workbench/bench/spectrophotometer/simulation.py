"""A simulated spectrophotometer, and the samples that are placed under it."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem, in_one
from instruments.readings import Kind, Spectrum
from instruments.simulated_link import SimulatedLink
from instruments.spectrophotometer.catalogue import DriverEntry
from instruments.spectrophotometer.driver import Spectrophotometer
from instruments.spectrophotometer.leaves import CLASS_COUNT, Leaves
from instruments.spectrophotometer.stage import Stage


class Simulation:
    """The simulator with its supply of samples.

    Each sample is a new modelled leaf of any class, until `show` or `replay` says otherwise.

    `link` is the cable now plugged in, on which mishaps can be injected.
    """

    link: SimulatedLink

    def __init__(self, entry: DriverEntry) -> None:
        self.entry = entry
        self.stage = Stage()
        self.simulator = entry.simulator(self.stage)
        self.tile_fading = 0.0
        self.show()

    def plug_in(self, specular: str) -> Spectrophotometer:
        self.link = SimulatedLink(self.simulator)
        return self.entry.driver(self.link, specular)

    def show(self, position: int | None = None, *, green: bool = False) -> None:
        """Model leaves of the class at `position` on the scale, of any class, or unripe ones."""
        self._position, self._green = position, green
        self._replayed: Sequence[Spectrum] = ()

    def replay(self, spectra: Sequence[Spectrum]) -> None:
        """Deal out measured spectra in their order, one a spot, and then over again."""
        self._replayed = spectra
        self._first = 0

    def replay_file(self, path: Path) -> FileProblem | None:
        """Replay what can be read of a file, and name the rows that cannot."""
        # The readers bring slow libraries, which the window must not wait for.
        from instruments.files.tables import TableOptions
        from workbench.bench.collect.finding import Source
        from workbench.bench.collect.reading import read_colour

        readings, table = read_colour(path, Kind.UNKNOWN, TableOptions())
        self.replay([each for each in readings if isinstance(each, Spectrum)])
        return in_one(path.name, Source(path, path.name).problems_of(table) if table else [])

    def place_tile(self) -> None:
        self.stage.place(Leaves().check_tile(self.tile_fading))

    def place_spot(self, sample_id: str, spot: int) -> None:
        """The sample's id decides the leaf, so a retaken or resumed spot is of the same leaf."""
        if self._replayed:
            spots, spot = self._replayed, self._first + spot
        else:
            seed = zlib.crc32(sample_id.encode())
            any_class = int(np.random.default_rng(seed).integers(CLASS_COUNT))
            position = any_class if self._position is None else self._position
            spots = Leaves(seed).green_leaf() if self._green else Leaves(seed).leaf(position)
        self.stage.place([spots[spot % len(spots)]])

    def put_away(self, spots: int) -> None:
        """Move on from a finished sample."""
        if self._replayed:
            self._first += spots
