"""Plots of one picture, computed on a worker and drawn on the GUI thread."""

import math
from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QWidget

from workbench.bench.camera.prepared_image import PreparedImage
from workbench.ui.plots.base import Plot
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import EmptyState

Measured = TypeVar("Measured")

_LEAST_PLOT_PX = QSize(280, 210)


class ImageView(QWidget, Generic[Measured]):
    """Its plots stand in a row or a column, or where neither fits are shown one at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.prepared: PreparedImage | None = None
        self._outdated = False
        self._advice = self.tr("Connect a camera, or select a sample that has a photo.")
        self.empty = EmptyState("chart-bar", self.tr("Nothing to plot"), self._advice)

    def arrange(self, title: str, plots: Sequence[Plot], tools: Sequence[QWidget] = ()) -> None:
        """Finish a subclass's `__init__`."""
        self.title, self.plots = title, plots
        self.chooser = QComboBox()
        self.chooser.setAccessibleName(self.tr("Plot"))
        self.chooser.addItems([plot.title.text() for plot in plots])
        self.chooser.currentIndexChanged.connect(self._fit)
        self._row = row(*((plot, 1) for plot in plots))
        self._filled = QWidget()
        self._filled.setLayout(
            column(row(self.chooser, *tools, STRETCH, gap=4), (self._row, 1), gap=4)
        )
        self._filled.hide()
        self.setLayout(whole := column(self.empty, self._filled))
        whole.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        for plot in plots:
            plot.hold_still()
            plot.item.disableAutoRange()

    def sizeHint(self) -> QSize:
        return QSize(420, 280)

    def minimumSizeHint(self) -> QSize:
        """Not the layout's, or plots side by side would keep their dock from ever narrowing."""
        return _LEAST_PLOT_PX

    def measure(self, prepared: PreparedImage) -> Measured:
        """Compute what `draw` needs. This runs on a worker, and must not touch a widget."""
        raise NotImplementedError

    def draw(self, measured: Measured) -> None:
        raise NotImplementedError

    def is_simulated(self, prepared: PreparedImage, measured: Measured) -> bool:
        return prepared.simulated

    def shows(self, prepared: PreparedImage) -> bool:
        return prepared is self.prepared and not self._outdated

    def outdate(self) -> None:
        """Have the same picture measured again, since the user has asked for something else."""
        self._outdated = True

    def show_image(self, prepared: PreparedImage, measured: Measured) -> None:
        self.prepared, self._outdated = prepared, False
        self.draw(measured)
        for plot in self.plots:
            plot.sample_name = prepared.name
            plot.set_simulated(self.is_simulated(prepared, measured))
        self.empty.hide()
        self._filled.show()

    def show_nothing(self, reason: str = "", prepared: PreparedImage | None = None) -> None:
        self.prepared, self._outdated = prepared, False
        self.empty.advice.setText(reason or self._advice)
        self._filled.hide()
        self.empty.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        count = len(self.plots)
        wide = self.width() >= max(count * _LEAST_PLOT_PX.width(), self.height())
        all_fit = count == 1 or wide or self.height() >= count * _LEAST_PLOT_PX.height()
        directions = QBoxLayout.Direction
        self._row.setDirection(directions.LeftToRight if wide else directions.TopToBottom)
        self.chooser.setVisible(not all_fit)
        for position, plot in enumerate(self.plots):
            plot.setVisible(all_fit or position == self.chooser.currentIndex())


def steady_top(peak: float, top: float) -> float:
    """Give a round end for an axis; keep `top` while it will do, so that a live plot is still."""
    if peak <= 0 or 0.45 * top <= peak <= top:
        return top
    decade = 10.0 ** math.floor(math.log10(1.05 * peak))
    return next(
        step * decade for step in (1, 1.5, 2, 3, 4, 6, 8, 10) if step * decade >= 1.05 * peak
    )
