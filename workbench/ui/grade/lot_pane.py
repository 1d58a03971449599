"""The lot so far: its overall grade, its distribution and its samples."""

from __future__ import annotations

import re

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.bench.grade.lot_lines import Line, LotLines
from workbench.bench.report.lot_summary import LotSummary, summarise_lot
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.ui.icons import STATUS_ICONS, icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.records.lot_exports import LotExportButton
from workbench.ui.theme import STATUS_TONES, theme
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Badge, CutLabel, Label, SimulatedBadge
from workbench.ui.wording import status_text
from workbench.ui.workspace import Context

_BAR_ROW_PX = 17
_MOST_BARS = 12
_LEAST_WIDTH_PX = 296


class LotPane(QWidget):
    """The lot's summary above the list of its samples, newest first."""

    chosen = Signal(object)
    """The `Entry` that the grader turned to."""
    filled = Signal()

    def __init__(self, context: Context, close_or_reopen: OnClick, records: OnClick) -> None:
        super().__init__()
        self._project = context.project
        self._reader = NewestWorker(context.jobs, self, self._show)
        self._lot: Lot | None = None
        self._lines: LotLines | None = None
        self._marked = ""
        self.summary: LotSummary | None = None
        self.overall = CutLabel(kind="title")
        self.counts = Label(tone="muted", wrap=True)
        self.closed = Badge(self.tr("Closed"))
        self.simulated = SimulatedBadge()
        self._bars = _Bars()
        self.table = RowTable[Line](
            [
                Column(self.tr("No."), lambda line: line.number, icon=_symbol),
                Column(self.tr("Grade"), _grade_text),
                Column(self.tr("Sample"), lambda line: line.entry.sample_name, _short_name),
            ],
            empty_text=self.tr("Graded samples appear here."),
            key=lambda line: line.entry.sample_id,
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Names of samples differ at their end.
        self.table.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.table.selection_changed.connect(self._choose)
        self.export = LotExportButton(context)
        self.close_lot = Button("", close_or_reopen)
        self.records = Button(self.tr("Records"), records)
        title = Label(self.tr("Overall grade"), "caption", "muted")
        card = Card(
            row((title, 1), self.closed, self.simulated), self.overall, self.counts, self._bars
        )
        card.body.setSpacing(4)
        card.body.setContentsMargins(16, 12, 16, 12)
        buttons = row(self.export, self.records, self.close_lot, gap=6)
        self.setLayout(column(card, (self.table, 1), buttons))
        # Or short captions, as in Chinese, would leave the samples' names no room.
        self.table.setMinimumWidth(_LEAST_WIDTH_PX)
        self.follow(None)

    def follow(self, lot: Lot | None) -> None:
        """Show a lot as it is on disk now."""
        self._lot, project = lot, self._project
        self.export.set_lot(lot)
        is_closed = lot is not None and not lot.is_open
        self.closed.setVisible(is_closed)
        self.close_lot.setText(self.tr("Reopen") if is_closed else self.tr("Close lot"))
        self.close_lot.setEnabled(lot is not None)
        if lot is None:
            self._show((None, []))
            return
        if self._lines is None or self._lines.lot_id != lot.id:
            self._lines = LotLines(project.history, lot.id)
        lines = self._lines
        self._reader.run(lambda _: (summarise_lot(project, lot.id), lines.newest_first()))

    def mark(self, entry: Entry | None) -> None:
        """Select an entry, now or as soon as it is listed."""
        self._marked = entry.sample_id if entry else ""
        self._select_marked()

    def move_by(self, lines: int) -> None:
        if rows := self.table.rows:
            place = self.table.currentIndex().row() + lines
            self.table.select_rows([rows[min(max(place, 0), len(rows) - 1)]])

    def _select_marked(self) -> None:
        lines = [line for line in self.table.rows if line.entry.sample_id == self._marked]
        self.table.select_rows(lines)

    def _choose(self) -> None:
        for line in self.table.selected_rows():
            if line.entry.sample_id != self._marked:
                self.chosen.emit(line.entry)

    def _show(self, found: tuple[LotSummary | None, list[Line]]) -> None:
        summary, lines = found
        if (summary and summary.lot.id) != (self._lot and self._lot.id):
            return
        self.summary = summary
        self.overall.setText(self._overall_text(summary) if summary else "—")
        self.counts.setText(self._counts_text(summary) if summary else self.tr("No lot is open."))
        self.simulated.setVisible(bool(summary and summary.simulated))
        self._bars.set_counts(dict(summary.grades) if summary else {})
        self.table.clearSelection()
        self.table.set_rows(lines)
        self.table.setColumnWidth(0, 46 + 9 * len(str(len(lines))))
        self.table.setColumnWidth(1, 136)
        self.table.setColumnWidth(2, 40)
        self._select_marked()
        self.filled.emit()

    def _overall_text(self, summary: LotSummary) -> str:
        if summary.tied and not summary.grade:
            return self.tr("Tie: {grades}").format(grades=" / ".join(summary.tied))
        return summary.grade or "—"

    def _counts_text(self, summary: LotSummary) -> str:
        parts = [self.tr("Graded: {count}").format(count=summary.graded)]
        if summary.waiting:
            parts.append(self.tr("To settle: {count}").format(count=summary.waiting))
        if summary.refused:
            parts.append(self.tr("Refused: {count}").format(count=summary.refused))
        return " · ".join(parts)


def _short_name(name: str) -> str:
    """A measured sample is named by its date and time, and the column has room for the time."""
    return re.sub(r"^\d{4}-\d\d-\d\d (?=\d\d:)", "", name)


def _grade_text(line: Line) -> str:
    return line.entry.final_grade or status_text(line.entry.verdict.status)


def _symbol(line: Line) -> QIcon:
    if line.entry.decision:
        return icon("user-circle", "success")
    status = line.entry.verdict.status
    return icon(STATUS_ICONS[status], STATUS_TONES[status])


class _Bars(QWidget):
    """The grades that occur, in the scale's order; of too many, the commonest."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}

    def set_counts(self, counts: dict[str, int]) -> None:
        commonest = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_BARS]
        self._counts = {grade: n for grade, n in counts.items() if n and grade in commonest}
        self.setFixedHeight(_BAR_ROW_PX * len(self._counts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        name_px, count_px = int(0.44 * self.width()), 40
        bar_px = self.width() - name_px - count_px
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            for place, (grade, count) in enumerate(self._counts.items()):
                line = QRectF(0, place * _BAR_ROW_PX, self.width(), _BAR_ROW_PX)
                name = self.fontMetrics().elidedText(
                    grade, Qt.TextElideMode.ElideRight, name_px - 6
                )
                painter.drawText(line, middle, name)
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, str(count))
                length_px = max(2, bar_px * count / max(self._counts.values()))
                bar = QRectF(name_px, line.top() + 4, length_px, _BAR_ROW_PX - 8)
                painter.fillRect(bar, theme().live_colour("accent_fill"))
