"""Step 5 of a calibration: the figures, the pictures, and the samples to look into."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from instruments.errors import FileProblem
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.bench.train.overlay import nearest_in_value
from workbench.models.numeric_card import DoubtfulValue, Outlier, Regressor
from workbench.models.numeric_model import NumericModel
from workbench.ui.formats import fine_percent, number
from workbench.ui.reports.numeric_card import amount
from workbench.ui.train.numbers.headline import NumericHeadline
from workbench.ui.train.numbers.predictions import PredictionsPage
from workbench.ui.train.overlay_view import OverlayView
from workbench.ui.train.why import WhyPage
from workbench.ui.train.wizard.step import Order, Step
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context


class NumericResultsStep(Step):
    """`order` is the run on show. `outdated` tells that the analyst wants another fit."""

    run_wanted = Signal(object)
    """An `Order` that follows from these results."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.order: Order | None = None
        self.outdated = False
        self.result: NumericEvaluation | None = None
        self.headline = NumericHeadline()
        self.headline.target_changed.connect(self._show_target)
        self.notes = Banner()
        self.predictions = PredictionsPage()
        self.regressors = self._regressor_table()
        self.outliers = self._outlier_table()
        self.outliers.selection_changed.connect(self._follow_selection)
        self.outlier_button = Button("", self._toggle_outliers)
        self.outlier_view = OverlayView(context, of_outliers=True)
        self.outlier_view.edited.connect(self._mark_outdated)
        self._excluded: set[str] = set()
        self.doubtful = self._doubtful_table()
        self.doubtful.selection_changed.connect(self._show_doubtful)
        self.doubtful_view = OverlayView(context, of_outliers=False)
        self.left_out = RowTable[FileProblem](
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Why it was left out"), lambda each: each.cause),
            ]
        )
        self.tabs = QTabWidget()
        self.tabs.setObjectName("spaced")
        self.tabs.addTab(self.predictions, self.tr("Predictions"))
        self.why = WhyPage(context)
        self.tabs.addTab(self.why, self.tr("Why"))
        self._lists: dict[QWidget, tuple[str, QWidget]] = {}
        self._add_list(
            self.tr("Outliers"),
            self.outliers,
            self.tr(
                "These spectra lie far from all others. No laboratory value had a say in that."
            ),
            self.outlier_button,
            beside=self.outlier_view,
        )
        self._add_list(
            self.tr("Doubtful values"),
            self.doubtful,
            self.tr("They are still fitted. Check them, and correct any that is wrong in Collect."),
            beside=self.doubtful_view,
        )
        self._add_list(
            self.tr("Regressions tried"),
            self.regressors,
            self.tr("The best of these errors flatters. The one at the top of the page does not."),
        )
        self._add_list(self.tr("Left out"), self.left_out, self.tr("These could not be used."))
        self.setLayout(column(self.headline, self.notes, (self.tabs, 1)))

    @property
    def model(self) -> NumericModel | None:
        return self.result.model if self.result else None

    @property
    def complete(self) -> bool:
        return self.result is not None

    def show_outcome(self, order: Order | None, result: NumericEvaluation) -> None:
        self.order, self.result, self.outdated = order, result, False
        self.outlier_button.setVisible(order is not None)
        card, self._excluded = result.model.card, set()
        for view in (self.outlier_view, self.doubtful_view):
            view.follow(result.model, order.dataset if order else None)
        self.headline.show_model(result.model)
        self.outliers.set_rows(card.outliers)
        self.outliers.select_rows(card.outliers[:1])
        self.left_out.set_rows(result.left_out)
        self._follow_selection()
        self._show_target()
        self.tabs.setCurrentWidget(self.predictions)
        self.why.show_model(result.model)
        never = self.tr("{0} will never be given as a number. {1}")
        warnings = [never.format(t.name, t.weakness) for t in card.targets if t.weakness]
        warnings += [f"{each.name}: {each.disproof}" for each in card.targets if each.disproof]
        if count := sum(not each.put_back for each in card.outliers):
            warnings.append(self.tr("Gross outliers kept out of the fit: {0}.").format(count))
        if text := " ".join([*warnings, *card.notes]):
            self.notes.say(text, "warning" if warnings or result.left_out else "info")
        else:
            self.notes.clear()
        self.changed.emit()

    def _regressor_table(self) -> RowTable[Regressor]:
        share = self.tr("Share of the model")
        return RowTable(
            [
                Column(self.tr("Components"), lambda each: each.components, numeric=True),
                Column("RMSECV", lambda each: each.rmse, self._amount, numeric=True),
                Column(share, lambda each: each.weight or None, fine_percent, numeric=True),
                Column(self.tr("Regression"), lambda each: each.title),
            ]
        )

    def _outlier_table(self) -> RowTable[Outlier]:
        states = {False: self.tr("Kept out of the fit"), True: self.tr("Put back")}
        return RowTable(
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Times the limit"), lambda each: each.distance, number, True),
                Column(self.tr("State"), lambda each: states[each.put_back]),
            ],
            multiple=True,
        )

    def _doubtful_table(self) -> RowTable[DoubtfulValue]:
        return RowTable(
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Reference"), lambda each: each.reference, self._amount, True),
                Column(self.tr("Predicted"), lambda each: each.predicted, self._amount, True),
                Column(
                    self.tr("The reference is"),
                    lambda each: each.reference - each.predicted,
                    self._difference,
                ),
            ]
        )

    def _difference(self, excess: float) -> str:
        words = self.tr("{0} higher") if excess > 0 else self.tr("{0} lower")
        return words.format(self._amount(abs(excess)))

    def _add_list(
        self,
        title: str,
        table: QWidget,
        advice: str,
        *buttons: QWidget,
        beside: QWidget | None = None,
    ) -> None:
        page, words = QWidget(), Label(advice, tone="muted", wrap=True)
        body = row((table, 2), (beside, 3)) if beside else table
        page.setLayout(column(row((words, 1), *buttons), (body, 1)))
        self.tabs.addTab(page, title)
        self._lists[table] = title, page

    def _amount(self, value: float) -> str:
        return amount(self.headline.target, value)

    def _show_target(self) -> None:
        assert self.result
        target = self.headline.target
        self.predictions.show_target(self.result, target)
        self.regressors.set_rows(target.regressors)
        self.doubtful.set_rows(target.doubtful)
        self.doubtful.select_rows(target.doubtful[:1])
        for table in (self.outliers, self.doubtful, self.regressors, self.left_out):
            table.fit_columns()
            title, page = self._lists[table]
            self.tabs.setTabText(self.tabs.indexOf(page), f"{title} ({len(table.rows)})")
            self.tabs.setTabVisible(self.tabs.indexOf(page), bool(table.rows))

    def _follow_selection(self) -> None:
        selected = self.outliers.selected_rows()
        are_back = bool(selected) and all(each.put_back for each in selected)
        caption = self.tr("Keep out, and train again")
        self.outlier_button.setText(caption if are_back else self.tr("Put back, and train again"))
        self.outlier_button.setEnabled(bool(selected))
        self.outlier_view.clear()
        if selected and self.model:
            company = {self.tr("Fitted"): np.arange(len(self.model.table))}
            self.outlier_view.show_sample(selected[0].id, company)

    def _show_doubtful(self) -> None:
        """Draw the sample among those whose values are like its reference, and its prediction."""
        self.doubtful_view.clear()
        if not ((selected := self.doubtful.selected_rows()) and (model := self.model)):
            return
        doubt, target = selected[0], self.headline.target.name
        company = {
            self.tr("Near {0}").format(self._amount(value)): nearest_in_value(model, target, value)
            for value in (doubt.reference, doubt.predicted)
        }
        namesakes = np.flatnonzero(model.table.names == doubt.name)
        gaps = np.abs(model.references[namesakes, model.card.position(target)] - doubt.reference)
        self.doubtful_view.show_sample(str(model.table.ids[namesakes[np.nanargmin(gaps)]]), company)

    def _mark_outdated(self, sample_id: str, excluded: bool) -> None:
        self.outdated = True
        self._excluded = self._excluded | {sample_id} if excluded else self._excluded - {sample_id}
        text = self.tr("The dataset has changed, and this model has not learned from the change.")
        self.notes.say(text, "warning", (self.tr("Train again"), self._train_again))

    def _train_again(self) -> None:
        assert self.order
        self.run_wanted.emit(replace(self.order, put_back=self.order.put_back - self._excluded))

    def _toggle_outliers(self) -> None:
        assert self.order
        selected = {each.id for each in self.outliers.selected_rows()}
        back = {each.id for each in self.outliers.rows if each.put_back}
        back = back - selected if selected <= back else back | selected
        recipe = self.order.recipes[0].changed({"outliers": "exclude"})
        self.outdated = True
        put_back = frozenset(back - self._excluded)
        self.run_wanted.emit(replace(self.order, recipes=(recipe,), put_back=put_back))
