"""Panning over thousands of simulated spectra, beside a pyqtgraph curve for each."""

from functools import partial

import numpy as np
import pyqtgraph as pg

from instruments.ftnir.simulator import tea_spectra
from tests.benchmarks.timing import assert_faster, best_seconds
from workbench.ui.jobs import Jobs
from workbench.ui.plots.spectra import SpectraPlot


def pan(view):
    view.getViewBox().translateBy(x=20)
    view.viewport().grab()


def test_panning_3000_spectra_of_4148_points(qtbot):
    spectra = list(tea_spectra(3000, points=4148))
    x, y = spectra[0].x, np.array([each.y for each in spectra])
    jobs = Jobs()
    ours, plain = SpectraPlot(jobs), pg.PlotWidget()
    for values in y:
        plain.addItem(pg.PlotCurveItem(x, values, antialias=False), ignoreBounds=True)
    plain.setRange(xRange=(x.min(), x.max()), yRange=(y.min(), y.max()))
    ours.show_spectra(x, y, [each.columns["label"] for each in spectra])
    for widget in (ours, plain):
        qtbot.addWidget(widget)
        widget.resize(850, 400)
    ours.show()
    qtbot.waitUntil(lambda: ours.picture.image.image is not None, timeout=30_000)
    jobs.stop()
    ours_s = best_seconds(partial(pan, ours.view), repeats=15)
    plain.show()
    assert_faster("A pan's redraw", best_seconds(partial(pan, plain), repeats=2), ours_s, 20)
