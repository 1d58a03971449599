"""The button that saves a table as CSV or XLSX."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMenu

from workbench.bench.scheduling import Work
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.workspace import Context


class TableExportButton(Button):
    """`name` suggests the file's. `prepare` takes the path, and returns the work that writes it."""

    def __init__(
        self,
        context: Context,
        text: str,
        name: Callable[[], str],
        prepare: Callable[[Path], Work[object]],
    ) -> None:
        super().__init__(text, icon_name="export")
        self._context, self._name, self._prepare = context, name, prepare
        menu = QMenu(self)
        self.commands = {
            "csv": menu.addAction(self.tr("CSV table…")),
            "xlsx": menu.addAction(self.tr("XLSX workbook…")),
        }
        for suffix, action in self.commands.items():
            action.triggered.connect(lambda _=False, suffix=suffix: self._export(suffix))
        self.setMenu(menu)

    def _export(self, suffix: str) -> None:
        if path := choose_target(self, self.text(), self._name(), suffix):
            saved = self.tr("Saved {file}").format(file=path.name)
            self._context.jobs.run(
                self, self._prepare(path), lambda _: self._context.show_notice(saved)
            )
