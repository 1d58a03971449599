from datetime import datetime, timedelta

import numpy as np
import pytest

from instruments.camera.source import CameraSettings
from instruments.errors import InstrumentProblem
from instruments.files.photos import encode_png, load_pixels
from instruments.link import Port
from instruments.readings import Photo, Region
from instruments.simulated_link import Mishap
from workbench.bench.camera import references as camera_references
from workbench.bench.camera import setup as camera_setup
from workbench.bench.camera.session import CameraBench
from workbench.bench.camera.setup import SIMULATED, CameraSetup, recall_setup, remember_setup
from workbench.project.project import Project
from workbench.station import Station

LEAVES = SIMULATED.changed(name="tobacco", settings=CameraSettings(640, 360))


@pytest.fixture
def start(project, station):
    """Start a bench, as after a restart, on the given setup or the remembered one."""
    benches = []

    def start(setup=None):
        benches.append(bench := CameraBench(project, station))
        if setup:
            bench.choose(setup)
        bench.start("test")
        bench.stream.next_frame()
        return bench

    yield start
    for bench in benches:
        bench.stop("test")


def with_references(bench):
    for role in ("dark", "white"):
        assert bench.next_reference == role
        assert bench.flat_field is None
        bench.take_reference()
    return bench


@pytest.mark.parametrize("lamp", ["dollar", "lcus"])
def test_the_lamp_is_on_only_while_somebody_uses_the_bench(start, lamp):
    bench = start(LEAVES.changed(lamp=lamp))
    scene = bench.scene
    bench.start("another")
    bench.stop("test")
    assert scene.light == 1
    bench.stop("another")
    assert scene.light == 0
    assert not bench.connected


def test_a_capture_is_raw_and_carries_all_that_made_it(start, project):
    bench = start(LEAVES)
    bench.set_brightness(2, 120)
    bench.change(region=Region(0.25, 0, 0.5, 1))
    with_references(bench).scene.place_white_sheet()
    (photo,) = bench.capture(corrected=True).photos

    assert photo.origin.simulated
    assert photo.origin.settings["exposure_ms"] == 10
    assert [photo.origin.settings[f"lamp_brightness_{n}"] for n in (1, 2)] == [200, 120]
    assert project.calibrations.get(photo.origin.calibration_id).reading_count == 1
    assert set(project.calibrations.references(photo.origin.calibration_id)) == {"dark", "white"}
    raw, corrected = load_pixels(Photo("raw", photo.content)), load_pixels(photo)
    assert (raw.shape, corrected.shape) == ((360, 640, 3), (360, 320, 3))
    assert np.ptp(raw.mean(axis=(0, 1))) > 5
    assert np.ptp(corrected.mean(axis=(0, 1))) < 1


@pytest.mark.parametrize(
    "change",
    [
        lambda bench: bench.adjust(CameraSettings(exposure_ms=8)),
        lambda bench: bench.set_brightness(1, 190),
        lambda bench: bench.choose(bench.setup.changed(lamp="lcus", brightness=())),
    ],
)
def test_references_do_not_outlive_a_change(start, change):
    bench = with_references(start(LEAVES))
    change(bench)
    with pytest.raises(InstrumentProblem, match="references first"):
        bench.capture(corrected=True)
    assert bench.capture().photos[0].references is None


def test_a_dark_reference_is_not_paired_with_a_white_one_under_other_settings(start):
    bench = start(LEAVES)
    bench.take_reference()
    bench.adjust(CameraSettings(gain=2))
    assert bench.next_reference == "dark"


def test_references_survive_a_restart_and_expire_by_count_and_age(start, station, monkeypatch):
    station.change(calibration_readings=2)
    first = with_references(start(LEAVES))
    first.capture()
    first.stop("test")
    bench = start()
    assert bench.capture().photos[0].references
    assert bench.flat_field is None

    class Tomorrow:
        @staticmethod
        def now(zone):
            return datetime.now(zone) + timedelta(hours=8.1)

    assert with_references(bench).flat_field
    monkeypatch.setattr(camera_references, "datetime", Tomorrow)
    assert bench.flat_field is None


def test_no_photo_is_taken_once_the_lamps_cable_is_out(start):
    bench = start(LEAVES)
    bench.set_brightness(3, 90)
    bench.lamp._link._transport.inject(Mishap.PULLED_CABLE)
    with pytest.raises(InstrumentProblem):
        bench.capture()
    assert not bench.connected
    bench.start("test")
    assert bench.lamp.brightness(3) == 90


def test_a_folder_gives_its_photos_in_turn(start, tmp_path):
    (folder := tmp_path / "照片").mkdir()
    for level in (10, 20):
        (folder / f"tray{level}.png").write_bytes(encode_png(np.full((16, 16, 3), level, "uint8")))
    bench = start(CameraSetup(source="folder", name=str(folder)))
    samples = [bench.capture(), bench.capture()]
    found = [(each.name, load_pixels(each.photos[0]).max()) for each in samples]
    assert found == [("tray10", 10), ("tray20", 20)]


def test_a_camera_is_remembered_by_the_station_and_a_stand_in_by_the_project(
    project, station, tmp_path
):
    assert recall_setup(project, station) is None
    project.values.set("demo", True)
    assert recall_setup(project, station) == SIMULATED
    camera = CameraSetup(
        source="camera",
        name="C920",
        settings=CameraSettings(exposure_ms=4),
        region=Region(0, 0, 0.5, 0.5),
        lamp="lcus",
        lamp_port=Port("COM3"),
    )
    remember_setup(camera, project, station)
    assert recall_setup(project, Station()) == camera
    remember_setup(LEAVES, project, station)
    assert recall_setup(project, station) == LEAVES
    with Project.create(tmp_path / "other") as other:
        assert recall_setup(other, Station()) == camera


def test_a_port_is_followed_only_by_its_serial_number(monkeypatch):
    ports = [Port("COM8", "", "1A86:7523"), Port("COM9", "", "0403:6001", "A1")]
    monkeypatch.setattr(camera_setup, "list_ports", lambda: ports)
    assert camera_setup.current_device(Port("COM3", "", "0403:6001", "A1")) == "COM9"
    assert camera_setup.current_device(Port("COM3", "", "1A86:7523")) == "COM3"
