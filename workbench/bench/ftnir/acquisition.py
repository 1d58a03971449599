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
from instruments.readings import Channel, Kind, Unit
from workbench.bench.acquisition import Acquisition, Devices, Step
from workbench.bench.events import Event
from workbench.bench.ftnir.folder import ROLE, WatchedFolder
from workbench.bench.ftnir.folder_watch import FolderWatch, News
from workbench.bench.ftnir.scans import load_scans, read_scans, refuse_ambiguous
from workbench.bench.ftnir.spectra import missing_quantities, with_quantities
from workbench.bench.scheduling import Scheduler, Work
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.bench.collect.loading import Loaded
    from workbench.models.model_file import AnyModel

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

    `quantities` is the answer to the last one, which is kept for later files. Samples from
    opened files go to `receive`, which by default is `offer`. In grading it is the controller
    that stores them and watches the folder, and it offers each sample when its turn has come.
    """

    ROLE = ROLE
    TITLE = "FT-NIR"
    CHANNEL = Channel.NIR

    def __init__(self, devices: Devices, scheduler: Scheduler, grading: bool) -> None:
        super().__init__(devices, scheduler, grading)
        self.question: Question | None = None
        self.quantities = UNSTATED
        self.folder = devices.shared(WatchedFolder)
        self.watch = FolderWatch(
            scheduler, self._read, self._take_new_files, self._note_poll, self.folder.feeds_a_lot
        )
        self.receive: Callable[[list[Sample]], object] = self.offer
        self.skipped: Event[[list[Sample]]] = Event()
        self._simulates = bool(devices.project.values.get("demo"))
        self._waiting: deque[Sample] = deque()
        self._handing_out = False
        self.folder.reachable_changed.connect(self.changed.emit)

    def step(self) -> Step:
        if self.question:
            return Step(Task.STATE_QUANTITIES, measures=False)
        simulates = self._simulates and not self.folder.path
        return Step(Task.SIMULATE_SCAN if simulates else Task.OPEN_FILES)

    def advance(self) -> None:
        if self.step().task is Task.SIMULATE_SCAN:
            self.offer([_simulated_scan(self.model)])

    def activate(self) -> None:
        super().activate()
        self._go_on()
        self._follow_folder()

    def deactivate(self) -> None:
        super().deactivate()
        self._follow_folder()

    def follow_model(self, model: AnyModel | None) -> None:
        if model is not self.model:
            self.forget_quantities()
            super().follow_model(model)

    def open_paths(
        self,
        paths: Sequence[Path],
        run: Callable[[Work[Loaded], Callable[[Loaded], object]], object] | None = None,
    ) -> None:
        """Queue the spectra of files and folders. Pass a `run` that shows progress, if wanted."""
        work = partial(load_scans, paths, self.devices.station.settings.table_encoding)
        (run or self._scheduler.run)(work, self._take_loaded)

    def watch_folder(self, folder: Path | None) -> None:
        """Watch this folder from now on, also after a restart; or with None, no folder."""
        self.folder.choose(folder)
        self._follow_folder()
        self.changed.emit()

    def offer(self, samples: list[Sample]) -> None:
        """Queue samples, to be handed out once their unit and kind are known."""
        self._waiting += samples
        self._go_on()

    def state_quantities(self, unit: Unit, kind: Kind) -> None:
        """Answer the question."""
        self.quantities = unit, kind
        self._close_question()

    def forget_quantities(self) -> None:
        self.quantities = UNSTATED
        self.changed.emit()

    def skip_questioned(self) -> None:
        """Drop the waiting files that would need an answer."""
        skipped = [each for each in self._waiting if any(self._missing(each))]
        self._waiting = deque(each for each in self._waiting if each not in skipped)
        self.skipped.emit(skipped)
        self._close_question()

    def _release(self) -> None:
        self.folder.reachable_changed.disconnect(self.changed.emit)

    def _follow_folder(self) -> None:
        if self.grading:
            return
        self.folder.set_collecting(self.active)
        if (path := self.folder.path) is None:
            self.watch.stop()
        elif path != self.watch.folder:
            self.watch.start(path)

    def _note_poll(self, reachable: bool) -> None:
        if self.watch.folder == self.folder.path:
            self.folder.set_reachable(reachable)
        else:  # Grade has chosen another folder.
            self._follow_folder()

    def _read(self, path: Path) -> list[Sample | FileProblem]:
        return read_scans(path, self.devices.station.settings.table_encoding)

    def _take_loaded(self, loaded: Loaded) -> None:
        others = [NotASpectrum(each.name) for each in loaded.samples if not each.spectra]
        scans = [each for each in loaded.samples if each.spectra]
        found = refuse_ambiguous(scans) if self.grading else scans
        for problem in (*loaded.problems, *others, *found):
            if isinstance(problem, FileProblem):
                self.failed.emit(problem)
        self.receive([each for each in found if isinstance(each, Sample)])

    def _take_new_files(self, news: News) -> None:
        for problem in (each for each in news if isinstance(each, FileProblem)):
            self.failed.emit(problem)
        self.offer([each for each in news if isinstance(each, Sample)])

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
        if not (self._waiting and (self.active or self.grading)):
            return
        if any(missing := self._missing(self._waiting[0])):
            self.question = Question(self._waiting[0].name, *missing)
            self.changed.emit()
        else:
            sample = with_quantities(self._waiting.popleft(), *self.quantities)
            self._close_question()
            self.sample_taken.emit(sample)


def _simulated_scan(model: AnyModel | None) -> Sample:
    """Scan tea, unless the model's spectral points are those of the simulated tobacco."""
    from instruments.ftnir.simulator import ORIGINS, tea_spectra, tobacco_spectra

    axis = set(model.card.expects.axis) if model else set()
    is_tobacco = axis and axis.issubset(next(tobacco_spectra(1)).x)
    simulate = tobacco_spectra if is_tobacco else tea_spectra
    scans = simulate(len(ORIGINS) * 6, seed=(seed := random.getrandbits(31)))
    name = f"Scan {seed % 16**4:04X}"
    return Sample(name, (replace(random.choice(list(scans)), name=name, columns={}),))
