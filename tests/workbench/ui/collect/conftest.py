import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog

from workbench.ui.collect.import_dialog import ImportDialog


class Analyst:
    """Works Collect in the real window, and waits for each step to finish."""

    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        window.go_to("collect")
        self.screen = window.workspace
        self.browser = self.screen.browser
        self.wait()

    @property
    def rows(self):
        return self.browser.table.rows

    @property
    def dialog(self):
        (dialog,) = [each for each in self.screen.findChildren(QDialog) if each.isVisible()]
        return dialog

    def wait(self, until=lambda: True):
        self._qtbot.wait(1)
        self._qtbot.waitUntil(lambda: until() and not self.window.context.jobs.busy, timeout=30_000)

    def press(self, *keys):
        self.window.activateWindow()
        self._qtbot.waitUntil(self.window.isActiveWindow)
        for key in keys:
            self._qtbot.keySequence(self.window, QKeySequence(key))
        self.wait()

    def select(self, *places):
        self.browser.table.select_rows(self.rows[place] for place in places)
        self.wait()

    def answer(self, text):
        dialog = self.dialog
        dialog.field.setText(text)
        dialog.ok_button.click()
        fault = dialog.fault.text() if dialog.isVisible() else ""
        self.wait()
        return fault

    def drop(self, *paths, on=None):
        content, target = QMimeData(), on or self.screen
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.DropAction.CopyAction, content, Qt.MouseButton.NoButton, Qt.KeyboardModifier(0)
        QApplication.sendEvent(target, QDragEnterEvent(QPointF(9, 9), *how))
        QApplication.sendEvent(target, QDropEvent(QPointF(9, 9), *how))
        self.wait(lambda: self.screen.findChild(ImportDialog))
        return self.dialog

    def confirm_import(self):
        button = self.dialog.import_button
        self.wait(button.isEnabled)
        button.click()
        self.wait()


@pytest.fixture
def collect(open_window, project, qtbot):
    """Open Collect on the project as it is now."""
    return lambda: Analyst(open_window(project), qtbot)
