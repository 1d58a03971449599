"""Files and folders dropped from the desktop."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFrame, QWidget


class DropTarget(QObject):
    """Makes a widget take dropped files, and outlines it while they hover over it."""

    dropped = Signal(list)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._outline = QFrame(widget)
        self._outline.setObjectName("dropOutline")
        self._outline.hide()
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.DragLeave, QEvent.Type.Drop):
            self._outline.hide()
        if not isinstance(event, QDropEvent) or not isinstance(watched, QWidget):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        # Never a move, after which the file manager would delete the originals.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # The file manager is frozen until this returns, and the receiver may open a dialog.
            QTimer.singleShot(0, self, lambda: self.dropped.emit(paths))
        else:
            self._outline.setGeometry(watched.rect())
            self._outline.raise_()
            self._outline.show()
        return True
