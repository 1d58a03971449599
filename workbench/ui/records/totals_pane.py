"""A day's totals by supplier and grade."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QWidget

from workbench.bench.report.lot_tables import totals_table
from workbench.bench.report.totals import Outcome, TotalLine, day_totals, grand_totals
from workbench.bench.scheduling import Work
from workbench.grading.specifications import Result
from workbench.spreadsheets import write_table
from workbench.ui.grade_names import grade_text
from workbench.ui.icons import icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.record_wording import kilograms, money
from workbench.ui.records.table_export import TableExportButton
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context


class TotalsPane(QWidget):
    """The day's sum, what each supplier is due, and each supplier's grades."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._lines: list[TotalLine] = []
        self._adder = NewestWorker(context.jobs, self, self._show)
        self.day = QDateEdit(QDate.currentDate())
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("yyyy-MM-dd")
        self.day.setAccessibleName(self.tr("Day"))
        self.day.dateChanged.connect(self.refresh)
        self.sum = Label(kind="heading")
        simulated = icon("flask", "warning")
        supplier: Column[TotalLine] = Column(
            self.tr("Supplier"),
            lambda line: line.supplier or "—",
            icon=lambda line: simulated if line.simulated else None,
        )
        amounts: list[Column[TotalLine]] = [
            Column(self.tr("Samples"), lambda line: line.samples, numeric=True),
            Column(self.tr("Weight (kg)"), lambda line: line.weight_kg or None, kilograms, True),
            Column(self.tr("Amount"), lambda line: line.value, money, numeric=True),
        ]
        remark: Column[TotalLine] = Column("", self._remark)
        self.table = RowTable(
            [
                supplier,
                Column(self.tr("Product"), lambda line: line.product),
                Column(self.tr("Grade"), self._grade),
                *amounts,
                remark,
            ],
            empty_text=self.tr("Nothing was graded on this day."),
        )
        self.suppliers = RowTable([supplier, *amounts, remark])
        self.export = TableExportButton(
            context,
            self.tr("Export the totals"),
            lambda: self.tr("Totals {day}").format(day=self._day),
            self._writing,
        )
        top = row(Label(self.tr("Day")), self.day, self.export, STRETCH, self.sum)
        self.setLayout(column(top, (self.suppliers, 1), (self.table, 2)))

    @property
    def _day(self) -> date:
        return date(*self.day.date().getDate())

    def refresh(self) -> None:
        project, day = self._context.project, self._day
        self._adder.run(lambda _: day_totals(project, day))

    def _writing(self, path: Path) -> Work[None]:
        rows = totals_table(self._lines)
        return lambda _: write_table(path, "Totals", rows)

    def _show(self, lines: list[TotalLine]) -> None:
        self._lines = lines
        self.table.set_rows(lines)
        self.suppliers.set_rows(grand_totals(lines, by_supplier=True))
        for table in (self.table, self.suppliers):
            table.fit_columns()
        self.sum.setText("\n".join(map(self._summed, grand_totals(lines))))

    def _summed(self, line: TotalLine) -> str:
        parts = (
            self.tr("Samples: {count}").format(count=line.samples),
            line.weight_g and f"{kilograms(line.weight_kg)} kg",
            line.value is not None and money(line.value, line.currency),
            self._unpassed(line),
            line.simulated and self.tr("Simulated"),
        )
        return " · ".join(str(part) for part in parts if part)

    def _grade(self, line: TotalLine) -> str:
        others = {Outcome.WAITING: self.tr("Waiting"), Outcome.REJECTED: self.tr("Rejected")}
        return others.get(line.outcome, grade_text(line.grade))

    def _remark(self, line: TotalLine) -> str:
        currency = "" if line.value is None else line.currency
        parts = (currency, self._unpassed(line), self.tr("lot open") if line.open else "")
        return " · ".join(filter(None, parts))

    def _unpassed(self, line: TotalLine) -> str:
        return {
            None: "",
            Result.FAIL: self.tr("failed the specification"),
            Result.NOT_YET: self.tr("not passed yet"),
        }[line.unpassed]
