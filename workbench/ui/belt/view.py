"""Belt mode's view: start and stop, what to divert, and the counts."""

from __future__ import annotations

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from instruments.errors import Problem
from instruments.link import Port, list_ports
from workbench.bench.camera.belt import Belt, Tally
from workbench.bench.camera.belt_line import BeltLine
from workbench.bench.grade.grading import GradingSession
from workbench.spreadsheets import write_csv
from workbench.ui.belt.counts import Counts
from workbench.ui.belt.settings import SortingCard
from workbench.ui.jobs import SerialWorker
from workbench.ui.panels.camera.panel import CameraPanel
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

_POLL_MS = 250
_PICTURE_MS = 50


class BeltView(QWidget):
    """Grades what the panel's camera sees. Hiding the view stops the run.

    A frame is no sample, since the same grains pass through many, so the lot gets counts alone.
    """

    def __init__(self, context: Context, camera_panel: CameraPanel) -> None:
        super().__init__()
        self.belt: Belt | None = None
        self._context, self._panel = context, camera_panel
        self._session = GradingSession(context.project)
        self._line = BeltLine(camera_panel.bench)
        self._worker = SerialWorker(context.jobs, self, self._line.stop)
        self.running = False
        self._simulated = False
        self.sorting = SortingCard(context.station)
        self.preview = Preview()
        self.counts = Counts(self.preview)
        self.banner = Banner()
        self.advice = Label(wrap=True)
        self.badge = SimulatedBadge()
        self.badge.hide()
        self.start_button = Button(self.tr("Start"), self.start, icon_name="play", primary=True)
        self.stop_button = Button(self.tr("Stop"), self.stop, icon_name="stop", primary=True)
        self.save_button = Button(self.tr("Export the counts…"), self._save)
        note = self.tr(
            "Belt mode counts frames, not samples. The counts are saved with the lot as it runs."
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
        self._pictures = QTimer(self, interval=_PICTURE_MS)
        self._pictures.timeout.connect(self._show_picture)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(1100, 620)

    def follow_session(self, session: GradingSession) -> None:
        """Learn which model will grade, and for which lot. This ends any run."""
        self.stop()
        if session.model is not self._session.model:
            self.sorting.offer_classes(session.model.card.classes if session.model else ())
        self._session = session
        self._refresh()

    def start(self) -> None:
        session, sorting, relay = self._session, self.sorting.sorting(), self.sorting.relay_choice
        if (model := session.model) is None or self.running or self._obstacle():
            return
        self.sorting.remember()
        self.banner.clear()
        self.running, self.belt = True, None
        self._simulated = any([model.card.simulated, self._panel.bench.scene, relay == "simulated"])
        self.counts.classes = model.card.classes
        self.counts.show_tally(Tally())
        self._worker.run(
            lambda _: self._line.start(session, sorting, relay), self._follow, failed=self._fail
        )
        self._refresh()

    def stop(self) -> None:
        """End the run and switch the relay off. The counts stay on view."""
        if self.running:
            self.running = False
            self._worker.run(lambda _: self._line.stop(), ended=self._follow_end)

    def showEvent(self, event: QShowEvent) -> None:
        self._poll.start()
        self._pictures.start()
        self._context.jobs.run(self, lambda _: list_ports(), self._offer_relays)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A minimised window goes on sorting.
            self._poll.stop()
            self._pictures.stop()
            self.stop()

    def _follow_end(self) -> None:
        self._refresh()
        self._context.history_changed.emit()

    def _show_picture(self) -> None:
        stream, setup = self._panel.bench.stream, self._panel.bench.setup
        if stream and setup and (frame := stream.newest):
            self.preview.set_picture(frame.pixels)
            self.preview.set_region(setup.region)
        else:
            self.preview.set_message(self.advice.text())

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
        if self._session.roles != ("camera",):
            return self.tr("Belt mode needs a model that grades from photos alone.")
        if not self._session.ready:
            return self.tr("Give your name and scan a lot first, on the Grade screen.")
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
        elif belt and self.running and (obstacle or belt.stream is not stream):
            self._fail(Problem(" ".join([self.tr("The run has been stopped."), obstacle])))
        if obstacle:
            advice = obstacle
        elif stream and stream.problem:
            advice = fault_text(stream.problem)
        elif self.running:
            advice = self.tr("Grading the belt.")
        else:
            advice = self.tr("Tick the grades to divert, and start.")
        self.advice.setText(advice)
        self.advice.set_tone("error" if obstacle or (stream and stream.problem) else "text")
        self.badge.setVisible(self._simulated)
        self.start_button.setVisible(not self.running)
        self.start_button.setEnabled(not obstacle)
        self.stop_button.setVisible(self.running)
        self.sorting.setEnabled(not self.running)
        self.save_button.setEnabled(self.counts.tally.frames > 0)

    def _save(self) -> None:
        title = self.tr("Belt counts")
        if path := choose_target(self, title, title, "csv"):
            rows = [[title, self.badge.text() if self._simulated else ""], *self.counts.rows()]
            self._context.jobs.run(self, lambda _: write_csv(path, rows))
