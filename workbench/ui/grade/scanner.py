"""Every keystroke of a barcode reader passes here, wherever in Grade the focus is."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QWidget,
)

from workbench.bench.grade.scanning import Burst
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.number_edit import NumberEdit

_ENDINGS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_AltGr)


class Scanner(QObject):
    """Sends typing that no field wants to the `target` field, and keeps scans out of dialogs.

    A reader cannot aim, and ends with Enter or Tab. Text that was sent to the target is emitted as
    `scanned`; what a person typed into a field of their choice stays that field's own.
    `takes_weight` says whether a whole number that a machine sent to a field came from a scale.
    """

    scanned = Signal(str, bool)
    """The text, and whether it came at a person's pace."""
    refused = Signal(str)
    """Says that a scan came while a question was open."""

    def __init__(
        self,
        screen: QWidget,
        target: Callable[[], QLineEdit],
        takes_weight: Callable[[QLineEdit, str], bool],
    ) -> None:
        super().__init__(screen)
        self._screen, self._target, self._takes_weight = screen, target, takes_weight
        self._burst = Burst()
        self._stray = ""
        self._filling: QLineEdit | None = None
        self._open_list: QComboBox | None = None
        self._replaced = ""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        # A filter on the whole application would take every paint event through Python.
        app.focusChanged.connect(self._follow_focus)

    def guard_menus(self) -> None:
        """Cover the screen's menus, which take keys without taking the focus."""
        for menu in self._screen.findChildren(QMenu):
            menu.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(watched, QWidget)):
            return False
        if watched is not (QApplication.focusWidget() or watched) and not isinstance(
            watched, QMenu
        ):
            return False  # A key that the focused widget has passed up.
        at_ms = event.timestamp() or 1000 * time.monotonic()
        if event.type() == QEvent.Type.ShortcutOverride:
            # A space within a scan is no press of the Measure key.
            timed_space = event.key() == Qt.Key.Key_Space and event.timestamp()
            if timed_space and self._burst.is_live(at_ms):
                event.accept()
                return True
        elif event.type() == QEvent.Type.KeyPress and event.key() not in _MODIFIERS:
            return self._press(watched, event, at_ms)
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not self._filling and new is not None:
            self._filling = None
        if new is not None and self._screen in _lineage(new):
            new.installEventFilter(self)

    def _press(self, widget: QWidget, event: QKeyEvent, at_ms: float) -> bool:
        dialog = next((each for each in _lineage(widget) if isinstance(each, QDialog)), None)
        field, text = _field_of(widget), event.text()
        # AltGr arrives on Windows as Ctrl and Alt together.
        is_command = event.modifiers() & _COMMANDS not in (
            Qt.KeyboardModifier.NoModifier,
            _COMMANDS,
        )
        if text and text.isprintable() and not is_command:
            self._burst.add(text, at_ms, field.text() if field else "")
            return self._type_in_dialog(field, text) if dialog else self._type(widget, field, text)
        taken = event.key() in _ENDINGS and self._end(dialog, widget, field, at_ms)
        self._burst.clear()
        self._stray = ""
        if event.key() == Qt.Key.Key_Escape:
            self._filling = None
        return taken

    def _type(self, widget: QWidget, field: QLineEdit | None, text: str) -> bool:
        if field is None:
            if text.isspace():
                self._burst.clear()
                return False
            self._begin(text)
            return True
        if _takes_numbers(widget) and (parts := self._burst.leaves_number()):
            self._restore(field, parts[0])
            self._begin(parts[1])
            return True
        return False

    def _type_in_dialog(self, field: QLineEdit | None, text: str) -> bool:
        if field or (text.isspace() and not self._stray):
            return False
        self._stray += text
        return True

    def _end(
        self, dialog: QDialog | None, widget: QWidget, field: QLineEdit | None, at_ms: float
    ) -> bool:
        burst = self._burst
        if dialog:
            reason = getattr(dialog, "reason", None)
            if self._stray and not burst.is_live(at_ms) and reason and reason.isVisible():
                # A person typed this. It may still be a slow reader, so this Enter saves nothing.
                reason.setFocus()
                reason.insert(self._stray)
                return True
            no_place = field is reason or _takes_numbers(widget)
            is_code = burst.is_numeric_code if _takes_numbers(widget) else burst.is_code
            if field and no_place and is_code(at_ms):
                self._restore(field, burst.before)
                self._stray = burst.text
            if self._stray:
                self._refuse(dialog, self._stray)
            return bool(self._stray)
        if (
            field
            and _takes_numbers(widget)
            and burst.is_numeric_code(at_ms)
            and (burst.before or not self._takes_weight(field, burst.text))
        ):
            self._restore(field, burst.before)
            self._begin(burst.text)
            field = self._filling
        if field and field is self._filling:
            self._filling = None
            field.setModified(False)
            typed = not burst.is_live(at_ms)
            if not (typed and self._choose_typed(field)):
                self.scanned.emit(field.text(), typed)
            return True
        if field and field.isModified() and field.property("scannable"):
            field.returnPressed.emit()
            return True
        return False

    def _choose_typed(self, field: QLineEdit) -> bool:
        """Take what a person typed over an open list as the start of one of its lines, if it is."""
        box = self._open_list
        if box is None or (line := box.findText(field.text(), Qt.MatchFlag.MatchStartsWith)) < 0:
            return False
        field.setText(self._replaced)
        box.setCurrentIndex(line)
        box.activated.emit(line)
        return True

    def _begin(self, text: str) -> None:
        self._open_list = None
        if popup := QApplication.activePopupWidget():
            owner = popup.parentWidget()
            self._open_list = owner if isinstance(owner, QComboBox) else None
            popup.close()
        field = self._target()
        self._replaced = field.text()
        field.setFocus()
        field.selectAll()
        field.insert(text)
        self._filling = field

    def _restore(self, field: QLineEdit, text: str) -> None:
        field.setText(text)
        field.setModified(True)

    def _refuse(self, dialog: QDialog, text: str) -> None:
        words = self.tr("“{text}” was not taken: a question was open. Scan it again afterwards.")
        words = words.format(text=text)
        if isinstance(dialog, QMessageBox):
            dialog.setInformativeText(words)
        elif banner := dialog.findChild(Banner):
            banner.say(words, "warning")
        QApplication.beep()
        self.refused.emit(words)


def _lineage(widget: QWidget) -> list[QWidget]:
    parent = widget.parentWidget()
    return [widget, *(_lineage(parent) if parent else ())]


def _field_of(widget: QWidget) -> QLineEdit | None:
    if isinstance(widget, QComboBox | QAbstractSpinBox):
        return widget.findChild(QLineEdit)
    return widget if isinstance(widget, QLineEdit) else None


def _takes_numbers(widget: QWidget) -> bool:
    return isinstance(widget, NumberEdit | QAbstractSpinBox)
