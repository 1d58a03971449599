"""The interface of every kind of instrument: one step is always due, and steps give samples."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from instruments.errors import Problem
from instruments.readings import Channel, Origin
from workbench.bench.events import Event
from workbench.bench.scheduling import Scheduler
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.station import Station

if TYPE_CHECKING:
    from workbench.bench.schemes.binding import BoundScheme
    from workbench.models.model_file import AnyModel

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    """What the bench's one key does now. Each kind of instrument has its own `task`s.

    `measures` is false for a step that only prepares the instrument, such as a calibration.
    """

    task: Enum
    possible: bool = True
    measures: bool = True


class Devices:
    """The connections that Grade and Collect share, so that neither has to calibrate again."""

    def __init__(self, project: Project, station: Station) -> None:
        self.project = project
        self.station = station
        self._shared: dict[object, Any] = {}

    def shared(self, device: Callable[[Project, Station], T]) -> T:
        """Return the one instance of a class, made when it is first asked for."""
        if device not in self._shared:
            self._shared[device] = device(self.project, self.station)
        return self._shared[device]


class Acquisition(ABC):
    """One workspace's use of an instrument, from connecting to the finished sample.

    No method waits for the instrument: slow work goes through `_run`, and events tell the outcome.
    With `grading` the samples go to a model, and otherwise into a dataset.
    """

    ROLE: ClassVar[str]
    """The kind's id. Projects and station files store it, so it never changes."""
    TITLE: ClassVar[str]
    CHANNEL: ClassVar[Channel]
    """The readings that it makes."""
    INSTRUMENT: ClassVar[str] = ""
    """The name in its readings' `Origin`, where another kind has the same channel."""

    def __init__(self, devices: Devices, scheduler: Scheduler, grading: bool) -> None:
        self.devices = devices
        self.grading = grading
        self.model: AnyModel | None = None
        self.scheme: BoundScheme | None = None
        self.active = False
        self.measuring_allowed = True
        """Whether the workspace can take a sample, for an instrument that starts one by itself."""
        self.sample_taken: Event[[Sample]] = Event()
        self.sample_grew: Event[[Sample | None]] = Event()
        """The sample so far, or None once it is discarded. It keeps its id to the end."""
        self.failed: Event[[Problem]] = Event()
        self.changed: Event[[]] = Event()
        self.model_changed: Event[[AnyModel | None]] = Event()
        self._scheduler = scheduler
        self._worker = scheduler.worker(self._release)
        self._pending = 0

    @property
    def busy(self) -> bool:
        return self._pending > 0

    @abstractmethod
    def step(self) -> Step:
        """Return the step that is due."""

    @abstractmethod
    def advance(self) -> None:
        """Do the step that is due, if it is possible."""

    def origin(self) -> Origin | None:
        """Describe the connected instrument, so that a model can be checked against it."""
        return None

    def activate(self) -> None:
        """Take up the instrument that was last used, if it is there."""
        self.active = True
        self.changed.emit()

    def deactivate(self) -> None:
        """Stop live work and switch off any lamp."""
        self.active = False
        self.changed.emit()

    def follow_scheme(self, scheme: BoundScheme | None) -> None:
        """Set the scheme that will grade the samples, and follow its model of these readings."""
        self.scheme = scheme
        if (model := scheme.model_on(self.CHANNEL) if scheme else None) is not self.model:
            self.follow_model(model)

    def follow_model(self, model: AnyModel | None) -> None:
        """Set the model that will grade the samples."""
        self.model = model
        self.model_changed.emit(model)

    def allow_measuring(self, allowed: bool) -> None:
        if allowed != self.measuring_allowed:
            self.measuring_allowed = allowed
            self.changed.emit()

    def resume(self, sample: Sample | None) -> None:  # noqa: B027
        """Go on with an unfinished sample, or with None start afresh."""

    def _release(self) -> None:  # noqa: B027
        """Free the instrument for good. This runs on the worker."""

    def _run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        """Queue work for the instrument. `ended` is called first, however the work ends."""

        def finish(result: T) -> None:
            self._pending -= 1
            ended()
            if done:
                done(result)
            self.changed.emit()

        def fail(error: Exception) -> None:
            self._pending -= 1
            ended()
            self.changed.emit()
            if isinstance(error, Problem):
                self.failed.emit(error)
            else:
                self._scheduler.report(error)

        self._pending += 1
        self._worker.run(lambda _: work(), finish, failed=fail)
        self.changed.emit()
