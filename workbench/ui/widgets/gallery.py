"""A few samples side by side, each as its photo, its colours or its curve."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from instruments.readings import Floats, Pixels
from workbench.bench.glimpses import Glimpse, glimpse
from workbench.progress import Progress
from workbench.samples import Sample
from workbench.ui.icons import icon
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.theme import MARGIN, class_style
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.text import Label, SimulatedBadge, plain_tooltip

MOST_SHOWN = 24
_TILE_PX = 92
_OPENED_PX = 480
_SHARPNESS = 2


class Gallery(Card):
    """Shows the first of some samples, which `samples` holds. Activating one opens it large."""

    def __init__(self, jobs: Jobs, advice: str) -> None:
        super().__init__()
        self.samples: Sequence[Sample] = ()
        self._jobs = jobs
        self._advice = advice
        self._worker = NewestWorker(jobs, self, self._show_pictures)
        self.heading = Label(kind="heading", wrap=True)
        self.caption = Label(kind="caption", tone="muted", wrap=True)
        tiles = self.tiles = QListWidget()
        tiles.setViewMode(QListWidget.ViewMode.IconMode)
        tiles.setMovement(QListWidget.Movement.Static)
        tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        tiles.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        tiles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tiles.setIconSize(QSize(_TILE_PX, _TILE_PX))
        tiles.itemActivated.connect(self._activate)
        self.body.setContentsMargins(10, 12, 6, 6)
        for part in (self.heading, self.caption, tiles):
            self.body.addWidget(part)
        self.setFixedWidth(2 * (_TILE_PX + MARGIN) + 44)
        self.clear()

    def clear(self) -> None:
        self.show_samples(self.tr("Samples"), ())
        self.caption.setText(self._advice)

    def show_samples(self, heading: str, samples: Sequence[Sample]) -> None:
        shown = self.samples = samples[:MOST_SHOWN]
        self.heading.setText(heading)
        if len(samples) > len(shown):
            self.caption.setText(self.tr("The first {0} of {1}.").format(len(shown), len(samples)))
        else:
            self.caption.setText(self.tr("Double-click to open." if shown else "No samples."))
        self.tiles.clear()
        for sample in shown:
            tile = QListWidgetItem(f"{sample.name}\n{sample.label}", self.tiles)
            tile.setSizeHint(QSize(_TILE_PX + MARGIN, _TILE_PX + 48))
            tile.setToolTip(plain_tooltip(f"{sample.name}\n{_facts(sample)}"))

        def look(progress: Progress) -> tuple[Sequence[Sample], list[Glimpse]]:
            glimpses = []
            for done, sample in enumerate(shown):
                progress(done, len(shown), "")
                glimpses.append(glimpse(sample, _SHARPNESS * _TILE_PX))
            return shown, glimpses

        if shown:
            self._worker.run(look)

    def open(self, sample: Sample) -> None:
        self._jobs.run(
            self,
            lambda _: glimpse(sample, _SHARPNESS * _OPENED_PX),
            lambda seen: SampleDialog(self, sample, seen).show(),
        )

    def _activate(self, tile: QListWidgetItem) -> None:
        self.open(self.samples[self.tiles.row(tile)])

    def _show_pictures(self, found: tuple[Sequence[Sample], list[Glimpse]]) -> None:
        samples, glimpses = found
        for place, seen in enumerate(glimpses if samples is self.samples else ()):
            shown = QIcon()
            # Qt would tint a selected tile, and colour is what the analyst is judging.
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                shown.addPixmap(picture(seen, _TILE_PX), mode)
            self.tiles.item(place).setIcon(shown)


class SampleDialog(QDialog):
    """One sample, large, with what is known of it."""

    def __init__(self, parent: Gallery, sample: Sample, seen: Glimpse) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(sample.name)
        view = Label()
        view.setPixmap(picture(seen, _OPENED_PX))
        marks = [SimulatedBadge()] if sample.simulated else []
        heading = row((Label(sample.name, "heading", wrap=True), 1), *marks)
        facts = Label(seen.fault or _facts(sample), tone="muted", wrap=True)
        self.setLayout(column(heading, facts, view, STRETCH, margin=MARGIN))


def picture(seen: Glimpse, side_px: int) -> QPixmap:
    """Draw a glimpse in a square."""
    pixmap = QPixmap(QSize(side_px, side_px) * _SHARPNESS)
    pixmap.setDevicePixelRatio(_SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    square = QRectF(0, 0, side_px, side_px)
    with QPainter(pixmap) as painter:
        if seen.colours is not None:
            _draw_colours(painter, square, seen.colours)
        elif seen.curve is not None:
            _draw_curve(painter, square, seen.curve)
        elif seen.jpeg:
            photo = QImage.fromData(seen.jpeg)
            size = photo.size().scaled(side_px, side_px, Qt.AspectRatioMode.KeepAspectRatio)
            frame = QRectF(QPointF(), size.toSizeF())
            frame.moveCenter(square.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, photo)
        else:
            icon("warning", "muted").paint(painter, square.toRect().adjusted(24, 24, -24, -24))
    return pixmap


def _draw_colours(painter: QPainter, square: QRectF, colours: Pixels) -> None:
    rows = np.array_split(colours, math.isqrt(len(colours)))
    height = square.height() / len(rows)
    for down, cells in enumerate(rows):
        width = square.width() / len(cells)
        for across, rgb in enumerate(cells.tolist()):
            painter.fillRect(QRectF(across * width, down * height, width, height), QColor(*rgb))


def _draw_curve(painter: QPainter, square: QRectF, curve: Floats) -> None:
    painter.fillRect(square, QColor(128, 128, 128, 24))
    if len(curve):
        shares = (curve - curve.min(axis=0)) / np.maximum(np.ptp(curve, axis=0), 1e-30)
        points = (0.05 + 0.9 * shares) * square.width()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(class_style(0).colour), 1.2))
        painter.drawPolyline([QPointF(x, square.height() - y) for x, y in points.tolist()])


def _facts(sample: Sample) -> str:
    notes = [f"{name}: {text}" for name, text in sample.notes.items()]
    return " · ".join(filter(None, [sample.label, sample.group, sample.batch, *notes]))
