"""Shortcuts that act once, however long their key or pedal is held down."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

_QUICKER_THAN_A_FINGER_MS = 10


class Keys(QObject):
    """Binds shortcuts, and filters out their auto-repeat.

    X11 repeats a key as a release and a press at one instant. On a busy PC Qt misses some.
    """

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner = owner
        self._released_ms: dict[int, int] = {}
        self._repeating = False

    def bind(self, key: str, act: Callable[[], object]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self._owner, autoRepeat=False)
        shortcut.activated.connect(lambda: self._repeating or act())
        return shortcut

    def watch(self) -> None:
        """Call this once the owner is on screen."""
        self._owner.window().windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyRelease:
                self._released_ms[event.key()] = event.timestamp()
            else:
                released_ms = self._released_ms.get(event.key())
                self._repeating = (
                    released_ms is not None
                    and 0 <= event.timestamp() - released_ms < _QUICKER_THAN_A_FINGER_MS
                )
        return False
