"""A leaf among the classes, on two colour coordinates."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QGraphicsPathItem

from instruments.readings import Floats
from workbench.bench.spectrophotometer.colour import ClassColours, LeafColour
from workbench.ui.grade_names import grade_text
from workbench.ui.plots.base import Plot
from workbench.ui.plots.label_layout import place_labels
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
        self._centres: list[Floats] = []
        self._points: list[Floats] = []
        self._leaders = QGraphicsPathItem()
        self.plane = QComboBox()
        self.plane.setAccessibleName(self.tr("Coordinates"))
        self.plane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.plane.addItems([f"{across} {up}" for across, up in _PLANES])
        self.plane.currentIndexChanged.connect(self._draw_all)
        self.header.insertWidget(2, self.plane)
        self.item.vb.sigTransformChanged.connect(self._place_names)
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
        self._place_names()

    def restyle(self) -> None:
        super().restyle()
        self._draw_all()

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "sample", self.tr("Series"), *self._axis_labels
        if known := self._classes:
            for label, rows in known.classes.items():
                for name, coordinates in zip(known.sample_names[label], rows, strict=True):
                    yield name, label, *coordinates[self._axes]
        if leaf := self._leaf:
            for spectrum, coordinates in zip(leaf.spectra, leaf.readings, strict=True):
                yield spectrum.name, self.tr("Spots"), *coordinates[self._axes]
            yield "mean", self.tr("This sample"), *leaf.mean[self._axes]

    @property
    def _axes(self) -> list[int]:
        return [_COORDINATES.index(name) for name in _PLANES[self.plane.currentIndex()]]

    def _draw_all(self) -> None:
        self._leaf_items, self._names, self._centres, self._points = [], [], [], []
        self.clear()
        self._leaders = QGraphicsPathItem()
        self._leaders.setPen(self.pen(theme().colours.outline, 1))
        self.item.addItem(self._leaders, ignoreBounds=True)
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
            self.add_points(x, y, series=series, size=6, brush=colour)
            label = pg.TextItem(grade_text(name), theme().colours.text, anchor=(0.5, 0.5))
            label.setFont(font)
            label.textItem.document().setDocumentMargin(0)
            label.setPos(*points.mean(axis=0))
            label.setZValue(1)
            self.item.addItem(label, ignoreBounds=True)
            self._names.append(label)
            self._centres.append(points.mean(axis=0))
            self._points.append(shown)
        self.show_leaf(self._leaf)

    def _place_names(self) -> None:
        """Set each name clear of the others and of the points, with a line to its class."""
        box = self.item.vb
        if not self._names or box.width() <= 0 or box.height() <= 0:
            return
        low, high = np.transpose(box.viewRange())
        room = np.array([box.width(), box.height()])
        per_px = (high - low) / room
        leaf = [self._leaf.readings[:, self._axes]] if self._leaf else []
        centres = (np.array(self._centres) - low) / per_px
        sizes = np.array([each.textItem.boundingRect().size().toTuple() for each in self._names])
        places = place_labels(centres, sizes, (np.vstack(self._points + leaf) - low) / per_px, room)
        ends = []
        for label, centre, size, place in zip(self._names, centres, sizes, places, strict=True):
            label.setOpacity(place is not None)
            if place is not None:
                label.setPos(QPointF(*(low + place * per_px)))
                ends += [centre, np.clip(centre, place - size / 2, place + size / 2)]
        x, y = (low + np.reshape(ends, (-1, 2)) * per_px).T
        self._leaders.setPath(pg.arrayToQPath(x, y, connect="pairs"))
