"""Dark and white references, which hold for one camera under one light, and for a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from instruments.camera.correction import Correction, check_dark
from instruments.camera.stream import Frame
from instruments.files.photos import load_pixels
from instruments.readings import Photo, References, Setting
from workbench.project.calibrations import Calibration
from workbench.project.project import Project
from workbench.station import StationSettings

Conditions = Mapping[str, Setting]
"""The camera, its settings and its lamp's: everything that references depend on."""


@dataclass(frozen=True)
class FlatField:
    """A calibration of the project's, with its frames and the correction that they define."""

    calibration: Calibration
    references: References
    correction: Correction

    def expired(self, limits: StationSettings) -> bool:
        age = datetime.now(UTC) - self.calibration.at
        return limits.calibration_expired(age, self.calibration.reading_count)


class ReferenceKeeper:
    """Takes the two references in turn, and offers them only under their own conditions."""

    def __init__(self, project: Project) -> None:
        self._calibrations = project.calibrations
        self._dark: tuple[Frame, Conditions] | None = None
        self._field: FlatField | None = None
        self._discarded = ""

    def field(self, conditions: Conditions) -> FlatField | None:
        """Give the references that were taken under these conditions, expired or not."""
        field = self._field
        return field if field and field.calibration.details == conditions else None

    def has_dark(self, conditions: Conditions) -> bool:
        dark = self._dark
        return dark is not None and dark[1] == conditions

    def take_dark(self, frame: Frame, conditions: Conditions) -> None:
        check_dark(frame.pixels)
        self._dark = frame, conditions

    def take_white(self, instrument: str, white: Frame) -> None:
        """Complete the pair and record it. After a refusal the dark reference is still there."""
        assert self._dark
        dark, conditions = self._dark
        correction = Correction(dark.pixels, white.pixels)
        photos = {"dark": dark.photo("dark.png"), "white": white.photo("white.png")}
        calibration = self._calibrations.add(instrument, references=photos, details=conditions)
        references = References(photos["dark"].content, photos["white"].content)
        self._field, self._dark = FlatField(calibration, references, correction), None

    def count_photo(self, field: FlatField) -> None:
        self._field = replace(
            field, calibration=self._calibrations.count_readings(field.calibration.id)
        )

    def discard(self) -> None:
        """Start again from the dark reference."""
        if self._field:
            self._discarded = self._field.calibration.id
        self._field = self._dark = None

    def restore(self, instrument: str) -> None:
        """Take up an instrument's last references, as after a restart."""
        latest = self._calibrations.latest(instrument)
        held = self._field.calibration.id if self._field else ""
        if latest is None or latest.id in (held, self._discarded):
            return
        readings = self._calibrations.references(latest.id)
        dark, white = readings["dark"], readings["white"]
        assert isinstance(dark, Photo)
        assert isinstance(white, Photo)
        correction = Correction(load_pixels(dark), load_pixels(white))
        self._field = FlatField(latest, References(dark.content, white.content), correction)
