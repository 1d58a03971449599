"""A sample's reflectance: each reading, and their mean."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from instruments.readings import Spectrum
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme


class ReflectancePlot(Plot):
    """Spectra on one axis in nm, given as fractions and drawn in percent."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Reflectance"))
        self.set_axes(self.tr("Wavelength (nm)"), self.tr("Reflectance (%)"))
        self.show_spectra(())

    def show_spectra(self, spectra: Sequence[Spectrum]) -> None:
        self._spectra = spectra
        self.clear()
        self.set_simulated(any(each.origin.simulated for each in spectra))
        if not spectra:
            self.item.setRange(xRange=(400, 700), yRange=(0, 100))
            return
        colours, wavelength_nm = theme().colours, spectra[0].x
        percent = 100 * np.array([each.y for each in spectra])
        for spectrum, values in zip(spectra, percent, strict=True):
            pen = pg.mkPen(colours.outline)
            self.add(pg.PlotDataItem(wavelength_nm, values, pen=pen, name=spectrum.name))
        pen = self.pen(colours.accent, 2.5)
        self.add(pg.PlotDataItem(wavelength_nm, percent.mean(0), pen=pen, name=self.tr("Mean")))
        top = 10 * np.ceil(max(percent.max(), 1) / 10)
        self.item.setRange(xRange=(wavelength_nm[0], wavelength_nm[-1]), yRange=(0, top))

    def restyle(self) -> None:
        super().restyle()
        self.show_spectra(self._spectra)
