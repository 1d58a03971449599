"""A scheme's grades and limits, as a table to type in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from workbench.bench.schemes import editing
from workbench.grading.limits import FactorSpec, GradeLimit
from workbench.grading.notation import OFFICIAL, write_limit
from workbench.grading.table import TableScheme
from workbench.ui.scheme_wording import SchemeWords

Change = Callable[[TableScheme], TableScheme]
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_MOST_SPARE_PX = 80


class _Cells(QAbstractTableModel):
    """The grade's name, a column for each factor, and the lot's uniformity."""

    typed = Signal(object)

    def __init__(self, scheme: TableScheme, parent: QTableView) -> None:
        super().__init__(parent)
        self.scheme = scheme

    def spec(self, column: int) -> FactorSpec | None:
        factors = self.scheme.factors
        return factors[column - 1] if 0 < column <= len(factors) else None

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.scheme.grades)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.scheme.factors) + 2

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or role != _Role.DisplayRole:
            return None
        if spec := self.spec(section):
            error = f"± {spec.error:g}" if spec.error else ""
            remarks = " ".join(filter(None, (spec.source, error, spec.unit)))
            return f"{SchemeWords().factor(spec.name)}\n{remarks}"
        return self.tr("Uniformity\nof the lot %") if section else self.tr("Grade\nbest first")

    def data(self, index: _Index, role: int = 0) -> Any:
        limit, spec = self._limit(index), self.spec(index.column())
        official = bool(limit and limit.official)
        if role in (_Role.DisplayRole, _Role.EditRole):
            if not index.column():
                return self.scheme.grades[index.row()].name
            text = write_limit(limit, spec.levels if spec else ())
            return f"{text} {OFFICIAL}" if official and role == _Role.DisplayRole else text
        if role == _Role.FontRole and (official or not index.column()):
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        return Qt.AlignmentFlag.AlignCenter if role == _Role.TextAlignmentRole else None

    def setData(self, index: _Index, value: Any, role: int = 0) -> bool:
        row, text = index.row(), str(value)
        if spec := self.spec(index.column()):
            self.typed.emit(lambda old: editing.with_limit(old, row, spec.name, text))
        else:
            change = editing.with_uniformity if index.column() else editing.with_grade_renamed
            self.typed.emit(lambda old: change(old, row, text))
        return True

    def _limit(self, index: _Index) -> GradeLimit | None:
        grade = self.scheme.grades[index.row()]
        if spec := self.spec(index.column()):
            return grade.limits.get(spec.name)
        return grade.uniformity if index.column() else None


class SchemeGrid(QTableView):
    """Shows a scheme, and emits what is typed as a `Change` for its owner to make."""

    change_wanted = Signal(object)

    def __init__(self, scheme: TableScheme) -> None:
        super().__init__()
        self._cells = _Cells(scheme, self)
        self._cells.typed.connect(self.change_wanted)
        self.setModel(self._cells)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(28)
        self.horizontalHeader().setHighlightSections(False)

    @property
    def row(self) -> int:
        """The current grade's place, or else the last one's."""
        return self.currentIndex().row() % self._cells.rowCount()

    @property
    def factor(self) -> FactorSpec | None:
        """The current column's factor, if it has one."""
        return self._cells.spec(self.currentIndex().column())

    def show_scheme(self, scheme: TableScheme) -> None:
        cells, old = self._cells, self._cells.scheme
        if (len(scheme.grades), scheme.factors) == (len(old.grades), old.factors):
            cells.scheme = scheme
            self.viewport().update()
        else:
            row, column = self.currentIndex().row(), self.currentIndex().column()
            cells.beginResetModel()
            cells.scheme = scheme
            cells.endResetModel()
            self.setCurrentIndex(cells.index(min(row, cells.rowCount() - 1), column))
        self._fit_columns()

    def go_to_row(self, row: int) -> None:
        self.setCurrentIndex(self._cells.index(row, max(self.currentIndex().column(), 0)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Delete:
            super().keyPressEvent(event)
            return
        for index in self.selectedIndexes():
            if index.column():
                self._cells.setData(index, "")

    def _fit_columns(self) -> None:
        """Fit the columns to their contents, and share the spare width among them."""
        self.resizeColumnsToContents()
        header = self.horizontalHeader()
        spare_px = max(self.viewport().width() - header.length(), 0) // header.count()
        for column in range(header.count()):
            self.setColumnWidth(column, self.columnWidth(column) + min(spare_px, _MOST_SPARE_PX))
