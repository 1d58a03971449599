"""How often each grader's decision was the model's best guess, over time."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

import pyqtgraph as pg
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.project.history import Agreement
from workbench.ui.formats import percent
from workbench.ui.plots.base import Plot
from workbench.ui.theme import class_style
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label

_MOST_TICKS = 4


class AgreementPlot(Plot):
    """A line for each grader."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Agreement with the model"))
        self.set_axes(self.tr("First day"), self.tr("Agreement (%)"))
        self.item.setYRange(0, 100, padding=0.05)
        self._periods: Sequence[Agreement] = ()

    def set_periods(self, periods: Sequence[Agreement]) -> None:
        self.clear()
        self._periods = periods
        for series, operator in enumerate(sorted({each.operator for each in periods})):
            theirs = [each for each in periods if each.operator == operator]
            style = class_style(series)
            curve = pg.PlotDataItem(
                [each.first_day.toordinal() for each in theirs],
                [100 * each.share for each in theirs],
                pen=self.pen(style.colour, 2, style.dashes),
                symbol=style.symbol,
                symbolBrush=style.colour,
                symbolPen=None,
                symbolSize=9,
            )
            self.add(curve, operator)
        days = sorted({each.first_day.toordinal() for each in periods})
        ticks: list[int] = []
        for day in days:
            if not ticks or day - ticks[-1] >= (days[-1] - days[0]) / _MOST_TICKS:
                ticks.append(day)
        self.item.getAxis("bottom").setTicks([[(day, str(date.fromordinal(day))) for day in ticks]])
        if days:
            margin = max((days[-1] - days[0]) / 10, 0.5)
            self.item.setXRange(days[0] - margin, days[-1] + margin, padding=0)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Grader"), self.tr("First day"), self.tr("Decided"), self.tr("Agreed")
        for each in self._periods:
            yield each.operator, each.first_day, each.decided, each.agreed


class AgreementPane(QWidget):
    """The plot beside its numbers, since a share of three samples says little."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = AgreementPlot()
        self.period = QComboBox()
        self.period.setAccessibleName(self.tr("Period"))
        self.period.addItems([self.tr("By week"), self.tr("By day")])
        self.plot.header.insertWidget(1, self.period)
        self.table: RowTable[Agreement] = RowTable(
            [
                Column(self.tr("Grader"), lambda each: each.operator),
                Column(self.tr("First day"), lambda each: each.first_day),
                Column(self.tr("Decided"), lambda each: each.decided, numeric=True),
                Column(self.tr("Agreed"), lambda each: each.share, percent, numeric=True),
            ],
            empty_text=self.tr("No grader has settled or overridden any of these samples."),
        )
        self.table.setFixedWidth(440)
        advice = self.tr(
            "Of the samples that a grader decided, the share that got the model's best guess. "
            "If one line falls, talk to that grader. "
            "If all fall, check the instrument and the model."
        )
        self.setLayout(
            column((row((self.plot, 1), self.table), 1), Label(advice, tone="muted", wrap=True))
        )

    @property
    def chosen_period(self) -> Literal["day", "week"]:
        return "day" if self.period.currentIndex() else "week"

    def set_periods(self, periods: Sequence[Agreement], *, simulated: bool) -> None:
        self.plot.set_periods(periods)
        self.plot.set_simulated(simulated)
        self.table.set_rows(sorted(periods, key=lambda each: each.first_day, reverse=True))
