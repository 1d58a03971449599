"""The FT-NIR spectrometer, as Leafbench meets it: a source of files."""

from __future__ import annotations

import random
from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit

from instruments.errors import FileProblem
from instruments.ftnir.simulator import ORIGINS, tea_spectra
from instruments.ftnir.watch import NewFile
from instruments.readings import Kind, Unit
from workbench.bench.collect.loading import Loaded, LoadOptions, load_samples
from workbench.bench.ftnir.spectra import (
    conformed_curves,
    missing_quantities,
    training_spectra,
    with_quantities,
)
from workbench.samples import Sample
from workbench.station import RememberedInstrument
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.ftnir.explorer import Explorer
from workbench.ui.panels.ftnir.quantities import QuantityChoice
from workbench.ui.panels.ftnir.watching import FolderWatch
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
    from workbench.models.model import Model

_ROLE = "ftnir"


class FtnirPanel(InstrumentPanel):
    """Turns dropped, chosen and newly written spectrum files into samples, one by one."""

    files_chosen = Signal(list)
    """Outside grading, dropped and chosen paths are left to the workspace's import preview."""

    def __init__(self, context: Context, grading: bool) -> None:
        super().__init__(context, grading)
        self._model: Model | None = None
        self._active = False
        self._simulates = bool(context.project.values.get("demo"))
        self._waiting: deque[Sample] = deque()
        self._answer = Unit.UNKNOWN, Kind.UNKNOWN
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._hand_out)
        self.watch = FolderWatch(context.jobs, self)
        self.watch.arrived.connect(self._take_arrivals)
        self.watch.changed.connect(self._show_watch)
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
        if grading:
            self.plot = SpectraPlot(context.jobs, self.tr("Last spectrum"))
            body.addWidget(self.plot, 1)
        else:
            self.explorer = Explorer(context.jobs)
            body.addWidget(self.explorer, 1)
        self.setLayout(body)
        self.drops = DropTarget(self)
        self.drops.dropped.connect(self.open_paths)
        self._show_watch()

    def next_step(self) -> NextStep:
        if not self.question.isHidden():
            advice = self.tr("Say what the file's numbers are.")
            return NextStep(self.tr("Continue"), advice, self.quantities.answered, measures=False)
        if self.watch.folder:
            advice = self.tr("Scan a sample. Its file is taken as soon as it is complete.")
        elif self._simulates:
            return NextStep(self.tr("Scan"), self.tr("Make a simulated scan, or drop files here."))
        else:
            advice = self.tr("Drop spectrum files here, or watch the spectrometer's folder.")
        return NextStep(self.tr("Open files"), advice)

    def advance(self) -> None:
        if not self.question.isHidden():
            self._take_answer()
        elif self._simulates and not self.watch.folder:
            self._simulate()
        else:
            self.ask_files()

    def views(self) -> list[PanelView]:
        return [] if self.grading else self.explorer.views()

    def activate(self) -> None:
        self._active = True
        self._turn.start()
        remembered = self.context.station.settings.instruments.get(_ROLE)
        if remembered and remembered.identity and not self.watch.folder:
            self.watch.start(Path(remembered.identity))

    def deactivate(self) -> None:
        """Stop watching, so that what is scanned for a dataset is never graded into a lot."""
        self._active = False
        self.watch.stop()

    def follow_model(self, model: Model | None) -> None:
        if model is self._model:
            return
        self._model = model
        self._forget_answer()
        if self.grading:
            self.plot.clear()
            if model and (expects := model.card.expects).axis:
                self.plot.set_quantities(expects.x_unit, expects.y_kind)
                self.plot.show_spectra(expects.x, training_spectra(model))
            self.plot.set_simulated(bool(model and model.card.simulated))

    def ask_files(self) -> None:
        if paths := choose_files(self, self.tr("Open spectrum files")):
            self.open_paths(paths)

    def ask_folder(self) -> None:
        if folder := choose_folder(self, self.tr("The folder that the spectrometer writes to")):
            self.watch.start(folder)
            self._remember(str(folder))

    def forget_folder(self) -> None:
        self.watch.stop()
        self._remember("")

    def open_paths(self, paths: list[Path]) -> None:
        if self.grading:
            work = partial(load_samples, paths, LoadOptions(folders=()))
            self.progress.run(self.tr("Opening files"), work, self._take_loaded)
        else:
            self.files_chosen.emit(paths)

    def _build_cards(self) -> None:
        self.quantities = QuantityChoice()
        self.quantities.changed.connect(self.step_changed)
        self._asked = Label(wrap=True)
        self.skip_button = Button(self.tr("Skip these files"), self._skip)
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

    def _remember(self, folder: str) -> None:
        instrument = RememberedInstrument(driver="folder", identity=folder)
        self.context.station.remember_instrument(_ROLE, instrument)

    def _show_watch(self) -> None:
        folder, reachable = self.watch.folder, self.watch.reachable
        words = self.tr("Watching {0}") if reachable else self.tr("Cannot reach {0}. Trying again.")
        self.watch_label.setText(words.format(folder.name or folder) if folder else "")
        self.watch_label.setToolTip(plain_tooltip(str(folder or "")))
        self.watch_label.set_tone("success" if reachable else "error")
        for part in (self.watch_label, self.stop_button):
            part.setVisible(folder is not None)
        self.step_changed.emit()

    def _simulate(self) -> None:
        scans = tea_spectra(len(ORIGINS) * 6, seed=(seed := random.getrandbits(31)))
        name = f"Scan {seed % 16**4:04X}"
        scan = replace(random.choice(list(scans)), name=name, columns={})
        self._queue([Sample(name, (scan,))], [])

    def _take_loaded(self, loaded: Loaded) -> None:
        cause = self.tr("is not a spectrum file")
        others = [FileProblem(each.name, cause) for each in loaded.samples if not each.spectra]
        self._queue([each for each in loaded.samples if each.spectra], loaded.problems + others)

    def _take_arrivals(self, news: list[NewFile | FileProblem]) -> None:
        spectra = [each for item in news if isinstance(item, NewFile) for each in item.spectra]
        problems = [item for item in news if isinstance(item, FileProblem)]
        self._queue([Sample(each.name, (each,)) for each in spectra], problems)

    def _queue(self, samples: list[Sample], problems: list[FileProblem]) -> None:
        for problem in problems:
            self.refusals.appendPlainText(str(problem))
            self._refusals_card.show()
        self._waiting += samples
        self._turn.start()

    def _forget_refusals(self) -> None:
        self.refusals.clear()
        self._refusals_card.hide()

    def _questions(self, sample: Sample) -> tuple[bool, bool]:
        expects = self._model.card.expects if self._model else None
        return missing_quantities(with_quantities(sample, *self._answer), expects)

    def _hand_out(self) -> None:
        """Give out one sample in each turn of the event loop, so that the window stays alive."""
        if not (self._waiting and self._active):
            return
        needs_unit, needs_kind = self._questions(self._waiting[0])
        if needs_unit or needs_kind:
            text = self.tr("{0} does not say what it holds. Your answer is kept for later files.")
            self._asked.setText(text.format(self._waiting[0].name))
            self.quantities.ask(unit=needs_unit, kind=needs_kind)
            self.question.show()
            self.step_changed.emit()
            return
        sample = with_quantities(self._waiting.popleft(), *self._answer)
        if self.grading and self._model:
            self.plot.highlight(conformed_curves(sample, self._model.card.expects))
            self.plot.set_simulated(sample.simulated or self._model.card.simulated)
        self._turn.start()
        self.sample_taken.emit(sample)

    def _take_answer(self) -> None:
        if self.quantities.answered:
            self._answer = self.quantities.unit, self.quantities.kind
            text = self.tr("Where a file does not say: {0}").format(self.quantities.words)
            self.answer_note.say(text, "info", (self.tr("Ask again"), self._forget_answer))
            self._close_question()

    def _forget_answer(self) -> None:
        self._answer = Unit.UNKNOWN, Kind.UNKNOWN
        self.quantities.forget()
        self.answer_note.clear()

    def _skip(self) -> None:
        self._waiting = deque(each for each in self._waiting if not any(self._questions(each)))
        self._close_question()

    def _close_question(self) -> None:
        self.question.hide()
        self._turn.start()
        self.step_changed.emit()
