"""A source run on its own thread, of which only the newest frame is kept."""

import atexit
import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, Self

from instruments.camera.source import Applied, CameraSettings, Source
from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.files.photos import encode_png
from instruments.readings import Origin, Photo, Pixels, References, Region

log = logging.getLogger(__name__)

TIMEOUT_S = 20.0
"""Enough for a slow camera to open and to empty its buffer at the longest exposure."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A raw, read-only RGB picture.

    Numbers count up from 1 without gaps, so a consumer can count the frames it missed.
    `time_s` is when it arrived, by `time.perf_counter`: on Windows `monotonic` is too coarse.
    """

    number: int
    time_s: float
    pixels: Pixels
    origin: Origin

    def photo(
        self, name: str, region: Region | None = None, references: References | None = None
    ) -> Photo:
        """Keep the frame as a reading, without loss."""
        return Photo(name, encode_png(self.pixels), self.origin, region, references)


class Stream:
    """Opens `source` and reads it until closed, opening it again whenever it fails.

    Any thread may call the methods, and read `newest` (None while there is no picture), `problem`
    (why there is none) and `applied` (the settings in force). `settings` are taken as they are,
    since they may be what the camera reported last time, on any scale.
    """

    def __init__(
        self, source: Source, settings: CameraSettings | None = None, retry_s: float = 1.0
    ) -> None:
        self._wanted = settings or CameraSettings()
        self.source = source
        self.newest: Frame | None = None
        self.problem: Problem | None = None
        self.applied: Applied | None = None
        self._retry_s = retry_s
        self._frame_count = 0
        self._unapplied = True
        self._requests: list[Future[Applied]] = []
        self._changed = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()
        # An interpreter that exits around a thread inside OpenCV can crash.
        atexit.register(self.close)

    def next_frame(self, after: int = 0, timeout_s: float = TIMEOUT_S) -> Frame:
        """Wait until the newest frame's number is above `after`, or raise the stream's problem."""
        with self._changed:
            self._changed.wait_for(lambda: self.problem or self._frame_count > after, timeout_s)
            if self.problem:
                raise self.problem.with_traceback(None)
            if self.newest is None or self.newest.number <= after:
                raise InstrumentProblem(
                    Fault.SILENT, "The camera sends no pictures. Unplug it and plug it in again."
                )
            return self.newest

    def capture(self, timeout_s: float = TIMEOUT_S) -> Frame:
        """Wait for a frame exposed after this call, with every setting asked for before it."""
        being_read = self._frame_count + 1
        return self.next_frame(being_read + self.source.buffered_frames, timeout_s)

    def apply(self, settings: CameraSettings) -> Future[Applied]:
        """Change settings between two frames; those left None keep their values.

        While the camera is away the future holds that problem, and the change awaits its return.
        """
        settings.check()
        request: Future[Applied] = Future()
        request.set_running_or_notify_cancel()
        with self._changed:
            self._wanted = _overlay(self._wanted, settings)
            self._unapplied = True
            problem = self.problem
            if problem is None:
                self._requests.append(request)
        if problem:
            request.set_exception(problem)
        return request

    def close(self) -> None:
        """Return once the thread has ended and the source is released."""
        self._closing.set()
        self._thread.join()
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                try:
                    self._read_until_closing()
                except Problem as problem:
                    self._fail(problem)
                except Exception as error:
                    words = f"The camera failed with {type(error).__name__}: {error}"
                    if words != str(self.problem):
                        log.exception("The camera failed")
                    self._fail(InstrumentProblem(Fault.DEVICE, words))
                self._closing.wait(self._retry_s)
        finally:
            self._fail(InstrumentProblem(Fault.DISCONNECTED, "The camera has been closed."))

    def _read_until_closing(self) -> None:
        try:
            self.source.open()
            self._apply_wanted()
            due_s = time.perf_counter()
            while not self._closing.wait(due_s - time.perf_counter()):
                if self._unapplied:
                    self._apply_wanted()
                self._publish(self.source.read())
                # By the schedule, so that the rate is exact; after a stall there is no burst.
                due_s = max(due_s + self.source.frame_interval_s, time.perf_counter())
        finally:
            self.source.close()

    def _apply_wanted(self) -> None:
        with self._changed:
            wanted, requests = self._wanted, list(self._requests)
            self._unapplied = False
        applied = Applied(wanted, self.source.apply(wanted))
        for _ in range(self.source.buffered_frames):  # These were taken with the old settings.
            if not self._closing.is_set():
                self.source.read()
        with self._changed:
            self.applied = applied
            # A camera forgets what it held when it is unplugged, so from now on ask for it.
            self._wanted = _overlay(applied.actual, self._wanted)
            del self._requests[: len(requests)]
        for request in requests:
            request.set_result(applied)

    def _publish(self, pixels: Pixels) -> None:
        pixels.flags.writeable = False
        frame = Frame(self._frame_count + 1, time.perf_counter(), pixels, self.source.origin())
        with self._changed:
            self.newest, self.problem, self._frame_count = frame, None, frame.number
            self._changed.notify_all()

    def _fail(self, problem: Problem) -> None:
        with self._changed:
            self.newest, self.problem = None, problem
            requests, self._requests = self._requests, []
            self._changed.notify_all()
        for request in requests:
            request.set_exception(problem)


def _overlay(base: CameraSettings, changes: CameraSettings) -> CameraSettings:
    values: dict[str, Any] = changes.known()
    return replace(base, **values)
