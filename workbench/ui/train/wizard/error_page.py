"""The accepted error, and the work that it leaves to people."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider

from workbench.models.model import Model
from workbench.recipes.steps import Abstention
from workbench.ui.formats import fine_percent, percent
from workbench.ui.jobs import Jobs
from workbench.ui.plots.bars import BarPlot
from workbench.ui.plots.error_curve import AcceptedErrorCurve
from workbench.ui.train.wizard.evidence import Page
from workbench.ui.train.wizard.figures import Figure
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, row
from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics

_STEPS_IN_ALL = 200
_MOST_STEPS = 100


class ErrorPage(Page):
    model_changed = Signal(object)
    """The `Model`, with the error that is now accepted."""

    _model: Model

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_MOST_STEPS)
        self.slider.setAccessibleName(self.tr("Accepted error"))
        self.slider.valueChanged.connect(self._accept)
        self.accepted = Figure(self.tr("Accepted error"))
        self.person = Figure(self.tr("Will need a person"))
        self.wrong = Figure(self.tr("Graded wrong"))
        self.advice = Label(tone="muted", wrap=True)
        self.curve = AcceptedErrorCurve(jobs)
        self.unknown = BarPlot(
            self.tr("An unknown class, held back"),
            self.tr("Not graded when left out (%)"),
            "{:.0f}".format,
            100,
        )
        card = Card(
            self.advice,
            self.accepted,
            self.slider,
            row(self.person, self.wrong),
            STRETCH,
            title=self.tr("When to ask a person"),
        )
        card.body.setSpacing(14)
        self.setLayout(row((Scrolling(card), 4), (self.curve, 6), (self.unknown, 4)))

    def show_report(self, report: "Diagnostics") -> bool:
        self._model = report.result.model
        doubt = self._model.card.best_recipe.part(Abstention)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(doubt.accepted_error * _STEPS_IN_ALL))
        for widget in (self.slider, self.accepted):
            widget.setVisible(doubt.rule != "frontier")
        if doubt.rule == "frontier":
            advice = self.tr(
                "This recipe keeps the tobacco paper's frontier rule: a sample is graded when its "
                "best class is more than {0} probable. To set an accepted error "
                "instead, choose the calibrated rule among the recipe's settings."
            ).format(percent(self._model.card.threshold))
        else:
            advice = self.tr(
                "The model grades only when it is sure enough to keep within this error. "
                "The less you accept, the more samples go to a person."
            )
        self.advice.setText(advice)
        self._show(self._model)
        return not self._model.card.is_identity

    def _accept(self, steps: int) -> None:
        model = self._model.accepting(steps / _STEPS_IN_ALL)
        self._show(model)
        self.model_changed.emit(model)

    def _show(self, model: Model) -> None:
        load, error = model.workload, model.card.best_recipe.part(Abstention).accepted_error
        self.accepted.set(fine_percent(error), self.tr("of graded samples may be wrong"))
        unfamiliar = self.tr("{0} are unfamiliar").format(fine_percent(load.unfamiliar))
        self.person.set(fine_percent(load.needs_a_person), unfamiliar)
        self.wrong.set(fine_percent(load.wrong_among_graded), self.tr("of graded samples"))
        for widget in (self.wrong, self.unknown):
            widget.setVisible(load.graded > 0)
        self.unknown.show_values({name: 100 * share for name, share in model.held_back.items()})
        self.curve.show_model(model)
