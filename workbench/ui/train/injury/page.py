"""The page on which injury is painted, learned at once, and saved."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from instruments.errors import FileProblem, Problem
from workbench.bench.measure.painting import PaintingSession, Sheet, Stroke
from workbench.bench.scheduling import Work
from workbench.features.objects.injury import Labels
from workbench.models.injury import InjuryModel
from workbench.progress import Progress
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.ui.formats import number
from workbench.ui.icons import icon
from workbench.ui.jobs import NewestWorker, SerialWorker
from workbench.ui.theme import MARGIN
from workbench.ui.train.injury.brushes import BrushBar
from workbench.ui.train.injury.canvas import Canvas
from workbench.ui.train.injury.results import ResultsCard
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import OptionalChoiceBox
from workbench.ui.widgets.dialogs import choose_files, confirm
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_Answer = tuple[str, tuple[Labels, float] | Problem]


class InjuryPage(QWidget):
    """The photos, the canvas and the scores.

    Strokes are stored in order on one thread, while another learns from the newest.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.session: PaintingSession | None = None
        self._context = context
        self._datasets: dict[int, StoredDataset] = {}
        self._painted: set[str] = set()
        self._sample_id = ""
        self._changes_under_way = self._revision = 0
        self._fitted: tuple[int, InjuryModel] | None = None
        self._writer = SerialWorker(context.jobs, self)
        self._dataset_lister = NewestWorker(context.jobs, self, self._offer_datasets)
        self._lister = NewestWorker(context.jobs, self, self._list)
        self._learner = NewestWorker[_Answer](context.jobs, self, self._show_answer)
        self.datasets = OptionalChoiceBox(self.tr("Choose a dataset"))
        self.datasets.currentIndexChanged.connect(self._open_dataset)
        self.table = self._table()
        self.table.selection_changed.connect(self._open_photo)
        self.import_button = Button(self.tr("Import masks…"), self._import_masks)
        self.import_button.setToolTip(
            self.tr("Named after their photos. Grey levels: 128 sound, 255 injured, 64 waste.")
        )
        self.canvas = Canvas()
        self.canvas.painted.connect(self._paint)
        self.tools = BrushBar(self.canvas, self._undo)
        self.status, self.banner = Label(tone="muted", wrap=True), Banner()
        self.results = ResultsCard(context)
        photos = QWidget()
        photos.setLayout(column(self.datasets, self.table, self.import_button))
        photos.setFixedWidth(200)
        foot = row((self.status, 1), self.tools.strokes, self.tools.result)
        painting = column(self.tools, (self.canvas, 1), foot, self.banner)
        self.setLayout(row(photos, (painting, 1), self.results, gap=MARGIN))
        context.datasets_changed.connect(self._refresh)
        self._open_dataset()
        self._refresh()

    def unsaved_work(self) -> str:
        return self.tr("Strokes are still being saved.") if self._changes_under_way else ""

    def _table(self) -> RowTable[SampleRow]:
        marks = {True: icon("paint-brush-fill", "success"), False: icon("image", "muted")}
        name = Column[SampleRow](
            self.tr("Photo"), lambda row: row.name, icon=lambda row: marks[row.id in self._painted]
        )
        return RowTable([name], empty_text=self.tr("No photos"), key=lambda row: row.id)

    def _refresh(self) -> None:
        datasets = self._context.project.datasets
        self._dataset_lister.run(lambda _: [(each, each.name) for each in datasets.all()])

    def _offer_datasets(self, named: list[tuple[StoredDataset, str]]) -> None:
        self._datasets = {dataset.id: dataset for dataset, _ in named}
        self.datasets.offer((dataset.id, name) for dataset, name in named)
        if self.session and self.session.dataset.id in self._datasets:
            self._outdate()
        else:
            self._open_dataset()

    def _open_dataset(self) -> None:
        dataset = self._datasets.get(self.datasets.currentData())
        self.session = PaintingSession(self._context.project, dataset) if dataset else None
        self.import_button.setEnabled(self.session is not None)
        self.table.set_rows([])
        self._sample_id = ""
        self.status.clear()
        self.canvas.show_message(
            self.tr("Choose a dataset with photos of whole leaves. Photos are taken in Collect.")
        )
        self._outdate()

    def _outdate(self) -> None:
        """Follow a change to the photos or to what is painted on them."""
        self._revision += 1
        self.results.follow(session := self.session)
        if session:
            self._lister.run(lambda _: (session, session.rows(), session.painted()))
            self._learn()

    def _list(self, found: tuple[PaintingSession, list[SampleRow], set[str]]) -> None:
        if found[0] is self.session:
            _, rows, self._painted = found
            self.table.set_rows(rows)
            if not self.table.selected_rows():
                self.table.select_rows(rows[:1])
            self._open_photo()

    def _open_photo(self) -> None:
        chosen = next((row.id for row in self.table.selected_rows()), "")
        if chosen and chosen != self._sample_id:
            self._sample_id = chosen
            self.canvas.show_message(self.tr("Finding the leaf…"))
            self.status.clear()
            self._load_sheet()

    def _load_sheet(self) -> None:
        session, sample_id = self.session, self._sample_id

        def load(_: object) -> Sheet | Problem | None:
            try:
                return (
                    session.sheet(sample_id) if session and sample_id == self._sample_id else None
                )
            except Problem as problem:
                return problem

        def show(sheet: Sheet | Problem | None) -> None:
            if sheet is None or sample_id != self._sample_id:
                return
            if isinstance(sheet, Problem):
                self.canvas.show_message(str(sheet))
            elif self._changes_under_way:  # It would lack the newest strokes.
                self._load_sheet()
            else:
                self.canvas.show_sheet(sheet)
                self._learn()

        if sample_id:
            self._writer.run(load, show)

    def _change(self, work: Work[list[FileProblem] | None], redraw: bool) -> None:
        def ended() -> None:
            self._changes_under_way -= 1
            self._outdate()

        def done(problems: list[FileProblem] | None) -> None:
            if problems:
                text = self.tr("Masks not imported: {0}. The first is {1}")
                self.banner.say(text.format(len(problems), problems[0]), "warning")
            if redraw:
                self._load_sheet()

        def failed(error: Exception) -> None:
            self._context.show_problem(error)
            self._load_sheet()  # so that no stroke is shown that was not saved

        self._changes_under_way += 1
        self._writer.run(work, done, ended=ended, failed=failed)

    def _paint(self, stroke: Stroke) -> None:
        if (session := self.session) and (sheet := self.canvas.sheet):
            self._change(lambda _: session.paint(sheet.sample_id, stroke), redraw=False)

    def _undo(self) -> None:
        if (session := self.session) and (sheet := self.canvas.sheet):
            self._change(lambda _: session.undo(sheet.sample_id), redraw=True)

    def _import_masks(self) -> None:
        session, shown = self.session, self._sample_id
        kinds = self.tr("Masks") + " (*.png *.tif *.tiff *.bmp *.jpg *.jpeg)"
        if not (session and (files := choose_files(self, self.tr("Import masks"), kinds))):
            return

        def take(matches: dict[Path, str]) -> None:
            question = self.tr(
                "Some of these photos are painted already. Paint the masks over them?"
            )
            if self._painted.isdisjoint(matches.values()) or confirm(
                self, question, self.tr("Import")
            ):
                self.banner.clear()
                self._change(partial(session.import_masks, matches), redraw=True)

        self._context.jobs.run(self, lambda _: session.match_masks(files, shown), take)

    def _learn(self) -> None:
        session, sheet, revision = self.session, self.canvas.sheet, self._revision
        if not (session and sheet):
            return

        def learn(progress: Progress) -> _Answer:
            try:
                if not self._fitted or self._fitted[0] != revision:
                    self._fitted = revision, session.fit(progress)
                return sheet.sample_id, session.answer(self._fitted[1], sheet.sample_id)
            except Problem as problem:
                return sheet.sample_id, problem

        self.status.setText(self.tr("Learning…"))
        self._learner.run(learn)

    def _show_answer(self, found: _Answer) -> None:
        sample_id, answer = found
        if sample_id != self._sample_id:
            return
        if isinstance(answer, Problem):
            advice = self.tr(
                "Brush over sound and injured areas. Scroll to zoom, right-drag to move."
            )
            self.canvas.show_answer(None)
            self.status.setText(str(answer) if self._painted else advice)
        else:
            self.canvas.show_answer(answer[0])
            text = self.tr("{0} % of this surface is injured. Paint where the result is wrong.")
            self.status.setText(text.format(number(answer[1], 1)))
