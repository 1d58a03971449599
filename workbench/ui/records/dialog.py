"""The records: samples, lots, totals and the log, to search, correct and export."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QPushButton, QTabWidget, QWidget

from instruments.errors import Problem
from workbench.bench.report.lot_summary import LotSummary, summarise_lot
from workbench.bench.report.lot_tables import write_search
from workbench.project.entries import Entry, Search
from workbench.project.exchange import export_settled
from workbench.project.history import Agreement
from workbench.project.importing import ImportReport
from workbench.project.lots import Lot
from workbench.ui.formats import moment
from workbench.ui.icons import STATUS_ICONS, icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.record_wording import RecordWords, kilograms
from workbench.ui.records.agreement import AgreementPane
from workbench.ui.records.corrections import Corrections
from workbench.ui.records.filters import Filters
from workbench.ui.records.laboratory import LaboratoryPane
from workbench.ui.records.log_pane import LogPane
from workbench.ui.records.lot_exports import LotExportButton
from workbench.ui.records.lots_pane import LotsPane
from workbench.ui.records.table_export import TableExportButton
from workbench.ui.records.totals_pane import TotalsPane
from workbench.ui.records.trace import TracePane
from workbench.ui.reports.printing import print_pages
from workbench.ui.theme import GAP, MARGIN, STATUS_TONES
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, column, fill_window, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text, status_text
from workbench.ui.workspace import Context

PAGE_SIZE = 200

_OWN_SEARCH = (LotsPane, TotalsPane, LaboratoryPane, LogPane)


@dataclass(frozen=True)
class _Found:
    entries: list[Entry]
    offset: int
    total: int
    agreement: list[Agreement]
    simulated: bool


class RecordsDialog(QDialog):
    """The records' tabs. It repeats the window's notices and problems, which it covers."""

    def __init__(self, context: Context, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._context = context
        self._offset = 0
        self._searcher = NewestWorker(context.jobs, self, self._show)
        self.setWindowTitle(self.tr("Records"))
        self.banner = Banner()
        self.filters = Filters()
        self.table = self._table()
        self.trace = TracePane(context)
        self.agreement = AgreementPane()
        self.lots, self.totals, self.log = LotsPane(context), TotalsPane(context), LogPane(context)
        self.laboratory = LaboratoryPane(context)
        fix = Corrections(context, self)
        self.buttons = {
            "amend": self._sample_button(self.tr("Details…"), fix.amend),
            "move": self._sample_button(self.tr("Move…"), fix.move),
            "void": self._sample_button(self.tr("Void…"), fix.void_sample),
            "ticket": self._sample_button(self.tr("Ticket…"), self._print_ticket),
        }
        self.search_export = TableExportButton(
            context,
            self.tr("Export these samples"),
            lambda: self.tr("Samples {day}").format(day=date.today()),
            lambda path: partial(write_search, context.project, self.filters.search, path),
        )
        self.count = Label(tone="muted")
        self.simulated = SimulatedBadge()
        self.newer = IconButton("caret-left", self.tr("Newer"), lambda: self._turn(-PAGE_SIZE))
        self.older = IconButton("caret-right", self.tr("Older"), lambda: self._turn(PAGE_SIZE))
        self.lot_export = LotExportButton(context)
        self.lot_export.setToolTip(self.tr("For the chosen lot, or the selected sample's"))
        self.settled_button = Button(
            self.tr("Export settled samples…"), self._export_settled, icon_name="export"
        )
        self.settled_button.setToolTip(self.tr("One file for the analyst, of the samples found"))
        self.progress = ProgressStrip(context.jobs)
        self._lay_out()
        self.filters.changed.connect(self._search_anew)
        self.agreement.period.currentIndexChanged.connect(self._search)
        self.table.selection_changed.connect(self._follow_selection)
        self.lots.table.selection_changed.connect(self._offer_lot)
        self.lots.table.row_activated.connect(self._show_samples)
        self.tabs.currentChanged.connect(self._turn_to_tab)
        context.history_changed.connect(self._refresh)
        context.problem_raised.connect(self._show_problem)
        context.notice_given.connect(self._show_notice)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.banner.clear()

    def show_tab(self, name: str) -> None:
        """Turn to "lots", "totals", "laboratory" or "log"."""
        panes = {
            "lots": self.lots,
            "totals": self.totals,
            "laboratory": self.laboratory,
            "log": self.log,
        }
        self.tabs.setCurrentWidget(panes[name])
        if name == "lots":
            self.lots.find_lot.setFocus()

    def _sample_button(self, text: str, do: Callable[[Entry], object]) -> Button:
        return Button(text, lambda: self.trace.entry and do(self.trace.entry))

    def _table(self) -> RowTable[Entry]:
        icons = {status: icon(name, STATUS_TONES[status]) for status, name in STATUS_ICONS.items()}
        by_person = icon("user", "accent")
        return RowTable(
            [
                Column(self.tr("Time"), lambda entry: entry.at, moment),
                Column(self.tr("Lot"), lambda entry: entry.lot_name),
                Column(self.tr("Sample"), lambda entry: entry.title),
                Column(self.tr("Grade"), RecordWords(self).sample_grade),
                Column("kg", lambda entry: entry.details.weight_kg, kilograms, numeric=True),
                Column(
                    self.tr("Verdict"),
                    lambda entry: (
                        self.tr("Decided") if entry.decision else status_text(entry.verdict.status)
                    ),
                    icon=lambda entry: by_person if entry.decision else icons[entry.verdict.status],
                ),
                Column(self.tr("Operator"), lambda entry: entry.operator),
            ],
            empty_text=self.tr("No verdicts match. Widen the search, or grade a sample."),
            key=lambda entry: entry.sample_id,
        )

    def _lay_out(self) -> None:
        pager = row(
            *self.buttons.values(), STRETCH, self.simulated, self.count, self.newer, self.older
        )
        history = QWidget()
        history.setLayout(
            column(self.filters, (row((column(self.table, pager), 1), self.trace), 1))
        )
        self.tabs = QTabWidget()
        for pane, title in (
            (history, self.tr("Samples")),
            (self.lots, self.tr("Lots")),
            (self.totals, self.tr("Totals")),
            (self.agreement, self.tr("Agreement")),
            (self.laboratory, self.tr("Laboratory")),
            (self.log, self.tr("Log")),
        ):
            pane.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(pane, title)
        close = Button(self.tr("Close"), self.reject)
        actions = row(self.lot_export, self.search_export, self.settled_button, STRETCH, close)
        self.setLayout(column(self.banner, (self.tabs, 1), self.progress, actions, margin=MARGIN))
        # A barcode reader ends with Enter, which must press nothing.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.simulated.hide()
        self.filters.find_lot.setFocus()
        fill_window(self)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if isinstance(pane := self.tabs.currentWidget(), _OWN_SEARCH):
            pane.refresh()
        project, names = self._context.project, self._context.project.history.names
        self._context.jobs.run(
            self,
            lambda _: (project.lots.all(), names("final_grade"), names("operator")),
            self._offer,
        )

    def _turn_to_tab(self) -> None:
        pane = self.tabs.currentWidget()
        searching = not isinstance(pane, _OWN_SEARCH)
        if searching and isinstance(layout := pane.layout(), QBoxLayout):
            layout.insertWidget(0, self.filters)  # Samples and Agreement share one search.
        for button in (self.search_export, self.settled_button):
            button.setVisible(searching)
        self.lot_export.setVisible(searching or pane is self.lots)
        self._offer_lot()
        self._refresh()

    def _show_samples(self, summary: LotSummary) -> None:
        self.filters.find_lot.clear()
        self.filters.lots.choose(summary.lot.id)
        self.tabs.setCurrentIndex(0)

    def _offer(self, choices: tuple[list[Lot], list[str], list[str]]) -> None:
        self.filters.offer(*choices)
        self._search()

    def _search_anew(self) -> None:
        self._offset = 0
        self._search()

    def _turn(self, by: int) -> None:
        self._offset = max(self._offset + by, 0)
        self._search()

    def _search(self) -> None:
        history, search = self._context.project.history, self.filters.search
        wanted, period = self._offset, self.agreement.chosen_period

        def find(_: object) -> _Found:
            total = history.count(search)
            offset = min(wanted, max(total - 1, 0) // PAGE_SIZE * PAGE_SIZE)
            return _Found(
                history.search(search, PAGE_SIZE, offset),
                offset,
                total,
                _agreement_of(search, history.agreement(period, replace(search, operator=None))),
                bool(history.search(replace(search, simulated=True), limit=1)),
            )

        self._searcher.run(find)

    def _show(self, found: _Found) -> None:
        last = found.offset + len(found.entries)
        span = self.tr("{first} to {last} of {total}")
        self.count.setText(
            span.format(first=found.offset + 1, last=last, total=found.total) if last else ""
        )
        self.newer.setEnabled(found.offset > 0)
        self.older.setEnabled(last < found.total)
        self.simulated.setVisible(found.simulated)
        self.table.set_rows(found.entries)
        self.table.fit_columns()
        self.agreement.set_periods(found.agreement, simulated=found.simulated)
        self._follow_selection()

    def _follow_selection(self) -> None:
        entry = next(iter(self.table.selected_rows()), None)
        if entry != self.trace.entry:
            self.trace.set_entry(entry)
        lot = self.filters.lot(entry.lot_id) if entry else None
        changeable = bool(entry and not entry.void and lot and lot.is_open and not lot.bench)
        for button in self.buttons.values():
            button.setEnabled(changeable)
        self.buttons["ticket"].setEnabled(bool(entry and (entry.final_grade or entry.rejected)))
        self._offer_lot()

    def _offer_lot(self) -> None:
        entry, summary = self.trace.entry, self.lots.selected
        if self.tabs.currentWidget() is self.lots:
            self.lot_export.set_lot(summary.lot if summary else None)
        else:
            lot_id = entry.lot_id if entry else self.filters.search.lot_id
            self.lot_export.set_lot(self.filters.lot(lot_id))

    def _print_ticket(self, entry: Entry) -> None:
        from workbench.ui.reports.tickets import Tickets

        context, tickets = self._context, Tickets()
        settings = context.station.settings
        context.jobs.run(
            self,
            lambda _: tickets.pages(
                summarise_lot(context.project, entry.lot_id), [entry], settings
            ),
            partial(print_pages, self, context.show_problem),
        )

    def _export_settled(self) -> None:
        title = self.tr("Export settled samples")
        project, search = self._context.project, self.filters.search
        name = self.tr("Settled samples {day}").format(day=date.today())
        if path := choose_target(self, title, name, "zip"):
            self.progress.run(
                title,
                lambda progress: export_settled(project, path, search, progress),
                self._exported,
            )

    def _exported(self, report: ImportReport) -> None:
        done = self.tr("Settled samples exported: {count}.").format(count=len(report.added))
        if report.failed:
            left_out = self.tr("Left out: {count}.").format(count=len(report.failed))
            self.banner.say(f"{done} {left_out}\n{report.failed[0]}", "warning")
        else:
            self.banner.say(done, "success")

    def _show_notice(self, text: str) -> None:
        if self.isVisible():
            self.banner.say(text, "success")

    def _show_problem(self, error: Exception) -> None:
        if not self.isVisible():
            return
        if isinstance(error, Problem):
            self.banner.say(fault_text(error), "error")
        else:
            self.banner.say(
                self.tr("Something unexpected went wrong. See the main window."), "error"
            )


def _agreement_of(search: Search, periods: list[Agreement]) -> list[Agreement]:
    """Here the operator searched for is the one who decided, whoever measured."""
    return [each for each in periods if search.operator in (None, each.operator)]
