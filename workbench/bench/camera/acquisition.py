"""The camera's steps: connect, take references if they are needed, capture."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from instruments.readings import Channel, Origin
from workbench.bench.acquisition import Acquisition, Devices, Step
from workbench.bench.camera.session import CameraBench, product_for
from workbench.bench.camera.setup import ROLE, CameraSetup, camera_setups
from workbench.bench.scheduling import Scheduler
from workbench.grading.photo_factors import broken_rule
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.bench.measure.live import MeasuringTask
    from workbench.bench.schemes.binding import BoundScheme
    from workbench.grading.table import TableScheme
    from workbench.models.model_file import AnyModel

_SIMULATED_SUBJECTS = {"leaf": "whole-leaf", "grains": "scattered-rice"}


class Task(Enum):
    """What can be due at the camera."""

    CHOOSE_CAMERA = auto()
    CONNECT = auto()
    AWAIT_PICTURE = auto()
    DARK_REFERENCE = auto()
    WHITE_REFERENCE = auto()
    CAPTURE = auto()


class CameraAcquisition(Acquisition):
    """Takes one photo of each sample. `cameras` lists those that were last found plugged in."""

    ROLE = ROLE
    TITLE = "Camera"
    CHANNEL = Channel.PHOTO

    def __init__(self, devices: Devices, scheduler: Scheduler, grading: bool) -> None:
        super().__init__(devices, scheduler, grading)
        self.bench = devices.shared(CameraBench)
        self.cameras: list[CameraSetup] = []
        self.measuring_task: MeasuringTask | None = None
        """What the scheme will measure, for the preview to show beforehand."""
        self._steps_under_way = 0

    @property
    def needs_references(self) -> bool:
        """Whether photos must be corrected, and there is nothing yet to correct them with."""
        return self._must_correct() and self.bench.flat_field is None

    def step(self) -> Step:
        bench, stream, idle = self.bench, self.bench.stream, not self._steps_under_way
        if bench.setup is None:
            return Step(Task.CHOOSE_CAMERA, idle and bool(self.cameras), measures=False)
        if not self.active or stream is None or not bench.connected:
            return Step(Task.CONNECT, idle and self.active, measures=False)
        if stream.newest is None:
            return Step(Task.AWAIT_PICTURE, possible=False)
        if not self.needs_references:
            return Step(Task.CAPTURE, idle)
        task = Task.DARK_REFERENCE if bench.next_reference == "dark" else Task.WHITE_REFERENCE
        return Step(task, idle, measures=False)

    def advance(self) -> None:
        match self.step():
            case Step(possible=False):
                pass
            case Step(Task.CHOOSE_CAMERA):
                self.choose(self.cameras[0])
            case Step(Task.CONNECT):
                self._run_step(self._connect)
            case Step(Task.CAPTURE):
                self._run_step(partial(self._capture, self._must_correct()), self.sample_taken.emit)
            case _:
                self._run_step(self.bench.take_reference)

    def origin(self) -> Origin | None:
        frame = self.bench.stream.newest if self.bench.stream else None
        return self.bench.origin(frame) if frame else None

    def activate(self) -> None:
        if not self.active:
            super().activate()
            self._run_step(self._connect)
            self.look_for_cameras()

    def deactivate(self) -> None:
        super().deactivate()
        self._run(self._release)

    @property
    def table(self) -> TableScheme | None:
        """The scheme that measures a leaf or grains in the photos, if one does."""
        table = self.scheme.table if self.scheme else None
        return table if table and table.subject else None

    def follow_scheme(self, scheme: BoundScheme | None) -> None:
        before = self.table
        super().follow_scheme(scheme)
        if self.table != before:
            self._run(partial(_measuring_task, scheme), self._take_task)
            if self.active:
                self._run(self._simulate_for_model)

    def follow_model(self, model: AnyModel | None) -> None:
        super().follow_model(model)
        if self.active:
            self._run(self._simulate_for_model)

    def look_for_cameras(self) -> None:
        def found(cameras: list[CameraSetup]) -> None:
            self.cameras = cameras
            self.changed.emit()

        self._scheduler.run(lambda _: camera_setups(self.devices.station), found)

    def choose(self, setup: CameraSetup) -> None:
        """Change to another source or lamp."""
        self._run_step(partial(self.bench.choose, setup))
        self._run(self._simulate_for_model)

    def adjust(self, change: Callable[[], object]) -> None:
        """Queue a call of one of the bench's methods, such as a change of region or exposure."""
        self._run(change)

    def _take_task(self, task: MeasuringTask | None) -> None:
        self.measuring_task = task
        self.changed.emit()

    def _release(self) -> None:
        self.bench.stop(self)

    def _run_step(
        self, work: Callable[[], Any], done: Callable[[Any], object] | None = None
    ) -> None:
        """As `_run`, and hold back the next step until this one has ended."""

        def ended() -> None:
            self._steps_under_way -= 1

        self._steps_under_way += 1
        self._run(work, done, ended)

    def _must_correct(self) -> bool:
        if self.grading:
            return bool(self.model and self.model.card.expects.corrected)
        return bool(self.bench.setup and self.bench.setup.corrected)

    def _connect(self) -> None:
        self._simulate_for_model()
        self.bench.start(self)
        self._simulate_chart()

    def _simulate_for_model(self) -> None:
        model, setup = self.model, self.bench.setup
        if table := self.table:
            self.bench.simulate(_SIMULATED_SUBJECTS[table.subject])
        elif model and setup and setup.source == "simulated" and (product := product_for(model)):
            self.bench.simulate(product)
        self._simulate_chart()

    def _simulate_chart(self) -> None:
        """A leaf's scheme needs calibrated colour, so the simulator lays a chart beside each."""
        scene, table = self.bench.scene, self.table
        if scene and table and scene.chart_in_view != (table.subject == "leaf"):
            scene.chart_in_view = table.subject == "leaf"
            self.bench.next_subject()

    def _capture(self, corrected: bool) -> Sample:
        from workbench.bench.camera.prepared_image import check_capture  # Late: it brings OpenCV.

        sample = self.bench.capture(corrected)
        if not self.grading:  # In grading the model refuses it, and that is recorded.
            check_capture(sample.photos[0])
        return sample


def _measuring_task(scheme: BoundScheme | None) -> MeasuringTask | None:
    if not (scheme and (table := scheme.table) and table.subject):
        return None
    from workbench.bench.measure.live import MeasuringTask  # Late: it brings OpenCV.

    return MeasuringTask(table.subject, scheme.injury, broken_rule(table))
