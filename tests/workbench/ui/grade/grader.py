"""A grader at the window, who touches nothing but the keyboard."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

_PATIENCE_MS = 15_000


class Grader:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        self.screen, self.project = window.workspace, window.context.project
        self._clock_ms = 0
        self.wait_until(lambda: self.screen.started)

    @property
    def button(self):
        return self.screen.measure.button.text()

    @property
    def verdict(self):
        return self.screen.verdict_pane.verdict

    @property
    def entries(self):
        return self.project.history.of_lot(self.screen.controller.session.lot.id)

    def wait_until(self, condition=lambda: True):
        """Wait for the condition, and for all work to end."""
        jobs = self.window.context.jobs

        def reached():
            QApplication.processEvents()
            return bool(condition()) and not jobs.busy

        for _ in range(_PATIENCE_MS // 2):
            if reached():
                return
            # Not QTest.qWait, which keeps the GIL from the threads that are waited for.
            time.sleep(0.002)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        raise TimeoutError(self.screen.measure.step())

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), chord.key(), chord.keyboardModifiers())
            self.wait_until()

    def enter(self, text):
        """Type as a barcode reader does: with no pause, and Enter at the end."""
        for letter in text:
            QTest.keyClick(self._focus(), letter)
        self.press("Return")

    def type(self, text, ending="", gap_ms=120):
        """Type at a person's pace, by the keys' own times."""
        self._clock_ms += 1000
        for key in [*text, *filter(None, [ending])]:
            self._clock_ms += gap_ms
            code = Qt.Key(ord(key.upper())) if len(key) == 1 else QKeySequence(key)[0].key()
            self._focus()
            front = QApplication.activePopupWidget() or QApplication.activeWindow()
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(
                    kind, code, Qt.KeyboardModifier.NoModifier, key if len(key) == 1 else ""
                )
                event.setTimestamp(self._clock_ms)
                QApplication.sendEvent(front.windowHandle(), event)
        self.wait_until()

    def scan(self, text, ending="Return"):
        self.type(text, ending, gap_ms=8)

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def get_ready(self):
        """Do whatever the button asks before it will measure, and list what that was."""
        steps = []
        while self.button != "Measure":
            steps.append(self.button)
            assert len(steps) < 8, steps
            self.press("Space")
        return steps

    def measure(self, readings):
        self.press(*["Space"] * readings)
        return self.entries[-1]

    def measure_leaf(self, spec):
        """Lay this very leaf under the simulated camera, and press once."""
        controller = self.screen.controller
        self.wait_until(lambda: controller.acquisition and controller.acquisition.step().possible)
        controller.acquisition.bench.scene.place_leaf(spec)
        return self.measure(1)

    def drop(self, paths):
        content, target = QMimeData(), self.screen.centralWidget()
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = (Qt.DropAction.CopyAction, content, Qt.MouseButton.NoButton)
        how = (*how, Qt.KeyboardModifier.NoModifier)
        middle = QPointF(target.rect().center())
        QApplication.sendEvent(target, QDragEnterEvent(middle, *how))
        QApplication.sendEvent(target, QDropEvent(middle, *how))

    def _focus(self):
        """Hand the keyboard to the window in front, as a window manager would."""
        if popup := QApplication.activePopupWidget():
            return popup if isinstance(popup, QMenu) else QApplication.focusWidget() or popup
        front = QApplication.activeModalWidget() or self.window
        if QApplication.activeWindow() is not front:
            front.activateWindow()
            self._qtbot.waitUntil(lambda: QApplication.activeWindow() is front)
        return QApplication.focusWidget()
