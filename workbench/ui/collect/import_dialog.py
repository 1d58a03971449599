"""The preview of an import. Nothing is stored until it is accepted."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTabWidget, QWidget

from instruments.errors import Problem
from instruments.files.tables import NotUnicode
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import Loaded
from workbench.bench.collect.previewing import Curves, ImportDraft, Preview
from workbench.samples import Sample
from workbench.ui.collect.import_options import LabelSources
from workbench.ui.collect.import_questions import Questions
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import column, fill_window, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.workspace import Context

_TYPING_MILLISECONDS = 200
_CLASSES_NAMED = 8
_MOST_HIGHLIGHTED = 24


class ImportDialog(QDialog):
    """Shows the samples that the files would become, anew whenever a choice changes."""

    confirmed = Signal(object)
    """The `Loaded` samples to store."""

    def __init__(self, parent: QWidget, context: Context, draft: ImportDraft, dataset: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Import into {0}").format(dataset))
        self.preview: Preview | None = None
        self._draft = draft
        self._station = context.station
        self._had_samples = False
        self._tried: LoadOptions | None = None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._pause.timeout.connect(self._look)
        self.sources = LabelSources()
        self.questions = Questions(context.station.settings.table_encoding)
        self.plot = SpectraPlot(context.jobs)
        self.plot.export_button.hide()
        self.plot.hide()
        self.banner = Banner(closable=False)
        self.table = RowTable(self._columns())
        self.table.selection_changed.connect(self._highlight)
        self.remarks = QPlainTextEdit(readOnly=True)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.table, self.tr("Samples"))
        self.tabs.addTab(self.remarks, "")
        self.tabs.setTabVisible(1, False)
        self.summary = Label(tone="muted", wrap=True)
        self._badge = SimulatedBadge()
        self._badge.hide()
        self.progress = ProgressStrip(context.jobs)
        self.progress.cancel_button.hide()
        self.import_button = Button(self.tr("Import"), self.accept, primary=True)
        cancel = Button(self.tr("Cancel"), self.reject)
        for button in self.sources.sheet_button, cancel, self.import_button:
            button.setAutoDefault(False)
        findings = column(
            self.questions, self.banner, (self.plot, 1), (self.tabs, 1), self.progress
        )
        footer = row((self.summary, 1), self._badge, cancel, self.import_button)
        body = row(self.sources, (findings, 1), gap=MARGIN)
        self.setLayout(column((body, 1), footer, gap=12, margin=MARGIN))
        fill_window(self)
        for changed in (self.sources.changed, self.questions.changed):
            changed.connect(self._note_change)
        self._look()

    def accept(self) -> None:
        if self.preview and self.import_button.isEnabled():
            self.confirmed.emit(self.preview.loaded)
            super().accept()
            if encoding := self.preview.options.encoding:
                self._station.change(table_encoding=encoding)

    def _columns(self) -> list[Column[Sample]]:
        return [
            Column(self.tr("Name"), lambda sample: sample.name),
            Column(self.tr("Label"), lambda sample: sample.label or None),
            Column(self.tr("Group"), lambda sample: sample.group or None),
            Column(self.tr("Batch"), lambda sample: sample.batch or None),
            Column(self.tr("Readings"), lambda sample: len(sample.readings), numeric=True),
            Column(self.tr("Properties"), _properties_text),
        ]

    def _options(self) -> LoadOptions:
        return self.questions.applied_to(self.sources.options())

    def _note_change(self) -> None:
        self.import_button.setEnabled(False)
        self._pause.start()

    def _look(self) -> None:
        """Bring the preview up to date. One look runs at a time, and each ends with another."""
        if self.progress.job:
            return
        options, preview = self._options(), self.preview
        if options != self._tried:
            self._tried = options
            self.import_button.setEnabled(False)
            work = partial(self._draft.preview, options)
            self.progress.run(self.tr("Preview"), work, self._show, failed=self._refuse)
        elif preview:
            usable = bool(preview.loaded.samples) and not preview.obstacle
            self.import_button.setEnabled(usable and self.questions.settle(preview))

    def _refuse(self, error: Exception) -> None:
        self.preview = None
        self.banner.say(str(error), "error")
        if isinstance(error, NotUnicode):
            self.questions.ask_encoding(error)
        self._look()
        if not isinstance(error, Problem):
            raise error

    def _show(self, preview: Preview) -> None:
        self.preview, loaded = preview, preview.loaded
        self.banner.clear()
        self.sources.offer(loaded)
        self.questions.ask(preview)
        self._draw(preview.curves)
        self.table.set_rows(loaded.samples)
        self.table.resizeColumnsToContents()
        self._badge.setVisible(any(sample.simulated for sample in loaded.samples))
        self.summary.setText(self._summary(loaded))
        self._show_remarks(loaded)
        if preview.obstacle:
            self.banner.say(preview.obstacle, "error")
        elif loaded.partly_grouped:
            self.banner.say(loaded.partly_grouped, "warning")
        self._look()

    def _draw(self, curves: Curves | None) -> None:
        self.plot.setVisible(curves is not None)
        if curves is None:
            return
        title = self.tr("Spectra: {0}, of {1} points from {2:g} to {3:g}")
        title = title.format(curves.count, len(curves.x), curves.x[0], curves.x[-1])
        if curves.on_other_axes:
            title += self.tr("; {0} more differ in axis or kind").format(curves.on_other_axes)
        self.plot.title.setText(title)
        self.plot.set_quantities(curves.x_unit, curves.y_kind)
        self.plot.show_spectra(curves.x, curves.y, curves.labels, names=curves.names)

    def _highlight(self) -> None:
        named = [(s.name, each) for s in self.table.selected_rows() for each in s.spectra]
        del named[_MOST_HIGHLIGHTED:]
        self.plot.highlight([(each.x, each.y) for _, each in named], [name for name, _ in named])

    def _show_remarks(self, loaded: Loaded) -> None:
        lists = {
            self.tr("Unreadable, and left out"): [str(each) for each in loaded.problems],
            self.tr("Duplicates, of which only the first is stored"): [
                " = ".join(names) for names in loaded.duplicates
            ],
            self.tr("Numbers kept as text"): loaded.ambiguous_numbers,
            self.tr("Rows of the sheet that match no file"): loaded.unmatched_rows,
            self.tr("Files that the sheet or pattern does not match"): loaded.unmatched_files,
            self.tr("Passed over as no sample"): [
                name for table in loaded.tables for name in table.passed_over
            ],
        }
        undo = self.tr("{0}. To undo that, make this column a Group or a Property.")
        lists[self.tr("Columns that join rows")] = [undo.format(each) for each in loaded.joins]
        lists = {title: lines for title, lines in lists.items() if lines}
        self.remarks.setPlainText(listed(lists))
        self.tabs.setTabText(1, self.tr("To check ({0})").format(sum(map(len, lists.values()))))
        self.tabs.setTabVisible(1, bool(lists))
        if lists:
            counts = "\n".join(f"{title}: {len(lines)}" for title, lines in lists.items())
            see = self.tr("See which"), partial(self.tabs.setCurrentIndex, 1)
            self.banner.say(counts, "warning", see)
        if not (loaded.samples and self._had_samples):
            self.tabs.setCurrentIndex(0 if loaded.samples else 1)
        self._had_samples = bool(loaded.samples)

    def _summary(self, loaded: Loaded) -> str:
        balance = Counter(sample.label or self.tr("no label") for sample in loaded.samples)
        named = [f"{label} ({count})" for label, count in balance.most_common(_CLASSES_NAMED)]
        if len(balance) > len(named):
            named.append(self.tr("… {0} classes in all").format(len(balance)))
        if not named:
            return self.tr("There is nothing to import.")
        return self.tr("{0} to import: {1}").format(len(loaded.samples), ", ".join(named))


def _properties_text(sample: Sample) -> str | None:
    numbers, texts = [], []
    for name, each in sample.properties.items():
        if isinstance(each.value, str):
            texts.append(f"{name}: {each.value}")
        else:
            numbers.append(f"{name}: {each.value:g} {each.unit}".rstrip())
    return "; ".join(numbers + texts) or None


def listed(lists: dict[str, list[str]]) -> str:
    """Write each list that is not empty under its title."""
    return "\n\n".join("\n    ".join([title, *lines]) for title, lines in lists.items() if lines)
