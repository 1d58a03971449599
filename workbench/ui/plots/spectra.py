"""Any number of spectra in one plot.

Thousands of curves are drawn off the GUI thread into one picture. A pan moves that picture, and
a sharp one for the new view follows, so the cost of a redraw does not grow with the spectra.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QObject, QRectF, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QColor

from instruments.readings import Floats, Kind, Spectrum, Unit
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.base import Plot
from workbench.ui.plots.series import MOST_NAMED_SERIES, series_of
from workbench.ui.theme import class_style, theme

_REST_MILLISECONDS = 80
_SPECTRA_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class _Bundle:
    """Spectra `y` (count, points) over a rising `x`, their names, and each key's rows."""

    x: Floats
    y: Floats
    names: Sequence[str]
    rows: dict[str, NDArray[np.intp]]
    means: list[Floats]
    bounds: QRectF


class _Picture(NamedTuple):
    bundle: _Bundle
    area: QRectF
    pixels: NDArray[np.uint8]


class QuantityWords(QObject):
    """The names of a spectrum's axes."""

    def axis(self, x_unit: Unit) -> str:
        return {
            Unit.NM: self.tr("Wavelength (nm)"),
            Unit.WAVENUMBER: self.tr("Wavenumber (cm⁻¹)"),
            Unit.UNKNOWN: self.tr("Axis (unit not stated)"),
        }[x_unit]

    def values(self, y_kind: Kind | None) -> str:
        return {
            Kind.ABSORBANCE: self.tr("Absorbance"),
            Kind.REFLECTANCE: self.tr("Reflectance"),
            Kind.REFLECTANCE_PERCENT: self.tr("Reflectance (%)"),
            Kind.TRANSMITTANCE: self.tr("Transmittance"),
            Kind.TRANSMITTANCE_PERCENT: self.tr("Transmittance (%)"),
            Kind.KUBELKA_MUNK: "Kubelka-Munk",
            Kind.UNKNOWN: self.tr("Value"),
            None: self.tr("Pretreated value"),
        }[y_kind]


class SpectraPlot(Plot):
    """Spectra coloured by a key, under the mean of each key, with a range that can be dragged."""

    band_changed = Signal(float, float)
    """The user has dragged the band to (low, high)."""

    def __init__(self, jobs: Jobs, title: str = "", x_label: str = "", y_label: str = "") -> None:
        super().__init__(title, x_label, y_label)
        self._bundle: _Bundle | None = None
        self._request = 0
        self._means_only = False
        self._highlighted: list[pg.PlotDataItem] = []
        self._means: list[pg.PlotDataItem] = []
        self._shades: list[pg.LinearRegionItem] = []
        self._sorter = NewestWorker(jobs, self, self._take_bundle)
        self._painter = NewestWorker(jobs, self, self._take_picture)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._redraw)
        self.picture = _BoundedImage()
        self.band = pg.LinearRegionItem(swapMode="block")
        self.band.setZValue(-1)
        self.band.hide()
        self.band.sigRegionChangeFinished.connect(self._tell_band)
        self.item.addItem(self.picture)
        self.item.addItem(self.band, ignoreBounds=True)
        self.item.vb.sigRangeChanged.connect(self._wait_for_rest)
        self.item.vb.sigResized.connect(self._wait_for_rest)
        self._style_own()

    def set_quantities(self, x_unit: Unit, y_kind: Kind | None) -> None:
        """Name the axes; pretreated values have no kind. Wavenumbers fall from left to right."""
        words = QuantityWords()
        self.set_axes(words.axis(x_unit), words.values(y_kind))
        self.item.invertX(x_unit == Unit.WAVENUMBER)

    def show_spectra(
        self,
        x: ArrayLike,
        y: ArrayLike,
        keys: Sequence[str] = (),
        order: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        """Draw `y` (count, points), a key and a name to a row. `order` fixes the keys' colours."""
        self._request += 1
        request = self._request
        self._sorter.run(lambda _: (request, _bundle(x, y, keys, order, names)))

    def show_readings(self, sample_name: str, spectra: Sequence[Spectrum]) -> None:
        """Draw one sample alone: those of its spectra that have the first one's unit and kind."""
        first = spectra[0]
        alike = [s for s in spectra if (s.x_unit, s.y_kind) == (first.x_unit, first.y_kind)]
        self.clear()
        self.sample_name = sample_name
        self.set_simulated(any(each.origin.simulated for each in alike))
        self.set_quantities(first.x_unit, first.y_kind)
        self.highlight([(each.x, each.y) for each in alike], [each.name for each in alike])

    def show_means_only(self, means_only: bool) -> None:
        self._means_only = means_only
        self._bound_picture()
        self._redraw()

    def highlight(
        self, curves: Sequence[tuple[ArrayLike, ArrayLike]], names: Sequence[str] = ()
    ) -> None:
        """Draw a few (x, y) curves boldly over the rest, in place of the last ones."""
        for item in self._highlighted:
            self.item.removeItem(item)
        named = zip(curves, names or [""] * len(curves), strict=True)
        self._highlighted = [
            _quick(self.add(pg.PlotDataItem(*xy, name=name))) for xy, name in named
        ]
        self._style_own()

    def shade(self, ranges: Sequence[tuple[float, float]]) -> None:
        """Tint some ranges of the axis, in place of the last ones."""
        for item in self._shades:
            self.item.removeItem(item)
        self._shades = [
            pg.LinearRegionItem(each, movable=False, pen=pg.mkPen(None)) for each in ranges
        ]
        for item in self._shades:
            item.setZValue(-1)
            self.item.addItem(item, ignoreBounds=True)
        self._style_own()

    def set_band(self, band: tuple[float, float] | None) -> None:
        """Show a range of the axis for the user to drag, or with None hide it."""
        self.band.setVisible(band is not None)
        if band:
            with QSignalBlocker(self.band):
                self.band.setRegion(band)

    def clear(self) -> None:
        self._request += 1
        self._show(None)
        self.highlight([])
        self.shade([])

    def restyle(self) -> None:
        super().restyle()
        self._style_own()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        """Yield the spectra one to a row, since there may be millions of points."""
        if (bundle := self._bundle) is None:
            yield from super().csv_rows()
            return
        yield "sample", self.tr("Series"), *bundle.x
        for (key, rows), mean in zip(bundle.rows.items(), bundle.means, strict=True):
            if not self._means_only:
                yield from ((bundle.names[row], key, *bundle.y[row]) for row in rows)
            elif len(rows):
                yield "mean", key, *mean
        listed = set() if self._means_only else set(bundle.names) - {""}
        for curve in self._highlighted:
            if curve.name() not in listed:
                x, y = curve.getOriginalDataset()
                rising = np.argsort(x)
                yield curve.name(), "", *np.interp(bundle.x, x[rising], y[rising], np.nan, np.nan)

    def _style_own(self) -> None:
        colours = theme().colours
        tint = QColor(colours.accent)
        tint.setAlpha(24)
        self.band.setBrush(tint)
        self.band.setHoverBrush(tint)
        warning = QColor(colours.error)
        warning.setAlpha(44)
        for shade in self._shades:
            shade.setBrush(warning)
        for edge in self.band.lines:
            edge.setPen(self.pen(colours.accent, 2))
            edge.setHoverPen(self.pen(colours.accent, 4))
        for item in self._highlighted:
            item.setPen(self.pen(colours.text, 2))
            item.setZValue(2)

    def _tell_band(self) -> None:
        self.band_changed.emit(*self.band.getRegion())

    def _take_bundle(self, answer: tuple[int, _Bundle | None]) -> None:
        request, bundle = answer
        if request == self._request:
            self._show(bundle)

    def _show(self, bundle: _Bundle | None) -> None:
        self._bundle = bundle
        for item in self._means:
            self.item.removeItem(item)
        self._means = []
        self.legend.clear()
        self.picture.clear()
        self._bound_picture()
        if bundle and len(bundle.rows) <= MOST_NAMED_SERIES:
            for series, (key, mean) in enumerate(zip(bundle.rows, bundle.means, strict=True)):
                if len(bundle.rows[key]):
                    self._means.append(_quick(self.add_line(bundle.x, mean, key, series)))
        if bundle:
            with QSignalBlocker(self.band):
                self.band.setBounds((bundle.x[0], bundle.x[-1]))
        self.item.enableAutoRange()
        self._wait_for_rest()

    def _bound_picture(self) -> None:
        """Let the view close in on the means, if only they are drawn."""
        bundle = self._bundle
        self.picture.set_bounds(bundle.bounds if bundle and not self._means_only else None)

    def _wait_for_rest(self) -> None:
        self._rest.start()

    def _redraw(self) -> None:
        self.picture.setOpacity(0 if self._means_only else 1)
        bundle, area = self._bundle, self.item.vb.viewRect()
        size = (self.item.vb.size() * self.devicePixelRatioF()).toSize()
        if bundle and not self._means_only and not size.isEmpty():
            width, height = size.width(), size.height()
            self._painter.run(lambda _: _Picture(bundle, area, _paint(bundle, area, width, height)))

    def _take_picture(self, picture: _Picture) -> None:
        if picture.bundle is self._bundle:
            self.picture.setImage(picture.pixels, autoLevels=False, levels=None)
            self.picture.setRect(picture.area)


class _BoundedImage(pg.ItemGroup):
    """A picture of part of the spectra, which the view takes to be as large as all of them."""

    def __init__(self) -> None:
        super().__init__()
        self._bounds: QRectF | None = None
        self.image = pg.ImageItem()
        self.addItem(self.image)
        self.clear, self.setImage = self.image.clear, self.image.setImage
        self.setRect = self.image.setRect

    def set_bounds(self, bounds: QRectF | None) -> None:
        self._bounds = bounds
        self.informViewBoundsChanged()

    def dataBounds(self, axis: int, *_: object, **__: object) -> tuple[float, float] | None:
        if (box := self._bounds) is None:
            return None
        return (box.top(), box.bottom()) if axis else (box.left(), box.right())


def _quick(curve: pg.PlotDataItem) -> pg.PlotDataItem:
    """Draw a curve as separate segments: Qt is slow to stroke one wide path of many points."""
    curve.curve.setSegmentedLineMode("on")
    return curve


def _bundle(
    axis: ArrayLike,
    values: ArrayLike,
    keys: Sequence[str],
    order: Sequence[str],
    names: Sequence[str],
) -> _Bundle | None:
    x, y = np.asarray(axis, float), np.atleast_2d(values)
    if len(x) < 2 or not y.size:
        return None
    if x[0] > x[-1]:
        x, y = x[::-1], y[:, ::-1]
    rows = series_of(keys if len(keys) else [""] * len(y), order)
    means = [y[places].mean(axis=0) if len(places) else x[:0] for places in rows.values()]
    low, high = float(np.nanmin(y)), float(np.nanmax(y))
    return _Bundle(
        x, y, names or [""] * len(y), rows, means, QRectF(x[0], low, x[-1] - x[0], high - low)
    )


def _paint(bundle: _Bundle, area: QRectF, width: int, height: int) -> NDArray[np.uint8]:
    """Give RGBA pixels (height, width, 4): the mean colour of the curves through each."""
    by_colour: dict[str, list[NDArray[np.intp]]] = {}
    for series, rows in enumerate(bundle.rows.values()):
        by_colour.setdefault(class_style(series).colour, []).append(rows)
    ink = np.zeros((height, width, 4), np.float32)
    for colour, parts in by_colour.items():
        crossings = _crossings(bundle, np.concatenate(parts), area, width, height)
        ink += crossings[..., None] * np.array([*bytes.fromhex(colour[1:]), 1], np.float32)
    count = ink[..., 3].copy()
    ink /= np.maximum(count, 1)[..., None]
    # Never quite opaque, so that the means stand out, and never so faint that an outlier is lost.
    ink[..., 3] = np.where(count > 0, 70 + 90 * count / (count + 8), 0)
    return ink.astype(np.uint8)


def _crossings(
    bundle: _Bundle, rows: NDArray[np.intp], area: QRectF, width: int, height: int
) -> NDArray[np.float32]:
    """Count the curves through each pixel. In a column, a curve spans its least to its greatest."""
    x = bundle.x
    edges = np.linspace(area.left(), area.right(), width + 1)
    columns = np.flatnonzero((edges[1:] > x[0]) & (edges[:-1] < x[-1]))
    steps = np.zeros((height + 1) * width, np.int64)
    if len(columns):
        places = np.interp(edges[columns[0] : columns[-1] + 2], x, np.arange(len(x)))
        before = np.minimum(places.astype(np.intp), len(x) - 2)
        share = (places - before)[:, None]
        for start in range(0, len(rows), _SPECTRA_AT_ONCE):
            y = np.ascontiguousarray(bundle.y[rows[start : start + _SPECTRA_AT_ONCE]].T)
            at_edges = y[before] * (1 - share) + y[before + 1] * share
            low = np.minimum(at_edges[:-1], at_edges[1:])
            high = np.maximum(at_edges[:-1], at_edges[1:])
            for offset in range(1, int(np.diff(before).max()) + 1):
                inside = np.flatnonzero(before[:-1] + offset <= before[1:])
                values = y[before[inside] + offset]
                low[inside] = np.minimum(low[inside], values)
                high[inside] = np.maximum(high[inside], values)
            for values, sign in ((low, 1), (high, -1)):
                level = (values - area.top()) * (height / area.height()) + (sign < 0)
                level = np.nan_to_num(level).clip(0, height).astype(np.intp)
                cells = (level * width + columns[:, None]).ravel()
                steps += sign * np.bincount(cells, minlength=len(steps))
    return steps.reshape(-1, width)[:-1].cumsum(axis=0, dtype=np.float32)
