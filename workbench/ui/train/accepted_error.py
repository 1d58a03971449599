"""Setting the accepted error of a model that is already trained."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from workbench.models.model import Model
from workbench.recipes.steps import Abstention
from workbench.ui.formats import fine_percent
from workbench.ui.jobs import Jobs
from workbench.ui.plots.error_curve import AcceptedErrorCurve
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label

_MOST_PERCENT = 50


class AcceptedErrorBar(QWidget):
    """The accepted error beside the work that it leaves. `model` has the error that is shown."""

    changed = Signal()

    model: Model

    def __init__(self) -> None:
        super().__init__()
        self.percent = QDoubleSpinBox(decimals=1, maximum=_MOST_PERCENT, suffix=" %")
        self.percent.setAccessibleName(self.tr("Accepted error"))
        self.percent.valueChanged.connect(self._accept)
        self.workload = Label(wrap=True)
        self.warning = Banner(closable=False)
        setting = row(Label(self.tr("Accepted error")), self.percent, (self.workload, 1))
        self.setLayout(column(self.warning, setting))

    def show_model(self, model: Model) -> None:
        with QSignalBlocker(self.percent):
            self.percent.setValue(100 * model.card.best_recipe.part(Abstention).accepted_error)
        self._show(model)

    def _accept(self, percent: float) -> None:
        self._show(self.model.accepting(percent / 100))
        self.changed.emit()

    def _show(self, model: Model) -> None:
        self.model, load = model, model.workload
        said = [
            self.tr("{0} of samples will need a person.").format(fine_percent(load.needs_a_person))
        ]
        if model.held_out.second:
            wrong, checked = model.held_out.second.errors(model.card.threshold)
            counted = self.tr("Of {1} graded samples with a label, {0} were wrong.")
            said += [counted.format(wrong, checked)] if checked else []
        elif load.graded:
            wrong_share = self.tr("Of the rest, {0} were wrong.")
            said.append(wrong_share.format(fine_percent(load.wrong_among_graded)))
        if model.card.best_recipe.part(Abstention).rule == "frontier":
            said.append(self.tr("It keeps the frontier rule until you change the error."))
        self.workload.setText(" ".join(said))
        if why := model.warning:
            self.warning.say(why, "warning")
        else:
            self.warning.clear()


class AcceptedErrorDialog(QDialog):
    """Offers a saved model with another accepted error. Its past verdicts keep the original."""

    chosen = Signal(object)
    """The `Model` to save."""

    def __init__(self, parent: QWidget, jobs: Jobs, name: str, model: Model) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Accepted error of {0}").format(name))
        self.setMinimumWidth(620)
        self.bar = AcceptedErrorBar()
        self.bar.show_model(model)
        self.save = Button(self.tr("Save as a draft"), self.accept, primary=True)
        self.save.setEnabled(False)
        self.curve = AcceptedErrorCurve(jobs)
        self.curve.show_model(model)
        self.bar.changed.connect(self._follow_bar)
        advice = self.tr(
            "The less error you accept, the more samples go to a person. The change is saved as "
            "another model, so that earlier verdicts keep the one that made them."
        )
        buttons = row(STRETCH, Button(self.tr("Cancel"), self.reject), self.save)
        words = Label(advice, tone="muted", wrap=True)
        self.setLayout(column(words, self.bar, (self.curve, 1), buttons))
        self.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.accepted.connect(lambda: self.chosen.emit(self.bar.model))
        self.finished.connect(self.deleteLater)

    def _follow_bar(self) -> None:
        self.save.setEnabled(True)
        self.curve.show_model(self.bar.model)
