"""The FT-NIR spectrometer's panel."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QSpinBox

from instruments.errors import Problem
from workbench.bench.ftnir.acquisition import UNSTATED, FtnirAcquisition, NotASpectrum, Task
from workbench.bench.ftnir.folder import (
    MOST_SCANS_PER_SAMPLE,
    scans_per_sample,
    set_scans_per_sample,
)
from workbench.bench.ftnir.spectra import (
    conformed_curves,
    training_spectra,
)
from workbench.samples import Sample
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.ftnir.explorer import Explorer
from workbench.ui.panels.ftnir.quantities import QuantityChoice
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.theme import set_look
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.dialogs import choose_files, choose_folder
from workbench.ui.widgets.drops import DropTarget
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.text import Label, plain_tooltip
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel


class FtnirPanel(InstrumentPanel):
    """Shows the watched folder, any question about a file, and the spectra."""

    files_chosen = Signal(list)
    """Outside grading, dropped and chosen paths are left to the workspace's import preview."""

    acquisition: FtnirAcquisition

    def __init__(self, context: Context, acquisition: FtnirAcquisition) -> None:
        super().__init__(context, acquisition)
        self._shown_quantities = acquisition.quantities
        self._last: Sample | None = None
        self.progress = ProgressStrip(context.jobs)
        self.watch_label = Label(kind="caption", wrap=True)
        self.stop_button = IconButton("x", self.tr("Stop watching"), self.forget_folder)
        self.files_button = Button(self.tr("Open files…"), self.ask_files, icon_name="files")
        self.folder_button = Button(self.tr("Watch folder…"), self.ask_folder, icon_name="eye")
        self._build_cards()
        body = column(
            row((self.files_button, 1), (self.folder_button, 1)),
            row((self.watch_label, 1), self.stop_button),
            self.progress,
            self.question,
            self.answer_note,
            self._refusals_card,
        )
        if self.grading:
            self.plot = SpectraPlot(context.jobs, self.tr("Spectrum"))
            self.scans = QSpinBox(minimum=1, maximum=MOST_SCANS_PER_SAMPLE)
            self.scans.setKeyboardTracking(False)
            self.scans.setValue(scans_per_sample(context.project))
            self.scans.valueChanged.connect(partial(set_scans_per_sample, context.project))
            body.insertLayout(2, row((Label(self.tr("Scans of each sample")), 1), self.scans))
            body.addWidget(self.plot, 1)
        else:
            self.explorer = Explorer(context.jobs)
            body.addWidget(self.explorer, 1)
        self.setLayout(body)
        self.drops = DropTarget(self)
        self.drops.dropped.connect(self.open_paths)
        acquisition.changed.connect(self._show)
        acquisition.failed.connect(self._list_refusal)
        if self.grading:
            acquisition.model_changed.connect(self._plot_training_spectra)
            acquisition.sample_taken.connect(self._take_sample)
        self._show()

    def next_step(self) -> NextStep:
        match self.acquisition.step().task:
            case Task.STATE_QUANTITIES:
                advice = self.tr("Say what the file's numbers are.")
                return NextStep(self.tr("Continue"), advice, self.quantities.answered, False)
            case Task.SIMULATE_SCAN:
                advice = self.tr("Make a simulated scan, or drop files here.")
                return NextStep(self.tr("Scan"), advice)
        if self.acquisition.folder.path:
            advice = self.tr("Scan a sample. Its file is taken as soon as it is complete.")
        else:
            advice = self.tr("Drop spectrum files here, or watch the spectrometer's folder.")
        return NextStep(self.tr("Open files"), advice)

    def advance(self) -> None:
        match self.acquisition.step().task:
            case Task.STATE_QUANTITIES if self.quantities.answered:
                self.acquisition.state_quantities(self.quantities.unit, self.quantities.kind)
            case Task.OPEN_FILES:
                self.ask_files()
            case _:
                self.acquisition.advance()

    def views(self) -> list[PanelView]:
        return [] if self.grading else self.explorer.views()

    def show_stored(self, sample: Sample | None) -> None:
        if shown := sample or self._last:
            self._plot_sample(shown)

    def ask_files(self) -> None:
        if paths := choose_files(self, self.tr("Open spectrum files")):
            self.open_paths(paths)

    def ask_folder(self) -> None:
        if folder := choose_folder(self, self.tr("The folder that the spectrometer writes to")):
            self.acquisition.watch_folder(folder)

    def forget_folder(self) -> None:
        self.acquisition.watch_folder(None)

    def open_paths(self, paths: list[Path]) -> None:
        if self.grading:
            self.acquisition.open_paths(paths, partial(self.progress.run, self.tr("Opening files")))
        else:
            self.files_chosen.emit(paths)

    def _build_cards(self) -> None:
        self.quantities = QuantityChoice()
        self.quantities.changed.connect(self.step_changed)
        self._asked = Label(wrap=True)
        self.skip_button = Button(self.tr("Skip these files"), self.acquisition.skip_questioned)
        self.question = Card(self._asked, self.quantities, row(STRETCH, self.skip_button))
        self.answer_note = Banner(closable=False)
        self.refusals = QPlainTextEdit(readOnly=True)
        self.refusals.setMaximumHeight(72)
        dismiss = IconButton("x", self.tr("Dismiss"), self._forget_refusals)
        heading = Label(self.tr("Files that could not be used"), "heading", "error")
        self._refusals_card = Card(row((heading, 1), dismiss), self.refusals)
        for card, tone in ((self.question, "warning"), (self._refusals_card, "error")):
            set_look(card, tone=tone)
            card.body.setContentsMargins(10, 8, 10, 10)
            card.hide()

    def _show(self) -> None:
        self._show_watch()
        self._show_question()
        self.step_changed.emit()

    def _show_watch(self) -> None:
        folder, reachable = self.acquisition.folder.path, self.acquisition.folder.reachable
        words = self.tr("Watching {0}") if reachable else self.tr("Cannot reach {0}. Trying again.")
        self.watch_label.setText(words.format(folder.name or folder) if folder else "")
        self.watch_label.setToolTip(plain_tooltip(str(folder or "")))
        self.watch_label.set_tone("success" if reachable else "error")
        for part in (self.watch_label, self.stop_button):
            part.setVisible(folder is not None)

    def _show_question(self) -> None:
        acquisition = self.acquisition
        if question := acquisition.question:
            text = self.tr("{0} does not say what it holds. Your answer is kept for later files.")
            self._asked.setText(text.format(question.file_name))
            self.quantities.ask(unit=question.needs_unit, kind=question.needs_kind)
        self.question.setVisible(question is not None)
        if acquisition.quantities == self._shown_quantities:
            return
        self._shown_quantities = acquisition.quantities
        if acquisition.quantities == UNSTATED:
            self.quantities.forget()
            self.answer_note.clear()
        else:
            text = self.tr("Where a file does not say: {0}").format(self.quantities.words)
            ask_again = self.tr("Ask again"), acquisition.forget_quantities
            self.answer_note.say(text, "info", ask_again)

    def _list_refusal(self, problem: Problem) -> None:
        if isinstance(problem, NotASpectrum):
            problem = NotASpectrum(problem.file_name, self.tr("is not a spectrum file"))
        self.refusals.appendPlainText(str(problem))
        self._refusals_card.show()

    def _forget_refusals(self) -> None:
        self.refusals.clear()
        self._refusals_card.hide()

    def _plot_training_spectra(self, model: AnyModel | None) -> None:
        self.plot.clear()
        if model and (expects := model.card.expects).axis:
            self.plot.set_quantities(expects.x_unit, expects.y_kind)
            self.plot.show_spectra(
                expects.x, training_spectra(model), names=model.table.names.tolist()
            )
        self.plot.set_simulated(bool(model and model.card.simulated))

    def _take_sample(self, sample: Sample) -> None:
        self._last = sample
        self._plot_sample(sample)

    def _plot_sample(self, sample: Sample) -> None:
        if model := self.acquisition.model:
            curves = conformed_curves(sample, model.card.expects)
            self.plot.highlight(curves, [sample.name] * len(curves))
            self.plot.set_simulated(sample.simulated or model.card.simulated)
