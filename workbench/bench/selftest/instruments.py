"""The self-test's part that talks to each simulated instrument through its real driver."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from unittest.mock import patch

import cv2
import numpy as np

from instruments.camera.recordings import VideoFile
from instruments.camera.simulated.camera import SimulatedCamera
from instruments.camera.simulated.scene import Scene
from instruments.camera.stream import Stream
from instruments.files.photos import load_pixels
from instruments.lighting.drivers import LAMP_DRIVERS, LampDriver
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import LcusSimulator
from instruments.link import list_ports
from instruments.simulated_link import SimulatedLink
from instruments.spectrophotometer.catalogue import DRIVERS, DriverEntry
from instruments.spectrophotometer.leaves import Leaves
from instruments.spectrophotometer.stage import Stage
from workbench.bench.selftest.runner import Check, Scratch, expect
from workbench.station import Station


def checks(scratch: Scratch) -> Iterator[Check]:
    yield "Station settings", partial(_station, scratch)
    yield "Serial ports", lambda: f"{len(list_ports())} listed, none opened"
    for entry in DRIVERS.values():
        yield entry.title, partial(_spectrophotometer, entry)
    scene = Scene("tea")
    yield "Camera", partial(_camera, scene)
    for driver in LAMP_DRIVERS.values():
        yield driver.title, partial(_lamp, driver, scene)
    yield "Sorting relay", _relay
    yield "Video file", partial(_video, scratch)


def _station(scratch: Scratch) -> str:
    """Read the installer's file, and not the user's."""
    as_installed = {**scratch.environment, "LEAFBENCH_HOME": str(scratch.folder)}
    with patch.dict(os.environ, as_installed, clear=True):
        return "Installed for grading only" if Station().locked else "Installed for all work"


def _spectrophotometer(entry: DriverEntry) -> str:
    stage = Stage()
    (tile,) = Leaves(0).check_tile()
    stage.place([tile])
    with closing(entry.simulate(stage)) as instrument:
        for step in instrument.STEPS:
            with stage.calibrating(step):
                instrument.calibrate(step)
        spectrum = instrument.measure()
    error = np.abs(np.interp(tile.x, spectrum.x, spectrum.y) - tile.y).max()
    expect(error < 0.01, f"The simulated tile's reflectance is read {error:.3f} off.")
    return "Simulated: calibrated, and read a tile"


def _camera(scene: Scene) -> str:
    with Stream(SimulatedCamera(scene)) as stream:
        frame = stream.capture()
    stored = load_pixels(frame.photo("frame", None, None))
    expect(frame.pixels.std() > 5, "The frame is blank.")
    expect(np.array_equal(stored, frame.pixels), "The photo differs from the frame.")
    return "Simulated: streamed, and took a photo"


def _lamp(driver: LampDriver, scene: Scene) -> str:
    camera = SimulatedCamera(scene)
    with driver.simulate(scene) as lamp:
        lamp.switch(True)
        lit = camera.read().mean()
    expect(lit > 2 * camera.read().mean(), "The camera does not see the lamp go on and off.")
    return "Simulated: the camera saw it go on and off"


def _relay() -> str:
    board = LcusSimulator()
    with LcusRelay(SimulatedLink(board), lamp_channel=None) as relay:
        relay.pulse(2, 0.01)
        expect(board.closings[2] == 1 and not board.on[2], "It did not close once and open again.")
    return "Simulated: gave one pulse"


def _video(scratch: Scratch) -> str:
    path, rgb = scratch.folder / "belt.avi", (200, 120, 40)
    motion_jpeg = cv2.VideoWriter.fourcc(*"MJPG")
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, motion_jpeg, 30, (64, 48))
    for _ in range(3):
        writer.write(np.full((48, 64, 3), rgb[::-1], np.uint8))
    writer.release()
    with closing(VideoFile(path)) as video:
        video.open()
        expect(np.allclose(video.read(), rgb, atol=8), "The frame has the wrong colour.")
    return "Written and played"
