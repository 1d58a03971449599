import os
import shutil
import subprocess
import sys

import pytest

from instruments.errors import Problem
from workbench.project.project import Project
from workbench.ui.app import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about X11")

# Fails on two threads with a plot on screen, and asks to end once both failures were shown.
PROGRAM = """
import os, signal, sys, threading
from pathlib import Path
from PySide6.QtCore import QTimer
from workbench.ui import app, navigation
from workbench.ui.plots.base import Plot
from workbench.ui.workspace import Workspace

class Faulty(Workspace):
    def entered(self):
        sys.plot_left_alive = plot = Plot()
        plot.add_line([1, 2], [3, 4], "line")
        self.setCentralWidget(plot)
        self.steps = [self.end, threading.Thread(target=lambda: {}["key"]).start, lambda: 1 / 0]
        self.timer = QTimer(self, interval=20, timeout=self.step)
        self.timer.start()

    def step(self):
        banner = self.window().banner
        if len(self.steps) == 3 or (self.steps and banner.isVisible()):
            banner.clear()
            self.steps.pop()()

    def end(self):
        os.kill(os.getpid(), signal.SIGTERM)

    def closing(self):
        print("closed", [name for name in ("sklearn", "scipy", "cv2") if name in sys.modules])

navigation.WORKSPACES["grade"] = navigation.Entry("leaf", Faulty)
sys.exit(app.run(Path(sys.argv[1])))
"""


# Ends as Qt does at WM_ENDSESSION: one signal, and no return from the event loop.
LOG_OFF = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QMetaObject, QTimer
from instruments.lighting.drivers import LAMP_DRIVERS
from workbench.ui import app

class Scene:
    light = 0

def log_off():
    LAMP_DRIVERS["dollar"].simulate(scene := Scene()).switch(True)
    print(scene.light)
    QMetaObject.invokeMethod(app.application(), "aboutToQuit")
    print(scene.light, flush=True)
    os._exit(0)

QTimer.singleShot(0, app.application(), log_off)
app.run(Path(sys.argv[1]))
"""


def test_the_lamp_goes_off_when_windows_logs_off(tmp_path):
    ended = subprocess.run(
        [sys.executable, "-c", LOG_OFF, tmp_path / "no project"],
        env=os.environ | {"LEAFBENCH_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert [float(light) for light in ended.stdout.split()] == [1, 0], ended.stderr


def test_with_no_display_it_names_the_command_line(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(Problem, match=r"no display.*leafbench --help"):
        run(None)


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_on_x11_it_outlives_errors_and_ends_cleanly_on_a_signal(tmp_path):
    Project.create(tmp_path / "project").close()
    ended = subprocess.run(
        ["xvfb-run", "-a", sys.executable, "-c", PROGRAM, tmp_path / "project"],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb", "LEAFBENCH_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ended.returncode, ended.stdout) == (0, "closed []\n"), ended.stderr
    log = (tmp_path / "log" / "leafbench.log").read_text("utf-8")
    assert "ZeroDivisionError" in log
    assert "KeyError" in log


def test_the_hidden_windows_that_qt_owns_are_not_deleted_twice():
    program = """
from workbench.ui.app import application, destroy_windows
from workbench.ui.plots.base import Plot
app = application()
for _ in range(6):
    plot = Plot()
    plot.show()
    plot.grab()
    destroy_windows(app)
"""
    # With freed memory overwritten, a second deletion crashes every time.
    spoiling = os.environ | {"MALLOC_PERTURB_": "165"}
    assert subprocess.run([sys.executable, "-c", program], env=spoiling, timeout=60).returncode == 0
