"""Recipes ranked by their scores on the same splits."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Signal
from PySide6.QtGui import QIcon, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.ui.formats import fine_percent, p_value
from workbench.ui.icons import icon
from workbench.ui.theme import MARGIN, theme
from workbench.ui.train.wizard.figures import interval_text, sentence
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label

if TYPE_CHECKING:
    from workbench.bench.train.ranking import Rank, Ranking


_LETTERS_COLUMN, _DRAWN_COLUMN = 4, 5
_recipe_name = attrgetter("recipe.name")


class RankTable(RowTable["Rank"]):
    """Scores with their intervals, in figures and drawn. The row `marked` has a tick."""

    def __init__(self, title: str, name: Callable[["Rank"], str] = _recipe_name) -> None:
        self.marked: Rank | None = None
        super().__init__(
            [
                Column(title, name, icon=self._mark),
                Column("Macro recall", lambda rank: rank.scores.value, fine_percent, True),
                Column("95 % interval", lambda rank: rank.scores.interval, interval_text, True),
                Column("Accuracy", lambda rank: rank.scores.accuracy, fine_percent, True),
                Column("Tukey group", lambda rank: rank.letters),
                Column("Macro recall and its interval, from 0 to 100 %", lambda _: None),
            ]
        )
        self.setItemDelegateForColumn(_DRAWN_COLUMN, _IntervalDelegate(self))

    def show_ranks(self, ranks: Sequence["Rank"], marked: "Rank | None" = None) -> None:
        self.marked = marked
        self.set_rows(ranks)
        self.setColumnHidden(_LETTERS_COLUMN, not any(rank.letters for rank in ranks))
        names = (self.model().index(place, 0).data() for place in range(len(ranks)))
        widest_px = max(map(self.fontMetrics().horizontalAdvance, names), default=0)
        self.setColumnWidth(0, max(widest_px, 100) + 64)

    def _mark(self, rank: "Rank") -> QIcon | None:
        if self.marked is None:
            return None
        return icon("check-circle", "accent") if rank is self.marked else icon("circle", "muted")


class _IntervalDelegate(QStyledItemDelegate):
    def __init__(self, table: RankTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        scores, colour = self._table.rows[index.row()].scores, theme().live_colour
        track = QRectF(option.rect).adjusted(10, 0, -MARGIN, 0)

        def at(share: float) -> QPointF:
            return QPointF(track.left() + share * track.width(), track.center().y())

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (low, high), role, width in (((0, 1), "outline", 1), (scores.interval, "accent", 3)):
            painter.setPen(QPen(colour(role), width))
            painter.drawLine(at(low), at(high))
        painter.setBrush(colour("accent"))
        painter.drawEllipse(at(scores.value), 3.5, 3.5)
        painter.restore()


class RankingPage(QWidget):
    picked = Signal(object)
    """The `Recipe` of the row that the analyst wants trained."""

    def __init__(self) -> None:
        super().__init__()
        self.table = RankTable(self.tr("Recipe"))
        self.table.selection_changed.connect(self._offer)
        self.statistics = Label(tone="muted", wrap=True)
        self.train = Button(self.tr("Train the selected recipe"), self._pick, icon_name="play")
        self.setLayout(column((self.table, 1), row((self.statistics, 1), self.train, gap=24)))

    def show_ranking(self, ranking: "Ranking", trained: str) -> None:
        """Show the table, with a tick at the recipe that was trained, if any."""
        own = next((rank for rank in ranking.ranks if rank.recipe.name == trained), None)
        self.table.show_ranks(ranking.ranks, own)
        self.table.select_rows([own or ranking.ranks[0]])
        text = self.tr("ANOVA and Tukey's test need two repeats or more.")
        if effect := ranking.anova:
            text = self.tr(
                "One-way ANOVA: F({0}, {1}) = {2:.2f}, p {3}. Recipes that share no letter differ "
                "by Tukey's test at 0.01. Repeats reuse the same samples, so trust the intervals "
                "before the letters."
            ).format(effect.df, effect.residual_df, effect.f, p_value(effect.p))
        self.statistics.setText(f"{sentence(ranking.validation)} {text}")

    def _offer(self) -> None:
        self.train.setEnabled(bool(self.table.selected_rows()))

    def _pick(self) -> None:
        self.picked.emit(self.table.selected_rows()[0].recipe)
