"""The classes of a dataset: how many samples each has, and the key that labels with it."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.ui.theme import class_style, theme

# The keyboard's top two rows.
LABEL_KEYS = "1234567890QWERTYUIOP"
_ROW_PX = 21
_ROWS_IN_SIGHT = 12
_Index = QModelIndex | QPersistentModelIndex


class ClassList(QListWidget):
    """A row for each class: its key, its name, and its count over a bar."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.balance: list[tuple[str, int]] = []
        self.most = 1
        self.keyed: list[str] = []
        self.setItemDelegate(_Rows(self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFixedWidth(208)
        self.setAccessibleName(self.tr("Classes"))
        self.clicked.connect(lambda index: self.chosen.emit(self.balance[index.row()][0]))

    def show_balance(self, balance: Mapping[str, int], *, keep_keys: bool) -> None:
        """Show each class with its count. Those that keep no key take the next ones, in order."""
        names = list(balance)
        self.keyed = list(dict.fromkeys([*(self.keyed if keep_keys else ()), *names]))
        if names != [name for name, _ in self.balance]:
            self.clear()
            self.addItems(names)
            self.setMinimumHeight(min(len(names), _ROWS_IN_SIGHT) * _ROW_PX + 8)
        self.balance = list(balance.items())
        self.most = max([1, *balance.values()])
        self.viewport().update()

    def choose(self, key_place: int) -> None:
        if key_place < len(self.keyed) and self.keyed[key_place] in dict(self.balance):
            self.chosen.emit(self.keyed[key_place])


class _Rows(QStyledItemDelegate):
    def __init__(self, classes: ClassList) -> None:
        super().__init__(classes)
        self._classes = classes

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, _ROW_PX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        place, line, colour = index.row(), option.rect, theme().live_colour
        name, count = self._classes.balance[place]
        cap = QRect(line.left() + 3, line.top() + 2, 19, _ROW_PX - 4)
        room = line.adjusted(27, 2, -3, -2)
        tint = QColor(class_style(place).colour)
        tint.setAlpha(70)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(line, colour("hover"))
        bar_px = round(room.width() * count / self._classes.most)
        painter.fillRect(QRect(room.left(), room.top(), bar_px, room.height()), tint)
        middle, text = Qt.AlignmentFlag.AlignVCenter, room.adjusted(4, 0, -4, 0)
        painter.setPen(colour("text"))
        fitted = option.fontMetrics.elidedText(name, Qt.TextElideMode.ElideRight, text.width() - 40)
        painter.drawText(text, middle, fitted)
        painter.drawText(text, middle | Qt.AlignmentFlag.AlignRight, str(count))
        if (key_place := self._classes.keyed.index(name)) < len(LABEL_KEYS):
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, LABEL_KEYS[key_place])
            painter.setPen(colour("outline"))
            painter.drawRoundedRect(cap, 4, 4)
        painter.restore()
