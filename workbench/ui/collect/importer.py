"""Bringing in samples that were measured elsewhere: files, and what graders have settled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.bench.collect.loading import Loaded
from workbench.bench.collect.previewing import ImportDraft
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.project.exchange import merge_settled
from workbench.project.importing import ImportReport
from workbench.ui.collect.header import Header
from workbench.ui.collect.import_dialog import ImportDialog, listed
from workbench.ui.laboratory import LaboratoryDialog, ask_results
from workbench.ui.widgets.dialogs import choose_file, choose_files, choose_folder
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.workspace import Context


class Importer(QWidget):
    """Imports into the dataset that `header` has chosen, and shows the progress and the outcome."""

    def __init__(self, context: Context, header: Header) -> None:
        super().__init__()
        self._context = context
        self._header = header
        self.progress = ProgressStrip(context.jobs)
        self.outcome = Banner()
        self.details = QPlainTextEdit(self, readOnly=True)
        self.details.setWindowFlag(Qt.WindowType.Dialog)
        self.details.setWindowTitle(self.tr("Not imported"))
        self.details.resize(640, 400)
        self.setLayout(column(self.progress, self.outcome))
        for words, act in (
            (self.tr("Files…"), self.ask_files),
            (self.tr("A folder…"), self.ask_folder),
            (self.tr("Laboratory results for these samples…"), self.ask_results),
            (self.tr("Choose samples for the laboratory…"), self.propose),
            (self.tr("Samples settled by graders in this project"), self.take_settled),
            (self.tr("Settled samples exported by another bench…"), self.ask_export),
        ):
            header.import_menu.addAction(words, act)

    def ask_files(self) -> None:
        if paths := choose_files(self, self.tr("Import photos, spectra or tables")):
            self.preview(paths)

    def ask_folder(self) -> None:
        if folder := choose_folder(self, self.tr("Import a folder")):
            self.preview([folder])

    def ask_export(self) -> None:
        name_filter = self.tr("Exports of settled samples (*.zip)")
        if export := choose_file(self, self.tr("Import settled samples"), name_filter):
            self._merge(export)

    def ask_results(self) -> None:
        if dataset := self._dataset_with_samples():
            ask_results(self.outcome, self._context, dataset)

    def propose(self) -> None:
        if (dataset := self._dataset_with_samples()) and (listing := self._header.listing):
            headings = [each.title for each in listing.properties if each.numeric]
            LaboratoryDialog(self, self._context, dataset, headings).open()

    def take_settled(self) -> None:
        history = self._context.project.history

        def take(dataset: StoredDataset, progress: Progress) -> ImportReport:
            return dataset.add(history.settled_samples(), progress, len(history.settled()))

        self._store(self.tr("Settled samples"), take)

    def preview(self, paths: list[Path]) -> None:
        first, dataset = paths[0], self._header.dataset
        if len(paths) == 1 and first.suffix.lower() == ".zip":
            self._merge(first)
            return
        name = (first.stem if len(paths) == 1 else first.parent.name) or self.tr("Samples")
        draft = ImportDraft(paths, dataset)
        dialog = ImportDialog(self, self._context, draft, dataset.name if dataset else name)
        dialog.confirmed.connect(lambda loaded: self._store(name, partial(_add, loaded)))
        dialog.open()

    def _dataset_with_samples(self) -> StoredDataset | None:
        dataset = self._header.dataset
        if dataset and dataset.size:
            return dataset
        self._context.show_notice(self.tr("Measure or import the samples first."))
        return None

    def _merge(self, export: Path) -> None:
        self._store(self.tr("Settled samples"), partial(merge_settled, export))

    def _store(self, name: str, add: Callable[[StoredDataset, Progress], ImportReport]) -> None:
        """Run `add` on the chosen dataset or, if there is none, on a new one of this name."""
        work = partial(add, self._header.dataset_or_new(name))
        self.outcome.clear()
        ended = self._context.datasets_changed.emit
        job = self.progress.run(self.tr("Import"), work, self._report, ended=ended)
        stopped = self.tr("The import was stopped. Undo takes back what had been stored.")
        job.callbacks["cancelled"] = partial(self.outcome.say, stopped, "warning")

    def _report(self, report: ImportReport) -> None:
        counts = (
            (self.tr("Samples added: {0}."), report.added),
            (self.tr("Relabelled by a later decision: {0}."), report.relabelled),
            (self.tr("Here already, and given new values: {0}."), report.completed),
            (self.tr("Values kept, though the files have others: {0}."), report.conflicts),
            (self.tr("Duplicates left out: {0}."), report.duplicates),
            (self.tr("Could not be stored: {0}."), report.failed),
        )
        text = " ".join(words.format(len(each)) for words, each in counts if each)
        if not (report.duplicates or report.failed or report.conflicts):
            self._context.show_notice(text or self.tr("There were no samples to take in."))
            return
        lists = {
            self.tr("Could not be stored"): [str(problem) for problem in report.failed],
            self.tr("Kept. To replace them, import them as laboratory results"): report.conflicts,
            self.tr("In the dataset already"): report.duplicates,
        }
        self.details.setPlainText(listed(lists))
        see = self.tr("See which"), self.details.show
        self.outcome.say(text, "warning" if report.failed or report.conflicts else "info", see)


def _add(loaded: Loaded, dataset: StoredDataset, progress: Progress) -> ImportReport:
    if loaded.scale and not dataset.scale:
        dataset.set_scale(loaded.scale)
    return dataset.add(loaded.samples, progress)
