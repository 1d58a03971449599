"""The selected sample: its photo and its curves."""

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from instruments.errors import Problem
from workbench.bench.thumbnails import make_thumbnail
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.samples import Sample
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.widgets.layout import row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.pictures import draw_photo

_PHOTO_PX = 1024


class SampleView(QWidget):
    """Loads a stored sample off the GUI thread, and shows it."""

    shown = Signal(object)
    """The `Sample` now shown, or None."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.sample: Sample | None = None
        self._wanted: object = None
        self._loader = NewestWorker(jobs, self, self._take)
        self.photo = _PhotoView()
        self.curves = SpectraPlot(jobs)
        self._empty = EmptyState("cursor", "", "")
        self.setLayout(row((self._empty, 1), (self.photo, 1), (self.curves, 2)))
        self._show(None, QImage(), "")

    def sizeHint(self) -> QSize:
        return QSize(600, 370)

    def show_row(self, dataset: StoredDataset | None, listed: SampleRow | None) -> None:
        wanted = listed and (dataset, listed.id, listed.spectra, listed.photos)
        if wanted == self._wanted:
            return
        self._wanted = wanted
        if dataset and listed:
            self._loader.run(lambda _: (wanted, *_load(dataset, listed.id)))
        else:
            self._show(None, QImage(), "")

    def _take(self, answer: tuple[object, Sample | None, QImage, str]) -> None:
        if answer[0] == self._wanted:
            self._show(*answer[1:])

    def _show(self, sample: Sample | None, photo: QImage, fault: str) -> None:
        self.sample = sample
        spectra = sample.spectra if sample else []
        self._empty.title.setText(self.tr("Cannot be shown" if fault else "No sample selected"))
        self._empty.advice.setText(fault or self.tr("Select one to see its photo and curves."))
        self._empty.setVisible(bool(fault) or sample is None)
        self.photo.show_image(photo)
        self.curves.setVisible(bool(spectra))
        if sample and spectra:
            self.curves.title.setText(sample.name)
            self.curves.show_readings(sample.name, spectra)
        self.shown.emit(sample)


class _PhotoView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumWidth(80)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.setVisible(not image.isNull())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_photo(painter, QRectF(self.rect()), self.image)


def _load(dataset: StoredDataset, sample_id: str) -> tuple[Sample | None, QImage, str]:
    try:
        sample = dataset.sample(sample_id)
    except Problem as problem:
        return None, QImage(), str(problem)
    if not sample.photos:
        return sample, QImage(), ""
    thumbnail = make_thumbnail(sample, _PHOTO_PX)
    return sample, QImage.fromData(thumbnail.jpeg), thumbnail.fault
