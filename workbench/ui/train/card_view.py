"""A model's card on screen."""

from PySide6.QtWidgets import QWidget

from workbench.ui.plots.confusion import ConfusionPlot
from workbench.ui.plots.regression import PredictionPlot
from workbench.ui.reports.injury_card import InjuryModelCard
from workbench.ui.reports.model_card import ModelCard
from workbench.ui.reports.numeric_card import NumericModelCard
from workbench.ui.theme import GAP
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Card, column
from workbench.ui.widgets.notices import Banner

_NAMES_WIDTH = 136
_TALLEST_MATRIX = 620


class CardView(QWidget):
    """The scores, the confusion matrix, and then everything else."""

    def __init__(self, card: ModelCard) -> None:
        super().__init__()
        facts = card.model.card
        scores, *rest = (
            Card(FactList(lines, _NAMES_WIDTH), title=title)
            for title, lines in card.sections().items()
        )
        self.confusion = ConfusionPlot()
        self.confusion.show_scores(facts.saved_scores, facts.scored_scale)
        self.confusion.set_simulated(facts.simulated)
        self.confusion.setFixedHeight(min(160 + 22 * len(facts.scores.classes), _TALLEST_MATRIX))
        self.warning = Banner(closable=False)
        if card.model.warning:
            self.warning.say(card.model.warning, "warning")
        self.setLayout(column(self.warning, scores, self.confusion, *rest, STRETCH, gap=GAP))


class InjuryCardView(QWidget):
    def __init__(self, card: InjuryModelCard) -> None:
        super().__init__()
        sections = card.sections().items()
        cards = (Card(FactList(lines, _NAMES_WIDTH), title=title) for title, lines in sections)
        self.setLayout(column(*cards, STRETCH, gap=GAP))


class NumericCardView(QWidget):
    """Each target's picture and figures, and then everything else."""

    def __init__(self, card: NumericModelCard) -> None:
        super().__init__()
        parts: list[QWidget] = []
        for at, target in enumerate(card.model.card.targets):
            plot = PredictionPlot()
            plot.title.setText(self.tr("{0}, held out").format(target.heading))
            plot.show_predictions(target, *card.model.held_out_of(at))
            plot.set_simulated(card.model.card.simulated)
            plot.setFixedHeight(300)
            parts += [plot, Card(FactList(card.target_facts(target), _NAMES_WIDTH))]
        for title, lines in card.sections().items():
            parts.append(Card(FactList(lines, _NAMES_WIDTH), title=title))
        self.setLayout(column(*parts, STRETCH, gap=GAP))
