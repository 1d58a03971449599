"""The second step: which samples to have labelled, and their labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from workbench.bench.collect.collecting import known_spelling
from workbench.bench.train.harvest import Drift
from workbench.bench.train.label_list import FilledList, read_list, write_list
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample
from workbench.ui.jobs import NewestWorker, SerialWorker
from workbench.ui.widgets.buttons import Button, OnClick
from workbench.ui.widgets.dialogs import choose_file, choose_target
from workbench.ui.widgets.gallery import Gallery
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_USUAL_SHARE = 0.1
_FEWEST_USUALLY = 10
_KEYS = 9
_MOST_NAMED = 5


class ProposalStep(QWidget):
    """Labels go straight into the dataset, so none is lost and Collect can undo them."""

    def __init__(self, context: Context, go_on: OnClick) -> None:
        super().__init__()
        self._context = context
        self._drift: Drift | None = None
        self._dataset: StoredDataset | None = None
        self._labels: dict[str, str] = {}
        self._proposer = NewestWorker(context.jobs, self, self._show_proposal)
        self._writer = SerialWorker(context.jobs, self)
        self.count = QSpinBox(minimum=1)
        self.count.setKeyboardTracking(False)
        self.count.setMinimumWidth(80)
        self.count.valueChanged.connect(self._propose)
        self.export_button = Button(self.tr("Export the list…"), self._export, icon_name="export")
        self.load_button = Button(self.tr("Load it back…"), self._load, icon_name="upload-simple")
        self.loaded = Banner()
        self.next_button = Button(self.tr("Next: update"), go_on, primary=True)
        self.classes = QComboBox(editable=True)
        self.classes.setFixedWidth(220)
        self.classes.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.label_button = Button(
            self.tr("Label the selected"),
            lambda: self._label(known_spelling(self.classes.currentText(), self._known_classes)),
            icon_name="tag",
        )
        self.key_hint = Label(kind="caption", tone="muted", wrap=True)
        self.tally = Label(tone="muted")
        self.gallery = Gallery(context.jobs, self.tr("Select a sample to see it."))
        self.table: RowTable[Sample] = RowTable(
            [
                Column(self.tr("Sample"), lambda sample: sample.name),
                Column(self.tr("Group"), lambda sample: sample.group),
                Column(self.tr("Batch"), lambda sample: sample.batch),
                Column(self.tr("Label"), lambda sample: self._labels.get(sample.id) or None),
            ],
            multiple=True,
            key=lambda sample: sample.id,
        )
        self.table.selection_changed.connect(self._follow_selection)
        for place in range(_KEYS):
            key = QShortcut(QKeySequence(str(place + 1)), self.table)
            key.setContext(Qt.ShortcutContext.WidgetShortcut)
            key.activated.connect(partial(self._label_by_key, place))
        asking = row(
            *(Label(self.tr("Propose")), self.count),
            (Label(self.tr("samples that stand for the rest, the most useful first")), 1),
            *(self.export_button, self.load_button, self.next_button),
        )
        labelling = row(self.classes, self.label_button, STRETCH, self.tally)
        body = row(column(self.table, labelling, self.key_hint), self.gallery)
        self.setLayout(column(asking, self.loaded, (body, 1)))
        context.datasets_changed.connect(self._read_labels)

    def show_drift(self, drift: Drift, dataset: StoredDataset) -> None:
        self._drift, self._dataset = drift, dataset
        self._labels = {sample.id: sample.label for sample in drift.samples}
        classes = drift.model.card.classes
        self.classes.clear()
        self.classes.addItems(classes)
        keys = "   ".join(f"{key}: {name}" for key, name in enumerate(classes[:_KEYS], 1))
        self.key_hint.setText(self.tr("Or by key, in the table.   {keys}").format(keys=keys))
        self.loaded.clear()
        self.table.set_rows([])
        self.count.setMaximum(len(drift.samples))
        self.count.setValue(max(round(_USUAL_SHARE * len(drift.samples)), _FEWEST_USUALLY))
        self._propose()

    def _propose(self) -> None:
        if drift := self._drift:
            count = self.count.value()
            self._proposer.run(lambda _: (drift, drift.propose(count)))

    def _show_proposal(self, proposal: tuple[Drift, list[Sample]]) -> None:
        drift, samples = proposal
        if drift is self._drift:
            self.table.set_rows(samples)
            if not self.table.selected_rows():
                self.table.select_rows(samples[:1])
            self._show_labels(self._labels)

    def _follow_selection(self) -> None:
        selected = self.table.selected_rows()
        self.label_button.setEnabled(bool(selected))
        # Without their labels, which the table has and which may have changed since.
        self.gallery.show_samples(self.tr("Selected"), [replace(s, label="") for s in selected])

    def _label_by_key(self, place: int) -> None:
        if place < self.classes.count():
            self._label(self.classes.itemText(place))

    def _label(self, label: str) -> None:
        dataset, selected = self._dataset, self.table.selected_rows()
        if dataset and selected:
            self._writer.run(
                lambda _: dataset.relabel([sample.id for sample in selected], label),
                lambda _: self._context.datasets_changed.emit(),
            )
            following = self.table.rows.index(selected[-1]) + 1
            if following < len(self.table.rows):
                self.table.select_rows([self.table.rows[following]])

    def _read_labels(self) -> None:
        if dataset := self._dataset:
            self._writer.run(lambda _: labels_of(dataset), self._show_labels)

    def _show_labels(self, labels: dict[str, str]) -> None:
        self._labels = labels
        self.table.viewport().update()
        tally = self.tr("Labelled: {done} of the {proposed} proposed, {all} in the whole dataset")
        self.tally.setText(
            tally.format(
                done=sum(bool(labels.get(sample.id)) for sample in self.table.rows),
                proposed=len(self.table.rows),
                all=sum(map(bool, labels.values())),
            )
        )

    def _export(self) -> None:
        title = self.tr("Samples to label")
        if path := choose_target(self, title, title, "csv"):
            write = partial(write_list, path, list(self.table.rows), self._labels)
            saved = self.tr("Saved {file}").format(file=path.name)
            self._context.jobs.run(
                self, lambda _: write(), lambda _: self._context.show_notice(saved)
            )

    def _load(self) -> None:
        dataset, classes = self._dataset, self._known_classes
        encoding = self._context.station.settings.table_encoding
        tables = self.tr("Tables (*.csv *.tsv *.txt *.xlsx)")
        if dataset and (path := choose_file(self, self.tr("The filled-in list"), tables)):

            def load(_: object) -> FilledList:
                filled = read_list(path, dataset, classes, encoding)
                dataset.set_labels(filled.label_by_id)
                return filled

            self.loaded.clear()
            self._writer.run(load, self._show_loaded)

    def _show_loaded(self, filled: FilledList) -> None:
        self._context.datasets_changed.emit()
        strange = sorted({*filled.label_by_id.values()} - {*self._known_classes})
        remarks = [
            words.format(len(names), ", ".join(names[:_MOST_NAMED]))
            for words, names in (
                (self.tr("Rows that fit no single sample: {0} ({1})."), filled.unmatched),
                (self.tr("Classes new to the model: {0} ({1})."), strange),
            )
            if names
        ]
        count = self.tr("Labels loaded: {0}.").format(len(filled.label_by_id))
        self.loaded.say(" ".join([count, *remarks]), "warning" if remarks else "success")

    @property
    def _known_classes(self) -> Sequence[str]:
        return self._drift.model.card.classes if self._drift else ()


def labels_of(dataset: StoredDataset) -> dict[str, str]:
    """Give the labels as they are now, by sample id, less those of excluded samples."""
    return {each.id: each.label for each in dataset.rows() if not each.excluded}
