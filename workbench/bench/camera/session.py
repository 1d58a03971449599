"""The camera bench: a source of frames, its lamp and its references, worked as one instrument."""

from __future__ import annotations

import logging
import secrets
import threading
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from instruments.camera.source import CameraSettings, Source
from instruments.camera.stream import Frame, Stream
from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.lighting.dollar import DollarController
from instruments.lighting.drivers import LAMP_DRIVERS
from instruments.lighting.lamp import Lamp
from instruments.readings import Origin, Photo, Setting
from workbench.bench.camera.references import Conditions, FlatField, ReferenceKeeper
from workbench.bench.camera.setup import CameraSetup, current_device, recall_setup, remember_setup
from workbench.bench.measure.calibrations import CameraCalibrations, CameraState
from workbench.project.project import Project
from workbench.recipes.feature_sets import InputKind
from workbench.samples import Sample
from workbench.station import Station

if TYPE_CHECKING:
    from instruments.camera.simulated.scene import Scene
    from workbench.models.model_file import AnyModel

log = logging.getLogger(__name__)


class CameraBench:
    """A camera with its lamp and its flat-field references.

    Runs, with its lamp on, while it has a user. Methods wait for the instruments.

    Attributes and properties never wait, and any thread may read them.
    """

    def __init__(self, project: Project, station: Station) -> None:
        self._project = project
        self._station = station
        self._users: set[object] = set()
        self._lock = threading.RLock()
        self._references = ReferenceKeeper(project)
        self.calibrations = CameraCalibrations(project, station)
        self._wanted_class = ""
        self.setup = recall_setup(project, station)
        self.stream: Stream | None = None
        self.lamp: Lamp | None = None
        self.scene: Scene | None = None

    @property
    def connected(self) -> bool:
        """Whether the source was opened, and its lamp if it has one. It may since be unplugged."""
        return bool(self.setup and self.stream and (self.lamp or not self.setup.lamp))

    @property
    def conditions(self) -> Conditions:
        applied = self.stream.applied if self.stream else None
        return (applied.actual.known() if applied else {}) | self._lamp_settings()

    @property
    def flat_field(self) -> FlatField | None:
        """The references in force."""
        field = self._references.field(self.conditions)
        in_use = field and field.calibration.instrument == self._identity()
        return field if field and in_use and not field.expired(self._station.settings) else None

    @property
    def state(self) -> CameraState | None:
        """What the calibrations of scale and colour depend on, while there is a picture."""
        stream = self.stream
        frame = stream.newest if stream else None
        return self._state_at(frame, self.flat_field) if frame else None

    @property
    def next_reference(self) -> Literal["dark", "white"]:
        return "white" if self._references.has_dark(self.conditions) else "dark"

    @property
    def passed_over(self) -> list[str]:
        """Each photo of a folder that could not be read, by name and with the cause."""
        source = self.stream.source if self.stream else None
        return [str(problem) for problem in getattr(source, "unreadable", {}).values()]

    def origin(self, frame: Frame) -> Origin:
        """Describe a frame with the lamp that lit it."""
        return replace(frame.origin, settings={**frame.origin.settings, **self._lamp_settings()})

    def start(self, user: object) -> None:
        """Connect whatever of the setup is not connected."""
        with self._lock:
            self._users.add(user)
            self._connect()

    def stop(self, user: object) -> None:
        """Switch off and let go, unless another user has started meanwhile."""
        with self._lock:
            self._users.discard(user)
            if not self._users:
                self._disconnect()

    def choose(self, setup: CameraSetup) -> None:
        """Change to another source or lamp."""
        with self._lock:
            self._disconnect()
            self._keep(setup)
            self._connect()

    def change(self, **fields: Any) -> None:
        """Change what needs no instrument: the `region`, or whether photos are `corrected`."""
        with self._lock:
            if self.setup:
                self._keep(self.setup.changed(**fields))

    def adjust(self, settings: CameraSettings) -> None:
        """Lock the camera's settings; `stream.applied` then says what it made of them."""
        with self._lock:
            self._open_stream().apply(settings).result()
            self._keep_camera_settings()

    def set_brightness(self, channel: int, level: int) -> None:
        with self._lock:
            if self.setup and isinstance(self.lamp, DollarController):
                try:
                    self.lamp.set_brightness(channel, level)
                    self._keep_brightness(self.lamp)
                except InstrumentProblem:
                    self._drop_lamp()  # Its brightness is no longer known.
                    raise

    def take_reference(self) -> None:
        """Take the `next_reference`. The simulator caps its own lens and lays its own sheet."""
        with self._lock:
            is_dark = self.next_reference == "dark"
            if self.scene:
                (self.scene.cap_lens if is_dark else self.scene.place_white_sheet)()
            try:
                frame = self._fresh_frame()
            finally:
                self.next_subject()
            if is_dark:
                self._references.take_dark(frame, self.conditions)
            else:
                self._references.take_white(self._identity(), frame)

    def discard_references(self) -> None:
        with self._lock:
            self._references.discard()

    def capture(self, corrected: bool = False) -> Sample:
        """Keep, raw, a frame exposed after this call. If `corrected`, it must have references."""
        with self._lock:
            frame, field = self._fresh_frame(), self.flat_field
            assert self.setup
            if corrected and not field:
                raise InstrumentProblem(
                    Fault.NEEDS_CALIBRATION, "Take the dark and white references first."
                )
            if field:
                self._references.count_photo(field)
                origin = replace(frame.origin, calibration_id=field.calibration.id)
                frame = replace(frame, origin=origin)
            origin = self.calibrations.stamped(frame.origin, self._state_at(frame, field))
            self.calibrations.count_photo(origin)
            frame = replace(frame, origin=origin)
            name = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}"
            if self.setup.source == "folder":
                name = Path(str(frame.origin.settings["file"])).stem
            notes = {"simulated_class": self.scene.subject().label} if self.scene else {}
            self.next_subject()
            references = field.references if field else None
            photo = frame.photo(name.replace(":", "-") + ".png", self.setup.region, references)
            return Sample(name, (photo,), notes=notes)

    def calibration_photo(self, of_chart: bool = False) -> tuple[Photo, CameraState]:
        """Photograph the whole frame. The simulator lays its own chart."""
        with self._lock:
            if self.scene and of_chart:
                self.scene.place_chart()
            try:
                frame, field = self._fresh_frame(), self.flat_field
            finally:
                if self.scene and of_chart:
                    self.next_subject()
            references = field.references if field else None
            return frame.photo("calibration.png", None, references), self._state_at(frame, field)

    def next_subject(self) -> None:
        """Bring on the simulator's next sample, or a folder's next photo."""
        from instruments.camera.recordings import PhotoFolder

        if scene := self.scene:
            scene.next_sample(self._wanted_class if self._wanted_class in scene.classes else None)
        elif self.stream and isinstance(self.stream.source, PhotoFolder):
            self.stream.source.advance()

    def simulate(self, product: str, label: str = "") -> None:
        """Have the simulator show this product: one class of it, or with no label any."""
        with self._lock:
            setup = self.setup
            if setup and setup.source == "simulated":
                is_new = (product, label) != (setup.name, self._wanted_class)
                self._wanted_class = label
                self.change(name=product)
                if self.scene and is_new:
                    self.scene.product = product
                    self.next_subject()

    def simulate_chart(self, in_view: bool) -> None:
        with self._lock:
            if self.scene:
                self.scene.chart_in_view = in_view
                self.next_subject()

    def _connect(self) -> None:
        setup = self.setup
        if setup is None or not self._users:
            return
        if self.stream is None:
            self.stream = Stream(self._make_source(setup), setup.settings)
            try:
                self.calibrations.restore(self._identity())
                self._references.restore(self._identity())
            except Problem as problem:
                log.warning("The last references cannot be used again: %s", problem)
        if setup.lamp and self.lamp is None:
            self._light(setup)

    def _make_source(self, setup: CameraSetup) -> Source:
        from instruments.camera.devices import Camera, CameraInfo
        from instruments.camera.recordings import PhotoFolder, VideoFile
        from instruments.camera.simulated.camera import SimulatedCamera
        from instruments.camera.simulated.scene import Scene

        match setup.source:
            case "camera":
                return Camera(CameraInfo(setup.name, 0, setup.device_path, setup.usb_id))
            case "video":
                return VideoFile(Path(setup.name))
            case "folder":
                return PhotoFolder(Path(setup.name))
            case "simulated":
                self.scene = Scene(setup.name, seed=_fresh_seed())
                self.next_subject()
                return SimulatedCamera(self.scene)

    def _light(self, setup: CameraSetup) -> None:
        driver = LAMP_DRIVERS[str(setup.lamp)]
        if setup.lamp_port:
            lamp = driver.connect(current_device(setup.lamp_port))
        elif self.scene:
            lamp = driver.simulate(self.scene)
        else:
            raise InstrumentProblem(Fault.PORT_UNAVAILABLE, "Choose the lamp's port.")
        try:
            if isinstance(lamp, DollarController):
                for channel, level in zip(lamp.channels, setup.brightness, strict=False):
                    lamp.set_brightness(channel, level)
                self._keep_brightness(lamp)
            lamp.switch(True)
        except Problem:
            lamp.close()
            raise
        self.lamp = lamp

    def _drop_lamp(self) -> None:
        lamp, self.lamp = self.lamp, None
        if lamp:
            lamp.close()

    def _disconnect(self) -> None:
        self._drop_lamp()
        stream, self.stream, self.scene = self.stream, None, None
        if stream:
            stream.close()

    def _open_stream(self) -> Stream:
        if self.stream is None or not self.connected:
            raise InstrumentProblem(Fault.DISCONNECTED, "The camera or its lamp is not connected.")
        return self.stream

    def _fresh_frame(self) -> Frame:
        stream = self._open_stream()
        try:
            if self.lamp:  # It is on already; asking again finds a pulled cable.
                self.lamp.switch_channel(1, True)
        except InstrumentProblem:
            self._drop_lamp()
            raise
        frame = stream.capture()
        self._keep_camera_settings()
        return replace(frame, origin=self.origin(frame))

    def _keep_camera_settings(self) -> None:
        """Ask next time for what the camera holds now, or it would settle somewhere else."""
        if self.stream and self.stream.applied:
            self.change(settings=self.stream.applied.actual)

    def _keep_brightness(self, lamp: DollarController) -> None:
        self.change(brightness=tuple(map(lamp.brightness, lamp.channels)))

    def _keep(self, setup: CameraSetup) -> None:
        known, self.setup = self.setup, setup
        if setup != known:
            remember_setup(setup, self._project, self._station)

    def _state_at(self, frame: Frame, field: FlatField | None) -> CameraState:
        height, width = frame.pixels.shape[:2]
        return CameraState(self._identity(), (width, height), self.conditions, bool(field))

    def _identity(self) -> str:
        setup = self.setup
        return "Simulated camera" if not setup or setup.source == "simulated" else setup.name

    def _lamp_settings(self) -> dict[str, Setting]:
        setup = self.setup
        if not setup or not setup.lamp:
            return {}
        levels = {f"lamp_brightness_{n}": level for n, level in enumerate(setup.brightness, 1)}
        return {"lamp": setup.lamp, **levels}


def _fresh_seed() -> int:
    """With a fixed seed, each visit to the simulator would bring the same trays as the last."""
    return secrets.randbits(32)


def product_for(model: AnyModel) -> str | None:
    """Name the simulated product that a model grades, if there is one."""
    from instruments.camera.simulated.products import PRODUCTS

    if InputKind.REFLECTANCE in model.card.best_recipe.needs:
        return "tobacco"
    classes = getattr(model.card, "classes", ())
    shared = {name: len(each.classes.keys() & classes) for name, each in PRODUCTS.items()}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None
