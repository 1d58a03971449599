"""The log of acts on screen."""

from PySide6.QtWidgets import QWidget

from workbench.project.acts import LoggedAct
from workbench.ui.formats import moment
from workbench.ui.jobs import NewestWorker
from workbench.ui.record_wording import RecordWords
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.workspace import Context

_PAGE_SIZE = 500


class LogPane(QWidget):
    """Who did what, when and why, newest first."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._limit = _PAGE_SIZE
        self._reader = NewestWorker(context.jobs, self, self._show)
        words = RecordWords(self)
        self.table: RowTable[LoggedAct] = RowTable(
            [
                Column(self.tr("Time"), lambda each: each.at, moment),
                Column(self.tr("Act"), lambda each: words.act(each.act)),
                Column(self.tr("Lot"), lambda each: each.lot_name),
                Column(self.tr("Sample"), lambda each: each.sample_name),
                Column(self.tr("By"), words.signed),
                Column(self.tr("Reason"), lambda each: each.reason),
                Column(self.tr("Change"), words.change),
            ],
            empty_text=self.tr("Nothing has been closed, corrected or approved yet."),
        )
        self.more = Button(self.tr("Show older"), self._show_more)
        self.setLayout(column(self.table, row(STRETCH, self.more)))

    def refresh(self) -> None:
        acts, limit = self._context.project.acts, self._limit
        self._reader.run(lambda _: acts.latest(limit))

    def _show_more(self) -> None:
        self._limit *= 2
        self.refresh()

    def _show(self, acts: list[LoggedAct]) -> None:
        self.table.set_rows(acts)
        self.table.fit_columns()
        self.more.setVisible(len(acts) == self._limit)
