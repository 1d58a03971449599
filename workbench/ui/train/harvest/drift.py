"""The first step: how far the new samples lie from the model's, before any has a label."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from instruments.readings import Floats
from workbench.bench.train.drift import BaseDrift
from workbench.models.model import Model
from workbench.recipes.feature_sets import SpectralPoints
from workbench.ui.formats import percent
from workbench.ui.jobs import Jobs
from workbench.ui.plots.hotelling import HotellingPlot
from workbench.ui.plots.scores import ScoresPlot
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.layout import Card, column, row
from workbench.ui.widgets.text import Label


class DriftStep(QWidget):
    """The share of unfamiliar samples, over the plots that show why."""

    def __init__(self, jobs: Jobs, next_step: str, go_on: OnClick) -> None:
        super().__init__()
        self.headline = Label(kind="title")
        self.detail = Label(tone="muted", wrap=True)
        self.next_button = Button(next_step, go_on, primary=True)
        self.scores = ScoresPlot(self.tr("PCA scores"))
        self.distances = HotellingPlot()
        self.distances.title.setText(self.tr("T² against Q, 95 % limits"))
        self.spectra = SpectraPlot(jobs, self.tr("Mean spectra"))
        self.spectra.show_means_only(True)
        summary = Card(row((column(self.headline, self.detail, gap=2), 1), self.next_button))
        plots = row((self.scores, 1), (self.distances, 1), (self.spectra, 1))
        self.setLayout(column(summary, (plots, 1)))

    def show_drift(self, drift: BaseDrift) -> None:
        self._summarise(drift)
        order = self.tr("Old"), self.tr("New")
        keys = [order[0]] * len(drift.old_scores) + [order[1]] * len(drift.new_scores)
        names = [*drift.model.table.names.tolist(), *drift.table.names.tolist()]
        scores = np.vstack([drift.old_scores, drift.new_scores])
        self.scores.show_scores(scores, keys, order, names=names)
        old, new = drift.old_distances, drift.new_distances
        both = replace(old, t2=np.append(old.t2, new.t2), q=np.append(old.q, new.q))
        self.distances.show_distances(both, keys, order, names)
        expects = drift.expects
        self.spectra.setVisible(bool(expects.axis))
        if expects.axis:
            features = [each.vectors for each in (drift.model.table, drift.table)]
            self.spectra.set_quantities(expects.x_unit, expects.y_kind)
            self.spectra.show_spectra(expects.x, _spectral(drift, np.vstack(features)), keys, order)
        simulated = drift.model.card.simulated or any(each.simulated for each in drift.samples)
        for plot in (self.scores, self.distances, self.spectra):
            plot.set_simulated(simulated)

    def _summarise(self, drift: BaseDrift) -> None:
        headline = self.tr("{share} of the new samples are unfamiliar to the model")
        self.headline.setText(headline.format(share=percent(drift.unfamiliar_share)))
        if isinstance(drift.model, Model):
            doubt = self.tr(
                "Of the model's own held-out samples, {usual} were unfamiliar. "
                "Only labels can tell whether the familiar ones are still graded rightly."
            ).format(usual=percent(drift.model.workload.unfamiliar))
        else:
            doubt = self.tr("Only laboratory values can tell whether the model is still right.")
        detail = self.tr("{0} new samples were measured. {1}").format(len(drift.samples), doubt)
        if drift.left_out:
            left_out = self.tr("{count} were left out, such as {first}")
            detail += f"\n{left_out.format(count=len(drift.left_out), first=drift.left_out[0])}"
        self.detail.setText(detail)


def _spectral(drift: BaseDrift, vectors: Floats) -> Floats:
    """Take the spectral points out of (samples, features), which may hold other features too."""
    kinds = [type(each) for each in drift.model.card.best_recipe.feature_sets]
    blocks = np.split(vectors, np.cumsum(drift.table.widths)[:-1], axis=1)
    return blocks[kinds.index(SpectralPoints)]
