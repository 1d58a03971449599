"""The camera's panel: the preview, the choice of source, and the analyst's controls."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.readings import Photo, Region
from workbench.bench.camera.acquisition import CameraAcquisition, Task
from workbench.bench.camera.setup import CameraSetup
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.camera.live import LiveFeed
from workbench.ui.panels.camera.overlay import LiveOverlay
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.panels.camera.sources import SourcePicker
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.ui.measure.view import MeasurementsView
    from workbench.ui.panels.camera.controls import Controls
    from workbench.ui.plots.image_view import ImageView

_STATUS_POLL_MS = 100


class CameraPanel(InstrumentPanel):
    """Shows a `CameraAcquisition`.

    Grade's and Collect's panels share one `bench`, and so its settings and references.
    """

    acquisition: CameraAcquisition

    def __init__(self, context: Context, acquisition: CameraAcquisition) -> None:
        super().__init__(context, acquisition)
        self.bench = acquisition.bench
        self._announced: NextStep | None = None
        self._passed_over: list[str] = []

        self.sources = SourcePicker(acquisition.look_for_cameras)
        self.sources.chosen.connect(self._choose)
        self.preview = Preview()
        self.preview.region_dragged.connect(self._set_region)
        self.banner = Banner()
        self.caption = Label(kind="caption", tone="muted")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.badge = SimulatedBadge()
        self.skip_button = IconButton("skip-forward", self.tr("Next sample"), self._skip)
        self.live_button = Button(self.tr("Back to live"), lambda: self.show_photo(None))
        footer = row((self.caption, 1), self.badge, self.skip_button, self.live_button)
        self.setLayout(body := column(self.sources, (self.preview, 1), footer, self.banner))
        self.overlay = LiveOverlay(context.jobs, self.bench, self.preview)
        self.measurements: MeasurementsView | None = None
        self.controls: Controls | None = None
        self.plots: dict[str, ImageView[Any]] = {}
        if not self.grading:
            self._add_analysts_tools(body)
        self._feed = LiveFeed(context.jobs, self.bench, self.preview, [*self.plots.values()])
        self._watch = QTimer(self, interval=_STATUS_POLL_MS)
        self._watch.timeout.connect(self._refresh)
        acquisition.changed.connect(self._follow_acquisition)
        acquisition.failed.connect(self._show_failure)
        self._refresh()

    def next_step(self) -> NextStep:
        step, stream = self.acquisition.step(), self.bench.stream
        connect = self.tr("Connect")
        capture = self.tr("Measure") if self.grading else self.tr("Capture")
        match step.task:
            case Task.CHOOSE_CAMERA:
                words = connect, self.tr("Plug in a camera, and choose it from the list.")
            case Task.CONNECT if step.possible:
                words = connect, self.tr("Check the cables of the camera and the lamp.")
            case Task.CONNECT:
                words = connect, self.tr("Starting the camera…")
            case Task.AWAIT_PICTURE:
                words = capture, self._absence(stream.problem if stream else None)
            case Task.DARK_REFERENCE:
                words = self.tr("Take dark reference"), self.tr("Cap the lens.")
            case Task.WHITE_REFERENCE:
                advice = self.tr("Uncap the lens, and fill the picture with the white sheet.")
                words = self.tr("Take white reference"), advice
            case _:
                words = capture, self.tr("Put the sample under the camera.")
        return NextStep(*words, step.possible, step.measures)

    def advance(self) -> None:
        if self.acquisition.step().possible:
            self.banner.clear()
            self.show_photo(None)
            self.acquisition.advance()

    def views(self) -> list[PanelView]:
        views = [PanelView(name, view.title, view) for name, view in self.plots.items()]
        if self.measurements:
            views.append(
                PanelView("camera-measurements", self.tr("Measurements"), self.measurements)
            )
        return views

    def show_photo(self, photo: Photo | None) -> None:
        """Show a stored photo in the preview and the plots; with None, the live picture again."""
        if photo is not self._feed.photo:
            self._feed.show_photo(photo)
            self.overlay.show_photo(photo)
            self._refresh()

    def _add_analysts_tools(self, body: QBoxLayout) -> None:
        # Late, so that Grade opens without OpenCV, SciPy and PyWavelets.
        from workbench.ui.measure.view import MeasurementsView
        from workbench.ui.panels.camera.controls import Controls
        from workbench.ui.plots.cooccurrence import CooccurrenceView
        from workbench.ui.plots.histograms import HistogramsView
        from workbench.ui.plots.subbands import SubbandsView
        from workbench.ui.plots.weibull import WeibullView

        self.controls = Controls(self.bench, self.acquisition.adjust, self.context.jobs)
        body.addWidget(self.controls)
        self.plots = {
            "camera-histograms": HistogramsView(),
            "camera-subbands": SubbandsView(),
            "camera-cooccurrence": CooccurrenceView(),
            "camera-weibull": WeibullView(),
        }
        self.measurements = MeasurementsView(self.context, self.bench)
        self.measurements.form.changed.connect(self.overlay.follow)
        self.overlay.measured.connect(self.measurements.show_findings)
        hint = self.tr("Drag to choose the region that is used. Double-click to use all.")
        self.preview.setToolTip(hint)

    def _absence(self, problem: Problem | None) -> str:
        if problem is None:
            return self.tr("Starting the camera…")
        if isinstance(problem, InstrumentProblem) and problem.fault is Fault.DISCONNECTED:
            return self.tr("The camera is unplugged. Plug it in, and it will be picked up again.")
        return fault_text(problem)

    def _choose(self, setup: CameraSetup) -> None:
        self.banner.clear()
        self.show_photo(None)
        self.acquisition.choose(setup)

    def _set_region(self, region: Region | None) -> None:
        self.acquisition.adjust(partial(self.bench.change, region=region))

    def _skip(self) -> None:
        self.acquisition.adjust(self.bench.next_subject)

    def _show_failure(self, problem: Problem) -> None:
        # A driver's own sentence names the settings that an analyst can reach.
        in_full = isinstance(problem, InstrumentProblem) and not self.grading
        self.banner.say(str(problem) if in_full else fault_text(problem), "error")

    def _follow_acquisition(self) -> None:
        if self.acquisition.active and not self._watch.isActive():
            self._watch.start()
            self._feed.start()
            self.banner.clear()
            if self.controls:
                self.controls.lamp.look_for_ports()
        elif self._watch.isActive() and not self.acquisition.active:
            self._watch.stop()
            self._feed.stop()
            self.overlay.show_photo(None)
        self.sources.set_cameras(self.acquisition.cameras)
        if self.grading:
            self.overlay.follow(
                self.acquisition.measuring_task if self.acquisition.active else None
            )
        self._refresh()

    def _refresh(self) -> None:
        bench, photo, step = self.bench, self._feed.photo, self.next_step()
        setup, stream = bench.setup, bench.stream
        live = photo is None and stream is not None and stream.newest is not None
        if not live and photo is None:
            self.preview.set_message(step.instruction)
        # Or a setting would jump back while the bench is still taking it on.
        if not self.acquisition.busy:
            self.sources.set_current(setup)
            if photo is None:
                self.preview.set_region(setup.region if setup else None)
            if self.controls:
                self.controls.refresh()
        self.preview.editable = live and not self.grading
        failed = stream is not None and stream.problem is not None
        stand_in = setup is None or setup.source != "camera"
        self.sources.setVisible(not self.grading or stand_in or failed)
        self.badge.setVisible(photo.origin.simulated if photo else bench.scene is not None)
        self.live_button.setVisible(photo is not None)
        can_skip = setup is not None and setup.source in ("folder", "simulated")
        self.skip_button.setVisible(live and can_skip and not self.grading)
        self.caption.setText(photo.name if photo else self._describe_live())
        if (passed_over := bench.passed_over) != self._passed_over:
            self._passed_over = passed_over
            if passed_over:
                self.banner.say(passed_over[-1], "warning")
        if step != self._announced:
            self._announced = step
            self.step_changed.emit()

    def _describe_live(self) -> str:
        origin, setup, scene = self.acquisition.origin(), self.bench.setup, self.bench.scene
        if origin is None or setup is None:
            return ""
        words = [str(origin.settings.get("file", self.sources.title(setup)))]
        if scene and not self.grading:
            words = [scene.subject().label]
        if self.bench.flat_field:
            words.append(self.tr("corrected"))
        return " · ".join(filter(None, words))
