"""A camera that looks at a `Scene`, with a real one's vignetting, colour cast and noise."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from instruments.camera.simulated.canvas import HEIGHT_PX, WIDTH_PX, Field, to_pixels
from instruments.camera.simulated.scene import Scene, Subject
from instruments.camera.source import CameraSettings, Source
from instruments.errors import Fault, InstrumentProblem
from instruments.files.photos import resize
from instruments.readings import Origin, Photo, Pixels

NAME = "Simulated camera"
RESOLUTIONS_PX = ((640, 360), (WIDTH_PX, HEIGHT_PX), (1920, 1080))
_USUAL_EXPOSURE_MS = 10.0
_NEUTRAL_K = 5000.0
DEFAULT_SETTINGS = CameraSettings(WIDTH_PX, HEIGHT_PX, _USUAL_EXPOSURE_MS, 0.0, _NEUTRAL_K)

_MOST_GAIN_DB = 24.0
_GAMMA = 2.2
_CAST = np.array([1.0, 0.985, 0.955], np.float32)
_CORNER_LOSS = 0.14
_BLACK_LEVEL = 5
_NOISE_LEVELS = 1.4
_NOISE_SLACK_PX = 64


class SimulatedCamera(Source):
    """Its gain is in decibels, up to 24. Set `plugged_in` to False to pull its cable.

    A subject is painted once and exposed once for each light; a frame only adds fresh noise.
    """

    frame_interval_s = 1 / 30

    def __init__(self, scene: Scene, seed: int = 0) -> None:
        self.scene = scene
        self.plugged_in = True
        self._settings = DEFAULT_SETTINGS
        self._rng = np.random.default_rng(seed)
        self._paint = lru_cache(maxsize=1)(lambda subject: subject.paint())
        self._exposed = lru_cache(maxsize=1)(self._expose)

    def open(self) -> None:
        if not self.plugged_in:
            raise InstrumentProblem(
                Fault.DISCONNECTED,
                "The simulated camera is not connected.",
            )

    def read(self) -> Pixels:
        self.open()
        exposed = self._exposed(self.scene.subject(), self.scene.light, self._settings)
        height, width, _ = exposed.shape
        top, left = self._rng.integers(_NOISE_SLACK_PX, size=2)
        noise = _noise(width, height, self._settings.gain or 0)
        return np.asarray(
            cv2.add(exposed, noise[top : top + height, left : left + width]), np.uint8
        )

    def origin(self) -> Origin:
        return Origin(NAME, settings=self._settings.known(), simulated=True)

    def apply(self, wanted: CameraSettings) -> CameraSettings:
        taken: dict[str, Any] = wanted.known()
        if (wanted.width_px, wanted.height_px) not in RESOLUTIONS_PX:
            taken |= {"width_px": self._settings.width_px, "height_px": self._settings.height_px}
        if wanted.gain is not None:
            taken["gain"] = min(wanted.gain, _MOST_GAIN_DB)
        self._settings = replace(self._settings, **taken)
        return self._settings

    def close(self) -> None:
        self._exposed.cache_clear()

    def photo(self, name: str) -> Photo:
        """Take a reading without a stream, as a fine JPEG: a fraction of a PNG's time and size."""
        options = [cv2.IMWRITE_JPEG_QUALITY, 95]
        options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        _, encoded = cv2.imencode(".jpg", cv2.cvtColor(self.read(), cv2.COLOR_RGB2BGR), options)
        return Photo(name, encoded.tobytes(), self.origin())

    def _expose(self, subject: Subject, light: float, settings: CameraSettings) -> Pixels:
        exposure = (settings.exposure_ms or _USUAL_EXPOSURE_MS) / _USUAL_EXPOSURE_MS
        signal = light * subject.light_drift * exposure * 10 ** ((settings.gain or 0) / 20)
        optics = _optics(settings.white_balance_k or _NEUTRAL_K)
        exposed = cv2.multiply(
            self._paint(subject), optics, None, signal ** (1 / _GAMMA), cv2.CV_8U
        )
        size_px = settings.width_px or WIDTH_PX, settings.height_px or HEIGHT_PX
        return resize(np.asarray(exposed, np.uint8), *size_px)


def labelled_photos(product: str, per_class: int, seed: int = 0) -> Iterator[tuple[str, Photo]]:
    """Yield (class, photo), the classes in turn, from the camera at its default settings."""
    scene = Scene(product, seed)
    camera = SimulatedCamera(scene, seed)
    for number, label in enumerate(scene.classes * per_class, start=1):
        scene.next_sample(label)
        yield label, camera.photo(f"{product}-{number:03}.jpg")


@lru_cache(maxsize=1)
def _optics(white_balance_k: float) -> Field:
    """Give each pixel's and channel's response. A camera set for bluer light adds red."""
    y, x = np.indices((HEIGHT_PX, WIDTH_PX), np.float32)
    off_axis = ((x - 0.48 * WIDTH_PX) ** 2 + (y - 0.47 * HEIGHT_PX) ** 2) / (
        (WIDTH_PX**2 + HEIGHT_PX**2) / 4
    )
    balance = (white_balance_k / _NEUTRAL_K) ** np.array([0.3, 0, -0.3], np.float32)
    return (1 - _CORNER_LOSS * off_axis)[..., None] * _CAST * balance


@lru_cache(maxsize=1)
def _noise(width_px: int, height_px: int, gain_db: float) -> Pixels:
    """Give the black level and its noise over more than a frame, to be cut at a random place."""
    shape = height_px + _NOISE_SLACK_PX, width_px + _NOISE_SLACK_PX, 3
    spread = _NOISE_LEVELS * 10 ** (gain_db / 40)
    return to_pixels(_BLACK_LEVEL + spread * np.random.default_rng(0).standard_normal(shape, "f"))
