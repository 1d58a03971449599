"""Cameras, through OpenCV's `VideoCapture`."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from instruments.camera.source import CameraSettings, Source
from instruments.errors import Fault, InstrumentProblem
from instruments.readings import Origin, Pixels

DEFAULT_SIZE_PX = (1280, 720)
FRAME_ATTEMPTS = 5
"""DirectShow waits a second each time, and the longest exposure is two."""


@dataclass(frozen=True)
class Backend:
    """How one operating system's camera interface spells the settings."""

    api: int
    manual_exposure: int
    white_balance_property: int
    exposure_from_ms: Callable[[float], float]
    exposure_to_ms: Callable[[float], float]


# Video4Linux counts exposure in tenths of a millisecond, DirectShow in powers of two of a second.
V4L2 = Backend(
    cv2.CAP_V4L2, 1, cv2.CAP_PROP_WB_TEMPERATURE, lambda ms: round(ms * 10), lambda n: n / 10
)
DIRECTSHOW = Backend(
    cv2.CAP_DSHOW,
    0,
    cv2.CAP_PROP_WHITE_BALANCE_BLUE_U,
    lambda ms: round(math.log2(ms / 1000)),
    lambda n: 1000 * 2**n,
)
# OpenCV sets only the resolution through AVFoundation, so the rest is reported as ignored.
AVFOUNDATION = Backend(cv2.CAP_AVFOUNDATION, 0, cv2.CAP_PROP_WB_TEMPERATURE, float, float)
NATIVE_BACKEND = {"win32": DIRECTSHOW, "darwin": AVFOUNDATION}.get(sys.platform, V4L2)


@dataclass(frozen=True)
class CameraInfo:
    """A connected camera. `index` and `path` can change when it is plugged in again."""

    name: str
    index: int
    path: str = ""
    usb_id: str = ""


def list_cameras(backend: Backend = NATIVE_BACKEND) -> list[CameraInfo]:
    """List this computer's cameras without starting any."""
    return [
        CameraInfo(
            found.name,
            found.index,
            found.path or "",
            "" if found.vid is None else f"{found.vid:04X}:{found.pid:04X}",
        )
        for found in sorted(enumerate_cameras(backend.api), key=lambda found: found.index)
    ]


def read_rgb(capture: cv2.VideoCapture) -> Pixels | None:
    """Give the capture's next frame, or None if it has no more."""
    return _retrieve_rgb(capture) if capture.grab() else None


def _retrieve_rgb(capture: cv2.VideoCapture) -> Pixels | None:
    """Not `read`, which under DirectShow calls a frame that was never filled a success."""
    try:
        found, frame = capture.retrieve()
    except cv2.error:  # A JPEG frame broken on the cable.
        return None
    if not found or frame is None:
        return None
    conversion = cv2.COLOR_GRAY2RGB if frame.ndim == 2 else cv2.COLOR_BGR2RGB
    return np.asarray(cv2.cvtColor(frame, conversion), np.uint8)


class Camera(Source):
    """One camera, found by what it is and not by its index, each time it is opened."""

    # Video4Linux queues four frames, and a fifth may be under exposure.
    buffered_frames = 5

    def __init__(self, info: CameraInfo, backend: Backend = NATIVE_BACKEND) -> None:
        self._info = info
        self._backend = backend
        self._has_twin = False
        self._capture = cv2.VideoCapture()
        self._settings = CameraSettings()
        self._size_asked_px: tuple[int, int] | None = None

    def open(self) -> None:
        self._size_asked_px = None
        if not self._capture.open(self._find().index, self._backend.api):
            raise InstrumentProblem(
                Fault.PORT_UNAVAILABLE,
                f"{self._info.name} cannot be opened. Close any other program that uses it, "
                "and check that this one may use cameras.",
            )

    def read(self) -> Pixels:
        for _ in range(FRAME_ATTEMPTS):
            if not self._capture.grab():
                raise self._unplugged()
            if (pixels := _retrieve_rgb(self._capture)) is not None:
                return pixels
        raise InstrumentProblem(
            Fault.PORT_UNAVAILABLE,
            f"{self._info.name} sends no pictures. Another program may be using it.",
        )

    def origin(self) -> Origin:
        return Origin(self._info.name, settings=self._settings.known())

    def apply(self, wanted: CameraSettings) -> CameraSettings:
        backend, capture = self._backend, self._capture
        self._resize(wanted.width_px or DEFAULT_SIZE_PX[0], wanted.height_px or DEFAULT_SIZE_PX[1])
        height_px, width_px = self.read().shape[:2]
        exposure = self._hold(
            cv2.CAP_PROP_EXPOSURE,
            None if wanted.exposure_ms is None else backend.exposure_from_ms(wanted.exposure_ms),
            lambda: capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, backend.manual_exposure),
        )
        self._settings = CameraSettings(
            width_px,
            height_px,
            None if exposure is None else backend.exposure_to_ms(exposure),
            self._hold(cv2.CAP_PROP_GAIN, wanted.gain, lambda: True),
            self._hold(
                backend.white_balance_property,
                wanted.white_balance_k,
                lambda: capture.set(cv2.CAP_PROP_AUTO_WB, 0),
            ),
        )
        return self._settings

    def close(self) -> None:
        self._capture.release()

    def _find(self) -> CameraInfo:
        alike = [
            camera
            for camera in list_cameras(self._backend)
            if (camera.name, camera.usb_id) == (self._info.name, self._info.usb_id)
        ]
        if self._has_twin or len(alike) > 1:
            # Only its path tells a camera from another of its model, which watches another scene.
            self._has_twin = True
            alike = [camera for camera in alike if camera.path == self._info.path]
        if not alike:
            raise self._unplugged()
        return alike[0]

    def _resize(self, width_px: int, height_px: int) -> None:
        if (width_px, height_px) != self._size_asked_px:  # Asking restarts the camera.
            self._size_asked_px = width_px, height_px
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width_px)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height_px)
            # USB 2 cannot carry 1280 x 720 at 30 frames a second uncompressed.
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))

    def _hold(
        self, setting: int, value: float | None, go_manual: Callable[[], bool]
    ) -> float | None:
        """Fix a property at `value` or where it is. Give its value, or None if it may drift."""
        current = self._capture.get(setting)  # First: going manual can reset it.
        if not go_manual():
            return None
        values = [current] if value is None else [value, current]
        if not any(self._capture.set(setting, attempt) for attempt in values):
            return None
        return self._capture.get(setting)

    def _unplugged(self) -> InstrumentProblem:
        return InstrumentProblem(
            Fault.DISCONNECTED,
            f"{self._info.name} is not connected. Plug it in, and it will be picked up again.",
        )
