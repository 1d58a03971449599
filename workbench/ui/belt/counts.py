"""What a belt run has counted, on screen and as a table to save."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.bench.camera.belt import KEPT_GAPS, Gap, Tally
from workbench.ui.formats import localised, plain_number
from workbench.ui.grade_names import grade_text
from workbench.ui.theme import GAP, STATUS_TONES
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.wording import cause_text, status_text
from workbench.verdicts import Status

_FIGURES_IN_A_ROW = 3


class Counts(QWidget):
    """The picture, the last verdict, the throughput, the grades and the ungraded frames."""

    def __init__(self, picture: QWidget) -> None:
        super().__init__()
        self.tally = Tally()
        self.classes: Sequence[str] = ()
        self.verdict = Label(kind="title")
        self.figures = {title: Label(kind="title") for title in self._figures()}
        grid = QGridLayout()
        grid.setHorizontalSpacing(2 * GAP)
        for position, (title, figure) in enumerate(self.figures.items()):
            line, place = divmod(position, _FIGURES_IN_A_ROW)
            grid.addLayout(
                column(figure, Label(title, "caption", "muted"), STRETCH, gap=0), line, place
            )
            grid.setColumnStretch(place, 1)
        self.grades = RowTable[tuple[str, int]](
            [
                Column(self.tr("Grade"), lambda each: each[0]),
                Column(self.tr("Frames"), lambda each: each[1], numeric=True),
            ]
        )
        header = self.grades.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, header.ResizeMode.Stretch)
        header.setSectionResizeMode(1, header.ResizeMode.ResizeToContents)
        self._gap_columns: list[Column[Gap]] = [
            Column(self.tr("From frame"), lambda gap: gap.first, numeric=True),
            Column(self.tr("To frame"), lambda gap: gap.last, numeric=True),
            Column(self.tr("Time (s)"), lambda gap: round(gap.after_s, 1), plain_number, True),
            Column(self.tr("Why it was not graded"), self._reason),
        ]
        self.gaps = RowTable(self._gap_columns, empty_text=self.tr("No frame has gone ungraded."))
        kept = self.tr("Every ungraded frame is counted; the last {count} runs are listed.")
        note = Label(kept.format(count=KEPT_GAPS), "caption", "muted", wrap=True)
        top = row((picture, 1), Card(self.verdict, grid))
        self.setLayout(column((top, 1), (row((self.grades, 1), (self.gaps, 2)), 1), note))
        self.show_tally(self.tally)

    def show_tally(self, tally: Tally) -> None:
        old, self.tally = self.tally, tally
        for title, value in self._figures().items():
            self.figures[title].setText(localised(str(value)))
        if verdict := tally.verdict:
            graded = verdict.status is Status.GRADED
            self.verdict.setText(
                grade_text(verdict.grade) if graded else status_text(verdict.status)
            )
        else:
            self.verdict.setText(self.tr("Not started"))
        self.verdict.set_tone(STATUS_TONES[verdict.status] if verdict else "muted")
        self.grades.set_rows(self._grades())
        if tally.gaps is not old.gaps:
            self.gaps.set_rows(tally.gaps[::-1])

    def rows(self) -> list[Sequence[object]]:
        """Give everything shown, for a spreadsheet."""
        gaps = [[each.value(gap) for each in self._gap_columns] for gap in self.tally.gaps]
        titles = [each.title for each in self._gap_columns]
        return [*self._figures().items(), (), *self._grades(), (), titles, *gaps]

    def _figures(self) -> dict[str, float]:
        tally = self.tally
        return {
            self.tr("Frames"): tally.frames,
            self.tr("Graded a second"): round(tally.frames_per_s, 1),
            self.tr("Pulses"): tally.pulses,
            self.tr("Missed frames"): tally.missed,
            self.tr("Refused frames"): tally.refused,
            self.tr("Late pulses"): tally.late_pulses,
        }

    def _grades(self) -> list[tuple[str, int]]:
        counts = [(name, self.tally.grades[name]) for name in self.classes]
        return [*counts, (self.tr("In doubt"), self.tally.doubtful)]

    def _reason(self, gap: Gap) -> str:
        return cause_text(gap.cause) if gap.cause else self.tr("Missed: grading was still busy.")
