"""Keeps a leaf's or the grains' outline and figures on the preview, measured off the GUI thread."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from instruments.camera.stream import Frame
from instruments.readings import Photo
from workbench.bench.camera.session import CameraBench
from workbench.ui.formats import number, percent
from workbench.ui.jobs import Jobs
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.wording import cause_text
from workbench.verdicts import Cause

if TYPE_CHECKING:
    from workbench.bench.measure.live import LiveMeasurer, MeasuringTask
    from workbench.grading.findings import Findings

_POLL_MS = 8
_LEAF_INTERVAL_S = 1 / 15
_GRAINS_INTERVAL_S = 0.7
# A slow measurement is followed by a pause, this share of its excess, so that grading gets a turn.
_SLOW_S, _REST = 0.1, 0.5


class LiveOverlay(QObject):
    """Measures the newest frame, one at a time, or a stored photo once.

    `measured` carries the `Findings` and the photo, which is None for a frame. With no picture
    or no task, both are None.
    """

    measured = Signal(object, object)

    def __init__(self, jobs: Jobs, bench: CameraBench, preview: Preview) -> None:
        super().__init__(preview)
        self.task: MeasuringTask | None = None
        self.frames_measured = 0
        self._jobs, self._bench, self._preview = jobs, bench, preview
        self._measurer: LiveMeasurer | None = None
        self._photo: Photo | None = None
        self._last: Frame | Photo | None = None
        self._round = 0
        self._due_s = 0.0
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._measure)

    def follow(self, task: MeasuringTask | None) -> None:
        """Measure this from now on, or with None nothing."""
        if task != self.task:
            alike = task and self.task and task.subject == self.task.subject
            self.task, self._preview.measuring = task, task is not None
            self._restart(clear=not alike)

    def show_photo(self, photo: Photo | None) -> None:
        self._photo = photo
        self._restart(clear=True)

    def _restart(self, clear: bool) -> None:
        self._round += 1  # Answers to the last question are no longer wanted.
        self._last, self._due_s = None, 0
        if clear:
            self._preview.set_layer(None, "")
            self.measured.emit(None, None)
        if self.task:
            self._poll.start()
        else:
            self._poll.stop()

    def _measure(self) -> None:
        stream, task, started_s = self._bench.stream, self.task, time.monotonic()
        picture = self._photo or (stream.newest if stream else None)
        if picture is None and self._last:
            self._restart(clear=True)
        waiting = self._jobs.runs_for(self) or started_s < self._due_s
        if not (task and picture and self._preview.isVisible()) or picture is self._last or waiting:
            return
        self._last, asked = picture, self._round
        self._due_s = started_s + (
            _LEAF_INTERVAL_S if task.subject == "leaf" else _GRAINS_INTERVAL_S
        )
        ratio = self._preview.devicePixelRatioF()
        room = self._preview.size() * ratio

        def work(_: object) -> tuple[Findings, QImage | None]:
            # Late: they bring OpenCV and SciPy.
            from workbench.bench.measure.live import LiveMeasurer
            from workbench.ui.measure.layer import findings_layer

            measurer = self._measurer = self._measurer or LiveMeasurer(self._bench)
            if isinstance(picture, Photo):
                findings = measurer.of_photo(picture, task)
            else:
                findings = measurer.of_frame(picture, task)
            return findings, findings_layer(findings, room, ratio)

        def show(result: tuple[Findings, QImage | None]) -> None:
            if asked == self._round:
                now_s = time.monotonic()
                self._due_s = max(self._due_s, now_s + _REST * (now_s - started_s - _SLOW_S))
                self.frames_measured += 1
                self._preview.set_layer(result[1], self._caption(result[0]))
                self.measured.emit(result[0], self._photo)

        self._jobs.run(self, work, show)

    def _caption(self, findings: Findings) -> str:
        values, words = findings.measurements, []
        if not values:
            cause = findings.cause or Cause.WRONG_INPUT
            return findings.detail if cause is Cause.WRONG_INPUT else cause_text(cause)
        if (count := values.get("count")) is not None:
            words.append(self.tr("{0} grains").format(number(count, 0)))
        elif (length_mm := values["length_mm"]) is not None:
            words.append(f"{number(length_mm, 0)} mm")
        shares = {"injury_percent": self.tr("{0} injury"), "broken_percent": self.tr("{0} broken")}
        for name, text in shares.items():
            if (share := values.get(name)) is not None:
                words.append(text.format(percent(share / 100)))
        return " · ".join(words)
