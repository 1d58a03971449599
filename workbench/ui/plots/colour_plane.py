"""A leaf among the classes, on two colour coordinates."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from workbench.bench.spectrophotometer.colour import ClassColours, LeafColour
from workbench.ui.plots.base import Plot
from workbench.ui.theme import class_style, theme

_COORDINATES = ("X", "Y", "Z", "x", "y", "L*", "a*", "b*")
_PLANES = (("a*", "L*"), ("a*", "b*"), ("x", "y"))
_EMPTY_RANGES = {"a*": (-20, 40), "b*": (0, 80), "L*": (0, 100), "x": (0.2, 0.6), "y": (0.2, 0.6)}
_MOST_POINTS_A_CLASS = 200
_NAME_PIXELS = 11


class ColourPlane(Plot):
    """Classes are named beside their samples: a legend of twelve would not fit a small plot."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Colour"))
        self._classes: ClassColours | None = None
        self._leaf: LeafColour | None = None
        self._leaf_items: list[pg.ScatterPlotItem] = []
        self._names: list[pg.TextItem] = []
        self.plane = QComboBox()
        self.plane.setAccessibleName(self.tr("Coordinates"))
        self.plane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.plane.addItems([f"{across} {up}" for across, up in _PLANES])
        self.plane.currentIndexChanged.connect(self._draw_all)
        self.header.insertWidget(2, self.plane)
        self.item.vb.sigTransformChanged.connect(self._thin_out_names)
        self._draw_all()

    def show_classes(self, classes: ClassColours | None) -> None:
        self._classes = classes
        self._draw_all()

    def show_leaf(self, leaf: LeafColour | None) -> None:
        self._leaf = leaf
        for item in self._leaf_items:
            self.item.removeItem(item)
        self._leaf_items = []
        if leaf:
            colours = theme().colours
            spots = self.add_points(*leaf.readings.T[self._axes], size=5, brush=colours.text)
            mean = self.add_points(
                *leaf.mean[self._axes, None],
                symbol="star",
                size=22,
                brush=QColor(*leaf.rgb.tolist()),
                pen=self.pen(colours.text, 1.5),
            )
            spots.opts["name"], mean.opts["name"] = self.tr("Spots"), self.tr("This sample")
            self._leaf_items = [spots, mean]
            for item in self._leaf_items:
                item.setZValue(2)
        if leaf or self._names:
            self.item.enableAutoRange()
        else:
            across, up = (_EMPTY_RANGES[name] for name in _PLANES[self.plane.currentIndex()])
            self.item.setRange(xRange=across, yRange=up)
        simulated_leaf = bool(leaf and leaf.spectra[0].origin.simulated)
        self.set_simulated(simulated_leaf or bool(self._classes and self._classes.simulated))

    def restyle(self) -> None:
        super().restyle()
        self._draw_all()

    @property
    def _axes(self) -> list[int]:
        return [_COORDINATES.index(name) for name in _PLANES[self.plane.currentIndex()]]

    def _draw_all(self) -> None:
        self._leaf_items, self._names = [], []
        self.clear()
        self.set_axes(*_PLANES[self.plane.currentIndex()])
        classes = self._classes.classes if self._classes else {}
        font = self.font()
        font.setPixelSize(_NAME_PIXELS)
        for series, (name, coordinates) in enumerate(classes.items()):
            if not len(coordinates):
                continue
            points = coordinates[:, self._axes]
            shown = points[:: math.ceil(len(points) / _MOST_POINTS_A_CLASS)]
            colour = QColor(class_style(series).colour)
            colour.setAlpha(130)
            x, y = shown.T
            self.add_points(x, y, series=series, size=6, brush=colour).opts["name"] = name
            label = pg.TextItem(name, theme().colours.text, anchor=(0.5, 0.5))
            label.setFont(font)
            label.textItem.document().setDocumentMargin(0)
            label.setPos(*points.mean(axis=0))
            label.setZValue(1)
            self._names.append(self.add(label))
        self.show_leaf(self._leaf)

    def _thin_out_names(self) -> None:
        """Hide the names that would lie over another, until zooming in makes room."""
        taken: list[QRectF] = []
        for label in self._names:
            box = label.textItem.boundingRect().adjusted(0, 2, 0, -2)
            box.moveCenter(self.item.vb.mapViewToScene(label.pos()))
            free = not any(map(box.intersects, taken))
            label.setOpacity(free)
            if free:
                taken.append(box)
