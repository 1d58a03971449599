from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from instruments.camera import devices
from instruments.camera.devices import DIRECTSHOW, V4L2, Camera, list_cameras
from instruments.camera.source import Applied, CameraSettings
from instruments.camera.stream import Stream
from instruments.errors import InstrumentProblem


def listed(name, index, path):
    return SimpleNamespace(name=name, index=index, path=path, vid=0x46D, pid=0x825)


@pytest.fixture
def bus(monkeypatch, video):
    """Cameras that are a real capture of a video, with `controls` that take values up to 6000."""
    bus = SimpleNamespace(cameras=[listed("Bench", 2, "a")], controls={}, opened=[], late=0)
    capture = cv2.VideoCapture()

    def open_camera(index, _):
        bus.opened.append(index)
        return capture.open(str(video))

    def set_control(control, value):
        if taken := control in bus.controls and value <= 6000:
            bus.controls[control] = value
        return taken

    def retrieve():
        """DirectShow makes the picture first, and gives up on filling it after a second."""
        found, frame = capture.retrieve()
        bus.late -= 1
        return (False, np.zeros_like(frame)) if bus.late >= 0 else (found, frame)

    def read():
        """OpenCV's own asks only whether there is a picture."""
        return (True, retrieve()[1]) if capture.grab() else (False, None)

    device = bus.device = SimpleNamespace(
        open=open_camera,
        grab=capture.grab,
        retrieve=retrieve,
        read=read,
        release=capture.release,
        set=set_control,
        get=lambda control: bus.controls.get(control, -1),
    )
    monkeypatch.setattr(devices, "enumerate_cameras", lambda _: bus.cameras)
    monkeypatch.setattr(cv2, "VideoCapture", lambda: device)
    yield bus
    capture.release()


def opened(backend=V4L2):
    camera = Camera(list_cameras()[0], backend)
    camera.open()
    return camera


@pytest.mark.parametrize(
    ("backend", "white_balance", "manual", "exposure"),
    [
        (V4L2, cv2.CAP_PROP_WB_TEMPERATURE, 1, 156),
        (DIRECTSHOW, cv2.CAP_PROP_WHITE_BALANCE_BLUE_U, 0, -6),
    ],
)
def test_settings_are_locked_in_the_backends_units(bus, backend, white_balance, manual, exposure):
    bus.controls = {
        cv2.CAP_PROP_AUTO_EXPOSURE: 3,
        cv2.CAP_PROP_EXPOSURE: 1,
        cv2.CAP_PROP_GAIN: 32,
        cv2.CAP_PROP_AUTO_WB: 1,
        white_balance: 4000,
    }
    camera, wanted = opened(backend), CameraSettings(exposure_ms=15.6, white_balance_k=5000)
    assert Applied(wanted, camera.apply(wanted)).ignored == ()
    assert list(bus.controls.values()) == [manual, exposure, 32, 0, 5000]
    assert camera.origin().settings == pytest.approx(
        {"width_px": 64, "height_px": 48, "exposure_ms": 15.6, "gain": 32, "white_balance_k": 5000},
        rel=0.01,
    )


def test_what_a_camera_ignores_is_named_and_not_recorded(bus):
    # It takes an exposure but stays automatic, has no gain, and refuses so blue a balance.
    bus.controls = {
        cv2.CAP_PROP_EXPOSURE: 1,
        cv2.CAP_PROP_AUTO_WB: 1,
        cv2.CAP_PROP_WB_TEMPERATURE: 4000,
    }
    camera, wanted = opened(), CameraSettings(640, 48, 10, None, 9000)
    applied = Applied(wanted, camera.apply(wanted))
    assert applied.ignored == ("width_px", "exposure_ms", "gain", "white_balance_k")
    assert camera.origin().settings == {"width_px": 64, "height_px": 48, "white_balance_k": 4000}


def test_a_camera_that_stops_is_unplugged(bus):
    camera = opened()
    for _ in range(20):
        camera.read()
    with pytest.raises(InstrumentProblem, match="Bench is not connected"):
        camera.read()


def test_a_camera_is_found_again_by_name_and_no_other_stands_in(bus):
    camera = opened()
    bus.cameras = [listed("Laptop", 2, "a")]
    with pytest.raises(InstrumentProblem, match="not connected"):
        camera.open()
    bus.cameras.append(listed("Bench", 4, "b"))
    camera.open()
    assert bus.opened == [2, 4]


def test_a_twin_does_not_stand_in(bus):
    bus.cameras.append(listed("Bench", 4, "b"))
    camera = opened()
    del bus.cameras[0]
    with pytest.raises(InstrumentProblem, match="not connected"):
        camera.open()


def test_a_slow_camera_is_waited_for_and_gives_no_blank_frame(bus):
    camera, bus.late = opened(DIRECTSHOW), 2
    assert camera.read().any()


def test_a_busy_camera_is_named_and_gives_no_blank_frame(bus):
    camera, bus.late = opened(DIRECTSHOW), 99
    with pytest.raises(InstrumentProblem, match="Bench sends no pictures"):
        camera.read()


def test_a_grey_camera_gives_rgb(bus):
    bus.device.retrieve = lambda: (True, np.full((2, 3), 7, np.uint8))
    assert opened(DIRECTSHOW).read().tolist() == [[[7, 7, 7]] * 3] * 2


@pytest.mark.parametrize(("white_balance", "gain"), [(30, 8), (4000, 4095), (0, -3)])
def test_a_camera_opens_again_with_whatever_it_reported(bus, white_balance, gain):
    own = {cv2.CAP_PROP_WHITE_BALANCE_BLUE_U: white_balance, cv2.CAP_PROP_GAIN: gain}
    bus.controls = {cv2.CAP_PROP_AUTO_WB: 1, **own}
    # The stream would run through the video and find the camera gone.
    bus.device.grab = lambda: True
    bus.device.retrieve = lambda: (True, np.ones((48, 64, 3), np.uint8))
    camera = opened(DIRECTSHOW)
    saved = camera.apply(CameraSettings())
    bus.controls |= dict.fromkeys(own, 11)
    with Stream(camera, saved) as stream:
        stream.next_frame()
        assert stream.applied.actual == saved
    assert own.items() <= bus.controls.items()
