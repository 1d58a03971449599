"""T² against Q, beside the chosen sample among its class."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.bench.train.overlay import of_classes
from workbench.models.model import Model
from workbench.ui.plots.hotelling import HotellingPlot
from workbench.ui.train.overlay_view import OverlayView
from workbench.ui.train.wizard.evidence import Page
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics


class OutliersPage(Page):
    """Opens on the sample that is furthest past a limit."""

    _model: Model

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.plot = HotellingPlot()
        self.plot.title.setText(self.tr("T² against Q, 95 % limits"))
        self.view = OverlayView(context, of_outliers=True)
        self.sample = ChoiceBox(self.tr("Sample, the furthest first"), letters=22)
        self.sample.currentIndexChanged.connect(self._show_sample)
        self.plot.point_clicked.connect(self.sample.choose)
        self.plot.header.insertWidget(2, self.sample)
        advice = self.tr(
            "Far right: extreme, but of the usual kind. Far up: unlike the others, often a bad "
            "scan. About one in twenty passes each limit by chance."
        )
        left = column((self.plot, 1), Label(advice, "caption", "muted", wrap=True))
        self.setLayout(row((left, 4), (self.view, 5)))

    def show_report(self, report: "Diagnostics") -> bool:
        if (found := report.outliers) is None:
            return False
        model = self._model = report.result.model
        names = model.table.names.tolist()
        self.plot.show_distances(found, model.table.labels.tolist(), model.card.classes, names)
        excess, words = (
            found.multiples_of_limit,
            self.tr("{0}: {1:.1f} \N{MULTIPLICATION SIGN} limit"),
        )
        self.sample.offer([])
        self.sample.offer(
            (at, words.format(names[at], excess[at])) for at in np.argsort(-excess).tolist()
        )
        self._show_sample()
        return True

    def _show_sample(self) -> None:
        position, table = self.sample.currentData(), self._model.table
        self.plot.highlight([position])
        company = of_classes(self._model, [str(table.labels[position])])
        self.view.show_sample(str(table.ids[position]), company)
