"""The figures that sum up one target of a calibration."""

from PySide6.QtCore import Signal

from workbench.models.numeric_card import TargetCard
from workbench.models.numeric_model import NumericModel
from workbench.ui.reports.numeric_card import amount, figure_text
from workbench.ui.train.wizard.figures import Figure, sentence
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.text import Label, SimulatedBadge


class NumericHeadline(Card):
    """Beneath each figure stands its 95 % interval."""

    target_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model: NumericModel | None = None
        self.choice = ChoiceBox(self.tr("Target"), letters=16)
        self.choice.currentIndexChanged.connect(self._show_target)
        self.choice.currentIndexChanged.connect(self.target_changed)
        self.rmsecv, self.rmsep = Figure("RMSECV"), Figure("RMSEP")
        titles = {"bias": self.tr("Bias"), "sep": "SEP", "slope": self.tr("Slope"), "r2": "R²"}
        self.figures = {name: Figure(title) for name, title in {**titles, "rpd": "RPD"}.items()}
        self.basis = Label(kind="caption", tone="muted", wrap=True)
        self.simulated = SimulatedBadge()
        figures = self.rmsecv, self.rmsep, *self.figures.values()
        self.body.addLayout(row(column(STRETCH, self.choice, STRETCH), *figures, STRETCH, gap=28))
        self.body.addLayout(row((self.basis, 1), self.simulated))
        self.body.setContentsMargins(16, 8, 16, 8)

    @property
    def target(self) -> TargetCard:
        assert self._model
        return self._model.card.targets[self.choice.currentIndex()]

    def show_model(self, model: NumericModel) -> None:
        self._model = model
        self.choice.offer((each.name, each.heading) for each in model.card.targets)
        self.simulated.setVisible(model.card.simulated)
        self._show_target()

    def _show_target(self) -> None:
        assert self._model
        card, target = self._model.card, self.target
        self.rmsecv.set(*figure_text(target, target.cross_validation, "rmse"))
        self.rmsep.set(*figure_text(target, target.scores, "rmse"))
        self.rmsep.setVisible(target.test is not None)
        self.rmsecv.value.set_tone("text" if target.test else "accent")
        self.rmsep.value.set_tone("accent")
        for name, figure in self.figures.items():
            figure.set(*figure_text(target, target.scores, name))
        how = self.tr("tested on {0}").format(card.tested_on) if target.test else card.validation
        use = self.tr("Values will be given as ± {0}.").format(amount(target, target.margin))
        if target.weakness:
            use = self.tr("It will never be given as a number.")
        words = self.tr(
            "{0}, fitted to {1:,} samples of {2}. {3} Beneath each figure is its 95 % interval. {4}"
        )
        self.basis.setText(
            words.format(card.recipe.name, card.samples, card.dataset, sentence(how), use)
        )
