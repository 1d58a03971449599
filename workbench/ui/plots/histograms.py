"""The histograms of a picture: by channel, by colour, and before and after equalisation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg

from instruments.readings import Floats
from workbench.bench.camera.prepared_image import PreparedImage
from workbench.features.histogram import (
    BIN_COLOURS,
    channel_histograms,
    colour_histogram,
    count_levels,
    equalise,
    shares,
)
from workbench.ui.plots.base import Plot
from workbench.ui.plots.image_view import ImageView, steady_top
from workbench.ui.theme import class_style

_LEVELS = np.arange(256)
_GREY_BINS = 32
# The strip under the bars shows each bin's colour, however empty it is.
_STRIP_SHARE = 0.07


class Histograms(NamedTuple):
    """Percentages: (3, 256) by channel, (64,) by colour, (2, 32) of grey before and after."""

    channels: Floats
    colours: Floats
    greys: Floats


class LevelsPlot(Plot):
    """Curves over the levels 0 to 255. `series` gives each name its class style."""

    def __init__(self, title: str, x_label: str, y_label: str, series: dict[str, int]) -> None:
        super().__init__(title, x_label, y_label)
        self._top = 0.0
        self._curves = [self.add_line([], [], name, at, width=1) for name, at in series.items()]
        for curve, at in zip(self._curves, series.values(), strict=True):
            tint = pg.mkColor(class_style(at).colour)
            tint.setAlpha(50)
            curve.setFillLevel(0)
            curve.setFillBrush(tint)
        self.item.setXRange(0, 255, padding=0.01)

    def show_percentages(self, percentages: Floats) -> None:
        middles = _LEVELS.reshape(percentages.shape[1], -1).mean(axis=1)
        for curve, values in zip(self._curves, percentages, strict=True):
            curve.setData(middles, values)
        self._top = steady_top(percentages.max(), self._top)
        self.item.setYRange(0, self._top, padding=0)


class ColourBinsPlot(Plot):
    """The 64 bins, each in its own colour."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("64 colours"))
        self.set_axes(self.tr("Colour bin"), self.tr("Pixels (%)"))
        self.item.showGrid(x=False)
        self._top = 0.0
        self._percentages = np.zeros(len(BIN_COLOURS))
        bins = {"x": np.arange(len(BIN_COLOURS)), "brushes": BIN_COLOURS.tolist(), "height": 0}
        self._strip = self.add(pg.BarGraphItem(**bins, width=1, pen=pg.mkPen(None)))
        self._bars = self.add(pg.BarGraphItem(**bins, width=1, pen="#8c8c8c"))
        self.item.setXRange(-0.5, len(BIN_COLOURS) - 0.5, padding=0.01)

    def show_percentages(self, percentages: Floats) -> None:
        self._percentages = percentages
        self._bars.setOpts(height=percentages)
        top, self._top = self._top, steady_top(percentages.max(), self._top)
        if top != self._top:
            self._strip.setOpts(height=-_STRIP_SHARE * self._top)
            self.item.setYRange(-_STRIP_SHARE * self._top, self._top, padding=0)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Colour bin"), "R", "G", "B", self.tr("Pixels (%)")
        for number, colour in enumerate(BIN_COLOURS.tolist()):
            yield number, *colour, self._percentages[number]


class HistogramsView(ImageView[Histograms]):
    """All three, over the sample's pixels only."""

    def __init__(self) -> None:
        super().__init__()
        level, pixels = self.tr("Level (0 to 255)"), self.tr("Pixels (%)")
        self.channels = LevelsPlot(self.tr("Channels"), level, pixels, {"R": 5, "G": 2, "B": 0})
        self.colours = ColourBinsPlot()
        stages = {self.tr("Before"): 6, self.tr("After"): 0}
        self.greys = LevelsPlot(self.tr("Equalisation"), level, pixels, stages)
        self.arrange(self.tr("Histograms"), [self.channels, self.colours, self.greys])

    def measure(self, prepared: PreparedImage) -> Histograms:
        greys = [prepared.grey, equalise(prepared.grey, prepared.mask)]
        counts = np.array([count_levels([grey], prepared.mask, 256) for grey in greys])
        return Histograms(
            100 * channel_histograms(prepared.rgb, prepared.mask),
            100 * colour_histogram(prepared.rgb, prepared.mask),
            # Equalising only moves levels apart, so it takes wider bins to show them even.
            100 * shares(counts.reshape(2, _GREY_BINS, -1).sum(axis=2), axis=1),
        )

    def draw(self, measured: Histograms) -> None:
        self.channels.show_percentages(measured.channels)
        self.colours.show_percentages(measured.colours)
        self.greys.show_percentages(measured.greys)
