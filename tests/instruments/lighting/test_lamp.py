import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from instruments.errors import Fault, InstrumentProblem
from instruments.lighting.drivers import LAMP_DRIVERS
from instruments.simulated_link import Mishap, SimulatedLink

every_lamp = pytest.mark.parametrize("kind", LAMP_DRIVERS)

PROGRAM = """
import os, signal, sys, threading, time
from instruments.lighting.drivers import LAMP_DRIVERS
from instruments.lighting.lamp import guard_against_signals

class Scene:
    def __setattr__(self, name, light):
        print(light, flush=True)

def light_up():
    LAMP_DRIVERS[sys.argv[1]].simulate(Scene()).switch(True)

def end_by(name):
    os.kill(os.getpid(), getattr(signal, name))
    time.sleep(20)

# Whatever runs the tests may be ignoring these.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
"""


def status_after_lamp_went_off(kind, ending):
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM + ending, kind],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    lights = [float(line) for line in result.stdout.split()]
    assert (max(lights), lights[-1]) == (1, 0), result.stderr
    return result.returncode


@every_lamp
def test_leaving_a_block_switches_off(kind):
    scene = SimpleNamespace()
    with LAMP_DRIVERS[kind].simulate(scene) as lamp:
        lamp.switch(True)
        assert scene.light == 1
    assert scene.light == 0


@every_lamp
def test_a_pulled_cable_is_reported_and_closing_still_works(kind):
    link = SimulatedLink(LAMP_DRIVERS[kind].simulator(SimpleNamespace()))
    with LAMP_DRIVERS[kind].driver(link) as lamp:
        link.inject(Mishap.PULLED_CABLE)
        with pytest.raises(InstrumentProblem) as raised:
            lamp.switch(True)
    assert raised.value.fault is Fault.DISCONNECTED


@every_lamp
@pytest.mark.parametrize(("ending", "status"), [("pass", 0), ("sys.exit(3)", 3), ("1 / 0", 1)])
def test_the_lamp_goes_off_when_the_program_ends(kind, ending, status):
    assert status_after_lamp_went_off(kind, f"light_up(); {ending}") == status


CONSOLE = """
import ctypes, types
handlers = []
kernel32 = types.SimpleNamespace(SetConsoleCtrlHandler=lambda new, add: handlers.append(new))
ctypes.WinDLL, ctypes.WINFUNCTYPE, sys.platform = lambda _: kernel32, ctypes.CFUNCTYPE, "win32"

def close_console():
    # Windows calls the handlers on a new thread, and then ends the process at once.
    thread = threading.Thread(target=lambda: [handler(2) for handler in handlers])
    thread.start()
    thread.join()
    os._exit(9)
"""


@every_lamp
def test_the_lamp_goes_off_when_the_console_is_closed_on_windows(kind):
    assert status_after_lamp_went_off(kind, f"{CONSOLE}light_up(); close_console()") == 9


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send these signals")
class TestSignals:
    @every_lamp
    @pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
    def test_the_lamp_goes_off_and_the_signal_still_ends_the_program(self, kind, name):
        status = status_after_lamp_went_off(kind, f"light_up(); end_by({name!r})")
        assert status == -getattr(signal, name)

    def test_a_lamp_connected_on_another_thread(self):
        ending = (
            "guard_against_signals(); worker = threading.Thread(target=light_up); "
            "worker.start(); worker.join(); end_by('SIGTERM')"
        )
        assert status_after_lamp_went_off("dollar", ending) == -signal.SIGTERM

    def test_an_earlier_handler_still_runs(self):
        ending = "signal.signal(15, lambda *_: os._exit(7)); light_up(); end_by('SIGTERM')"
        assert status_after_lamp_went_off("dollar", ending) == 7
