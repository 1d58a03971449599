"""What cameras, video files, photo folders and the simulated camera have in common."""

import math
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, fields

from instruments.errors import Problem
from instruments.readings import Origin, Pixels, Setting

RANGES = {
    "width_px": (16, 10_000),
    "height_px": (16, 8_000),
    "exposure_ms": (0.01, 2_000),
    "gain": (0, 1_000),
    "white_balance_k": (0, 12_000),
}
LEAST_KELVINS = 1_000
# Cameras round an exposure or a colour temperature to their own steps.
_READ_BACK_TOLERANCE = 0.02


@dataclass(frozen=True)
class CameraSettings:
    """When asked for, None means "hold it where it is"; when read back, "it cannot be held".

    `gain` is on the camera's own scale, and so is a white balance under `LEAST_KELVINS`.
    """

    width_px: int | None = None
    height_px: int | None = None
    exposure_ms: float | None = None
    gain: float | None = None
    white_balance_k: float | None = None

    def known(self) -> dict[str, Setting]:
        """Give the settings that have a value, by name."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    def check(self) -> None:
        """Refuse values that are out of range. What a camera itself reported needs no check."""
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise Problem(f"The camera's {name} must be from {least} to {most}, not {value}.")


@dataclass(frozen=True)
class Applied:
    """What a source was asked for, and what it then reported."""

    wanted: CameraSettings
    actual: CameraSettings

    @property
    def ignored(self) -> tuple[str, ...]:
        """The names of the settings that the source does not hold, or holds at another value."""

        def holds(name: str) -> bool:
            wanted, actual = getattr(self.wanted, name), getattr(self.actual, name)
            if wanted is None or actual is None:
                return actual is not None
            tolerance = 0 if name.endswith("_px") else _READ_BACK_TOLERANCE
            return math.isclose(wanted, actual, rel_tol=tolerance)

        return tuple(field.name for field in fields(CameraSettings) if not holds(field.name))


class Source(ABC):
    """A supply of frames, for one thread at a time. Failures are `Problem`s."""

    frame_interval_s = 0.0
    """How often to read; 0 if `read` itself waits for the next frame."""

    buffered_frames = 0
    """How many reads can still give a picture that was exposed before they were made."""

    @abstractmethod
    def open(self) -> None:
        """Make ready to read, for the first time or again after `close`."""

    @abstractmethod
    def read(self) -> Pixels:
        """Give the next frame, (height, width, 3) RGB, and never write to it again."""

    @abstractmethod
    def origin(self) -> Origin:
        """Describe what made the last frame."""

    def apply(self, wanted: CameraSettings) -> CameraSettings:
        """Lock the settings and read them back. A recording has none."""
        return CameraSettings()

    @abstractmethod
    def close(self) -> None:
        """Let go of the device or file. Harmless when it is not open."""
