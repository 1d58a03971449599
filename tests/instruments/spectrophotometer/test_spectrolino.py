import os
import re
import shutil
import subprocess

import numpy as np
import pytest

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.simulated_link import SimulatedLink
from instruments.spectrophotometer.driver import Identity, Step
from instruments.spectrophotometer.spectrolino import WAVELENGTH_NM, Spectrolino
from instruments.spectrophotometer.spectrolino_simulator import SpectrolinoSimulator
from instruments.spectrophotometer.stage import Stage
from tests.instruments.dialogue import Dialogue
from tests.instruments.pty_server import PtyServer
from tests.instruments.spectrophotometer.rig import Rig, ramp
from workbench.features.colour import tristimulus

SETTINGS = "00", "0B0101030001"
NAME = b"Spectrolino".ljust(18, b"\0").hex().upper()
IDENTIFY = "B5", f"B6{NAME}20{'00' * 8}39300000{'00' * 28}"
SET_UP = "5A010405", "4D1F", "4A", "1601011E00", "33000100", "4D9B"
MEASURE = ("07", "120009"), ("20", "2500"), ("07", "120109")

# spotread opens every serial port it sees, so it gets a /dev that holds the simulator's alone.
# Without a USB folder there, it tries every character device and hangs.
PRIVATE_DEV = """
set -e
mount -t tmpfs none "$1"
mkdir -p "$1/bus/usb/001"
for name in null urandom; do touch "$1/$name"; mount --bind "/dev/$name" "$1/$name"; done
touch "$1/ttyS9"
mount --bind "$2" "$1/ttyS9"
mount --rbind "$1" /dev
shift 2
exec "$@"
"""


def spectrum(ending):
    return "B80900", f"B90900{'6666663F' * 36}{ending}"


def calibrated(*reading):
    exchanges = [
        *[SETTINGS, IDENTIFY, IDENTIFY],
        *[(request, "1F0000") for request in SET_UP],
        *[("220907", "2513"), SETTINGS, SETTINGS, *reading],
    ]
    dialogue = Dialogue(*((f";{a}\r\n".encode(), f":{b}\r\n".encode()) for a, b in exchanges))
    instrument = Spectrolino(SimulatedLink(dialogue))
    instrument.calibrate(Step.WHITE)
    return instrument, dialogue


def test_the_dialogue_of_a_reading():
    instrument, dialogue = calibrated(*MEASURE, *[spectrum("010101020000")] * 2)
    assert instrument.identity == Identity("Spectrolino", "12345", 380, 730, simulated=False)
    assert instrument.measure().y == pytest.approx([0.9] * 36)
    assert not dialogue.remaining


@pytest.mark.parametrize(
    ("reading", "fault", "words"),
    [
        ([MEASURE[0], ("20", "2504")], Fault.DEVICE, "lamp"),
        ([MEASURE[0], ("20", "2602")], Fault.GARBLED, "did not understand"),
        ([*MEASURE[:2], ("07", "120009")], Fault.NOT_READY, "no new reading"),
        ([*MEASURE, *[spectrum("010101020004")] * 2], Fault.SATURATED, "too much light"),
        ([*MEASURE, *[spectrum("010101020080")] * 2], Fault.NEEDS_CALIBRATION, "white"),
        ([*MEASURE, *[spectrum("010100020000")] * 2], Fault.NEEDS_CALIBRATION, "white"),
    ],
)
def test_its_errors_are_worded(reading, fault, words):
    instrument, _ = calibrated(*reading)
    with pytest.raises(InstrumentProblem, match=words) as caught:
        instrument.measure()
    assert caught.value.fault is fault


def test_changing_the_filter_ends_the_calibration():
    rig = Rig("spectrolino").calibrated()
    rig.simulator.filter_code = 5
    with pytest.raises(InstrumentProblem, match="filter"):
        rig.instrument.measure()
    assert rig.calibrated().instrument.measure().origin.settings["filter"] == "UV cut"


def test_a_press_of_the_button_does_not_replace_the_reading():
    rig = Rig("spectrolino").calibrated()
    respond = rig.simulator.respond

    def lifted_with_a_thumb_on_the_button(request):
        reply = respond(request)
        if request == b";20\r\n":
            rig.stage.place([ramp(0.6)])
            rig.simulator.press_button()
        return reply

    rig.simulator.respond = lifted_with_a_thumb_on_the_button
    assert rig.reads_right(0.2)


def test_it_cannot_include_specular_light():
    with pytest.raises(Problem, match="specular"):
        Spectrolino(SimulatedLink(Dialogue()), "included")


def test_argyll_calibrates_and_reads_the_simulator(tmp_path, shared):
    if not (shutil.which("spotread") and shutil.which("unshare")):
        pytest.skip("needs ArgyllCMS's spotread and unshare")
    if subprocess.run(["unshare", "-m", "true"], capture_output=True).returncode:
        pytest.skip("needs the right to make a private mount namespace")
    stage = Stage(noise=0)
    stage.place([ramp(0.2)])
    spotread = ["spotread", "-c", "1", "-s", "-i", shared("colour/cie/F7.sp")]
    (tmp_path / "dev").mkdir()
    with PtyServer(SpectrolinoSimulator(stage)) as server:
        private = ["unshare", "-m", "sh", "-c", PRIVATE_DEV, "sh", tmp_path / "dev", server.device]
        printed = converse([*private, *spotread], tmp_path)
    assert "Calibration complete" in printed
    percent = re.search(r"in 36 steps\s+([-\d., ]+)", printed)[1].split(",")
    expected = stage.reflectance(WAVELENGTH_NM)
    assert np.array(percent, float) == pytest.approx(100 * expected, abs=1e-3)
    xyz = re.search(r"XYZ: ([\d. ]+)", printed)[1].split()
    assert np.array(xyz, float) == pytest.approx(tristimulus(WAVELENGTH_NM, expected), abs=0.03)


def converse(command, home):
    """Press a key at each of spotread's prompts until it has given a result."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "ARGYLL_NOT_INTERACTIVE": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    printed, answered = "", 0
    with subprocess.Popen(
        ["timeout", "60", *command], env=environment, bufsize=0, **pipes
    ) as child:
        while chunk := child.stdout.read(4096):
            printed += chunk.decode()
            if re.search(r"(abort|reading|retry):\s*$", printed[answered:]):
                child.stdin.write(b"q\n" if "XYZ" in printed else b" \n")
                answered = len(printed)
    return printed
