"""One sample drawn among others, with its unusual bands shaded, and a button to exclude it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from instruments.errors import Problem
from workbench.bench.scheduling import Work
from workbench.bench.train.overlay import Company, Overlay, overlay
from workbench.project.datasets import StoredDataset
from workbench.ui.formats import percent
from workbench.ui.jobs import Job
from workbench.ui.plots.profile import strongest_band
from workbench.ui.plots.spectra import QuantityWords, SpectraPlot
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel


class OverlayView(QWidget):
    """A view `of_outliers` marks the bands and can exclude. It loads only what is on screen."""

    edited = Signal(str, bool)
    """A sample's id, and whether it is now excluded."""

    _model: AnyModel
    _dataset: StoredDataset | None

    def __init__(self, context: Context, of_outliers: bool) -> None:
        super().__init__()
        self._context, self._of_outliers = context, of_outliers
        self.overlay: Overlay | None = None
        self._waiting: Work[Overlay] | None = None
        self._job: Job | None = None
        self.plot = SpectraPlot(context.jobs)
        self.centred = QCheckBox(self.tr("Subtract the mean"))
        self.centred.setToolTip(self.tr("Brings out small differences from the sample's own kind"))
        self.centred.toggled.connect(self._draw)
        self.plot.header.insertWidget(2, self.centred)
        self.finding = Label(wrap=True)
        self.exclude = Button(self.tr("Exclude"), self._toggle_excluded, icon_name="prohibit")
        foot = QWidget()
        foot.setLayout(row((self.finding, 1), self.exclude))
        self.setLayout(column((self.plot, 1), foot))
        foot.setVisible(of_outliers)

    def follow(self, model: AnyModel, dataset: StoredDataset | None) -> None:
        """Take on a model and the dataset that it was trained on, if the project has that."""
        self._model, self._dataset = model, dataset
        self.plot.set_simulated(model.card.simulated)
        self.clear()

    def show_sample(self, sample_id: str, company: Company) -> None:
        self.clear()
        if self._dataset is None:
            self.plot.title.setText(self.tr("The samples are not in this project."))
            return
        self._waiting = partial(
            overlay, self._model, self._dataset, sample_id, company, self._of_outliers
        )
        if self.isVisible():
            self._load()

    def clear(self) -> None:
        if self._job:
            self._job.cancel()
        self.overlay = self._waiting = self._job = None
        self.plot.clear()
        self.plot.title.clear()
        self.finding.clear()
        self.exclude.setEnabled(False)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        def take(found: Overlay) -> None:
            if job is self._job:
                self.overlay = found
                self._draw()

        def fail(error: Exception) -> None:
            if not isinstance(error, Problem):
                self._context.show_problem(error)
            elif job is self._job:
                self.plot.title.setText(str(error))

        work, self._waiting = self._waiting, None
        if work:
            job: Job = self._context.jobs.run(self, work, take, failed=fail)
            self._job = job

    def _draw(self) -> None:
        if (found := self.overlay) is None:
            return
        spectra, centred = found.spectra, self.centred.isChecked()
        y, (name, *others) = found.values(centred), spectra.names
        self.plot.title.setText(self.tr("{0}, in bold").format(name))
        self.plot.set_quantities(spectra.x_unit, spectra.y_kind)
        if centred:
            self.plot.set_axes(QuantityWords().axis(spectra.x_unit), self.tr("Less the mean"))
        order = getattr(self._model.card, "classes", list(dict.fromkeys(found.keys)))
        self.plot.show_spectra(spectra.x, y[1:], found.keys, order, others)
        self.plot.highlight([(spectra.x, y[0])], [name])
        self.plot.shade(found.marked_bands)
        self.finding.setText(self._finding(found))
        self.exclude.setText(self.tr("Include again") if found.excluded else self.tr("Exclude"))
        self.exclude.setEnabled(True)

    def _finding(self, found: Overlay) -> str:
        if (deviations := found.deviations) is None:
            return ""
        if found.shares:
            words = self.tr("The shaded bands make {0} of its {1}. None suggests a bad scan.")
            return words.format(percent(found.marked_share), *found.shares.series)
        if not found.marked_bands:
            return self.tr("No band stands out.")
        words = self.tr("At {0} it lies {1:,.0f} times as far off as is usual.")
        return words.format(strongest_band(deviations), deviations.values.max())

    def _toggle_excluded(self) -> None:
        found, dataset = self.overlay, self._dataset
        assert found
        assert dataset
        sample_id, change = (
            found.spectra.ids[0],
            dataset.include if found.excluded else dataset.exclude,
        )

        def changed(_: None) -> None:
            if self.overlay is found:
                self.overlay = replace(found, excluded=not found.excluded)
            self.edited.emit(sample_id, not found.excluded)
            self._context.datasets_changed.emit()
            self._draw()

        self.exclude.setEnabled(False)
        self._context.jobs.run(self, lambda _: change([sample_id]), changed)
