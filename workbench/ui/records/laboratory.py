"""Laboratory results against the predictions, and the correction of a model by them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.bench.laboratory.monitoring import (
    USUAL_COUNT,
    Comparison,
    Monitoring,
    correct,
    monitor,
    predicted_units,
)
from workbench.bench.laboratory.results import SheetReport, enter_sheet, enter_typed
from workbench.bench.people import operator_at
from workbench.project.acts import Act, Signature
from workbench.project.models import StoredModel
from workbench.ui.formats import number
from workbench.ui.jobs import NewestWorker
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.record_wording import RecordWords
from workbench.ui.records.corrections import CorrectionDialog
from workbench.ui.records.difference_chart import DifferenceChart
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_file, confirm
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.wording import fault_text, status_text
from workbench.ui.workspace import Context
from workbench.validation.monitoring import Alarm
from workbench.verdicts import Status, decimal_places

_COUNTS = (10, USUAL_COUNT, 50, 200)
_PROBLEMS_SHOWN = 3


class LaboratoryPane(QWidget):
    """One product's number at a time. Results are entered for all of its numbers at once."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._units: dict[str, dict[str, str]] = {}
        self._reader = NewestWorker(context.jobs, self, self._show)
        self.monitoring: Monitoring | None = None
        self.product = ChoiceBox(self.tr("Product"), letters=14)
        self.target = ChoiceBox(self.tr("Predicted"), letters=10)
        last = self.tr("Last {count} results")
        self.count = ChoiceBox(last.format(count=""), [(n, last.format(count=n)) for n in _COUNTS])
        self.count.choose(USUAL_COUNT)
        self.type_button = Button(self.tr("Type results…"), self._ask_results)
        self.sheet_button = Button(self.tr("Import a sheet…"), self._import_sheet)
        self.bias_button = Button(self.tr("Correct the bias…"), partial(self._correct, False))
        self.slope_button = Button(self.tr("Correct the slope…"), partial(self._correct, True))
        self.chart, self.table = DifferenceChart(), self._table()
        self.figures = Label(wrap=True)
        self.left_out, self.finding = Banner(), Banner(closable=False)
        top = row(self.product, self.target, self.count, STRETCH)
        top.addLayout(row(self.type_button, self.sheet_button))
        self.setLayout(
            column(
                *(top, self.left_out, (row((self.chart, 4), (self.table, 5)), 1), self.figures),
                row((self.finding, 1), self.bias_button, self.slope_button),
            )
        )
        self.product.currentIndexChanged.connect(self._offer_targets)
        self.target.currentIndexChanged.connect(self._compare)
        self.count.currentIndexChanged.connect(self._compare)
        self.table.row_activated.connect(self._ask_results)
        self._show(None)

    def refresh(self) -> None:
        project = self._context.project
        self._context.jobs.run(
            self,
            lambda _: {name: predicted_units(project, name) for name in project.models.products()},
            self._offer_products,
        )

    def _table(self) -> RowTable[Comparison]:
        return RowTable(
            [
                Column(self.tr("Sample"), lambda each: each.entry.title),
                Column(self.tr("Predicted"), lambda each: each.predicted, self._number, True),
                Column(self.tr("Laboratory"), lambda each: each.reference, self._number, True),
                Column(self.tr("Difference"), lambda each: each.difference, self._number, True),
                Column(self.tr("Remark"), self._remark),
            ],
            empty_text=self.tr("No laboratory results yet."),
            key=lambda each: each.entry.sample_id,
        )

    def _offer_products(self, units: dict[str, dict[str, str]]) -> None:
        self._units = {product: own for product, own in units.items() if own}
        self.product.offer((name, name) for name in self._units)
        self._offer_targets()

    def _offer_targets(self) -> None:
        names = self._units.get(self.product.currentData(), {})
        self.target.offer((name, SchemeWords().factor(name)) for name in names)
        self._compare()

    def _compare(self) -> None:
        project = self._context.project
        product, name, count = (
            box.currentData() for box in (self.product, self.target, self.count)
        )
        for button in (self.bias_button, self.slope_button):
            button.setEnabled(False)
        self._reader.run(lambda _: monitor(project, product, name, count) if name else None)

    def _show(self, monitoring: Monitoring | None) -> None:
        self.monitoring = monitoring
        figures = monitoring.performance if monitoring else None
        self.chart.show_monitoring(monitoring)
        self.table.set_rows(monitoring.comparisons[::-1] if monitoring else [])
        self.table.fit_columns()
        self.figures.setText(self._figures(monitoring) if monitoring else "")
        for button in (self.type_button, self.sheet_button):
            button.setEnabled(monitoring is not None)
        self.bias_button.setEnabled(bool(figures and figures.is_biased))
        self.slope_button.setEnabled(bool(figures and figures.is_skewed))
        if monitoring is None:
            self.finding.say(self.tr("No approved model predicts numbers."))
        elif figures is None:
            self.finding.say(self.tr("Enter the results of at least three graded samples."))
        elif trouble := self._trouble(monitoring):
            self.finding.say(trouble, "warning")
        else:
            self.finding.say(self.tr("The model agrees with the laboratory."), "success")

    def _figures(self, monitoring: Monitoring) -> str:
        parts, write = [monitoring.stored.name], self._number
        if figures := monitoring.performance:
            limited = self.tr("{name} {figure} (limit {limit})").format
            bias_limit = f"±{write(figures.bias_limit)}"
            parts += [
                self.tr("Samples: {count}").format(count=figures.count),
                limited(name=self.tr("Bias"), figure=write(figures.bias), limit=bias_limit),
                limited(name="SEP", figure=write(figures.sep), limit=write(figures.sep_limit)),
            ]
            if figures.slope is not None:
                slope, limit = number(figures.slope), f"1 ± {number(figures.slope_limit)}"
                parts.append(limited(name=self.tr("Slope"), figure=slope, limit=limit))
        return "  ·  ".join(parts)

    def _trouble(self, monitoring: Monitoring) -> str:
        figures = monitoring.performance
        assert figures
        if figures.is_biased or figures.is_skewed:
            return self.tr(
                "The model is off. Check the instrument and the laboratory before you correct it."
            )
        if figures.is_scattered:
            return self.tr("The differences scatter too widely. Train again with new samples.")
        if any(each.alarm or each.gross for each in monitoring.comparisons):
            return self.tr("There is no bias, but check the samples with a remark.")
        return ""

    def _remark(self, comparison: Comparison) -> str:
        if comparison.predicted is None:
            return status_text(Status.UNFAMILIAR)
        if comparison.gross:
            return self.tr("Far from the rest: left out")
        return {
            None: "",
            Alarm.BEYOND_ACTION_LIMIT: self.tr("Beyond the action limit"),
            Alarm.TWO_OF_THREE: self.tr("Two of three beyond warning"),
            Alarm.NINE_ON_ONE_SIDE: self.tr("Nine in a row on one side"),
        }[comparison.alarm]

    def _number(self, value: float) -> str:
        return number(
            value, decimal_places(self.monitoring.target.margin if self.monitoring else 1)
        )

    def _ask_results(self, known: Comparison | None = None) -> None:
        project, product = self._context.project, self.product.currentData()
        units = self._units[product]
        sample = QLineEdit(known.entry.title if known else "")
        lot = QLineEdit(known.entry.lot_name if known else "", placeholderText=self.tr("Any lot"))
        fields = {name: QLineEdit() for name in units}

        def do(_: str, by: Signature) -> None:
            typed = {name: field.text() for name, field in fields.items()}
            enter_typed(project, product, sample.text(), lot.text(), typed, units, by)

        question = self.tr("An empty field changes nothing, and a dash withdraws a result.")
        dialog = CorrectionDialog(
            self, self._context, Act.ENTER_LAB_RESULT, question, do, reasoned=False
        )
        titles = (f"{SchemeWords().factor(name)} {unit}".strip() for name, unit in units.items())
        names = (self.tr("Bale or sample"), sample), (self.tr("Lot"), lot)
        dialog.put_first([*names, *zip(titles, fields.values(), strict=True)])
        dialog.open()

    def _import_sheet(self) -> None:
        context, product = self._context, self.product.currentData()
        if path := choose_file(self, RecordWords().act(Act.ENTER_LAB_RESULT)):
            units, by = self._units[product], Signature(operator_at(context.station))
            encoding = context.station.settings.table_encoding
            self.left_out.clear()
            context.jobs.run(
                self,
                lambda _: enter_sheet(context.project, product, path, units, by, encoding),
                self._imported,
            )

    def _imported(self, report: SheetReport) -> None:
        lines = [self.tr("Samples with results: {count}.").format(count=report.matched)]
        if problems := report.problems:
            lines[0] += " " + self.tr("Left out: {count}.").format(count=len(problems))
            lines += map(fault_text, problems[:_PROBLEMS_SHOWN])
        self.left_out.say("\n".join(lines), "warning" if problems else "success")
        self._context.lots_changed.emit()
        self._context.history_changed.emit()

    def _correct(self, slope: bool) -> None:
        context, monitoring = self._context, self.monitoring
        assert monitoring
        question = self.tr(
            "Correct {name} by these results? A new version of the model grades from now on. "
            "Earlier verdicts stay as they are."
        ).format(name=SchemeWords().factor(monitoring.target.name))
        if confirm(self, question, self.tr("Make the new version")) and (
            by := ask_permission(self, context, Act.APPROVE_MODEL)
        ):
            work = partial(correct, context.project, monitoring, slope, by)
            context.jobs.run(self, lambda _: work(), self._corrected)

    def _corrected(self, model: StoredModel) -> None:
        self._context.show_notice(self.tr("“{name}” is now in use.").format(name=model.name))
        self._context.models_changed.emit()
        self.refresh()
