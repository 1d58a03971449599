import threading
import time
from collections import deque

import numpy as np
import pytest

from instruments.camera.source import CameraSettings, Source
from instruments.camera.stream import Stream
from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.files.photos import load_pixels
from instruments.readings import Origin


class BufferedCamera(Source):
    """Each picture holds the `tray` and the gain at its exposure, four reads earlier."""

    frame_interval_s = 0.001
    buffered_frames = 4

    def __init__(self):
        self.tray, self.gain_at_power_on = 0, 1
        self.plugged_in, self.is_open = True, False
        self.threads = set()

    def open(self):
        self.is_open, self.gain = True, self.gain_at_power_on
        self.buffer = deque([(0, 0, 0)] * 4)

    def read(self):
        self.threads.add(threading.current_thread())
        if not self.plugged_in:
            raise InstrumentProblem(Fault.DISCONNECTED, "Unplugged.")
        self.buffer.append((self.tray, self.gain, 0))
        return np.array([[self.buffer.popleft()]], np.uint8)

    def apply(self, wanted):
        self.threads.add(threading.current_thread())
        self.gain = wanted.gain or self.gain
        return CameraSettings(gain=self.gain)

    def origin(self):
        return Origin("Test", settings={"gain": self.gain})

    def close(self):
        self.is_open = False


@pytest.fixture
def camera():
    return BufferedCamera()


@pytest.fixture
def stream(camera):
    with Stream(camera, retry_s=0.005) as stream:
        stream.next_frame()
        yield stream


def test_a_capture_is_exposed_after_the_call(camera, stream):
    for tray in range(1, 30):
        camera.tray = tray
        assert load_pixels(stream.capture().photo("tray"))[0, 0, 0] == tray


@pytest.mark.parametrize("buffered", [0, 4])
def test_a_frame_that_was_held_up_on_a_busy_pc_is_never_captured(camera, stream, buffered):
    held_up, go_on = threading.Event(), threading.Event()
    exposed = deque([0] * buffered)

    def read():
        exposed.append(camera.tray)
        held_up.set()
        go_on.wait()
        return np.full((1, 1, 3), exposed.popleft(), np.uint8)

    def next_frame(after, timeout_s):
        """Give the oldest frame that the capture would accept."""
        go_on.set()
        Stream.next_frame(stream, after, timeout_s)
        return frames[after + 1]

    def publish(pixels):
        frames[stream.newest.number + 1] = pixels
        Stream._publish(stream, pixels)

    frames = {}
    camera.buffered_frames, camera.read = buffered, read
    held_up.wait()
    stream.next_frame, stream._publish = next_frame, publish
    camera.tray = 1
    assert stream.capture()[0, 0, 0] == 1


def test_a_slow_consumer_gets_the_newest_frame_and_can_count_the_rest(stream):
    first = stream.next_frame()
    stream.next_frame(after=first.number + 10)
    newest = stream.next_frame(after=first.number)
    assert newest.number > first.number + 10
    assert newest.time_s >= first.time_s
    assert not newest.pixels.flags.writeable


def test_no_frame_carries_settings_that_it_was_not_taken_with(camera, stream):
    for gain in range(2, 12):
        request = stream.apply(CameraSettings(gain=gain))
        frame = stream.next_frame(after=stream.next_frame().number + 1)
        assert frame.pixels[0, 0, 1] == frame.origin.settings["gain"] == gain
        assert request.result(5).actual.gain == gain
    assert len(camera.threads) == 1


def test_an_impossible_setting_is_refused_with_its_range(stream):
    with pytest.raises(Problem, match=r"from 0\.01 to 2000"):
        stream.apply(CameraSettings(exposure_ms=0))


@pytest.mark.parametrize(("asked_meanwhile", "gain"), [(None, 1), (7, 7)])
def test_an_unplugged_camera_comes_back_with_its_settings(camera, stream, asked_meanwhile, gain):
    camera.plugged_in, camera.gain_at_power_on = False, 99
    with pytest.raises(InstrumentProblem, match="Unplugged"):
        stream.capture()
    assert stream.newest is None
    assert stream.apply(CameraSettings(gain=asked_meanwhile)).exception(5)
    camera.plugged_in = True
    while stream.problem:
        time.sleep(0.002)
    assert stream.capture().pixels[0, 0, 1] == gain


def test_a_camera_that_hangs_gives_a_message_and_no_old_frame(camera, stream):
    camera.frame_interval_s = 60
    with pytest.raises(InstrumentProblem, match="sends no pictures"):
        stream.capture(timeout_s=0.05)


def test_closing_ends_the_thread_and_releases_the_source(camera, stream):
    stream.close()
    assert not camera.is_open
    assert not any(thread.is_alive() for thread in camera.threads)
    with pytest.raises(InstrumentProblem, match="closed"):
        stream.capture()
    assert stream.apply(CameraSettings(gain=2)).exception(0)


def test_an_unexpected_error_is_told_and_logged_once_and_the_camera_comes_back(camera, caplog):
    errors, read = [ZeroDivisionError("no width")] * 3, camera.read
    mended = threading.Event()

    def faulty_read():
        if errors:
            raise errors.pop()
        mended.wait()
        return read()

    camera.read = faulty_read
    with Stream(camera, retry_s=0.001) as stream:
        try:
            with pytest.raises(InstrumentProblem, match="ZeroDivisionError: no width"):
                stream.next_frame()
        finally:
            mended.set()
        while stream.problem:
            time.sleep(0.002)
        assert stream.capture().number
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
