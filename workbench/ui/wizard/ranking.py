"""Recipes ranked by their scores on the same splits."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.ui.icons import icon
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.wizard.figures import percent, sentence, span

if TYPE_CHECKING:
    from workbench.bench.study import Rank, Ranking

_LEAST_STATED_P = 0.001


def score_columns() -> list[Column["Rank"]]:
    return [
        Column("Macro recall", lambda rank: rank.scores.macro_recall, percent, numeric=True),
        Column("Accuracy", lambda rank: rank.scores.accuracy, percent, numeric=True),
        Column("95 % interval of macro recall", lambda rank: rank.scores.interval, span),
    ]


class RankingPage(QWidget):
    picked = Signal(object)
    """The `Recipe` of the row that the analyst wants trained."""

    def __init__(self) -> None:
        super().__init__()
        self._trained = ""
        tick = icon("check-circle", "accent")
        name = Column["Rank"](
            self.tr("Recipe"),
            lambda rank: rank.recipe.name,
            icon=lambda rank: tick if rank.recipe.name == self._trained else None,
        )
        letters = Column["Rank"](self.tr("Tukey group"), lambda rank: rank.letters)
        self.table = RowTable([name, *score_columns(), letters])
        self.table.selection_changed.connect(self._offer)
        self.statistics = Label(tone="muted", wrap=True)
        self.train = Button(self.tr("Train the selected recipe"), self._pick, icon_name="play")
        self.setLayout(column((self.table, 1), row((self.statistics, 1), self.train, gap=24)))

    def show_ranking(self, ranking: "Ranking", trained: str) -> None:
        """Show the table, with a tick at the recipe that was trained, if any."""
        self._trained = trained
        self.table.set_rows(ranking.ranks)
        fit_names(self.table)
        own = [rank for rank in ranking.ranks if rank.recipe.name == trained]
        self.table.select_rows(own or ranking.ranks[:1])
        text = self.tr("ANOVA and Tukey's test need two repeats or more.")
        if effect := ranking.anova:
            p = f"< {_LEAST_STATED_P}" if effect.p < _LEAST_STATED_P else f"= {effect.p:.3f}"
            text = self.tr(
                "One-way ANOVA: F({0}, {1}) = {2:.2f}, p {3}. Recipes that share no letter differ "
                "by Tukey's test at 0.01. Repeats reuse the same samples, so trust the intervals "
                "before the letters."
            ).format(effect.df, effect.residual_df, effect.f, p)
        self.statistics.setText(f"{sentence(ranking.validation)} {text}")

    def _offer(self) -> None:
        self.train.setEnabled(bool(self.table.selected_rows()))

    def _pick(self) -> None:
        self.picked.emit(self.table.selected_rows()[0].recipe)


def fit_names(table: RowTable["Rank"]) -> None:
    """Give the first column room for its longest text, which may well be a long one."""
    texts = (table.model().index(place, 0).data() for place in range(len(table.rows)))
    table.setColumnWidth(0, max(map(table.fontMetrics().horizontalAdvance, texts)) + 64)
