"""A sortable, read-only table over any objects, which looks only at the rows on screen."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from workbench.ui.theme import MARGIN, theme
from workbench.ui.widgets.text import plain_tooltip

Row = TypeVar("Row")
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_DIGITS = re.compile(r"(\d{1,18})")
_WIDEST_FITTED_COLUMN = 320


@dataclass(frozen=True)
class Column(Generic[Row]):
    """`value` gives what a row is sorted by, and `text` words it. `None` is an empty cell."""

    title: str
    value: Callable[[Row], Any]
    text: Callable[[Any], str] = str
    numeric: bool = False
    icon: Callable[[Row], QIcon | None] | None = None


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Any] = []

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            if role == _Role.DisplayRole:
                return self.columns[section].title
            if role == _Role.TextAlignmentRole:
                return _alignment(self.columns[section])
        return None

    def data(self, index: _Index, role: int = 0) -> Any:
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            value = column.value(row)
            text = "" if value is None else column.text(value)
            return text if role == _Role.DisplayRole else plain_tooltip(text)
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        return column.icon(row) if role == _Role.DecorationRole and column.icon else None


class RowTable(QTableView, Generic[Row]):
    """Rows keep their given order until a header is clicked.

    `key` tells which rows are the same after `set_rows`, so that they stay selected.
    """

    selection_changed = Signal()
    row_activated = Signal(object)
    resized = Signal()

    def __init__(
        self,
        columns: Sequence[Column[Row]],
        *,
        empty_text: str = "",
        multiple: bool = False,
        key: Callable[[Row], object] = id,
    ) -> None:
        super().__init__()
        self._model = _Model(columns, self)
        self._given: list[Row] = []
        self._key = key
        self.empty_text = empty_text
        self.setModel(self._model)
        modes = self.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if multiple else modes.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(30)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.activated.connect(self._activate)

    @property
    def rows(self) -> Sequence[Row]:
        """The rows in the order shown."""
        return self._model.rows

    def set_rows(self, rows: Iterable[Row]) -> None:
        """Show these rows, keeping the sort order and the selection."""
        first_filling = not self._given
        self._given = list(rows)
        self._arrange()
        if first_filling:
            self.resizeColumnsToContents()

    def set_columns(self, columns: Sequence[Column[Row]]) -> None:
        """Show other columns. Sorting goes on only by a column that has kept its place."""
        header, before = self.horizontalHeader(), self._model.columns
        pairs = enumerate(zip(before, columns, strict=False))
        kept = [place for place, (old, new) in pairs if old.title == new.title]
        if header.sortIndicatorSection() not in kept:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._arrange_in(columns)

    def fit_columns(self) -> None:
        """Fit the columns to their contents again. The last goes on filling the room."""
        for column in range(len(self._model.columns) - 1):
            self.resizeColumnToContents(column)

    def squeeze_columns(self) -> None:
        """Fit the columns, and then cut the widest until none is out of view."""
        header, room_px = self.horizontalHeader(), self.viewport().width()
        fitted = sorted(
            (max(self.sizeHintForColumn(column), header.sectionSizeHint(column)), column)
            for column in range(header.count())
            if not self.isColumnHidden(column)
        )
        header.setStretchLastSection(False)
        for done, (width_px, column) in enumerate(fitted):
            self.setColumnWidth(column, min(width_px, room_px // (len(fitted) - done)))
            room_px -= self.columnWidth(column)
        header.setStretchLastSection(True)

    def selected_rows(self) -> list[Row]:
        """The selected rows in the order shown."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.rows[place] for place in sorted(places)]

    def select_rows(self, rows: Iterable[Row]) -> None:
        """Select these rows and no others, and make the first the current one."""
        keys = set(map(self._key, rows))
        places = [place for place, row in enumerate(self.rows) if self._key(row) in keys]
        chosen = set(places)
        starts = [place for place in places if place - 1 not in chosen]
        ends = [place for place in places if place + 1 not in chosen]
        selection, index = QItemSelection(), self._model.index
        for start, end in zip(starts, ends, strict=True):
            selection.select(index(start, 0), index(end, len(self._model.columns) - 1))
        flags = QItemSelectionModel.SelectionFlag
        if places:
            self.selectionModel().setCurrentIndex(index(places[0], 0), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def sizeHintForColumn(self, column: int) -> int:
        return min(super().sizeHintForColumn(column) + MARGIN, _WIDEST_FITTED_COLUMN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme().live_colour("muted"))
                area = self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, flags, self.empty_text)

    def _arrange(self) -> None:
        self._arrange_in(self._model.columns)

    def _arrange_in(self, columns: Sequence[Column[Row]]) -> None:
        header, rows = self.horizontalHeader(), self._given
        if 0 <= (section := header.sortIndicatorSection()) < len(columns):
            value = columns[section].value
            falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=lambda row: _natural(value(row)), reverse=falling)
        selected = self.selected_rows()
        self._model.beginResetModel()
        self._model.columns, self._model.rows = columns, rows
        self._model.endResetModel()
        if selected:
            self.select_rows(selected)
            if not self.selectionModel().hasSelection():
                self.selection_changed.emit()

    def _activate(self, index: QModelIndex) -> None:
        self.row_activated.emit(self.rows[index.row()])


def _alignment(column: Column[Any]) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def _natural(value: Any) -> tuple[int, Any]:
    """Order "leaf 2" before "Leaf 10", and empty cells after both."""
    if isinstance(value, str):
        parts = _DIGITS.split(value.casefold())
        return 1, [int(part) if place % 2 else part for place, part in enumerate(parts)]
    return (2, 0) if value is None or value != value else (0, value)
