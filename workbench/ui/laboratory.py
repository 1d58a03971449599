"""The samples to send to the laboratory, and the loading of its results."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from instruments.errors import Problem
from workbench.bench.collect.laboratory import ResultsReport, add_results, write_request
from workbench.bench.collect.properties import name_and_unit
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample
from workbench.ui.jobs import NewestWorker
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import OptionalChoiceBox
from workbench.ui.widgets.dialogs import choose_file, choose_target
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_USUAL_COUNT = 20
_MOST_NAMED = 5


class LaboratoryList(QWidget):
    """Proposes the samples whose values would teach a calibration most."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._dataset: StoredDataset | None = None
        self._headings: Sequence[str] = ()
        self._proposer = NewestWorker(context.jobs, self, self._show, self._fail)
        self.count = QSpinBox(minimum=1, maximum=1000, value=_USUAL_COUNT)
        self.count.setAccessibleName(self.tr("Samples to send"))
        self.count.setKeyboardTracking(False)
        self.count.setMinimumWidth(80)
        self.count.valueChanged.connect(self._propose)
        self.export_button = Button(self.tr("Export the list…"), self._export, icon_name="export")
        self.load_button = Button(self.tr("Load results…"), self._load, icon_name="upload-simple")
        self.outcome = Banner()
        self.table: RowTable[tuple[int, Sample]] = RowTable(
            [
                Column(self.tr("Priority"), lambda each: each[0], numeric=True),
                Column(self.tr("Sample"), lambda each: each[1].name),
                Column(self.tr("Group"), lambda each: each[1].group or None),
                Column(self.tr("Batch"), lambda each: each[1].batch or None),
            ]
        )
        advice = self.tr(
            "Each sample is the one most unlike those listed above it and those with results."
        )
        self.tools = row(
            *(Label(self.tr("Samples to send")), self.count, STRETCH),
            *(self.export_button, self.load_button),
        )
        explanation = Label(advice, "caption", "muted", wrap=True)
        self.setLayout(column(self.tools, explanation, self.outcome, (self.table, 1)))

    def show_dataset(self, dataset: StoredDataset, headings: Sequence[str]) -> None:
        """`headings` are the properties to ask for, such as "Moisture (%)"."""
        self._dataset, self._headings = dataset, headings
        self.outcome.clear()
        self._propose()

    def _propose(self) -> None:
        if self._dataset:
            self._list([], self.tr("Choosing…"))
            self._proposer.run(partial(_propose, self._dataset, self.count.value(), self._headings))

    def _show(self, samples: Sequence[Sample]) -> None:
        self._list(samples, "")

    def _fail(self, error: Exception) -> None:
        self._list([], str(error))
        if not isinstance(error, Problem):
            self._context.show_problem(error)

    def _list(self, samples: Sequence[Sample], empty_text: str) -> None:
        self.table.empty_text = empty_text
        self.table.set_rows(enumerate(samples, 1))
        self.table.fit_columns()
        self.export_button.setEnabled(bool(samples))

    def _export(self) -> None:
        samples, headings = [sample for _, sample in self.table.rows], self._headings
        if path := choose_target(self, self.tr("Export"), self.tr("For the laboratory"), "csv"):
            saved = self.tr("Saved {0}").format(path.name)
            self._context.jobs.run(
                self,
                lambda _: write_request(path, samples, headings),
                lambda _: self._context.show_notice(saved),
            )

    def _load(self) -> None:
        if self._dataset:
            ask_results(self.outcome, self._context, self._dataset, self._propose)


class LaboratoryDialog(QDialog):
    """The list for one property, or for a dataset that has no values yet."""

    def __init__(
        self, parent: QWidget, context: Context, dataset: StoredDataset, headings: Sequence[str]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Samples for the laboratory"))
        self._dataset = dataset
        self.wanted = OptionalChoiceBox(self.tr("A property that no sample has yet"))
        self.wanted.offer((each, each) for each in headings)
        self.wanted.currentIndexChanged.connect(self._show)
        self.samples = LaboratoryList(context)
        choosing = row(Label(self.tr("To be measured")), (self.wanted, 1))
        closing = row(STRETCH, Button(self.tr("Close"), self.reject))
        self.setLayout(column(choosing, (self.samples, 1), closing, margin=MARGIN))
        for button in self.findChildren(Button):
            button.setAutoDefault(False)
        self.resize(680, 560)
        self._show()

    def _show(self) -> None:
        heading = self.wanted.currentData()
        self.samples.show_dataset(self._dataset, [heading] if heading else [])


def ask_results(
    banner: Banner, context: Context, dataset: StoredDataset, then: Callable[[], None] | None = None
) -> None:
    """Ask for a table of results, add them to `dataset`, and tell the outcome in `banner`."""
    if not (path := choose_file(banner, banner.tr("Laboratory results"))):
        return
    encoding = context.station.settings.table_encoding

    def tell(report: ResultsReport) -> None:
        lines = [banner.tr("Samples that got values: {0}.").format(len(report.filled))]
        for words, entries in (
            (
                banner.tr("Values replaced ({0}): {1}. Undo in Collect restores them."),
                report.replaced,
            ),
            (banner.tr("Rows that name no sample ({0}): {1}."), report.unmatched),
            (banner.tr("Not used ({0}): {1}."), [str(each) for each in report.problems]),
        ):
            if entries:
                more = "; …" if len(entries) > _MOST_NAMED else ""
                lines.append(words.format(len(entries), "; ".join(entries[:_MOST_NAMED]) + more))
        banner.say("\n".join(lines), "warning" if len(lines) > 1 else "success")
        context.datasets_changed.emit()
        if then:
            then()

    context.jobs.run(banner, lambda _: add_results(dataset, path, encoding), tell)


def _propose(
    dataset: StoredDataset, count: int, headings: Sequence[str], progress: Progress
) -> list[Sample]:
    from workbench.bench.train.numeric.proposal import propose_for_laboratory

    names = [name_and_unit(each)[0] for each in headings]
    return propose_for_laboratory(dataset.load(progress), count, names, progress)
