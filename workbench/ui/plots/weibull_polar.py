"""A Weibull parameter round the compass, one curve for each scale."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from instruments.readings import Floats
from workbench.features.weibull import DIRECTIONS_DEG, SIGMAS_PX
from workbench.ui.formats import plain_number
from workbench.ui.plots.base import Plot
from workbench.ui.plots.image_view import steady_top
from workbench.ui.theme import class_style, theme

SCALE_NAMES = tuple(f"σ {sigma:.1f}" for sigma in SIGMAS_PX)  # noqa: RUF001

# A direction and its opposite have the same fit, so half a turn is drawn twice.
_ROUND = np.arange(2 * len(DIRECTIONS_DEG) + 1) % len(DIRECTIONS_DEG)
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, len(_ROUND)))
_RINGS = (0.5, 1.0)


class PolarPlot(Plot):
    """The distance from the centre is the value. A pinned sample is dashed."""

    def __init__(self) -> None:
        super().__init__()
        self._top = 0.0
        self.pinned_name = ""
        self._values: dict[str, Floats] = {}
        for side in ("left", "bottom"):
            self.item.hideAxis(side)
        self.item.setAspectLocked()
        self.item.setRange(xRange=(-1.25, 1.25), yRange=(-1.05, 1.05), padding=0)
        spokes = [np.array([-1, 1]) * np.exp(1j * np.radians(angle)) for angle in (0, 45, 90, 135)]
        lines = [*(radius * _CIRCLE for radius in _RINGS), *spokes]
        web = np.concatenate([np.append(line, np.nan) for line in lines])
        self._web = self.add(pg.PlotCurveItem(web.real, web.imag, connect="finite"))
        self._rings = [self._text("", radius * (0.71 - 0.71j), (0, 0)) for radius in _RINGS]
        self._angles = [self._text("0°", 1, (0, 0.5)), self._text("45°", 0.71 + 0.71j, (0, 0.9))]
        self._curves = [
            self._curve(scale, Qt.PenStyle.SolidLine) for scale in range(len(SIGMAS_PX))
        ]
        self._pinned = [self._curve(scale, Qt.PenStyle.DashLine) for scale in range(len(SIGMAS_PX))]
        self.restyle()

    def show_values(self, values: Floats, pinned: Floats | None) -> None:
        """Draw (scales, directions) values."""
        self._values = {self.tr("Shown"): values}
        if pinned is not None:
            self._values[self.tr("Pinned")] = pinned
        top = steady_top(max(each.max() for each in self._values.values()), self._top)
        if top != self._top:
            self._top = top
            for text, radius in zip(self._rings, _RINGS, strict=True):
                text.setText(plain_number(radius * top))
        for curves, drawn in ((self._curves, values), (self._pinned, pinned)):
            for scale, curve in enumerate(curves):
                curve.setVisible(drawn is not None)
                if drawn is not None:
                    points = drawn[scale, _ROUND] / top * _CIRCLE
                    curve.setData(points.real, points.imag)

    def restyle(self) -> None:
        super().restyle()
        self._web.setPen(theme().colours.border)
        for text in [*self._rings, *self._angles]:
            text.setColor(theme().colours.muted)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "sample", self.tr("Scale (px)"), self.tr("Direction (°)"), self.title.text()
        names = self.sample_name, self.pinned_name
        for name, (role, values) in zip(names, self._values.items(), strict=False):
            for (scale, direction), value in np.ndenumerate(values):
                yield name or role, SIGMAS_PX[scale], DIRECTIONS_DEG[direction], value

    def _text(self, words: str, at: complex, anchor: tuple[float, float]) -> pg.TextItem:
        text = self.add(pg.TextItem(words, anchor=anchor))
        text.setPos(at.real, at.imag)
        return text

    def _curve(self, scale: int, dashes: Qt.PenStyle) -> pg.PlotCurveItem:
        curve = pg.PlotCurveItem(pen=pg.mkPen(class_style(scale).colour, style=dashes))
        return self.add(curve, SCALE_NAMES[scale] if dashes == Qt.PenStyle.SolidLine else "")
