"""The updating study of a calibration: how many laboratory values are worth paying for."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QSpinBox, QStackedWidget, QWidget

from workbench.bench.train.numeric.updating_study import (
    NUMERIC_REPEATS,
    NumericPoint,
    NumericStudy,
    numeric_updating_study,
)
from workbench.models.numeric_card import TargetCard
from workbench.models.numeric_model import NumericModel
from workbench.project.datasets import StoredDataset
from workbench.ui.formats import number, percent
from workbench.ui.plots.base import Plot
from workbench.ui.theme import class_style
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.verdicts import decimal_places


class ErrorCurve(Plot):
    """A target's RMSEP against the share of new samples added, with its intervals."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Updating curve"))
        self._rows: list[tuple[float, ...]] = []

    def show_points(self, target: TargetCard, points: Sequence[NumericPoint]) -> None:
        self.clear()
        self.set_axes(self.tr("New samples added (%)"), f"RMSEP, {target.heading}")
        scores = [point.scores[target.name] for point in points]
        self._rows = [
            (point.rate, point.added, own.rmse, *own.intervals.get("rmse", (own.rmse, own.rmse)))
            for point, own in zip(points, scores, strict=True)
        ]
        x, _, y, low, high = np.array(self._rows).T
        pen = self.pen(class_style(0).colour)
        self.add(pg.ErrorBarItem(x=x, y=y, top=high - y, bottom=y - low, beam=0.5, pen=pen))
        self.add_line(x, y)
        self.add_points(x, y)
        self.item.setYRange(0, high.max(), padding=0.05)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "rate", "added", "rmsep", "low", "high"
        yield from self._rows


class NumericStudyStep(QWidget):
    """The study's settings, curve and table. It needs laboratory values of the new samples."""

    def __init__(self, progress: HoldingProgress) -> None:
        super().__init__()
        self._progress = progress
        self._start: tuple[NumericModel, StoredDataset] | None = None
        self._points: Sequence[NumericPoint] = ()
        picks = {"proposed": self.tr("Add as proposed"), "random": self.tr("Add at random")}
        self.pick = ChoiceBox(self.tr("Order"), picks.items())
        self.repeats = QSpinBox(minimum=2, maximum=100, value=NUMERIC_REPEATS)
        self.run_button = Button(self.tr("Run the study"), self._run, icon_name="play")
        self.choice = ChoiceBox(self.tr("Target"), letters=16)
        self.choice.currentIndexChanged.connect(self._show_target)
        self.curve = ErrorCurve()
        self.table = RowTable[NumericPoint]([])
        self.left_out = Label(tone="muted", wrap=True)
        advice = self.tr(
            "For a new harvest that has its laboratory values. The study holds out 40 % of it, "
            "adds more and more of the rest, and shows when more values stop paying."
        )
        results, figures = QWidget(), column(self.choice, (self.table, 1), self.left_out)
        results.setLayout(row((self.curve, 6), (figures, 5)))
        self._views = QStackedWidget()
        self._views.addWidget(EmptyState("chart-line-up", self.tr("Updating study"), advice))
        self._views.addWidget(results)
        settings = row(self.pick, Label(self.tr("Repeats")), self.repeats, STRETCH, self.run_button)
        self.setLayout(column(settings, (self._views, 1)))

    def offer(self, model: NumericModel, dataset: StoredDataset) -> None:
        self._start = model, dataset
        self._views.setCurrentIndex(0)

    def _run(self) -> None:
        assert self._start
        model, dataset = self._start
        study = partial(
            numeric_updating_study, repeats=self.repeats.value(), pick=self.pick.currentData()
        )
        self._progress.hold_for(
            self.tr("Updating study"),
            lambda progress: study(model, dataset.load(progress), progress=progress),
            self._show,
        )

    def _show(self, study: NumericStudy) -> None:
        assert self._start
        self._points, scored = study.points, study.points[0].scores
        targets = self._start[0].card.targets
        self.choice.offer((each.name, each.heading) for each in targets if each.name in scored)
        self._show_target()
        self.curve.set_simulated(study.simulated)
        words, left_out = self.tr("{0} were left out, such as {1}"), study.left_out
        self.left_out.setText(words.format(len(left_out), left_out[0]) if left_out else "")
        self.left_out.setVisible(bool(left_out))
        self._views.setCurrentIndex(1)

    def _show_target(self) -> None:
        assert self._start
        card, name = self._start[0].card, self.choice.currentData()
        target = card.targets[card.position(name)]
        self.curve.show_points(target, self._points)
        least = min(each.scores[name].rmse for each in self._points)
        written = partial(number, decimals=decimal_places(least) + 1)
        self.table.set_rows([])
        self.table.set_columns(
            [
                Column(self.tr("Added"), lambda each: each.rate / 100, percent, numeric=True),
                Column(self.tr("Samples"), lambda each: round(each.added), numeric=True),
                Column("RMSEP", lambda each: each.scores[name].rmse, written, numeric=True),
                Column(
                    self.tr("95 % interval"),
                    lambda each: each.scores[name].intervals.get("rmse"),
                    lambda ends: " to ".join(map(written, ends)),
                ),
            ]
        )
        self.table.set_rows(self._points)
        self.table.fit_columns()
