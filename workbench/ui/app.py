"""Starting the window, keeping it running through errors, and ending cleanly."""

import logging
import os
import signal
import sys
import threading
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication
from shiboken6 import createdByPython

from instruments.errors import Problem
from instruments.lighting.lamp import close_lamps_at_once, guard_against_signals
from workbench import __version__
from workbench.home import user_folder
from workbench.station import Station
from workbench.ui.icons import application_icon
from workbench.ui.jobs import collect_garbage_on_gui_thread
from workbench.ui.widgets.dialogs import tell
from workbench.ui.window import MainWindow

log = logging.getLogger(__name__)


def run(project_folder: Path | None = None, *, demo: bool = False) -> int:
    """Open the window on a project, the demo, or else the last project; give the exit status."""
    _require_display()
    _start_logging()
    app = application()
    collect_garbage_on_gui_thread(app)
    try:
        station = Station()
    except Problem as problem:
        # A program started from the desktop has no console to say it on.
        if getattr(sys, "frozen", False):
            tell(None, str(problem))
        raise
    window = MainWindow(station)
    _show_uncaught_errors(window)
    _quit_on_signals(app)
    guard_against_signals()  # Lamps are connected on workers, which may not set handlers.
    # At log-off and shutdown, Windows ends the process after this signal: `exec` never returns.
    app.aboutToQuit.connect(close_lamps_at_once)
    folder = project_folder or station.settings.last_project
    try:
        if folder and not demo:
            window.projects.open(folder)
        elif demo or not station.settings.grading_only:
            window.projects.open_demo()
    except Exception as error:  # noqa: BLE001
        window.show_problem(error)
    window.show()
    try:
        return app.exec()
    finally:
        sys.excepthook, threading.excepthook = sys.__excepthook__, threading.__excepthook__
        window.shut_down()
        destroy_windows(app)


def application() -> QApplication:
    """Give the one QApplication, making it if need be."""
    app = QApplication.instance() or QApplication(["leafbench"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Leafbench")
    app.setApplicationDisplayName("Leafbench")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("leafbench")
    app.setWindowIcon(application_icon())
    return app


def destroy_windows(app: QApplication) -> None:
    """A pyqtgraph plot that is still alive when the interpreter exits crashes it on X11."""
    for widget in app.topLevelWidgets():
        # A plot's layout owns a hidden window of Qt's making, and would delete it a second time.
        if widget.parent() is None and createdByPython(widget):
            widget.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _require_display() -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Problem(
            "There is no display to open the window on. "
            "The command line does the same work without one: see `leafbench --help`."
        )


def _start_logging() -> None:
    folder = user_folder("log")
    handler: logging.Handler
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            folder / "leafbench.log", maxBytes=2_000_000, backupCount=3, encoding="utf-8"
        )
    except OSError:
        handler = logging.StreamHandler()
    logging.basicConfig(
        level=logging.INFO,
        format="%(asctime)s %(levelname)s %(threadName)s %(name)s: %(message)s",
        handlers=[handler],
    )
    logging.captureWarnings(True)
    qInstallMessageHandler(_log_qt_message)
    log.info("Leafbench %s starts", __version__)


def _log_qt_message(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    logging.getLogger("qt").warning(text)
    if kind == QtMsgType.QtFatalMsg:
        # Qt would abort next. In practice this is a display that cannot be reached.
        where = user_folder("log")
        print(
            f"The window could not be opened; the log in {where} says why. "
            "The command line needs no display: see `leafbench --help`.",
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)


def _show_uncaught_errors(window: MainWindow) -> None:
    def report(kind: type, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is not None:
            window.jobs.post(window, partial(window.show_problem, error))

    sys.excepthook = report
    threading.excepthook = lambda args: report(args.exc_type, args.exc_value, args.exc_traceback)


def _quit_on_signals(app: QApplication) -> None:
    # Python handles a signal only when it next runs, which the garbage timer sees to.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, app, partial(app.exit, 0)))
