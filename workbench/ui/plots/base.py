"""The plot that all others build on: themed, labelled, with its legend beside the data."""

import html
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from workbench.files import replacing
from workbench.spreadsheets import write_csv
from workbench.ui.formats import localised
from workbench.ui.theme import class_style, theme
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label, SimulatedBadge

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")

_SIDES = ("left", "bottom", "right", "top")
_LEGEND_ROWS = 12
_EXPORT_HEADING_PIXELS = 28
_PNG_SCALE = 2


class Plot(QFrame):
    """A titled card around `item`, a pyqtgraph `PlotItem`.

    Axes are named with their units, as in "Wavelength (nm)". A subclass that draws in the
    theme's colours extends `restyle`; one that draws other than lines and points, `csv_rows`.
    A plot of a single sample names it in `sample_name`, for its CSV.
    """

    def __init__(self, title: str = "", x_label: str = "", y_label: str = "") -> None:
        super().__init__()
        self.sample_name = ""
        self.view = pg.PlotWidget(
            enableMenu=False, axisItems={side: _Axis(side) for side in _SIDES}
        )
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideAxis("right")
        self.item.hideAxis("top")
        self.item.layout.setContentsMargins(4, 6, 8, 4)
        self.item.showGrid(x=True, y=True, alpha=0.12)
        self.legend = pg.LegendItem(verSpacing=-4, horSpacing=4, frame=False, sampleType=_Key)
        self.legend.setFlag(self.legend.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.legend.mouseDragEvent = lambda event: event.ignore()
        self.legend.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Maximum)
        # Or a long legend would push the bottom axis out of a low plot.
        self.legend.setMinimumHeight(1)
        self.item.layout.addItem(self.legend, 2, 3)
        self.title = Label(title, "heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._badge = SimulatedBadge()
        self._badge.hide()
        self.export_button = IconButton("download-simple", self.tr("Export"))
        self.export_button.setPopupMode(IconButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        for suffix in ("png", "svg", "csv"):
            menu.addAction(f"{suffix.upper()}…").setData(suffix)
        menu.triggered.connect(self._ask_export)
        self.export_button.setMenu(menu)
        self.header = row((self.title, 1), self._badge, self.export_button)
        self.setLayout(column(self.header, (self.view, 1), gap=0, margin=10))
        self.setMinimumSize(220, 160)
        for side in _SIDES:
            # Only before there is a label: later, this very call would rescale the numbers.
            self.item.getAxis(side).enableAutoSIPrefix(False)
        self.set_axes(x_label, y_label)
        self._style_frame()
        theme().changed.connect(self.restyle)

    def sizeHint(self) -> QSize:
        return QSize(420, 280)

    @property
    def simulated(self) -> bool:
        """Whether the plot and its exports are marked as simulated."""
        return not self._badge.isHidden()

    def set_simulated(self, simulated: bool) -> None:
        self._badge.setVisible(simulated)

    def set_axes(self, x_label: str, y_label: str) -> None:
        self._axis_labels = x_label, y_label
        for side, text in (("bottom", x_label), ("left", y_label)):
            self.item.getAxis(side).setLabel(html.escape(text))

    def hold_still(self) -> None:
        """Switch off panning and zooming, for a plot that is always seen whole."""
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()

    def pen(
        self, colour: str, width: float = 1, dashes: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> QPen:
        """Give a pen as wide at any scaling: pyqtgraph's own count the screen's pixels."""
        return QPen(pg.mkPen(colour, width=width * self.devicePixelRatioF(), style=dashes))

    def add_line(
        self, x: ArrayLike, y: ArrayLike, name: str = "", series: int = 0, width: float = 2
    ) -> pg.PlotDataItem:
        """Draw a curve in the style of class number `series`. A name puts it in the legend."""
        style = class_style(series)
        pen = self.pen(style.colour, width, style.dashes)
        if width <= 1:
            pen.setWidth(1)  # A hairline stays one, since Qt draws it quickly.
        return self.add(pg.PlotDataItem(x, y, pen=pen, name=name, connect="finite"), name)

    def add_points(
        self, x: ArrayLike, y: ArrayLike, name: str = "", series: int = 0, **options: Any
    ) -> pg.ScatterPlotItem:
        """Draw markers in the style of class number `series`; `options` go to pyqtgraph."""
        style = class_style(series)
        look = {"symbol": style.symbol, "brush": style.colour, "pen": None, "size": 8}
        return self.add(pg.ScatterPlotItem(x=x, y=y, name=name, **look | options), name)

    def add(self, item: Any, name: str = "") -> Any:
        """Add any pyqtgraph item, and give it back."""
        self.item.addItem(item)
        if name:
            self.legend.addItem(item, f"<span>{html.escape(name)}</span>")
            columns = math.ceil(len(self.legend.items) / _LEGEND_ROWS)
            if columns != self.legend.columnCount:
                self.legend.setColumnCount(columns)
            self.item.layout.invalidate()
        return item

    def clear(self) -> None:
        self.item.clear()
        self.legend.clear()

    def restyle(self) -> None:
        """Take on the theme's colours, after it has changed."""
        self._style_frame()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        """Yield a header and then the numbers drawn, one point a row."""
        yield self.tr("Series"), *self._axis_labels
        for item in self.item.listDataItems():
            is_curve = isinstance(item, pg.PlotDataItem)
            x, y = item.getOriginalDataset() if is_curve else item.getData()
            if x is not None:
                yield from ((item.name(), *point) for point in zip(x, y, strict=False))

    def export(self, path: Path) -> None:
        """Write the plot as the file's suffix says: CSV, SVG, or else PNG."""
        suffix = path.suffix.lower()
        if suffix == ".csv":
            header, *rows = self.csv_rows()
            unnamed = self.sample_name and "sample" not in header
            marks = {"sample": self.sample_name} if unnamed else {}
            marks |= {self.tr("Origin"): self._badge.text()} if self.simulated else {}
            write_csv(path, [[*header, *marks], *([*cells, *marks.values()] for cells in rows)])
            return
        size = self.view.size() + QSize(0, _EXPORT_HEADING_PIXELS)
        buffer = QBuffer()
        if suffix == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(buffer)
            drawing.setResolution(self.logicalDpiX())
            drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
            with QPainter(drawing) as painter:
                self._draw(painter, size)
        else:
            image = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(_PNG_SCALE)
            with QPainter(image) as painter:
                self._draw(painter, size)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        with replacing(path) as draft:
            draft.write_bytes(buffer.data().data())

    def _draw(self, painter: QPainter, size: QSize) -> None:
        whole = QRectF(0, 0, size.width(), size.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(whole, theme().live_colour("surface"))
        painter.setFont(self.title.font())
        painter.setPen(theme().live_colour("text"))
        mark = f"[{self._badge.text()}] " if self.simulated else ""
        painter.drawText(10, 20, mark + self.title.text())
        scene = self.view.scene()
        # In export mode markers are drawn as shapes, not copied from pixmaps made for the screen.
        items = [item for item in scene.items() if hasattr(item, "setExportMode")]
        for item in items:
            item.setExportMode(True, {"antialias": True})
        scene.prepareForPaint()
        scene.render(
            painter, whole.adjusted(0, _EXPORT_HEADING_PIXELS, 0, 0), self.view.sceneRect()
        )
        for item in items:
            item.setExportMode(False)

    def _style_frame(self) -> None:
        colours = theme().colours
        self.view.setBackground(colours.surface)
        for axis in map(self.item.getAxis, _SIDES):
            axis.setPen(colours.outline)
            axis.setTickPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTickLevel=1)
        self.legend.setLabelTextColor(colours.text)
        for _, label in self.legend.items:
            label.setText(label.text)

    def _ask_export(self, action: Any) -> None:
        name = self.title.text() or self.tr("Plot")
        if path := choose_target(self, self.tr("Export"), name, action.data()):
            self.export(path)


class _Axis(pg.AxisItem):
    """An axis whose numbers have the decimal mark of the window's language."""

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [localised(each) for each in super().tickStrings(values, scale, spacing)]


class _Key(pg.ItemSample):
    """A legend's sample, with its line level like the text beside it."""

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        pen = self.item.opts.get("pen")
        is_curve = isinstance(self.item, pg.PlotDataItem | pg.PlotCurveItem)
        if is_curve and self.item.isVisible() and not self.item.opts.get("symbol"):
            painter.setPen(pg.mkPen(pen))
            painter.drawLine(2, 10, 20, 10)
        else:
            super().paint(painter, *arguments)
