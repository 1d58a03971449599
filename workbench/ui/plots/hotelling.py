"""Hotelling's T² against Q: how far spectra lie within, and off, the principal components."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from workbench.ui.plots.scores import ScoresPlot
from workbench.ui.theme import theme

if TYPE_CHECKING:
    from workbench.estimators.hotelling import Hotelling


class HotellingPlot(ScoresPlot):
    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Hotelling T² against Q, with their 95 % limits"))
        self.limits: list[pg.InfiniteLine] = []

    def show_distances(
        self,
        found: "Hotelling",
        keys: Sequence[str],
        order: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        self.show_scores(np.column_stack([found.t2, found.q]), keys, order, names=names)
        self.set_axes(
            self.tr("T² (components: {0})").format(found.components),
            self.tr("Q, the squared residual"),
        )
        self.limits = [
            self.add(pg.InfiniteLine(limit, angle))
            for limit, angle in ((found.t2_limit, 90), (found.q_limit, 0))
        ]
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        for line in self.limits:
            line.setPen(self.pen(theme().colours.error, dashes=Qt.PenStyle.DashLine))
