"""The recipe's range as a band over the spectra, and what its pretreatment makes of them."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from instruments.errors import Problem
from workbench.bench.collect.spectra_pca import PretreatedSpectra, pretreat, spectra_matrix
from workbench.bench.scales import ordered_classes
from workbench.bench.train.readiness import labelled
from workbench.progress import Progress
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Pretreatment
from workbench.samples import Dataset
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.widgets.layout import column

_MOST_DRAWN = 200
# A longer legend would be taller than these plots.
_MOST_IN_LEGEND = 7

_Found = tuple[Dataset, Recipe, PretreatedSpectra | Problem]


class SpectraView(QWidget):
    failed = Signal(object)
    """The recipe's range does not suit the spectra."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.raw = SpectraPlot(jobs, self.tr("Drag the band's edges to set the range"))
        self.treated = SpectraPlot(jobs)
        self.preview: PretreatedSpectra | None = None
        self._drawn: Dataset | None = None
        self._worker = NewestWorker(jobs, self, self._show)
        self._wanted: Recipe | None = None
        self.setLayout(column((self.raw, 1), (self.treated, 1)))

    def show_recipe(self, dataset: Dataset, recipe: Recipe) -> None:
        title = self.tr("After pretreatment")
        if recipe.tuned & set(Pretreatment.model_fields):
            title = self.tr("After the first pretreatment to be tried")
        self.treated.title.setText(title)
        self._wanted = recipe.candidates()[0]
        self._worker.run(partial(_preview, dataset, self._wanted))

    def _show(self, found: _Found) -> None:
        dataset, recipe, preview = found
        if recipe is not self._wanted or self.isHidden():
            return
        if isinstance(preview, Problem):
            self.treated.clear()
            if dataset is not self._drawn:
                self._drawn = None
                self.raw.clear()
            self.failed.emit(preview)
            return
        self.preview, whole = preview, preview.stack
        label_of = {sample.id: sample.label for sample in dataset.samples}
        labels = [label_of[each] for each in whole.ids]
        classes, _ = ordered_classes(labels, dataset.scale)
        self.raw.set_quantities(whole.x_unit, whole.y_kind)
        self.treated.set_quantities(whole.x_unit, None)
        for plot in (self.raw, self.treated):
            plot.legend.setVisible(len(classes) <= _MOST_IN_LEGEND)
            plot.set_simulated(dataset.simulated)
        if dataset is not self._drawn:
            self._drawn = dataset
            # Or the last dataset's bounds would move the band, as if it had been dragged.
            with QSignalBlocker(self.raw.band):
                self.raw.band.setBounds((whole.x[0], whole.x[-1]))
            self.raw.show_spectra(whole.x, whole.y, labels, classes, whole.names)
        self.raw.set_band((preview.x[0], preview.x[-1]))
        self.treated.show_spectra(preview.x, preview.y, labels, classes, whole.names)


def _preview(dataset: Dataset, recipe: Recipe, progress: Progress) -> _Found:
    samples = sorted(labelled(dataset), key=lambda each: each.label)
    drawn = samples[:: len(samples) // _MOST_DRAWN + 1]
    try:
        stack, kept = spectra_matrix(drawn), input_spec_of(recipe, drawn).x
        return dataset, recipe, pretreat(stack, (kept[0], kept[-1]), recipe.part(Pretreatment))
    except Problem as problem:
        return dataset, recipe, problem
