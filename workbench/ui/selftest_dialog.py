"""The Help menu's self-test."""

import logging

from PySide6.QtWidgets import QDialog, QWidget

from workbench.bench.selftest.runner import Result, passed, run_in_own_process
from workbench.ui.icons import icon
from workbench.ui.jobs import Jobs
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.table import Column, RowTable

log = logging.getLogger(__name__)


class SelftestDialog(QDialog):
    """Starts the self-test at once, and stops it if closed. What failed is listed first."""

    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Self-test"))
        looks = {
            "passed": (self.tr("Passed"), icon("check-circle", "success")),
            "failed": (self.tr("Failed"), icon("warning-octagon", "error")),
            "skipped": (self.tr("Skipped"), icon("minus-circle", "muted")),
        }
        self.table: RowTable[Result] = RowTable(
            [
                Column(
                    self.tr("Result"),
                    lambda each: looks[each.result][0],
                    icon=lambda each: looks[each.result][1],
                ),
                Column(self.tr("Part"), lambda each: each.part),
                Column(self.tr("Check"), lambda each: each.name),
                Column(self.tr("Detail"), lambda each: each.detail),
            ],
            empty_text=self.tr("A second window will come and go. Your project is not touched."),
        )
        self.banner = Banner(closable=False)
        self.progress = ProgressStrip(jobs)
        self.progress.cancel_button.clicked.connect(self.reject)
        buttons = row(STRETCH, Button(self.tr("Close"), self.reject))
        self.setLayout(column(self.progress, self.banner, (self.table, 1), buttons, margin=MARGIN))
        self.resize(960, 600)
        self.finished.connect(self.progress.cancel)
        title = self.tr("Checking this installation")
        self.progress.run(title, run_in_own_process, self._show_results, failed=self._show_failure)

    def _show_results(self, results: list[Result]) -> None:
        log.info("Self-test:\n%s", "\n".join(map(str, results)))
        order = ("failed", "skipped", "passed")
        self.table.set_rows(sorted(results, key=lambda each: order.index(each.result)))
        if passed(results):
            self.banner.say(self.tr("This installation works."), "success")
        else:
            advice = self.tr(
                "Part of this installation does not work. Install Leafbench again, "
                "or save a support archive from the Help menu."
            )
            self.banner.say(advice, "error")

    def _show_failure(self, error: Exception) -> None:
        log.error("Self-test: %s", error)
        self.table.empty_text = ""
        self.banner.say(str(error), "error")
