"""Feeds the preview with every frame, and the mask and the plots with as many as there is time for.

One view is computed and redrawn at a time, with a pause between. That keeps each visit to the GUI
thread shorter than a frame, however many plots are open.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer

from instruments.camera.stream import Frame
from instruments.errors import Problem
from instruments.files.photos import load_pixels, resize
from instruments.readings import Photo, Pixels, Region
from workbench.bench.camera.session import CameraBench
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.wording import fault_text

if TYPE_CHECKING:
    from workbench.bench.camera.prepared_image import PreparedImage
    from workbench.ui.plots.image_view import ImageView

_FRAME_POLL_MS = 8
_PAUSE_MS = 90
_MASK_ONLY_PAUSE_MS = 250
_LARGEST_STILL_PX = 1600


@dataclass(frozen=True)
class _Still:
    pixels: Pixels
    prepared: PreparedImage


class LiveFeed(QObject):
    """Shows the bench's newest frame, or in its place a stored `photo`."""

    def __init__(
        self, jobs: Jobs, bench: CameraBench, preview: Preview, views: Sequence[ImageView[Any]]
    ) -> None:
        super().__init__(preview)
        self.photo: Photo | None = None
        self._jobs, self._bench, self._preview = jobs, bench, preview
        self._views = deque(views)
        self._frame: Frame | None = None
        self._still: _Still | None = None
        self._round = 0
        self._loader = NewestWorker[tuple[Photo, _Still | Problem]](jobs, self, self._show_still)
        self._frames = QTimer(self, interval=_FRAME_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._show_newest)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._analyse)

    def start(self) -> None:
        self._frames.start()
        self.show_photo(self.photo)

    def stop(self) -> None:
        self._frames.stop()
        self.show_photo(None)

    def show_photo(self, photo: Photo | None) -> None:
        self.photo, self._still, self._frame = photo, None, None
        self._round += 1  # Answers about the last picture are no longer wanted.
        self._preview.set_mask(None)
        if photo:
            self._loader.run(lambda _: (photo, _load(photo)))
        self._pause.start(0)

    def _show_newest(self) -> None:
        stream = self._bench.stream
        frame = stream.newest if stream and not self.photo else None
        if frame and frame is not self._frame:
            self._preview.set_picture(frame.pixels)
        self._frame = frame

    def _show_still(self, loaded: tuple[Photo, _Still | Problem]) -> None:
        photo, still = loaded
        if photo is not self.photo:
            return
        if isinstance(still, Problem):
            self._preview.set_message(str(still))
            return
        self._still = still
        self._preview.set_picture(still.pixels)
        self._preview.set_region(photo.region)
        self._preview.set_mask(still.prepared.mask)

    def _analyse(self) -> None:
        if not (self._frames.isActive() or self.photo):
            return
        prepare, view = self._preparation(), self._next_view()
        if prepare is None:
            for each in self._views:
                each.show_nothing()
        unveiled = self._still or self._preview.measuring or not self._preview.isVisible()
        if prepare is None or (view is None and unveiled):
            self._pause.start(_PAUSE_MS)
            return
        asked = self._round

        def work(_: object) -> tuple[PreparedImage | None, Any]:
            prepared = None
            try:
                prepared = prepare()
                return prepared, view.measure(prepared) if view else None
            except Problem as problem:
                return prepared, problem

        def show(result: tuple[PreparedImage | None, Any]) -> None:
            if asked != self._round:
                return
            prepared, measured = result
            if prepared:
                self._preview.set_mask(prepared.mask)
            if view and isinstance(measured, Problem):
                view.show_nothing(fault_text(measured), prepared)
            elif view and prepared:
                view.show_image(prepared, measured)
            self._pause.start(_PAUSE_MS if view else _MASK_ONLY_PAUSE_MS)

        self._jobs.run(self, work, show)

    def _preparation(self) -> Callable[[], PreparedImage] | None:
        if still := self._still:
            return lambda: still.prepared
        if frame := self._frame:
            return partial(_prepare, frame, self._bench, self._preview.region)
        return None

    def _next_view(self) -> ImageView[Any] | None:
        for _ in range(len(self._views)):
            self._views.rotate(-1)
            view = self._views[-1]
            # A dock behind another's tab counts as visible, but has no visible region.
            in_sight = view.isVisible() and not view.visibleRegion().isEmpty()
            if in_sight and not (self._still and view.shows(self._still.prepared)):
                return view
        return None


def _prepare(frame: Frame, bench: CameraBench, region: Region | None) -> PreparedImage:
    from workbench.bench.camera.prepared_image import prepare_frame  # Late: it brings OpenCV.

    field = bench.flat_field
    return prepare_frame(frame, region, field.correction if field else None)


def _load(photo: Photo) -> _Still | Problem:
    from workbench.bench.camera.prepared_image import prepare_image

    try:
        pixels = load_pixels(replace(photo, region=None))
    except Problem as problem:
        return problem
    prepared = replace(prepare_image(pixels, photo.region, photo.origin.simulated), name=photo.name)
    height, width, _ = pixels.shape
    scale = min(_LARGEST_STILL_PX / max(height, width), 1)
    return _Still(
        resize(pixels, max(round(width * scale), 1), max(round(height * scale), 1)), prepared
    )
