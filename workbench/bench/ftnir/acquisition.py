"""The queue of spectra from opened files, a watched folder or the simulator."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from instruments.errors import FileProblem
from instruments.ftnir.watch import NewFile
from instruments.readings import Channel, Kind, Unit
from workbench.bench.acquisition import Acquisition, Devices, Step
from workbench.bench.collect.loading import Loaded, LoadOptions, load_samples
from workbench.bench.ftnir.folder_watch import FolderWatch
from workbench.bench.ftnir.spectra import missing_quantities, with_quantities
from workbench.bench.scheduling import Scheduler, Work
from workbench.samples import Sample
from workbench.station import RememberedInstrument

if TYPE_CHECKING:
    from workbench.models.model import Model

UNSTATED = Unit.UNKNOWN, Kind.UNKNOWN


class Task(Enum):
    """What can be due. `advance` makes a scan; the others have methods of their own."""

    STATE_QUANTITIES = auto()
    SIMULATE_SCAN = auto()
    OPEN_FILES = auto()


class Question(NamedTuple):
    """What the first waiting file does not say of its numbers."""

    file_name: str
    needs_unit: bool
    needs_kind: bool


class NotASpectrum(FileProblem):
    """A file that reads well, but as a photo."""

    def __init__(self, file_name: str, cause: str = "is not a spectrum file") -> None:
        super().__init__(file_name, cause)
        self.file_name = file_name


class FtnirAcquisition(Acquisition):
    """Hands out one sample for each spectrum. The queue waits while there is a `question`.

    `quantities` is the answer to the last one, which is kept for later files.
    """

    ROLE = "ftnir"
    TITLE = "FT-NIR"
    CHANNEL = Channel.NIR

    def __init__(self, devices: Devices, scheduler: Scheduler, grading: bool) -> None:
        super().__init__(devices, scheduler, grading)
        self.question: Question | None = None
        self.quantities = UNSTATED
        self.watch = FolderWatch(scheduler, self._take_new_files, self.changed.emit)
        self._simulates = bool(devices.project.values.get("demo"))
        self._waiting: deque[Sample] = deque()
        self._handing_out = False

    def step(self) -> Step:
        if self.question:
            return Step(Task.STATE_QUANTITIES, measures=False)
        simulates = self._simulates and not self.watch.folder
        return Step(Task.SIMULATE_SCAN if simulates else Task.OPEN_FILES)

    def advance(self) -> None:
        if self.step().task is Task.SIMULATE_SCAN:
            self._queue([_simulated_scan()], [])

    def activate(self) -> None:
        super().activate()
        self._go_on()
        remembered = self.devices.station.settings.instruments.get(self.ROLE)
        if remembered and remembered.identity and not self.watch.folder:
            self.watch.start(Path(remembered.identity))

    def deactivate(self) -> None:
        """Stop watching, so that what is scanned for a dataset is never graded into a lot."""
        super().deactivate()
        self.watch.stop()

    def follow_model(self, model: Model | None) -> None:
        if model is not self.model:
            self.forget_quantities()
            super().follow_model(model)

    def open_paths(
        self,
        paths: Sequence[Path],
        run: Callable[[Work[Loaded], Callable[[Loaded], object]], object] | None = None,
    ) -> None:
        """Queue the spectra of files and folders. Pass a `run` that shows progress, if wanted."""
        work = partial(load_samples, paths, LoadOptions(folders=()))
        (run or self._scheduler.run)(work, self._take_loaded)

    def watch_folder(self, folder: Path | None) -> None:
        """Watch this folder from now on, also after a restart; or with None, no folder."""
        if folder:
            self.watch.start(folder)
        else:
            self.watch.stop()
        instrument = RememberedInstrument(driver="folder", identity=str(folder or ""))
        self.devices.station.remember_instrument(self.ROLE, instrument)

    def state_quantities(self, unit: Unit, kind: Kind) -> None:
        """Answer the question."""
        self.quantities = unit, kind
        self._close_question()

    def forget_quantities(self) -> None:
        self.quantities = UNSTATED
        self.changed.emit()

    def skip_questioned(self) -> None:
        """Drop the waiting files that would need an answer."""
        self._waiting = deque(each for each in self._waiting if not any(self._missing(each)))
        self._close_question()

    def _take_loaded(self, loaded: Loaded) -> None:
        others = [NotASpectrum(each.name) for each in loaded.samples if not each.spectra]
        self._queue([each for each in loaded.samples if each.spectra], [*loaded.problems, *others])

    def _take_new_files(self, news: list[NewFile | FileProblem]) -> None:
        spectra = [each for item in news if isinstance(item, NewFile) for each in item.spectra]
        problems = [item for item in news if isinstance(item, FileProblem)]
        self._queue([Sample(each.name, (each,)) for each in spectra], problems)

    def _queue(self, samples: list[Sample], problems: list[FileProblem]) -> None:
        for problem in problems:
            self.failed.emit(problem)
        self._waiting += samples
        self._go_on()

    def _missing(self, sample: Sample) -> tuple[bool, bool]:
        expects = self.model.card.expects if self.model else None
        return missing_quantities(with_quantities(sample, *self.quantities), expects)

    def _close_question(self) -> None:
        if self.question:
            self.question = None
            self.changed.emit()
        self._go_on()

    def _go_on(self) -> None:
        if not self._handing_out:
            self._handing_out = True
            self._scheduler.later(0, self._hand_out)

    def _hand_out(self) -> None:
        """Give out one sample in each turn of the scheduler, so that a window stays alive."""
        self._handing_out = False
        if not (self._waiting and self.active):
            return
        if any(missing := self._missing(self._waiting[0])):
            self.question = Question(self._waiting[0].name, *missing)
            self.changed.emit()
        else:
            sample = with_quantities(self._waiting.popleft(), *self.quantities)
            self._close_question()
            self.sample_taken.emit(sample)


def _simulated_scan() -> Sample:
    from instruments.ftnir.simulator import ORIGINS, tea_spectra

    scans = tea_spectra(len(ORIGINS) * 6, seed=(seed := random.getrandbits(31)))
    name = f"Scan {seed % 16**4:04X}"
    return Sample(name, (replace(random.choice(list(scans)), name=name, columns={}),))
