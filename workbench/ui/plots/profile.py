"""Values along a spectrum, drawn over the spectrum itself."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from instruments.readings import Floats, Unit
from workbench.ui.plots.base import Plot
from workbench.ui.plots.spectra import QuantityWords
from workbench.ui.theme import class_style, theme

if TYPE_CHECKING:
    from workbench.explanations.bands import Profile

FOR_COLOUR, AGAINST_COLOUR = class_style(0).colour, class_style(5).colour


def strongest_band(profile: Profile) -> str:
    """Write the band with the highest value, as in "540-560 nm"."""
    unit = {Unit.NM: " nm", Unit.WAVENUMBER: " cm⁻¹"}.get(profile.x_unit, "")
    low, high = profile.strongest
    return f"{low:.0f}\N{EN DASH}{high:.0f}{unit}"


class ProfilePlot(Plot):
    """Named series are curves, and a nameless one is bars by band. Spectra have the right axis."""

    def __init__(self) -> None:
        super().__init__()
        self.profile: Profile | None = None
        self._columns: dict[str, Floats] = {}
        self._spectra: list[pg.PlotCurveItem] = []
        self._overlay = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._overlay.setZValue(1)
        self.item.scene().addItem(self._overlay)
        self.item.showAxis("right")
        self.item.getAxis("right").linkToView(self._overlay)
        self.item.getAxis("right").setGrid(False)
        self._overlay.setXLink(self.item.vb)
        self._overlay.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.item.vb.sigResized.connect(self._align)
        self.hold_still()

    def show_profile(
        self, profile: Profile, y_label: str, names: Sequence[str], level: float = 0
    ) -> None:
        """`names` are of the spectrum and of its reference. A line is drawn across at `level`."""
        self.profile, x, words = profile, profile.x, QuantityWords()
        self.clear()
        self._overlay.clear()
        self.set_axes(words.axis(profile.x_unit), y_label)
        self.item.getAxis("right").setLabel(html.escape(words.values(profile.y_kind)))
        for view in (self.item.vb, self._overlay):
            view.invertX(profile.x_unit == Unit.WAVENUMBER)
        joined = profile.joined
        for series, (name, values) in enumerate(profile.series.items()):
            if name:
                curve = self.add_line(x, values, name, series, width=1.5)
                curve.setData(x, values, connect=joined & np.isfinite(values + np.roll(values, -1)))
            else:
                self._add_bars(x, values, joined)
        self.add(pg.InfiniteLine(level, angle=0, pen=self.pen(theme().colours.muted)))
        spectra = [each for each in (profile.spectrum, profile.reference) if each is not None]
        named = dict(zip(names, spectra, strict=True))
        self._spectra = [pg.PlotCurveItem(x, y, connect=joined) for y in spectra]
        for name, curve in zip(names, self._spectra, strict=True):
            self._overlay.addItem(curve)
            self.legend.addItem(curve, f"<span>{html.escape(name)}</span>")
        self._columns = {name or y_label: each for name, each in profile.series.items()} | named
        self.item.setXRange(x.min(), x.max(), padding=0.01)
        self.item.layout.invalidate()
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        colours = theme().colours
        looks = (colours.text, Qt.PenStyle.SolidLine), (colours.muted, Qt.PenStyle.DashLine)
        alone = len(self._spectra) == 1
        for curve, (colour, dashes) in zip(self._spectra, looks, strict=False):
            curve.setPen(self.pen(colours.muted if alone else colour, 1.5, dashes))

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self._axis_labels[0], *self._columns
        for cells in (
            zip(self.profile.x, *self._columns.values(), strict=True) if self.profile else ()
        ):
            yield [cell if np.isfinite(cell) else "" for cell in cells]

    def _add_bars(self, x: Floats, values: Floats, joined: np.ndarray) -> None:
        lasts = np.flatnonzero((values != np.roll(values, -1)) | ~joined)
        firsts, half_step = np.concatenate([[0], lasts[:-1] + 1]), np.median(np.diff(x)) / 2
        brushes = [f"{FOR_COLOUR if each > 0 else AGAINST_COLOUR}a0" for each in values[lasts]]
        ends = {"x0": x[firsts] - half_step, "x1": x[lasts] + half_step}
        self.add(pg.BarGraphItem(**ends, height=values[lasts], brushes=brushes, pen=pg.mkPen(None)))

    def _align(self) -> None:
        self._overlay.setGeometry(self.item.vb.sceneBoundingRect())
        self._overlay.linkedViewChanged(self.item.vb, self._overlay.XAxis)
