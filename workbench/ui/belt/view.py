"""Belt mode's view: start and stop, what to divert, and the counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from instruments.errors import Problem
from instruments.link import Port, list_ports
from workbench.bench.camera.belt import Belt, Tally
from workbench.bench.camera.belt_line import BeltLine
from workbench.bench.instrument_kinds import instruments_for
from workbench.spreadsheets import write_csv
from workbench.ui.belt.counts import Counts
from workbench.ui.belt.settings import SortingCard
from workbench.ui.jobs import SerialWorker
from workbench.ui.panels.camera.panel import CameraPanel
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Model

_POLL_MS = 250


class BeltView(QWidget):
    """Grades what the panel's camera sees. Hiding the view stops the run.

    A frame is no sample, since the same grains pass through many, so nothing enters the history.
    """

    def __init__(self, context: Context, camera_panel: CameraPanel) -> None:
        super().__init__()
        self.belt: Belt | None = None
        self._context, self._panel = context, camera_panel
        self._model: Model | None = None
        self._line = BeltLine(camera_panel.bench)
        self._worker = SerialWorker(context.jobs, self, self._line.stop)
        self._running = False
        self._simulated = False
        self.sorting = SortingCard(context.station)
        self.counts = Counts()
        self.banner = Banner()
        self.advice = Label(wrap=True)
        self.badge = SimulatedBadge()
        self.badge.hide()
        self.start_button = Button(self.tr("Start"), self.start, icon_name="play", primary=True)
        self.stop_button = Button(self.tr("Stop"), self.stop, icon_name="stop", primary=True)
        self.save_button = Button(self.tr("Save the counts…"), self._save)
        note = self.tr(
            "Belt mode counts frames, not samples, so it adds nothing to the lot or the history. "
            "Save the counts to keep them."
        )
        self.setLayout(
            column(
                row(self.start_button, self.stop_button, (self.advice, 1), self.badge),
                self.banner,
                (row(self.sorting, (self.counts, 1), gap=12), 1),
                row((Label(note, tone="muted", wrap=True), 1), self.save_button),
                gap=12,
                margin=MARGIN,
            )
        )
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(1000, 560)

    def follow_model(self, model: Model | None) -> None:
        """Learn which model will grade. Another model ends the run."""
        if model is not self._model:
            self.stop()
            self._model = model
            self.sorting.offer_classes(model.card.classes if model else ())
            self._refresh()

    def start(self) -> None:
        model, sorting, relay = self._model, self.sorting.sorting(), self.sorting.relay_choice
        if model is None or self._running or self._obstacle():
            return
        self.sorting.remember()
        self.banner.clear()
        self._running, self.belt = True, None
        self._simulated = any([model.card.simulated, self._panel.bench.scene, relay == "simulated"])
        self.counts.classes = model.card.classes
        self.counts.show_tally(Tally())
        self._worker.run(
            lambda _: self._line.start(model, sorting, relay), self._follow, failed=self._fail
        )
        self._refresh()

    def stop(self) -> None:
        """End the run and switch the relay off. The counts stay on view."""
        if self._running:
            self._running = False
            self._worker.run(lambda _: self._line.stop(), ended=self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._poll.start()
        self._context.jobs.run(self, lambda _: list_ports(), self._offer_relays)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A minimised window goes on sorting.
            self._poll.stop()
            self.stop()

    def _offer_relays(self, ports: list[Port]) -> None:
        setup = self._panel.bench.setup
        self.sorting.offer_relays(ports, simulated=bool(setup and setup.source != "camera"))

    def _follow(self, belt: Belt) -> None:
        self.belt = belt

    def _fail(self, error: Exception) -> None:
        self.stop()
        if isinstance(error, Problem):
            self.banner.say(fault_text(error), "error")
        else:
            self._context.show_problem(error)

    def _obstacle(self) -> str:
        if self._model is None or instruments_for(self._model) != ["camera"]:
            return self.tr("Belt mode needs a model that grades from photos alone.")
        if not self._panel.bench.connected:
            return self.tr("Connect the camera and its lamp first.")
        if self._panel.acquisition.needs_references:
            return self.tr("Take the dark and white references first, on the Grade screen.")
        return ""

    def _refresh(self) -> None:
        belt, obstacle, stream = self.belt, self._obstacle(), self._panel.bench.stream
        if belt and (tally := belt.tally) != self.counts.tally:
            self.counts.show_tally(tally)
        if belt and belt.failure:
            error, belt.failure = belt.failure, None
            self._fail(error)
        elif belt and self._running and (obstacle or belt.stream is not stream):
            self._fail(Problem(" ".join([self.tr("The run has been stopped."), obstacle])))
        if obstacle:
            advice = obstacle
        elif stream and stream.problem:
            advice = fault_text(stream.problem)
        elif self._running:
            advice = self.tr("Grading the belt.")
        else:
            advice = self.tr("Tick the grades to divert, and start.")
        self.advice.setText(advice)
        self.advice.set_tone("error" if obstacle or (stream and stream.problem) else "text")
        self.badge.setVisible(self._simulated)
        self.start_button.setVisible(not self._running)
        self.start_button.setEnabled(not obstacle)
        self.stop_button.setVisible(self._running)
        self.sorting.setEnabled(not self._running)
        self.save_button.setEnabled(self.counts.tally.frames > 0)

    def _save(self) -> None:
        title = self.tr("Belt counts")
        if path := choose_target(self, title, title, "csv"):
            rows = [[title, self.badge.text() if self._simulated else ""], *self.counts.rows()]
            self._context.jobs.run(self, lambda _: write_csv(path, rows))
