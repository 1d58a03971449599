import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFontDatabase

from instruments.errors import Problem
from workbench.assets import RESOURCES
from workbench.station import Station
from workbench.ui.app import application
from workbench.ui.jobs import Jobs, collect_garbage_on_gui_thread
from workbench.ui.language import set_language
from workbench.ui.theme import theme
from workbench.ui.widgets import dialogs
from workbench.ui.window import MainWindow
from workbench.ui.workspace import Context


@pytest.fixture(scope="session")
def _themed_app(qapp):
    if sys.platform == "win32":
        # There Qt's offscreen plugin, unlike its own, opens no font under a non-ASCII path.
        for font in (RESOURCES / "fonts").glob("*.ttf"):
            QFontDatabase.addApplicationFontFromData(font.read_bytes())
    collect_garbage_on_gui_thread(application())
    return qapp


@pytest.fixture(autouse=True)
def app(_themed_app, answers):
    """The application in the light theme and English. A test must leave no thread or window."""
    threads = set(threading.enumerate())
    windows = set(_themed_app.topLevelWidgets())
    theme().choose("light")
    yield _themed_app
    _themed_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    set_language("en")
    left = [each for each in _themed_app.topLevelWidgets() if each.isVisible()]
    left = [each for each in left if each not in windows]
    names = [type(each).__name__ for each in left]
    for each in left:
        each.deleteLater()
    _themed_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    running = [each.name for each in set(threading.enumerate()) - threads if not each.daemon]
    assert not names, "windows were left open; hand them to the `show` fixture"
    assert not running, "threads were left running"


class Answers:
    """Stands in for the user at dialogs. An unexpected dialog fails the test."""

    def __init__(self):
        self.waiting = []
        self.asked = []

    def give(self, *answers):
        """Queue a path, a list of paths or None for a file dialog, and a bool for a message."""
        self.waiting += answers

    def pick(self, dialog):
        answer = self._next(dialog, dialog.windowTitle())
        return answer if isinstance(answer, list) else [answer] if answer else []

    def ask(self, box):
        return self._next(box, box.text())

    def _next(self, dialog, words):
        dialog.deleteLater()
        self.asked.append(words)
        assert self.waiting, f"unexpected dialog: {words}"
        return self.waiting.pop(0)


@pytest.fixture
def answers(monkeypatch):
    answers = Answers()
    monkeypatch.setattr(dialogs, "_pick", answers.pick)
    monkeypatch.setattr(dialogs, "_ask", answers.ask)
    return answers


@pytest.fixture
def show(app):
    """Show a widget as a window, give it back, and destroy it after the test."""
    shown = []

    def show(widget):
        shown.append(widget)
        widget.show()
        app.processEvents()
        return widget

    yield show
    for widget in shown:
        widget.deleteLater()


@pytest.fixture
def jobs(app):
    jobs = Jobs()
    yield jobs
    jobs.stop()


@pytest.fixture
def context(app, project, station):
    """For a panel or workspace on its own. A problem that it would show fails the test."""
    context = Context(project, station)
    problems = []
    context.problem_raised.connect(problems.append)
    context.problems = problems
    yield context
    context.jobs.stop()
    assert not problems, "if these were expected, take them from context.problems"


@pytest.fixture
def idle(context, qtbot):
    """Wait until the context's jobs, and those that they led to, have ended."""
    return lambda: qtbot.waitUntil(lambda: not context.jobs.busy, timeout=60_000)


@pytest.fixture
def open_window(app, station, qtbot):
    """Open main windows at 1366 x 768, as after a restart. An unexpected error fails the test."""
    windows, unexpected = [], []

    class WatchedWindow(MainWindow):
        def show_problem(self, error):
            if not isinstance(error, Problem):
                unexpected.append(error)
            super().show_problem(error)

    def open_window(project=None):
        window = WatchedWindow(Station() if windows else station)
        windows.append(window)
        window.set_project(project)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_window
    for window in windows:
        window.shut_down()
        window.deleteLater()
    if unexpected:
        raise unexpected[0]


@pytest.fixture
def window(open_window, project):
    """The main window on an empty project."""
    return open_window(project)
