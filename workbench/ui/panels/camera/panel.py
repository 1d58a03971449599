"""The camera's panel: connect, take references if they are needed, capture."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.readings import Origin, Photo, Region
from workbench.bench.camera.session import CameraBench, product_for
from workbench.bench.camera.setup import ROLE, CameraSetup
from workbench.samples import Sample
from workbench.ui.jobs import SerialWorker
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.camera.live import LiveFeed
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.panels.camera.sources import SourcePicker
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Model
    from workbench.ui.panels.camera.controls import Controls
    from workbench.ui.plots.image_view import ImageView

_STATUS_POLL_MS = 100


class CameraPanel(InstrumentPanel):
    """Grade's and Collect's panels share one `bench`, and so its settings and references."""

    def __init__(self, context: Context, grading: bool) -> None:
        super().__init__(context, grading)
        if ROLE not in context.kept:
            context.kept[ROLE] = CameraBench(context.project, context.station)
        self.bench: CameraBench = context.kept[ROLE]
        self._model: Model | None = None
        self._user = object()
        self._worker = SerialWorker(context.jobs, self, partial(self.bench.stop, self._user))
        self._orders = self._steps = 0
        self._announced: NextStep | None = None
        self._passed_over: list[str] = []

        self.sources = SourcePicker(context)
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
        self.controls: Controls | None = None
        self.plots: dict[str, ImageView[Any]] = {}
        if not grading:
            self._add_analysts_tools(body)
        self._feed = LiveFeed(context.jobs, self.bench, self.preview, [*self.plots.values()])
        self._watch = QTimer(self, interval=_STATUS_POLL_MS)
        self._watch.timeout.connect(self._refresh)
        self._refresh()

    @property
    def needs_references(self) -> bool:
        """Whether photos must be corrected, and there is nothing yet to correct them with."""
        return self._must_correct() and self.bench.flat_field is None

    def next_step(self) -> NextStep:
        return self._plan()[0]

    def advance(self) -> None:
        step, act = self._plan()
        if step.possible and act:
            self.banner.clear()
            self.show_photo(None)
            act()

    def origin(self) -> Origin | None:
        frame = self.bench.stream.newest if self.bench.stream else None
        return self.bench.origin(frame) if frame else None

    def views(self) -> list[PanelView]:
        return [PanelView(name, view.title, view) for name, view in self.plots.items()]

    def activate(self) -> None:
        if self._watch.isActive():
            return
        self._watch.start()
        self._feed.start()
        self.banner.clear()
        self._connect()
        self.sources.look_for_cameras()
        if self.controls:
            self.controls.lamp.look_for_ports()

    def deactivate(self) -> None:
        self._watch.stop()
        self._feed.stop()
        self._send(partial(self.bench.stop, self._user))

    def follow_model(self, model: Model | None) -> None:
        self._model = model
        if self._watch.isActive():
            self._send(self._simulate_for_model)
        self._refresh()

    def show_photo(self, photo: Photo | None) -> None:
        """Show a stored photo in the preview and the plots; with None, the live picture again."""
        if photo is not self._feed.photo:
            self._feed.show_photo(photo)
            self._refresh()

    def _add_analysts_tools(self, body: QBoxLayout) -> None:
        # Late, so that Grade opens without OpenCV, SciPy and PyWavelets.
        from workbench.ui.panels.camera.controls import Controls
        from workbench.ui.plots.cooccurrence import CooccurrenceView
        from workbench.ui.plots.histograms import HistogramsView
        from workbench.ui.plots.subbands import SubbandsView
        from workbench.ui.plots.weibull import WeibullView

        self.controls = Controls(self.bench, self._send, self.context.jobs)
        body.addWidget(self.controls)
        self.plots = {
            "camera-histograms": HistogramsView(),
            "camera-subbands": SubbandsView(),
            "camera-cooccurrence": CooccurrenceView(),
            "camera-weibull": WeibullView(),
        }
        hint = self.tr("Drag to choose the region that is used. Double-click to use all.")
        self.preview.setToolTip(hint)

    def _plan(self) -> tuple[NextStep, Callable[[], None] | None]:
        """Give the next step, and what does it."""
        bench, stream = self.bench, self.bench.stream
        connect, capture = (
            self.tr("Connect"),
            self.tr("Measure") if self.grading else self.tr("Capture"),
        )
        if bench.setup is None:
            first = next(iter(self.sources.cameras), None)
            advice = self.tr("Plug in a camera, and choose it from the list.")
            step = NextStep(connect, advice, bool(first) and not self._steps, measures=False)
            return step, partial(self._choose, first) if first else None
        if not self._watch.isActive() or stream is None or not bench.connected:
            possible = self._watch.isActive() and not self._steps
            advice = self.tr("Check the cables of the camera and the lamp.")
            waiting = self.tr("Starting the camera…")
            return NextStep(
                connect, advice if possible else waiting, possible, False
            ), self._connect
        if stream.newest is None:
            return NextStep(capture, self._absence(stream.problem), possible=False), None
        if not self.needs_references:
            advice = self.tr("Put the sample under the camera.")
            return NextStep(capture, advice, not self._steps), self._capture
        caption, advice = {
            "dark": (self.tr("Take dark reference"), self.tr("Cap the lens.")),
            "white": (
                self.tr("Take white reference"),
                self.tr("Uncap the lens, and fill the picture with the white sheet."),
            ),
        }[bench.next_reference]
        step = NextStep(caption, advice, not self._steps, measures=False)
        return step, partial(self._do_step, bench.take_reference)

    def _must_correct(self) -> bool:
        if self.grading:
            return bool(self._model and self._model.card.expects.corrected)
        return bool(self.bench.setup and self.bench.setup.corrected)

    def _absence(self, problem: Problem | None) -> str:
        if problem is None:
            return self.tr("Starting the camera…")
        if isinstance(problem, InstrumentProblem) and problem.fault is Fault.DISCONNECTED:
            return self.tr("The camera is unplugged. Plug it in, and it will be picked up again.")
        return fault_text(problem)

    def _connect(self) -> None:
        def connect() -> None:
            self._simulate_for_model()
            self.bench.start(self._user)

        self._do_step(connect)

    def _choose(self, setup: CameraSetup) -> None:
        self.banner.clear()
        self.show_photo(None)
        self._do_step(partial(self.bench.choose, setup))
        self._send(self._simulate_for_model)

    def _simulate_for_model(self) -> None:
        model, setup = self._model, self.bench.setup
        if model and setup and setup.source == "simulated" and (product := product_for(model)):
            self.bench.simulate(product)

    def _capture(self) -> None:
        corrected = self._must_correct()

        def capture() -> Sample:
            from workbench.bench.camera.prepared_image import check_capture

            sample = self.bench.capture(corrected)
            if not self.grading:  # In grading the model refuses it, and that is recorded.
                check_capture(sample.photos[0])
            return sample

        self._do_step(capture, self.sample_taken.emit)

    def _set_region(self, region: Region | None) -> None:
        self._send(partial(self.bench.change, region=region))

    def _skip(self) -> None:
        self._send(self.bench.next_subject)

    def _do_step(
        self, work: Callable[[], Any], done: Callable[[Any], object] | None = None
    ) -> None:
        """As `_send`, and hold back the next step until this one has ended."""
        self._steps += 1
        self._send(work, done, is_step=True)

    def _send(
        self,
        work: Callable[[], Any],
        done: Callable[[Any], object] | None = None,
        is_step: bool = False,
    ) -> None:
        def ended() -> None:
            self._orders -= 1
            self._steps -= is_step
            self._refresh()

        self._orders += 1
        self._worker.run(lambda _: work(), done, failed=self._show_failure, ended=ended)
        self._refresh()

    def _show_failure(self, error: Exception) -> None:
        if not isinstance(error, Problem):
            self.context.show_problem(error)
        elif isinstance(error, InstrumentProblem) and not self.grading:
            self.banner.say(str(error), "error")  # It names the settings that an analyst can reach.
        else:
            self.banner.say(fault_text(error), "error")

    def _refresh(self) -> None:
        bench, photo, step = self.bench, self._feed.photo, self.next_step()
        setup, stream = bench.setup, bench.stream
        live = photo is None and stream is not None and stream.newest is not None
        if not live and photo is None:
            self.preview.set_message(step.instruction)
        if not self._orders:  # Or a setting would jump back while the bench is still taking it on.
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
        origin, setup, scene = self.origin(), self.bench.setup, self.bench.scene
        if origin is None or setup is None:
            return ""
        words = [str(origin.settings.get("file", self.sources.title(setup)))]
        if scene and not self.grading:
            words = [scene.subject().label]
        if self.bench.flat_field:
            words.append(self.tr("corrected"))
        return " · ".join(filter(None, words))
