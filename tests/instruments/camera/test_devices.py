from types import SimpleNamespace

import cv2
import pytest

from instruments.camera import devices
from instruments.camera.devices import DIRECTSHOW, V4L2, Camera, list_cameras
from instruments.camera.source import Applied, CameraSettings
from instruments.errors import InstrumentProblem


def listed(name, index, path):
    return SimpleNamespace(name=name, index=index, path=path, vid=0x46D, pid=0x825)


@pytest.fixture
def bus(monkeypatch, video):
    """Cameras that are a real capture of a video, with `controls` that take values up to 6000."""
    bus = SimpleNamespace(cameras=[listed("Bench", 2, "a")], controls={}, opened=[])
    capture = cv2.VideoCapture()

    def open_camera(index, _):
        bus.opened.append(index)
        return capture.open(str(video))

    def set_control(control, value):
        if taken := control in bus.controls and value <= 6000:
            bus.controls[control] = value
        return taken

    device = SimpleNamespace(
        open=open_camera,
        read=capture.read,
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
