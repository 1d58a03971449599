"""The spread of one quantity over the grains of a photo."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.features.objects.grain_overlay import BROKEN
from workbench.features.objects.grain_sample import GrainSample
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme
from workbench.ui.widgets.choices import ChoiceBox


class GrainDistribution(Plot):
    """A histogram with the broken grains at its foot. That of lengths shows the rule's limit."""

    def __init__(self) -> None:
        super().__init__()
        self.sample: GrainSample | None = None
        sizes = {"length": self.tr("Length"), "width": self.tr("Width"), "area": self.tr("Area")}
        self.quantity = ChoiceBox(
            self.tr("Quantity"), [*sizes.items(), *zip("Lab", "Lab", strict=True)]
        )
        self.quantity.currentIndexChanged.connect(self._plot)
        self.header.insertWidget(0, self.quantity)
        self.hold_still()

    def show_sample(self, sample: GrainSample) -> None:
        self.sample = sample
        self._plot()

    def restyle(self) -> None:
        super().restyle()
        self._plot()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        if sample := self.sample:
            unit = sample.unit
            yield f"length_{unit}", f"width_{unit}", f"area_{unit}2", "L", "a", "b", "broken"
            for grain in sample.grains:
                yield grain.length, grain.width, grain.area, *grain.lab, int(grain.broken)

    def _plot(self) -> None:
        self.clear()
        if (sample := self.sample) is None:
            return
        quantity, colours = self.quantity.currentData(), theme().colours
        unit = {"length": sample.unit, "width": sample.unit, "area": f"{sample.unit}²"}.get(
            quantity
        )
        self.set_axes(
            self.quantity.currentText() + (f" ({unit})" if unit else ""), self.tr("Grains")
        )
        spread = sample.distribution(quantity)
        edges, is_broken = np.array(spread.edges), [grain.broken for grain in sample.grains]
        broken, _ = np.histogram(sample.values(quantity)[is_broken].round(6), edges)
        bins = {"x0": edges[:-1], "width": 0.92 * np.diff(edges), "pen": pg.mkPen(None)}
        self.add(pg.BarGraphItem(height=spread.counts, brush=colours.accent_fill, **bins))
        self.add(pg.BarGraphItem(height=broken, brush=BROKEN, **bins))
        if quantity == "length":
            pen = self.pen(colours.text, 1, Qt.PenStyle.DashLine)
            place = {"position": 0.9, "color": colours.text, "anchors": [(1, 0.5)] * 2}
            limit = sample.rule.fraction * sample.whole_length
            self.add(pg.InfiniteLine(limit, pen=pen, label=self.tr("broken"), labelOpts=place))
        self.item.autoRange()
