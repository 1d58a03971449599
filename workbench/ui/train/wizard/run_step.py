"""Step 4: the work, its progress, and each recipe's score as it arrives."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from instruments.errors import Problem
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.bench.train.numeric.training import train_numbers
from workbench.progress import Progress
from workbench.recipes.regression import RegressionRecipe
from workbench.ui.train.wizard.ranking import RankTable
from workbench.ui.train.wizard.step import Order, Step
from workbench.ui.widgets.layout import Card, column
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics
    from workbench.bench.train.ranking import Rank, Ranking


class RunStep(Step):
    finished = Signal(object, object)
    """The `Order`, and its `Diagnostics`, `Ranking` or `NumericEvaluation`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.banner = Banner(closable=False)
        self.progress = ProgressStrip(context.jobs)
        self.table = RankTable(self.tr("Recipe"))
        card = Card(self.progress, (self.table, 1), title=self.tr("Scores so far, best first"))
        self.setLayout(column(self.banner, (card, 1)))

    @property
    def running(self) -> bool:
        return self.progress.job is not None

    def start(self, order: Order) -> None:
        def work(progress: Progress) -> "Diagnostics | Ranking | NumericEvaluation":
            if isinstance(recipe := order.recipes[0], RegressionRecipe):
                dataset = order.dataset.load(progress)
                test = order.test.load(progress) if order.test else None
                return train_numbers(
                    dataset, order.targets, recipe, order.validation, test, order.put_back, progress
                )
            from workbench.bench.train.diagnostics import train_or_compare

            return train_or_compare(
                order.dataset, order.recipes, order.validation, order.test, progress, tell
            )

        def tell(rank: "Rank") -> None:
            self._context.jobs.post(self, partial(self._add, rank))

        self.banner.clear()
        self.table.empty_text = self.tr("Each recipe appears here as soon as it is scored.")
        if order.targets:
            self.table.empty_text = self.tr("Every regression is tried on the same nested folds.")
        self.table.horizontalHeader().setVisible(not order.targets)
        self.table.show_ranks([])
        self.progress.run(
            self.tr("Comparing") if len(order.recipes) > 1 else self.tr("Training"),
            work,
            partial(self._finish, order),
            failed=self._fail,
            ended=self._end,
        )
        self.changed.emit()

    def _add(self, rank: "Rank") -> None:
        ranks = [*self.table.rows, rank]
        self.table.show_ranks(sorted(ranks, key=lambda each: -each.scores.value))

    def _end(self) -> None:
        """Say that the run was stopped. `_finish` or `_fail` follows if it was not."""
        self.table.empty_text = ""
        self.table.viewport().update()
        self.banner.say(self.tr("The run was stopped, and no model was made."))
        self.changed.emit()

    def _finish(self, order: Order, outcome: "Diagnostics | Ranking | NumericEvaluation") -> None:
        self.banner.clear()
        self.finished.emit(order, outcome)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.banner.say(str(error), "error")
        else:
            self._context.show_problem(error)
