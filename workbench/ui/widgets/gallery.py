"""A few samples side by side, each as its photo, its colours or its curve."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from workbench.bench.thumbnails import Thumbnail, make_thumbnail
from workbench.progress import Progress
from workbench.samples import Sample
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.pictures import SHARPNESS, picture
from workbench.ui.widgets.text import Label, SimulatedBadge, plain_tooltip

MOST_SHOWN = 24
_TILE_PX = 92
_OPENED_PX = 480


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

        def make_thumbnails(progress: Progress) -> tuple[Sequence[Sample], list[Thumbnail]]:
            thumbnails = []
            for done, sample in enumerate(shown):
                progress(done, len(shown), "")
                thumbnails.append(make_thumbnail(sample, SHARPNESS * _TILE_PX))
            return shown, thumbnails

        if shown:
            self._worker.run(make_thumbnails)

    def open(self, sample: Sample) -> None:
        self._jobs.run(
            self,
            lambda _: make_thumbnail(sample, SHARPNESS * _OPENED_PX),
            lambda thumbnail: SampleDialog(self, self._jobs, sample, thumbnail).show(),
        )

    def _activate(self, tile: QListWidgetItem) -> None:
        self.open(self.samples[self.tiles.row(tile)])

    def _show_pictures(self, found: tuple[Sequence[Sample], list[Thumbnail]]) -> None:
        samples, thumbnails = found
        for place, thumbnail in enumerate(thumbnails if samples is self.samples else ()):
            shown, pixmap = QIcon(), picture(thumbnail, _TILE_PX)
            # Qt would tint a selected tile, and colour is what the analyst is judging.
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                shown.addPixmap(pixmap, mode)
            self.tiles.item(place).setIcon(shown)


class SampleDialog(QDialog):
    """One sample, large, with what is known of it."""

    def __init__(self, parent: Gallery, jobs: Jobs, sample: Sample, thumbnail: Thumbnail) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(sample.name)
        views = row()
        if thumbnail.curve is None:
            swatch = Label()
            swatch.setPixmap(picture(thumbnail, _OPENED_PX))
            views.addWidget(swatch)
        if sample.spectra:
            self.plot = SpectraPlot(jobs)
            self.plot.show_readings(sample.name, sample.spectra)
            self.plot.setMinimumSize(_OPENED_PX + 80, _OPENED_PX - 80)
            views.addWidget(self.plot, 1)
        marks = [SimulatedBadge()] if sample.simulated else []
        heading = row((Label(sample.name, "heading", wrap=True), 1), *marks)
        facts = Label(thumbnail.fault or _facts(sample), tone="muted", wrap=True)
        self.setLayout(column(heading, facts, (views, 1), margin=MARGIN))


def _facts(sample: Sample) -> str:
    notes = [
        f"{name}: {each}" for name, each in (*sample.properties.items(), *sample.notes.items())
    ]
    return " · ".join(filter(None, [sample.label, sample.group, sample.batch, *notes]))
