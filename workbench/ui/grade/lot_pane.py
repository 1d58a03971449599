"""The lot so far: its overall grade, its distribution and its samples."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.bench.grade.lot_lines import Line, LotLines
from workbench.bench.report.lot_summary import LotSummary, summarise_lot
from workbench.bench.report.lot_values import LotValue, lot_values
from workbench.project.belt_runs import BeltRun
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.ui.formats import number, percent
from workbench.ui.grade.sample_names import listed_name
from workbench.ui.grade.verdict_view import look_of
from workbench.ui.grade_names import grade_text
from workbench.ui.icons import icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.record_wording import RESULT_TONES, RecordWords, kilograms, money
from workbench.ui.records.lot_exports import LotExportButton
from workbench.ui.reports.printing import print_pages
from workbench.ui.theme import theme
from workbench.ui.value_wording import ValueWords
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Badge, Label, SimulatedBadge, plain_caption
from workbench.ui.wording import status_text
from workbench.ui.workspace import Context
from workbench.verdicts import decimal_places

_BAR_ROW_PX = 17
_MOST_BARS = 12
_MOST_MEANS = 6
_LEAST_WIDTH_PX = 296


class _Found(NamedTuple):
    summary: LotSummary | None = None
    lines: tuple[Line, ...] = ()
    belt_runs: tuple[BeltRun, ...] = ()


class LotPane(QWidget):
    """The lot's summary above the list of its samples, newest first."""

    chosen = Signal(object)
    """The `Entry` that the grader turned to."""
    filled = Signal()

    def __init__(
        self, context: Context, close_or_reopen: OnClick, records: OnClick, describe: OnClick
    ) -> None:
        super().__init__()
        self._context = context
        self._reader = NewestWorker(context.jobs, self, self._show)
        self._lot: Lot | None = None
        self._lines: LotLines | None = None
        self._marked = ""
        self.summary: LotSummary | None = None
        self.overall = Label(kind="title", wrap=True)
        self.overall.setMinimumWidth(1)
        self.title = Label(kind="caption")
        self.result = Badge()
        self.deciding = Label(kind="caption", wrap=True)
        self.belt = Label(kind="caption", tone="muted", wrap=True)
        self.supplier = Button("", describe, icon_name="pencil-simple")
        self.supplier.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.counts = Label(tone="muted", wrap=True)
        self.means = Label(wrap=True)
        self.closed = Badge()
        self.simulated = SimulatedBadge()
        self._bars = _Bars()
        self._first_number = ""
        self.table = RowTable[Line](
            self._columns(),
            empty_text=self.tr("Graded samples appear here."),
            key=lambda line: line.entry.sample_id,
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Names of samples differ at their end, and grades often at their start.
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.selection_changed.connect(self._choose)
        self.export = LotExportButton(context)
        self.close_lot = Button("", close_or_reopen)
        self.records = Button(self.tr("Records"), records)
        card = Card(
            row((self.title, 1), self.closed, self.simulated),
            self.overall,
            self.counts,
            row(self.result, (self.deciding, 1)),
            self._bars,
            self.means,
            self.belt,
        )
        card.body.setSpacing(4)
        card.body.setContentsMargins(16, 12, 16, 12)
        buttons = row(self.export, self.records, self.close_lot, gap=6)
        self.setLayout(column(self.supplier, card, (self.table, 1), buttons))
        # Or short captions, as in Chinese, would leave the samples' names no room.
        self.table.setMinimumWidth(_LEAST_WIDTH_PX)
        self.follow(None)

    def follow(self, lot: Lot | None, described: bool = False) -> None:
        """Show a lot as it is on disk now; if it is `described`, with its supplier."""
        self._lot, project = lot, self._context.project
        self.export.set_lot(lot)
        is_closed = lot is not None and not lot.is_open
        self.closed.setVisible(is_closed)
        self.closed.setText(RecordWords().status(lot.status) if lot else "")
        self.close_lot.setText(self.tr("Reopen") if is_closed else self.tr("Close lot"))
        self.close_lot.setEnabled(lot is not None)
        self.supplier.setVisible(lot is not None and described)
        self.supplier.setEnabled(not is_closed)
        supplier = (lot and lot.details.supplier) or self.tr("Enter the supplier")
        self.supplier.setText(plain_caption(f"{supplier} (Ctrl+L)"))
        if lot is None:
            self._show(_Found())
            return
        if self._lines is None or self._lines.lot_id != lot.id:
            self._lines = LotLines(project.history, lot.id)
        lines = self._lines
        self._reader.run(
            lambda _: _Found(
                summarise_lot(project, lot.id),
                tuple(lines.newest_first()),
                tuple(project.belt_runs.of_lot(lot.id)),
            )
        )

    def mark(self, entry: Entry | None) -> None:
        """Select an entry, now or as soon as it is listed."""
        self._marked = entry.sample_id if entry else ""
        self._select_marked()

    def offer_documents(self) -> None:
        """Open the menu of the lot's documents, with the first one chosen."""
        if self.export.isEnabled():
            menu = self.export.menu()
            menu.popup(self.export.mapToGlobal(QPoint(0, -menu.sizeHint().height())))
            menu.setActiveAction(self.export.commands["print_certificate"])

    def print_ticket(self, entry: Entry) -> None:
        from workbench.ui.reports.tickets import Tickets

        context, tickets = self._context, Tickets()
        context.jobs.run(
            self,
            lambda _: tickets.pages(
                summarise_lot(context.project, entry.lot_id), [entry], context.station.settings
            ),
            lambda pages: print_pages(self, context.show_problem, pages),
        )

    def move_by(self, lines: int) -> None:
        if rows := self.table.rows:
            place = self.table.currentIndex().row() + lines if self.table.selected_rows() else 0
            self.table.select_rows([rows[min(max(place, 0), len(rows) - 1)]])

    def _select_marked(self) -> None:
        lines = [line for line in self.table.rows if line.entry.sample_id == self._marked]
        self.table.select_rows(lines)

    def _choose(self) -> None:
        for line in self.table.selected_rows():
            if line.entry.sample_id != self._marked:
                self.chosen.emit(line.entry)

    def _show(self, found: _Found) -> None:
        summary, lines, belt_runs = found
        if (summary and summary.lot.id) != (self._lot and self._lot.id):
            return
        self.summary = summary
        self._show_grade(summary)
        self._show_standing(summary)
        self._show_belt(belt_runs)
        entries = (line.entry for line in reversed(lines))
        values = lot_values(entries, summary.by_weight) if summary else []
        self._show_means(values)
        first = values[0].name if values and summary and summary.only_measured else ""
        if first != self._first_number:
            self._first_number = first
            self.table.set_columns(self._columns())
        self.counts.setText(self._counts_text(summary) if summary else self.tr("No lot is open."))
        self.simulated.setVisible(any(each and each.simulated for each in (summary, *belt_runs)))
        self._bars.set_amounts(_amounts(summary) if summary and not summary.only_measured else {})
        self.table.clearSelection()
        self.table.set_rows(lines)
        self.table.setColumnWidth(0, 46 + 9 * len(str(len(lines))))
        self.table.setColumnWidth(1, 138)
        self.table.setColumnWidth(2, 40)
        self._select_marked()
        self.filled.emit()

    def _columns(self) -> list[Column[Line]]:
        """Where there are no classes, the first number stands for the grade."""
        name = self._first_number
        title = RecordWords().factor(name) or self.tr("Grade")
        return [
            Column(self.tr("No."), lambda line: line.number, icon=_symbol),
            Column(title, lambda line: _value_text(line, name) or _grade_text(line)),
            Column(self.tr("Sample"), lambda line: listed_name(line.entry)),
        ]

    def _show_grade(self, summary: LotSummary | None) -> None:
        title, grade = self.tr("Overall grade"), grade_text(summary.grade if summary else "")
        if summary and summary.mixed:
            grade = self.tr("Mixed")
        if summary and summary.tied:
            tied = " / ".join(map(grade_text, summary.tied))
            grade = self.tr("Tie: {grades}").format(grades=tied)
        if summary and summary.provisional:
            title = self.tr("Provisional grade")
        measured = bool(summary and summary.only_measured)
        self.overall.setVisible(not measured)
        title = self.tr("The lot so far") if measured else title
        unsure = bool(summary and (summary.tied or summary.provisional))
        self.title.setText(title)
        self.title.set_tone("warning" if summary and summary.provisional else "muted")
        self.overall.setText(grade or "—")
        self.overall.set_tone("warning" if unsure else "text")

    def _show_standing(self, summary: LotSummary | None) -> None:
        standing = summary.standing if summary else None
        for part in (self.result, self.deciding):
            part.setVisible(standing is not None)
        if standing:
            self.result.setText(RecordWords().result(standing.result))
            self.result.set_tone(RESULT_TONES[standing.result])
            self.deciding.setText(RecordWords().deciding(standing))

    def _show_means(self, values: list[LotValue]) -> None:
        lines = [
            self.tr("{name}, mean: {figure} {unit}").format(
                name=RecordWords().factor(each.name),
                figure=number(each.mean, decimal_places(each.margin or 0)),
                unit=each.unit,
            )
            for each in values[:_MOST_MEANS]
            if each.mean is not None
        ]
        self.means.setText("\n".join(lines))
        self.means.setVisible(bool(lines))

    def _show_belt(self, runs: tuple[BeltRun, ...]) -> None:
        grades = sum((run.counts.grades for run in runs), Counter[str]())
        frames = sum(run.counts.frames for run in runs)
        parts = [self.tr("Belt frames: {count}").format(count=frames)]
        parts += [
            f"{grade_text(grade)} {percent(count / grades.total())}"
            for grade, count in grades.most_common(_MOST_BARS)
        ]
        self.belt.setText(" · ".join(parts))
        self.belt.setVisible(bool(runs))

    def _counts_text(self, summary: LotSummary) -> str:
        parts = [self.tr("Graded: {count}").format(count=summary.graded)]
        if summary.waiting:
            parts.append(self.tr("To settle: {count}").format(count=summary.waiting))
        if summary.refused:
            parts.append(self.tr("Refused: {count}").format(count=summary.refused))
        if summary.rejected:
            parts.append(self.tr("Rejected: {count}").format(count=summary.rejected))
        if summary.terms.asks_for_bales and summary.unweighed:
            parts.append(self.tr("Not weighed: {count}").format(count=summary.unweighed))
        if summary.weight_kg:
            parts.append(f"{kilograms(summary.weight_kg)}\u00a0kg")
        if summary.value:
            parts.append(money(summary.value, summary.terms.currency).replace(" ", "\u00a0"))
        return " · ".join(parts)


def _value_text(line: Line, name: str) -> str:
    estimate = line.entry.verdict.values.get(name)
    return ValueWords().figure(estimate) if estimate and line.entry.final_grade else ""


def _grade_text(line: Line) -> str:
    return RecordWords().sample_grade(line.entry) or status_text(line.entry.verdict.status)


def _symbol(line: Line) -> QIcon:
    return icon(*look_of(line.entry))


def _amounts(summary: LotSummary) -> dict[str, tuple[float, str]]:
    """Return each grade's weight or count, as a number and in words."""
    if not summary.by_weight:
        return {grade_text(grade): (count, str(count)) for grade, count in summary.grades.items()}
    weights = summary.weights_g.items()
    return {grade_text(grade): (g, f"{kilograms(g / 1000)} kg") for grade, g in weights}


class _Bars(QWidget):
    """The grades that occur, in the scale's order; of too many, the largest."""

    def __init__(self) -> None:
        super().__init__()
        self.amounts: dict[str, tuple[float, str]] = {}

    def set_amounts(self, amounts: dict[str, tuple[float, str]]) -> None:
        largest = sorted(amounts, key=amounts.__getitem__, reverse=True)[:_MOST_BARS]
        self.amounts = {key: each for key, each in amounts.items() if each[0] and key in largest}
        self.setFixedHeight(_BAR_ROW_PX * len(self.amounts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        widths = (self.fontMetrics().horizontalAdvance(words) for _, words in self.amounts.values())
        name_px, count_px = int(0.44 * self.width()), max(widths, default=0) + 10
        bar_px = self.width() - name_px - count_px
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            for place, (grade, (amount, words)) in enumerate(self.amounts.items()):
                line = QRectF(0, place * _BAR_ROW_PX, self.width(), _BAR_ROW_PX)
                name = self.fontMetrics().elidedText(
                    grade, Qt.TextElideMode.ElideRight, name_px - 6
                )
                painter.drawText(line, middle, name)
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, words)
                length_px = max(2, bar_px * amount / max(self.amounts.values())[0])
                bar = QRectF(name_px, line.top() + 4, length_px, _BAR_ROW_PX - 8)
                painter.fillRect(bar, theme().live_colour("accent_fill"))
