"""A camera's scale and colour: calibrations of the project, which each photo carries with it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Literal

from instruments.readings import COLOUR_LAPSED, MEASURED_MATS, Origin, Photo, Setting
from workbench.project.calibrations import Calibration
from workbench.project.project import Project
from workbench.station import Station

Aspect = Literal["scale", "colour"]
ASPECTS: tuple[Aspect, ...] = ("scale", "colour")
_MATS = "mats"


class Standing(Enum):
    """Whether a calibration may be used."""

    NONE = auto()
    IN_FORCE = auto()
    EXPIRED = auto()
    OTHER_SETTINGS = auto()


@dataclass(frozen=True)
class CameraState:
    """A camera, and all that its calibrations depend on.

    `settings` are the camera's and the lamp's. `corrected` is whether it has references.
    """

    instrument: str
    size_px: tuple[int, int]
    settings: Mapping[str, Setting]
    corrected: bool = False

    def conditions(self, aspect: Aspect) -> dict[str, Setting]:
        if aspect == "scale":
            return {"width_px": self.size_px[0], "height_px": self.size_px[1]}
        light = {name: value for name, value in self.settings.items() if not name.endswith("_px")}
        return light | {"corrected": self.corrected}


class CameraCalibrations:
    """The last calibration of each aspect holds under its own conditions, for the station's time.

    Its `details` are the `conditions`, and the `result`: a `CameraScale` or a `ColourCorrection`.
    The measured sizes of the camera's mats are kept beside them. Paper keeps its size when the
    camera moves, so they never lapse.
    """

    def __init__(self, project: Project, station: Station) -> None:
        self._calibrations, self._station = project.calibrations, station
        self._last: dict[str, Calibration | None] = {}

    def restore(self, instrument: str) -> None:
        """Take up a camera's last calibrations, so that looking at them never waits for a disk."""
        for aspect in (*ASPECTS, _MATS):
            name = _name(instrument, aspect)
            self._last[name] = self._calibrations.latest(name)

    def last(self, camera: CameraState, aspect: Aspect) -> Calibration | None:
        """Give the last calibration, in force or not, unless it was withdrawn."""
        last = self._last.get(_name(camera.instrument, aspect))
        return last if last and last.details else None

    def standing(self, camera: CameraState, aspect: Aspect) -> Standing:
        if (last := self.last(camera, aspect)) is None:
            return Standing.NONE
        if last.details["conditions"] != camera.conditions(aspect):
            return Standing.OTHER_SETTINGS
        age = datetime.now(UTC) - last.at
        expired = self._station.settings.calibration_expired(age, last.reading_count)
        return Standing.EXPIRED if expired else Standing.IN_FORCE

    def record(
        self,
        camera: CameraState,
        aspect: Aspect,
        result_json: str,
        photo: Photo,
        at: datetime | None = None,
    ) -> Calibration:
        """Put a result in force, with the photo that it was made from, now or `at` that time."""
        name = _name(camera.instrument, aspect)
        details = {"conditions": camera.conditions(aspect), "result": json.loads(result_json)}
        made = self._calibrations.add(name, references={"photo": photo}, details=details, at=at)
        self._last[name] = made
        return made

    def mat_spans_mm(self, camera: CameraState) -> dict[str, float]:
        last = self._last.get(_name(camera.instrument, _MATS))
        return dict(last.details["result"]["spans_mm"]) if last else {}

    def record_mat(self, camera: CameraState, mat: str, span_mm: float, photo: Photo) -> None:
        """Keep a printed mat's measured span, for every later photo that shows the mat."""
        name = _name(camera.instrument, _MATS)
        details = {"result": {"spans_mm": self.mat_spans_mm(camera) | {mat: span_mm}}}
        simulated = photo.origin.simulated
        self._last[name] = self._calibrations.add(name, details=details, simulated=simulated)

    def photo(self, calibration: Calibration) -> Photo:
        photo = self._calibrations.references(calibration.id)["photo"]
        assert isinstance(photo, Photo)
        return photo

    def withdraw(self, camera: CameraState, aspect: Aspect) -> None:
        """Go on without, as when the camera has been moved. The record keeps what there was."""
        name = _name(camera.instrument, aspect)
        self._last[name] = self._calibrations.add(name)

    def stamped(self, origin: Origin, camera: CameraState) -> Origin:
        """Add the calibrations in force to a frame's origin, and say if the colour's has lapsed."""
        carried, settings = {}, dict(origin.settings)
        for aspect in ASPECTS:
            last, standing = self.last(camera, aspect), self.standing(camera, aspect)
            if last and standing is Standing.IN_FORCE:
                carried[last.id] = json.dumps(last.details["result"])
            elif last and aspect == "colour":
                settings[COLOUR_LAPSED] = True
        if mats := self._last.get(_name(camera.instrument, _MATS)):
            carried[mats.id] = json.dumps(mats.details["result"])
        if not origin.simulated:
            settings[MEASURED_MATS] = ", ".join(self.mat_spans_mm(camera)) or "none"
        first = origin.calibration_id or next(iter(carried), "")
        return replace(origin, settings=settings, calibration_id=first, calibrations=carried)

    def count_photo(self, origin: Origin) -> None:
        for calibration_id in origin.calibrations:
            counted = self._calibrations.count_readings(calibration_id)
            self._last[counted.instrument] = counted


def _name(instrument: str, aspect: str) -> str:
    return f"{instrument}, {aspect}"
