import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workbench.ui import projects
from workbench.ui.window import MainWindow


def test_space_leaves_the_demo_building_and_esc_cancels_it(open_window, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(projects, "_build_demo", lambda *_: finish.wait(10))
    window = open_window()
    window.projects.open_demo()
    job = window.progress.job
    for key, cancelled in ((Qt.Key.Key_Space, False), (Qt.Key.Key_Escape, True)):
        QTest.keyClick(QApplication.focusWidget() or window, key)
        assert job.stopping.is_set() is cancelled
    finish.set()


def test_the_first_window_leaves_room_for_its_title_bar(station):
    window = MainWindow(station)
    assert window.height() <= window.screen().availableSize().height() - 40
    window.shut_down()
    window.deleteLater()
