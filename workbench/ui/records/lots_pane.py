"""The list of lots, and what the selected one comes to."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.bench.report.lot_summary import LotSummary
from workbench.bench.report.totals import list_lots
from workbench.grading.specifications import Result
from workbench.project.lots import LotStatus
from workbench.ui.formats import fine_percent, moment
from workbench.ui.grade_names import grade_text
from workbench.ui.icons import icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.record_wording import NONE, RESULT_TONES, RecordWords, kilograms, money
from workbench.ui.records.corrections import Corrections
from workbench.ui.reports.lot_sections import LotSections
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Badge, Label, SimulatedBadge
from workbench.ui.workspace import Context

PAGE_SIZE = 50
_RESULT_ICONS = {Result.PASS: "check-circle", Result.FAIL: "x-circle", Result.NOT_YET: "hourglass"}


class LotsPane(QWidget):
    """`buttons` has each correction by name, enabled as the selected lot allows."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._offset = 0
        self._words = RecordWords(self)
        self._lister = NewestWorker(context.jobs, self, self._show)
        self.find_lot = QLineEdit(
            placeholderText=self.tr("Find a lot or a supplier"), clearButtonEnabled=True
        )
        self.newer = IconButton("caret-left", self.tr("Newer"), lambda: self._turn(-PAGE_SIZE))
        self.older = IconButton("caret-right", self.tr("Older"), lambda: self._turn(PAGE_SIZE))
        self.table = self._table()
        self._area = Scrolling(QWidget())
        fix = Corrections(context, self)
        self.buttons = {
            "describe": self._button(self.tr("Details…"), fix.describe),
            "rename": self._button(self.tr("Rename…"), lambda each: fix.rename(each.lot)),
            "close": self._button(self.tr("Close the lot…"), fix.close),
            "reopen": self._button(self.tr("Reopen…"), lambda each: fix.reopen(each.lot)),
            "void": self._button(self.tr("Void…"), lambda each: fix.void_lot(each.lot)),
        }
        card = Card((self._area, 1))
        card.setFixedWidth(340)
        under = row(*self.buttons.values(), STRETCH, self.newer, self.older)
        self.setLayout(row((column(self.find_lot, self.table, under), 1), card))
        self.find_lot.textChanged.connect(lambda: self._turn(-self._offset))
        self.table.selection_changed.connect(self._follow_selection)
        self._follow_selection()

    @property
    def selected(self) -> LotSummary | None:
        return next(iter(self.table.selected_rows()), None)

    def refresh(self) -> None:
        project, text, offset = self._context.project, self.find_lot.text(), self._offset
        self._lister.run(lambda _: list_lots(project, text, PAGE_SIZE + 1, offset))

    def _button(self, text: str, do: Callable[[LotSummary], object]) -> Button:
        return Button(text, lambda: self.selected and do(self.selected))

    def _table(self) -> RowTable[LotSummary]:
        words = self._words
        icons = {each: icon(name, RESULT_TONES[each]) for each, name in _RESULT_ICONS.items()}
        simulated = icon("flask", "warning")

        def result_icon(summary: LotSummary) -> QIcon | None:
            return icons[summary.standing.result] if summary.standing else None

        return RowTable(
            [
                Column(self.tr("Opened"), lambda each: each.lot.opened_at, moment),
                Column(
                    self.tr("Lot"),
                    lambda each: each.lot.name,
                    icon=lambda each: simulated if each.simulated else None,
                ),
                Column(self.tr("Supplier"), lambda each: each.lot.details.supplier),
                Column(self.tr("Status"), lambda each: words.status(each.lot.status)),
                Column(self.tr("Samples"), lambda each: each.total, numeric=True),
                Column(self.tr("Grade"), words.lot_grade),
                Column(
                    self.tr("Result"),
                    lambda each: each.standing and words.result(each.standing.result),
                    icon=result_icon,
                ),
            ],
            empty_text=self.tr("No lots match. Start one in Grade, or merge a bench's."),
            key=lambda each: each.lot.id,
        )

    def _turn(self, by: int) -> None:
        self._offset = max(self._offset + by, 0)
        self.refresh()

    def _show(self, lots: list[LotSummary]) -> None:
        self.newer.setEnabled(self._offset > 0)
        self.older.setEnabled(len(lots) > PAGE_SIZE)
        self.table.set_rows(lots[:PAGE_SIZE])
        self.table.fit_columns()
        if not self.selected:
            self.table.select_rows(lots[:1])
        self._follow_selection()

    def _follow_selection(self) -> None:
        summary = self.selected
        status = summary.lot.status if summary and not summary.lot.bench else None
        for name, button in self.buttons.items():
            allowed = {
                "reopen": (LotStatus.CLOSED, LotStatus.VOID),
                "void": (LotStatus.OPEN, LotStatus.CLOSED),
            }
            button.setEnabled(status in allowed.get(name, (LotStatus.OPEN,)))
        if summary is None:
            advice = self.tr("Select a lot to see what it comes to.")
            self._area.setWidget(EmptyState("package", self.tr("Lot"), advice))
            return
        marks: list[QWidget] = [SimulatedBadge()] if summary.simulated else []
        if standing := summary.standing:
            marks.append(Badge(self._words.result(standing.result), RESULT_TONES[standing.result]))
        title = row((Label(summary.lot.name, "heading", wrap=True), 1), *marks)
        content = QWidget()
        content.setLayout(column(title, FactList(self._facts(summary), 120), STRETCH, gap=12))
        self._area.setWidget(content)

    def _facts(self, summary: LotSummary) -> Iterator[tuple[str, str]]:
        yield self.tr("Product"), summary.lot.product
        yield from LotSections().details(summary)
        yield self.tr("Grade"), self._words.lot_grade(summary) or NONE
        if summary.standing:
            yield self.tr("Deciding limit"), self._words.deciding(summary.standing)
        if summary.weight_kg:
            yield self.tr("Weight (kg)"), kilograms(summary.weight_kg)
        if summary.terms.prices:
            yield RecordWords().amount_title(summary), money(summary.value, summary.terms.currency)
        if summary.certificate:
            yield self.tr("Certificate"), summary.certificate
        for grade, share in summary.shares.items():
            if count := summary.grades[grade]:
                yield grade_text(grade), f"{fine_percent(share)} ({count})"
