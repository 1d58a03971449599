"""Samples as a grid of small pictures, made only for the tiles on screen."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from instruments.errors import Problem
from workbench.bench.thumbnails import Thumbnail, make_thumbnail
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.ui.icons import icon
from workbench.ui.jobs import Jobs
from workbench.ui.theme import theme
from workbench.ui.widgets.pictures import SHARPNESS, picture
from workbench.ui.widgets.table import RowTable

# At 125 kB each, and more than a 4K screen shows at once.
MOST_KEPT = 800
_PICTURE_PX = 88
_LINE_PX = 16
_TILE = QSize(_PICTURE_PX + 24, _PICTURE_PX + 2 * _LINE_PX + 16)
_Index = QModelIndex | QPersistentModelIndex


class ThumbnailGrid(QListView):
    """Another view of a table's rows, with the same order and the same selection."""

    def __init__(self, jobs: Jobs, table: RowTable[SampleRow]) -> None:
        super().__init__()
        self.pictures: OrderedDict[object, QPixmap] = OrderedDict()
        self.dataset: StoredDataset | None = None
        self._jobs = jobs
        self._table = table
        self._missing: list[SampleRow] = []
        self._making = False
        self.setModel(table.model())
        self.setSelectionModel(table.selectionModel())
        self.setItemDelegate(_Tiles(self, self._paint_tile))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._missing = []
        super().paintEvent(event)
        if self._missing and self.dataset and not self._making:
            self._making = True
            look = partial(_make_thumbnails, self.dataset, self._missing[:4])
            self._jobs.run(self, lambda _: look(), self._keep)

    def _keep(self, thumbnails: dict[object, Thumbnail]) -> None:
        self._making = False
        for key, thumbnail in thumbnails.items():
            self.pictures[key] = picture(thumbnail, _PICTURE_PX)
        while len(self.pictures) > MOST_KEPT:
            self.pictures.popitem(last=False)
        self.viewport().update()

    def _paint_tile(self, painter: QPainter, tile: QRect, place: int, selected: bool) -> None:
        row, colour = self._table.rows[place], theme().live_colour
        square = QRect(tile.left() + 12, tile.top() + 8, _PICTURE_PX, _PICTURE_PX)
        if selected:
            painter.setPen(colour("accent"))
            painter.setBrush(colour("accent_soft"))
            painter.drawRoundedRect(tile.adjusted(2, 2, -2, -2), 6, 6)
        painter.setOpacity(0.35 if row.excluded else 1)
        if (key := _key(self.dataset, row)) in self.pictures:
            self.pictures.move_to_end(key)
            painter.drawPixmap(square.topLeft(), self.pictures[key])
        else:
            self._missing.append(row)
            painter.fillRect(square, colour("hover"))
        painter.setOpacity(1)
        if row.excluded:
            icon("eye-slash").paint(painter, square.adjusted(28, 28, -28, -28))
        if row.simulated:
            mark = square.adjusted(0, _PICTURE_PX - _LINE_PX, 0, 0)
            painter.fillRect(mark, colour("warning_soft"))
            self._write(painter, mark, self.tr("Simulated"), "warning")
        line = QRect(tile.left() + 5, square.bottom() + 3, tile.width() - 10, _LINE_PX)
        self._write(painter, line, row.label or "–", "text")  # noqa: RUF001
        self._write(painter, line.translated(0, _LINE_PX), row.name, "muted")

    def _write(self, painter: QPainter, line: QRect, text: str, tone: str) -> None:
        font = self.font()
        font.setPixelSize(12 if tone == "text" else 11)
        painter.setFont(font)
        painter.setPen(theme().live_colour(tone))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, line.width())
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, fitted)


class _Tiles(QStyledItemDelegate):
    def __init__(
        self, parent: QListView, paint: Callable[[QPainter, QRect, int, bool], None]
    ) -> None:
        super().__init__(parent)
        self._paint = paint

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return _TILE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        self._paint(painter, option.rect, index.row(), selected)
        painter.restore()


def _key(dataset: StoredDataset | None, row: SampleRow) -> object:
    return dataset and dataset.id, row.id, row.spectra, row.photos


def _make_thumbnails(dataset: StoredDataset, rows: Sequence[SampleRow]) -> dict[object, Thumbnail]:
    thumbnails = {}
    for row in rows:
        try:
            thumbnails[_key(dataset, row)] = make_thumbnail(
                dataset.sample(row.id), SHARPNESS * _PICTURE_PX
            )
        except Problem as problem:
            thumbnails[_key(dataset, row)] = Thumbnail(fault=str(problem))
    return thumbnails
