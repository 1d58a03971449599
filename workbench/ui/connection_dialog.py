"""The Help menu's connection check."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from instruments.link import Port, list_ports
from instruments.spectrophotometer.catalogue import DRIVERS
from workbench.bench.connection_check.check import ConnectionCheck
from workbench.bench.connection_check.procedures import PROCEDURES
from workbench.bench.connection_check.report import StepResult
from workbench.bench.spectrophotometer.connection import SIMULATOR, Connection
from workbench.ui.icons import icon
from workbench.ui.jobs import Jobs, SerialWorker
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Workspace

T = TypeVar("T")


class ConnectionDialog(QDialog):
    """Walks through a check. The `workspace` in front lets go of its instruments meanwhile."""

    def __init__(self, jobs: Jobs, workspace: Workspace | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Connection check"))
        self.check: ConnectionCheck | None = None
        self.busy = False
        self._workspace = workspace
        self._worker = SerialWorker(jobs, self, self._close_check)
        titles = ((key, procedure().title) for key, procedure in PROCEDURES.items())
        self.instrument = ChoiceBox(self.tr("Instrument"), titles)
        self.port = ChoiceBox(self.tr("Port"), letters=24)
        self._relist = IconButton("arrows-clockwise", self.tr("List the ports again"), self._list)
        self.banner = Banner(closable=False)
        self.table = self._make_table()
        self.bytes = QPlainTextEdit(readOnly=True)
        self.bytes.setPlaceholderText(self.tr("Choose a step to see what was sent and received."))
        self.next_button = Button("", partial(self._advance, True), primary=True)
        self.no_button = Button(self.tr("No"), partial(self._advance, False))
        self.save_button = Button(self.tr("Save the record…"), self._save)
        self._close_button = Button(self.tr("Close"), self.reject)
        self.next_button.setDefault(True)
        choice = row(
            *(Label(self.tr("Instrument")), (self.instrument, 1)),
            *(Label(self.tr("Port")), (self.port, 1), self._relist),
        )
        buttons = row(
            self.save_button, STRETCH, self._close_button, self.no_button, self.next_button
        )
        self.setLayout(
            column(choice, self.banner, (self.table, 2), (self.bytes, 1), buttons, margin=MARGIN)
        )
        self.resize(860, 600)
        if workspace:
            workspace.left()
        self._list()

    def done(self, result: int) -> None:
        if self.busy:  # Closing waits for the instrument, which would freeze the window.
            return
        self._worker.close()
        super().done(result)
        if self._workspace:
            self._workspace.entered()

    def _make_table(self) -> RowTable[StepResult]:
        words = {True: self.tr("Passed"), False: self.tr("Failed")}
        icons = {True: icon("check-circle", "success"), False: icon("warning-octagon", "error")}
        table: RowTable[StepResult] = RowTable(
            [
                Column(
                    self.tr("Result"), lambda s: words[s.passed], icon=lambda s: icons[s.passed]
                ),
                Column(self.tr("Step"), lambda s: s.name),
                Column(self.tr("Detail"), lambda s: s.detail),
            ],
            empty_text=self.tr("The check tries each command, and keeps the bytes exchanged."),
        )
        table.selection_changed.connect(self._show_bytes)
        return table

    def _list(self) -> None:
        self._run(list_ports, self._offer_ports)

    def _offer_ports(self, ports: list[Port]) -> None:
        real = ((each.device, f"{each.device}  {each.description}".strip()) for each in ports)
        self.port.offer([*real, (SIMULATOR, self.tr("Simulator"))])

    def _advance(self, answer: bool) -> None:
        if self.check and self.check.due:
            self._run(partial(self.check.advance, answer))
            return
        instrument, port = self.instrument.currentData(), self.port.currentData()
        check = self.check = ConnectionCheck(instrument, port)
        in_use = None
        if self._workspace and instrument in DRIVERS and port != SIMULATOR:
            in_use = self._workspace.context.kept.devices.shared(Connection)

        def start() -> None:
            if in_use:
                in_use.hand_over()
            check.advance()

        self._run(start)

    def _run(self, work: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        def ended() -> None:
            self.busy = False
            self._refresh()

        self.busy = True
        self._refresh()
        self._worker.run(lambda _: work(), done, ended=ended, failed=self._show_failure)

    def _refresh(self) -> None:
        for button in (self.next_button, self.no_button, self._close_button):
            button.setEnabled(not self.busy)
        step = self.check.due if self.check and not self.busy else None
        for chooser in (self.instrument, self.port, self._relist):
            chooser.setEnabled(not (self.busy or step))
        self.save_button.setEnabled(self.check is not None and not self.busy)
        asks = step is not None and step.action is None
        self.no_button.setVisible(asks)
        if self.busy and self.check:
            self.banner.say(self.tr("Waiting for the instrument…"))
        elif step:
            self.next_button.setText(self.tr("Yes") if asks else self.tr("Continue"))
            self.banner.say(step.prompt)
        else:
            self.next_button.setText(self.tr("Start again") if self.check else self.tr("Start"))
            self._say_outcome()
        if self.check and not self.busy:
            self.table.set_rows(list(self.check.report.steps))
            self.table.resizeColumnToContents(1)
            self.table.selectRow(len(self.check.report.steps) - 1)
            self._show_bytes()
        self.next_button.setFocus()

    def _say_outcome(self) -> None:
        if self.check is None:
            self.banner.say(self.tr("Switch the instrument on, and choose it and its port."))
        elif self.check.report.passed:
            self.banner.say(self.tr("Every step passed."), "success")
        elif self.check.report.steps:
            advice = self.tr("If that does not help, save the record and send it with your report.")
            self.banner.say(f"{self.check.report.steps[-1].detail}\n{advice}", "error")

    def _show_bytes(self) -> None:
        exchanges = (each for step in self.table.selected_rows() for each in step.exchanges)
        lines = (
            f"{mark} {text.encode('unicode_escape').decode()}"
            for each in exchanges
            for mark, text in ((">", each.sent), ("<", each.received), ("!", each.error))
            if text
        )
        self.bytes.setPlainText("\n".join(lines))

    def _show_failure(self, error: Exception) -> None:
        self.banner.say(str(error), "error")

    def _save(self) -> None:
        assert self.check
        report = self.check.report
        if path := choose_target(self, self.tr("Save the record"), report.file_stem, "json"):
            self._run(partial(report.save, path), lambda _: self._say_saved(path))

    def _say_saved(self, path: Path) -> None:
        saved = self.tr("The record is saved as {name}.").format(name=path.name)
        prompt = self.check.due.prompt if self.check and self.check.due else ""
        self.banner.say(f"{saved} {prompt}".strip())

    def _close_check(self) -> None:
        if self.check:
            self.check.close()
