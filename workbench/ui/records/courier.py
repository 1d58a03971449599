"""Writes closed lots to the station's folder while the window is open."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from workbench.bench.report.outbox import deliver
from workbench.ui.services import Services

_EVERY_MS = 2000


class Courier(QObject):
    """A folder that is away is reported once, and tried again until it is back."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.progress)
        self._services = services
        self._complaint = ""
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self.deliver)
        self._timer.start()

    def deliver(self) -> None:
        workspace, settings = self._services.workspace(), self._services.station.settings
        if workspace and settings.outbox_folder and not workspace.context.jobs.runs_for(self):
            context = workspace.context
            context.jobs.run(
                self, lambda _: deliver(context.project, settings), self._done, failed=self._failed
            )

    def _done(self, written: list[Path]) -> None:
        banner = self._services.banner
        if self._complaint and banner.label.text() == self._complaint:
            banner.clear()
        self._complaint = ""
        if written and (workspace := self._services.workspace()):
            workspace.context.show_notice(self.tr("Saved {file}").format(file=written[-1]))

    def _failed(self, error: Exception) -> None:
        if not self._complaint:
            advice = self.tr("Closed lots cannot be sent now. They are safe, and will follow.")
            self._complaint = f"{advice}\n{error}"
            self._services.banner.say(self._complaint, "warning")
