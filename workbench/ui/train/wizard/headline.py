"""The figures that sum a model up, and how they were found."""

from workbench.models.model import Model
from workbench.ui.formats import fine_percent, number
from workbench.ui.reports.setting_words import choice_text
from workbench.ui.train.wizard.figures import Figure, interval_text, sentence
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.text import Label, SimulatedBadge


class Headline(Card):
    def __init__(self) -> None:
        super().__init__()
        self.recall = Figure(self.tr("Macro recall"))
        self.recall.value.set_tone("accent")
        self.random = Figure(self.tr("On random folds"))
        self.random.value.set_tone("muted")
        self.near = Figure(self.tr("Within one grade"))
        self.person = Figure(self.tr("Will need a person"))
        self.recipe = Label(kind="heading", wrap=True)
        self.validation = Label(tone="muted", wrap=True)
        self.simulated = SimulatedBadge()
        words = column(row((self.recipe, 1), self.simulated), self.validation, STRETCH, gap=2)
        figures = self.recall, self.random, self.near, self.person
        self.body.addLayout(row(*figures, (words, 1), gap=32))
        self.body.setContentsMargins(16, 8, 16, 8)

    def show_model(self, model: Model) -> None:
        card, load = model.card, model.workload
        interval = self.tr("95 % interval: {0}").format(interval_text(card.scores.interval))
        only_own = card.scored_on_own_class
        self.recall.name.setText(self.tr("Recognised") if only_own else self.tr("Macro recall"))
        self.recall.set(fine_percent(card.scores.value), interval)
        self.random.setVisible(card.random_scores is not None)
        if card.random_scores:
            self.random.set(fine_percent(card.random_scores.value), self.tr("ignores the groups"))
        # Of two grades, every answer is within one.
        self.near.setVisible(len(card.scored_scale) > 2)
        if (near := card.within_one_grade) is not None:
            kappa, words = card.weighted_kappa, self.tr("weighted kappa {0}")
            self.near.set(fine_percent(near), "" if kappa is None else words.format(number(kappa)))
        wrong = self.tr("{0} of the rest are wrong").format(fine_percent(load.wrong_among_graded))
        self.person.set(
            fine_percent(load.needs_a_person), wrong if load.graded and not only_own else ""
        )
        title = self.tr("{0}, trained on {1:,} samples of {2}")
        if card.picked_by_auto:
            title = self.tr("{0}, picked by auto and trained on {1:,} samples of {2}")
        self.recipe.setText(title.format(card.recipe.name, card.samples, card.dataset))
        chosen = self.tr("Chosen by the data ({0}).").format(
            choice_text(card.best_recipe, card.choice)
        )
        self.validation.setText(f"{sentence(card.validation)} {chosen if card.choice else ''}")
        self.simulated.setVisible(card.simulated)
