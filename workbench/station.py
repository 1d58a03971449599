"""What belongs to this PC rather than to a project, over whatever its installer has set."""

import os
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from instruments.errors import FileProblem, Problem, unreadable
from workbench.files import replacing
from workbench.home import user_folder

FILE_NAME = "station.json"
FORMAT_VERSION = 2
RECENT_PROJECTS = 8

# The settings that guard results. On a locked station only the installer's file sets them.
SAFEGUARDS = (
    "calibration_hours",
    "calibration_readings",
    "tile_tolerance",
    "shift_hours",
    "illuminant",
    "grading_only",
    "outbox_folder",
    "outbox_format",
)

Language = Literal["en", "zh_CN", "es"]
ThemeName = Literal["system", "light", "dark"]


class RememberedInstrument(BaseModel):
    """An instrument as it is found again: by what it says it is, whichever port it is on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    driver: str
    identity: str = ""
    settings: dict[str, Any] = {}


class StationSettings(BaseModel):
    """The content of a station file. Any field may be left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    version: int = Field(default=FORMAT_VERSION, ge=1)
    last_project: Path | None = None
    recent_projects: tuple[Path, ...] = ()
    language: Language = "en"
    theme: ThemeName = "system"
    last_operator: str = ""
    pedal_key: str = "F9"
    # What the import preview last chose for tables that are not Unicode, such as "gb18030".
    table_encoding: str = ""
    instruments: dict[str, RememberedInstrument] = {}
    # A calibration expires at whichever limit comes first. None is no limit.
    calibration_hours: float | None = Field(default=8, gt=0, le=720)
    calibration_readings: int | None = Field(default=2400, ge=1, le=1_000_000)
    # The largest CIEDE2000 difference between the check tile and its reference.
    tile_tolerance: float = Field(default=1.0, gt=0, le=10)
    shift_hours: float = Field(default=8, gt=0, le=168)
    # Colours are shown, and check tiles judged, under this. A model made for another is refused.
    illuminant: Literal["F7", "D65", "D50", "A"] = "F7"
    grading_only: bool = False
    # The head of certificates and tickets.
    name: str = Field(default="", max_length=200)
    address: str = Field(default="", max_length=300)
    logo: Path | None = None
    # Where closed lots are written for a laboratory system.
    outbox_folder: Path | None = None
    outbox_format: Literal["csv", "json"] = "csv"
    # The project whose supervisors' PINs guard these settings, whichever project is open.
    guarded_by: Path | None = None

    def calibration_expired(self, age: timedelta, reading_count: int) -> bool:
        hours, most = self.calibration_hours, self.calibration_readings
        # A clock that was set far back must not prolong a calibration.
        too_old = hours is not None and abs(age) >= timedelta(hours=hours)
        return too_old or (most is not None and reading_count >= most)


class Station:
    """The settings in force. A change is on disk when it returns."""

    def __init__(self) -> None:
        self._path = user_folder("config") / FILE_NAME
        installer_path = _installer_path()
        self._installed = _read(installer_path) if installer_path else {}
        self._own = _read(self._path) if self._path.exists() else {}
        self.settings = self._merged(self._own)

    @property
    def locked(self) -> bool:
        """Whether the installer made this a grading-only station, which users cannot undo."""
        return self._installed.get("grading_only", False)

    def change(self, **fields: Any) -> None:
        """Set some fields. If the file cannot be written they still hold until the program ends."""
        own = self._own | fields
        try:
            checked = StationSettings.model_validate(own | {"version": FORMAT_VERSION})
        except ValidationError as error:
            raise Problem(f"That setting is not valid ({_first_fault(error)}).") from error
        self._own, self.settings = own, self._merged(own)
        with replacing(self._path) as draft:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(checked.model_dump_json(indent=2, exclude_unset=True), "utf-8")

    def remember_project(self, folder: Path) -> None:
        """Make `folder` the project to open next time, and the first of the recent ones."""
        folder = folder.resolve()
        others = [other for other in self.settings.recent_projects if other != folder]
        self.change(last_project=folder, recent_projects=[folder, *others][:RECENT_PROJECTS])

    def remember_instrument(self, role: str, instrument: RememberedInstrument) -> None:
        """Keep the instrument that fills a role, such as "camera" or "spectrophotometer"."""
        self.change(instruments=self.settings.instruments | {role: instrument})

    def _merged(self, own: dict[str, Any]) -> StationSettings:
        allowed = {name: own[name] for name in own if not (self.locked and name in SAFEGUARDS)}
        return StationSettings.model_validate(self._installed | allowed)


class _Versioned(BaseModel):
    version: int = FORMAT_VERSION


def _installer_path() -> Path | None:
    if named := os.environ.get("LEAFBENCH_STATION"):
        return Path(named)
    beside = Path(sys.executable).with_name(FILE_NAME)
    return beside if getattr(sys, "frozen", False) and beside.exists() else None


def _read(path: Path) -> dict[str, Any]:
    """Give the fields that a station file sets."""
    advice = "Mend the file, or delete it to go back to the default settings."
    try:
        text = path.read_text("utf-8-sig")
        if _Versioned.model_validate_json(text).version > FORMAT_VERSION:
            raise FileProblem(str(path), "is from a newer release. Update Leafbench to use it.")
        return StationSettings.model_validate_json(text).model_dump(exclude_unset=True)
    except OSError as error:
        raise unreadable(str(path), error) from error
    except UnicodeDecodeError as error:
        raise FileProblem(str(path), f"is not UTF-8 text. {advice}") from error
    except ValidationError as error:
        raise FileProblem(str(path), f"is damaged ({_first_fault(error)}). {advice}") from error


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"]), fault["msg"]])
