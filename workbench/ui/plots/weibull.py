"""Weibull fits of a picture's filter responses, beside those of a pinned sample."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QComboBox, QSpinBox

from workbench.bench.camera.prepared_image import PreparedImage
from workbench.features.weibull import (
    ORDERS,
    SIGMAS_PX,
    DirectionalFits,
    ResponseHistogram,
    fit_directions,
    response_histogram,
)
from workbench.ui.plots.base import Plot
from workbench.ui.plots.image_view import ImageView, steady_top
from workbench.ui.plots.weibull_polar import SCALE_NAMES, PolarPlot
from workbench.ui.theme import class_style
from workbench.ui.widgets.buttons import Button


class Choice(NamedTuple):
    """The filter whose responses are shown, and the sample to compare with."""

    order: int
    sigma_px: float
    direction_deg: int
    pinned: PreparedImage | None


class Fits(NamedTuple):
    choice: Choice
    shown: DirectionalFits
    pinned: DirectionalFits | None
    responses: ResponseHistogram


class ResponsePlot(Plot):
    """One filter's responses, under the density that was fitted to them."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Responses"))
        self.set_axes(self.tr("Response (grey levels)"), self.tr("Density"))
        self._reach = self._top = 0.0
        self._responses: ResponseHistogram | None = None
        bars = pg.PlotCurveItem(pen=None, brush=class_style(4).colour, fillLevel=0, antialias=False)
        self._observed = self.add(bars)
        self._fitted = self.add_line([], [], self.tr("Fit"), series=5, width=1)

    def show_responses(self, responses: ResponseHistogram) -> None:
        self._responses = responses
        words = self.tr("β {beta:.3g}, λ {lambda_:.2f}")
        self.title.setText(words.format(beta=responses.beta, lambda_=responses.lambda_))
        self._observed.setData(responses.edges, responses.observed, stepMode="center")
        self._fitted.setData(responses.centres, responses.fitted)
        self._reach = steady_top(responses.edges[-1], self._reach)
        self._top = steady_top(np.max([responses.observed, responses.fitted]), self._top)
        self.item.setRange(xRange=(-self._reach, self._reach), yRange=(0, self._top), padding=0)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Response (grey levels)"), self.tr("Density"), self.tr("Fit")
        if shown := self._responses:
            yield from zip(shown.centres, shown.observed, shown.fitted, strict=True)


class WeibullView(ImageView[Fits]):
    """Beta and lambda of one order at every scale, and the responses of one of its filters."""

    def __init__(self) -> None:
        super().__init__()
        self.order, self.scale = QComboBox(), QComboBox()
        self.order.addItems([self.tr("Order {order}").format(order=order) for order in ORDERS])
        self.scale.addItems(SCALE_NAMES)
        self.direction = QSpinBox(maximum=179, singleStep=15, suffix="°")
        self.direction.setWrapping(True)
        for editor, words in (
            (self.order, self.tr("Order of the derivative")),
            (self.scale, self.tr("Scale of the responses, in pixels")),
            (self.direction, self.tr("Direction of the responses")),
        ):
            editor.setToolTip(words)
            editor.setAccessibleName(words)
        self.pin = Button(self.tr("Pin"), icon_name="push-pin")
        self.pin.setToolTip(self.tr("Keep this sample's curves, dashed, to compare others with"))
        self.pin.setCheckable(True)
        self.beta, self.lambda_, self.responses = PolarPlot(), PolarPlot(), ResponsePlot()
        self.beta.title.setText(self.tr("Beta"))
        self.lambda_.title.setText(self.tr("Lambda"))
        tools = self.order, self.scale, self.direction, self.pin
        self.arrange(self.tr("Weibull"), [self.beta, self.lambda_, self.responses], tools)
        self._pinned_fits = lru_cache(len(ORDERS))(_fit)
        self._choice = self._chosen(None)
        self.order.currentIndexChanged.connect(self._choose)
        self.scale.currentIndexChanged.connect(self._choose)
        self.direction.valueChanged.connect(self._choose)
        self.pin.toggled.connect(self._pin)

    def measure(self, prepared: PreparedImage) -> Fits:
        choice = order, sigma_px, direction_deg, pinned = self._choice
        return Fits(
            choice,
            _fit(prepared, order),
            self._pinned_fits(pinned, order) if pinned else None,
            response_histogram(prepared.grey, prepared.mask, order, sigma_px, direction_deg),
        )

    def draw(self, measured: Fits) -> None:
        choice, shown, pinned, responses = measured
        self.beta.title.setText(self.tr("β, order {order}").format(order=choice.order))
        self.lambda_.title.setText(self.tr("λ, order {order}").format(order=choice.order))
        self.beta.show_values(shown.beta[0], pinned.beta[0] if pinned else None)
        self.lambda_.show_values(shown.lambda_[0], pinned.lambda_[0] if pinned else None)
        self.beta.pinned_name = self.lambda_.pinned_name = (
            choice.pinned.name if choice.pinned else ""
        )
        self.responses.show_responses(responses)
        if choice is not self._choice:
            self.outdate()

    def is_simulated(self, prepared: PreparedImage, measured: Fits) -> bool:
        return any(each.simulated for each in (prepared, measured.choice.pinned) if each)

    def _chosen(self, pinned: PreparedImage | None) -> Choice:
        order, sigma_px = ORDERS[self.order.currentIndex()], SIGMAS_PX[self.scale.currentIndex()]
        return Choice(order, sigma_px, self.direction.value(), pinned)

    def _choose(self) -> None:
        self._choice = self._chosen(self._choice.pinned)
        self.outdate()

    def _pin(self, pinned: bool) -> None:
        self.pin.setText(self.tr("Unpin") if pinned else self.tr("Pin"))
        self._choice = self._chosen(self.prepared if pinned else None)
        self.outdate()


def _fit(prepared: PreparedImage, order: int) -> DirectionalFits:
    return fit_directions(prepared.grey, prepared.mask, [order])
