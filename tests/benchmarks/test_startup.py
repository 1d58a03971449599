"""Wall clock from starting the program to its first paint, as seen on a virtual X screen.

Set LEAFBENCH_COMMAND to a bundle's executable to time that in place of `python -m workbench`.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

CHECKOUT = Path(__file__).parents[2]
WIDTH, HEIGHT = 1366, 768
RUNS = 31
TARGET = 1.5
BARE = """
import pyqtgraph
from PySide6.QtWidgets import QApplication
app = QApplication([])
plot = pyqtgraph.PlotWidget(background="w")
plot.plot([1, 2])
plot.show()
app.exec()
"""


class Screen:
    """A screen that is black until something is painted on it."""

    def __init__(self, display, frame_file, home):
        self._environment = os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "LEAFBENCH_HOME": str(home),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        # Xvfb keeps the screen in this file: a header, then four bytes a pixel.
        pixels = np.memmap(frame_file, np.uint8, "r")[-4 * WIDTH * HEIGHT :]
        self._watched = pixels.reshape(HEIGHT, WIDTH, 4)[::40, ::40, :3]

    def seconds_to_paint(self, command):
        while self._watched.any():
            time.sleep(0.01)
        start = time.perf_counter()
        with subprocess.Popen(command, env=self._environment, cwd=CHECKOUT) as program:
            try:
                while not self._watched.any():
                    assert program.poll() is None, f"{command} ended before it painted."
                    time.sleep(0.002)
                return time.perf_counter() - start
            finally:
                program.kill()


@pytest.fixture
def screen(tmp_path):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    options = f"-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -br -nocursor -noreset -nolisten tcp"
    command = ["Xvfb", *options.split(), "-fbdir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            yield Screen(display, tmp_path / "Xvfb_screen0", tmp_path / "home")
        finally:
            server.terminate()


@pytest.mark.timeout(600)
def test_the_window_is_up_about_as_soon_as_a_bare_one(screen, new_demo_folder):
    bundle = os.environ.get("LEAFBENCH_COMMAND")
    program = [bundle] if bundle else [sys.executable, "-m", "workbench"]
    commands = ([sys.executable, "-c", BARE], [*program, "--project", str(new_demo_folder)])
    # In turns, so that both meet the same machine. The first turn warms the caches.
    turns = [[screen.seconds_to_paint(each) for each in commands] for _ in range(RUNS + 1)]
    bare_s, ours_s = map(statistics.median, zip(*turns[1:], strict=True))
    print(
        f"\nFirst paint: {ours_s:.2f} s against a bare window's {bare_s:.2f} s, "
        f"{ours_s / bare_s:.2f} times as long (at most {TARGET:g})"
    )
    assert ours_s <= TARGET * bare_s
