"""The button that prints a lot, or saves it as a document or a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.bench.report.lot_record import LotRecord, lot_record
from workbench.project.lots import Lot
from workbench.ui.reports.printing import print_pages
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.workspace import Context


class LotExportButton(Button):
    """`commands` has each action by name; "pdf", the report, is Ctrl+P."""

    def __init__(self, context: Context) -> None:
        super().__init__("", icon_name="printer")
        self._context = context
        self._lot: Lot | None = None
        self.setText(self.tr("Report"))
        menu = QMenu(self)
        groups = (
            {
                "print_certificate": self.tr("Print the certificate…"),
                "certificate": self.tr("Certificate as PDF…"),
                "print_tickets": self.tr("Print the bale tickets…"),
                "tickets": self.tr("Bale tickets as PDF…"),
            },
            {
                "pdf": self.tr("PDF report…"),
                "csv": self.tr("CSV table…"),
                "xlsx": self.tr("XLSX workbook…"),
                "json": self.tr("JSON file…"),
            },
        )
        self.commands = {}
        for group in groups:
            menu.addSeparator()
            for name, text in group.items():
                self.commands[name] = menu.addAction(text)
                self.commands[name].triggered.connect(lambda _=False, name=name: self._do(name))
        self.commands["pdf"].setShortcut(QKeySequence("Ctrl+P"))
        self.setMenu(menu)
        self.set_lot(None)

    def set_lot(self, lot: Lot | None) -> None:
        self._lot = lot
        self.setEnabled(lot is not None)

    def _do(self, command: str) -> None:
        from workbench.bench.report.lot_json import write_lot_json
        from workbench.bench.report.lot_tables import write_lot_csv, write_lot_xlsx
        from workbench.ui.reports.lot_documents import layout_of

        if (lot := self._lot) is None:
            return
        tables = {"csv": write_lot_csv, "xlsx": write_lot_xlsx, "json": write_lot_json}
        if command in tables:
            self._save(lot, self.tr("Lot {lot}"), command, tables[command])
            return
        context = self._context
        form = "report" if command == "pdf" else command.removeprefix("print_")
        lay_out = layout_of(form, context.station.settings)
        names = {"certificate": self.tr("Certificate {lot}"), "tickets": self.tr("Tickets {lot}")}
        if command.startswith("print_"):
            context.jobs.run(
                self,
                lambda _: lay_out(lot_record(context.project, lot.id)),
                partial(print_pages, self, context.show_problem),
            )
        else:
            name = names.get(form, self.tr("Lot {lot}"))
            self._save(lot, name, "pdf", lambda record, path: lay_out(record).save(path))

    def _save(
        self, lot: Lot, name: str, suffix: str, write: Callable[[LotRecord, Path], None]
    ) -> None:
        if path := choose_target(self, self.tr("Save the lot"), name.format(lot=lot.name), suffix):
            project, saved = self._context.project, self.tr("Saved {file}").format(file=path.name)
            self._context.jobs.run(
                self,
                lambda _: write(lot_record(project, lot.id), path),
                lambda _: self._context.show_notice(saved),
            )
