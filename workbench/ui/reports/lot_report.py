"""A lot's printable report, in the window's language."""

from collections import Counter
from pathlib import Path

from PySide6.QtCore import QObject

from workbench.bench.report.lot_record import LotRecord
from workbench.bench.report.lot_summary import LotSummary
from workbench.project.entries import Entry
from workbench.project.tiles import TileCheck
from workbench.ui.formats import confidence, moment, now, verdict_text
from workbench.ui.grade_names import grade_text
from workbench.ui.record_wording import RecordWords
from workbench.ui.reports import charts
from workbench.ui.reports.charts import Marks
from workbench.ui.reports.ink import RIGHT
from workbench.ui.reports.lot_sections import LotSections
from workbench.ui.reports.pages import Pages
from workbench.ui.reports.paper import Field, Paper
from workbench.ui.reports.value_sections import ValueSections
from workbench.ui.theme import LIGHT

_NONE = "—"


class LotReport(QObject):
    """Make it on the GUI thread; `pages` and `write` may run on any."""

    def write(self, record: LotRecord, path: Path) -> None:
        self.pages(record).save(path)

    def pages(self, record: LotRecord) -> Pages:
        summary, lot = record.summary, record.summary.lot
        simulated = summary.simulated or any(run.simulated for run in record.belt_runs)
        paper = Paper(
            self.tr("Lot report: {lot}").format(lot=lot.name),
            mark=self.tr("Simulated") if simulated else "",
            footer=self.tr("Printed {time}").format(time=now()),
            folio=self.tr("Page {page} of {pages}"),
        )
        paper.title(lot.name, lot.product)
        if summary.provisional or not summary.only_measured:
            self._overall(paper, summary)
        self._facts(paper, record)
        if summary.graded and not (summary.by_weight or summary.only_measured):
            paper.heading(self.tr("Grade distribution"))
            counts = {grade_text(grade): count for grade, count in summary.grades.items()}
            charts.bars(paper, counts, grade_text(summary.grade))
        if summary.weight_kg:
            LotSections().account(paper, summary)
        ValueSections().summary(paper, record)
        LotSections().specification(paper, summary)
        if not summary.only_measured:
            self._course(paper, record)
        for instrument, checks in record.tile_checks.items():
            self._tile(paper, instrument, checks)
        self._calibrations(paper, record)
        self._decisions(paper, record)
        self._belt_runs(paper, record)
        self._log(paper, record)
        self._samples(paper, record.entries)
        ValueSections().samples(paper, record)
        return paper.pages()

    def _overall(self, paper: Paper, summary: LotSummary) -> None:
        caption, remarks = self.tr("Overall grade"), LotSections().remarks(summary)
        if summary.provisional:
            caption = self.tr("Overall grade (provisional)")
        grade = grade_text(summary.grade) or self.tr("No overall grade")
        paper.highlight(caption, grade, remarks, warn=summary.provisional or not summary.grade)

    def _facts(self, paper: Paper, record: LotRecord) -> None:
        summary, lot = record.summary, record.summary.lot
        counts = self.tr("{total} (with a grade: {graded}; waiting: {waiting}; refused: {refused})")
        closed = moment(lot.closed_at) if lot.closed_at else self.tr("still open")
        operators = ", ".join(f"{name} ({count})" for name, count in record.operators.items())
        used = Counter(key for entry in record.entries for key in entry.models)
        paper.heading(self.tr("The lot"))
        paper.facts(
            [
                (
                    self.tr("Samples"),
                    counts.format(
                        total=summary.total,
                        graded=summary.graded,
                        waiting=summary.waiting,
                        refused=summary.refused,
                    ),
                ),
                (self.tr("Opened, closed"), f"{moment(lot.opened_at)}, {closed}"),
                (self.tr("Operators (samples)"), operators or _NONE),
                *LotSections().details(summary),
                *(
                    (
                        self.tr("Model (samples)"),
                        f"{model.name} ({used[model.id]}) · SHA-256 {model.hash[:12]}",
                    )
                    for model in record.models.values()
                ),
            ]
        )

    def _course(self, paper: Paper, record: LotRecord) -> None:
        by_model = Marks(self.tr("By the model"), [], LIGHT.accent)
        by_person = Marks(self.tr("By a person"), [], LIGHT.doubt, "square")
        waiting = Marks(self.tr("Waiting (best guess)"), [], LIGHT.warning, "ring")
        shown = [e.verdict.grade if e.waiting else e.final_grade for e in record.entries]
        grades = list(dict.fromkeys([*record.summary.grades, *filter(None, shown)]))
        for place, (entry, grade) in enumerate(zip(record.entries, shown, strict=True), 1):
            if grade:
                kind = by_person if entry.decision else by_model if entry.final_grade else waiting
                kind.points.append((place, grades.index(grade)))
        if any(shown):
            paper.heading(self.tr("Course through the lot"))
            names = list(map(grade_text, grades))
            charts.course(paper, names, [by_model, by_person, waiting], self.tr("Sample number"))

    def _tile(self, paper: Paper, instrument: str, checks: list[TileCheck]) -> None:
        limits = Marks(self.tr("Tolerance"), [], LIGHT.error, "line")
        passed = Marks(self.tr("Within tolerance"), [], LIGHT.accent)
        failed = Marks(self.tr("Out of tolerance"), [], LIGHT.error, "square")
        for place, check in enumerate(checks):
            limits.points.append((place, check.tolerance))
            (passed if check.passed else failed).points.append((place, check.delta_e))
        paper.heading(self.tr("Check tile: {instrument}").format(instrument=instrument))
        days = [f"{check.at.astimezone():%Y-%m-%d}" for check in checks]
        charts.control_chart(paper, days, limits, [passed, failed], "CIEDE2000")

    def _calibrations(self, paper: Paper, record: LotRecord) -> None:
        if not record.calibrations:
            return
        used = Counter(entry.calibration_id for entry in record.entries)
        paper.heading(self.tr("Calibrations"))
        paper.table(
            [
                Field(self.tr("Instrument"), 4),
                Field(self.tr("Calibrated"), 2),
                Field(self.tr("Samples"), 1, RIGHT),
            ],
            [
                (each.instrument, moment(each.at), str(used[each.id]))
                for each in record.calibrations.values()
            ],
        )

    def _decisions(self, paper: Paper, record: LotRecord) -> None:
        if not record.decisions:
            return
        paper.heading(self.tr("Overrides and settled samples"))
        paper.table(
            [
                Field(self.tr("No."), 0.8, RIGHT),
                Field(self.tr("Sample"), 2.4),
                Field(self.tr("The model said"), 3.6),
                Field(self.tr("Decided grade"), 2.6),
                Field(self.tr("Reason"), 4),
                Field(self.tr("Operator"), 1.8),
                Field(self.tr("Time"), 2.8),
            ],
            [
                (
                    str(place),
                    entry.title,
                    verdict_text(entry.verdict),
                    grade_text(decision.grade) or self.tr("Rejected"),
                    decision.reason or _NONE,
                    decision.operator,
                    moment(decision.at),
                )
                for place, entry in enumerate(record.entries, 1)
                for decision in record.decisions.get(entry.sample_id, ())
            ],
        )

    def _belt_runs(self, paper: Paper, record: LotRecord) -> None:
        if not record.belt_runs:
            return
        paper.heading(self.tr("Belt runs"))
        paper.table(
            [
                Field(self.tr("Time"), 2.8),
                Field(self.tr("Operator"), 2),
                Field(self.tr("Frames by grade"), 9),
                Field(self.tr("All frames"), 2, RIGHT),
            ],
            [
                (
                    *(moment(run.started_at), run.operator),
                    ", ".join(f"{grade_text(k)} {n}" for k, n in run.counts.grades.most_common()),
                    str(run.counts.frames),
                )
                for run in record.belt_runs
            ],
        )

    def _log(self, paper: Paper, record: LotRecord) -> None:
        if not record.acts:
            return
        words = RecordWords()
        paper.heading(self.tr("Corrections and closings"))
        paper.table(
            [
                Field(self.tr("Time"), 2.8),
                Field(self.tr("Act"), 3.2),
                Field(self.tr("Sample"), 2.2),
                Field(self.tr("Change"), 3.6),
                Field(self.tr("Reason"), 3.4),
                Field(self.tr("Operator"), 2.4),
            ],
            [
                (
                    *(moment(each.at), words.act(each.act), each.sample_name),
                    *(words.change(each), each.reason, words.signed(each)),
                )
                for each in record.acts
            ],
        )

    def _samples(self, paper: Paper, entries: list[Entry]) -> None:
        if not entries:
            return
        paper.heading(self.tr("Samples"))
        paper.table(
            [
                Field(self.tr("No."), 0.8, RIGHT),
                Field(self.tr("Sample"), 2.4),
                Field(self.tr("Grade"), 2.8),
                Field(self.tr("The model said"), 5.4),
                Field(self.tr("Probability"), 2, RIGHT),
                Field(self.tr("Operator"), 1.8),
                Field(self.tr("Time"), 2.8),
            ],
            (
                (
                    *(str(place), entry.title, RecordWords().sample_grade(entry) or _NONE),
                    verdict_text(entry.verdict),
                    confidence(entry.verdict),
                    *(entry.operator, moment(entry.at)),
                )
                for place, entry in enumerate(entries, 1)
            ),
        )
