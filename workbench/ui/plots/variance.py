"""How much of the variance the principal components hold."""

import numpy as np

from instruments.readings import Floats
from workbench.ui.plots.base import Plot
from workbench.ui.theme import class_style

_MOST_TICKS = 6


class VariancePlot(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Variance explained"))
        self.set_axes(self.tr("Components kept"), self.tr("Share of variance (%)"))
        self.hold_still()

    def show_shares(self, shares: Floats) -> None:
        """Draw the running total of each component's share, given as fractions."""
        self.clear()
        counts = np.arange(len(shares) + 1)
        curve = self.add_line(counts, 100 * np.append(0, np.cumsum(shares)))
        curve.setSymbol("o")
        curve.setSymbolSize(6)
        curve.setSymbolPen(None)
        curve.setSymbolBrush(class_style(0).colour)
        ticks = counts[:: len(counts) // _MOST_TICKS + 1]
        self.item.getAxis("bottom").setTicks([[(count, str(count)) for count in ticks]])
        self.item.setRange(xRange=(0, len(shares)), yRange=(0, 100), padding=0.04)
