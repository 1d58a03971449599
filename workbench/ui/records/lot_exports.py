"""The button that saves a lot as a report or a table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.bench.report.lot_record import LotRecord, lot_record
from workbench.project.lots import Lot
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.workspace import Context


class LotExportButton(Button):
    """`commands` has an action for "pdf" (Ctrl+P), "csv" and "xlsx"."""

    def __init__(self, context: Context) -> None:
        super().__init__("", icon_name="printer")
        self._context = context
        self._lot: Lot | None = None
        self.setText(self.tr("Report"))
        menu = QMenu(self)
        self.commands = {
            "pdf": menu.addAction(self.tr("PDF report…")),
            "csv": menu.addAction(self.tr("CSV table…")),
            "xlsx": menu.addAction(self.tr("XLSX workbook…")),
        }
        for suffix, action in self.commands.items():
            action.triggered.connect(lambda _=False, suffix=suffix: self._export(suffix))
        self.commands["pdf"].setShortcut(QKeySequence("Ctrl+P"))
        self.setMenu(menu)
        self.set_lot(None)

    def set_lot(self, lot: Lot | None) -> None:
        self._lot = lot
        self.setEnabled(lot is not None)

    def _export(self, suffix: str) -> None:
        if (lot := self._lot) is None:
            return
        name = self.tr("Lot {lot}").format(lot=lot.name)
        if path := choose_target(self, self.tr("Save the lot"), name, suffix):
            write, project = _writer(suffix), self._context.project
            saved = self.tr("Saved {file}").format(file=path.name)
            self._context.jobs.run(
                self,
                lambda _: write(lot_record(project, lot.id), path),
                lambda _: self._context.show_notice(saved),
            )


def _writer(suffix: str) -> Callable[[LotRecord, Path], None]:
    from workbench.bench.report.lot_tables import write_lot_csv, write_lot_xlsx
    from workbench.ui.reports.lot_report import LotReport

    return {"pdf": LotReport().write, "csv": write_lot_csv, "xlsx": write_lot_xlsx}[suffix]
