"""What each accepted error would cost in work, and let through in wrong grades."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from instruments.readings import Floats
from workbench.models.model import Model
from workbench.recipes.steps import Abstention
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.base import Plot
from workbench.ui.theme import theme

_ERRORS_PERCENT = np.linspace(0, 50, 101)


class AcceptedErrorCurve(Plot):
    """A line marks the error that the model accepts now."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.title.setText(self.tr("On held-out samples"))
        self.set_axes(self.tr("Accepted error (%)"), self.tr("Share (%)"))
        self.hold_still()
        self._names = self.tr("Need a person"), self.tr("Wrong, of graded")
        self._shares = np.empty((0, 2))
        self._model: Model | None = None
        self._worker = NewestWorker(jobs, self, self._draw_curves)
        self.marker = pg.InfiniteLine()
        self.item.vb.addItem(self.marker, ignoreBounds=True)
        self.item.setRange(xRange=(0, 50), yRange=(0, 100), padding=0.03)
        self.restyle()

    def show_model(self, model: Model) -> None:
        """The curves are computed once for all accepted errors of one model."""
        if not self._model or self._model.held_out is not model.held_out:
            self.clear()
            self._worker.run(lambda _: _shares_percent(model))
        self._model, abstention = model, model.card.best_recipe.part(Abstention)
        self.set_simulated(model.card.simulated)
        self.marker.setValue(100 * abstention.accepted_error)
        self.marker.setVisible(abstention.rule != "frontier")

    def restyle(self) -> None:
        super().restyle()
        self.marker.setPen(self.pen(theme().colours.text, 1.5, Qt.PenStyle.DashLine))

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self._axis_labels[0], *(f"{name} (%)" for name in self._names)
        yield from zip(_ERRORS_PERCENT, *self._shares.T, strict=False)

    def _draw_curves(self, shares: Floats) -> None:
        self._shares = shares
        self.clear()
        for series, name in enumerate(self._names):
            self.add_line(_ERRORS_PERCENT, shares[:, series], name, series, width=3 - 1.5 * series)


def _shares_percent(model: Model) -> Floats:
    loads = [model.accepting(error / 100).workload for error in _ERRORS_PERCENT.tolist()]
    return 100 * np.array(
        [
            (each.needs_a_person, each.wrong_among_graded if each.graded else np.nan)
            for each in loads
        ]
    )
