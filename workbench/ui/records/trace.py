"""What one verdict rests on, and whether it comes out the same again."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from instruments.readings import Spectrum
from workbench.bench.grade.tracing import Recomputed, Trace, recompute, trace
from workbench.bench.report.lot_record import older_colour
from workbench.grading.factors import COLOUR_SPREAD, LAB, Source, find_estimate
from workbench.grading.table import TableScheme
from workbench.project.acts import Act, LoggedAct
from workbench.project.entries import Entry
from workbench.project.project import Project
from workbench.samples import Property, Sample
from workbench.ui.formats import confidence, moment, number, property_text, verdict_text
from workbench.ui.grade_names import grade_text
from workbench.ui.jobs import NewestWorker
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.record_wording import RecordWords, kilograms
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.value_wording import ValueWords
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner, EmptyState
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import cause_text
from workbench.ui.workspace import Context

_PHOTO_PX = 330


@dataclass(frozen=True)
class _Traced:
    trace: Trace
    factors: dict[str, Property]
    acts: list[LoggedAct]
    photo: bytes


class TracePane(Card):
    """The selected verdict with its readings, factors, model, calibration and corrections."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.entry: Entry | None = None
        self._tracer = NewestWorker(context.jobs, self, self._show)
        self._area = Scrolling(QWidget())
        self._words = RecordWords(self)
        self.outcome = Banner(closable=False)
        self.recompute_button = Button(
            self.tr("Recompute"), self._recompute, icon_name="arrows-clockwise"
        )
        self.recompute_button.setToolTip(
            self.tr("Grade the stored readings with the stored model again")
        )
        self.body.addLayout(column((self._area, 1), self.outcome, self.recompute_button))
        self.setFixedWidth(380)
        self.set_entry(None)

    def set_entry(self, entry: Entry | None) -> None:
        self.entry = entry
        self.outcome.clear()
        self.recompute_button.setEnabled(entry is not None)
        if entry is None:
            advice = self.tr("Select a sample to see what its verdict rests on.")
            self._area.setWidget(EmptyState("tree-structure", self.tr("Trace"), advice))
        else:
            self._area.setWidget(QWidget())
            project = self._context.project
            self._tracer.run(lambda _: _traced(project, entry))

    def _show(self, traced: _Traced) -> None:
        entry = traced.trace.entry
        if entry != self.entry:
            return
        mark = [SimulatedBadge()] if entry.simulated else []
        title = row((Label(entry.title, "heading", wrap=True), 1), *mark)
        content = QWidget()
        content.setLayout(
            column(title, *self._pictures(traced), FactList(self._facts(traced)), STRETCH, gap=12)
        )
        self._area.setWidget(content)

    def _pictures(self, traced: _Traced) -> Iterator[QWidget]:
        if traced.photo:
            label, photo = Label(), QPixmap()
            photo.loadFromData(traced.photo)
            label.setPixmap(photo)
            yield label
        spectra = [each for each in traced.trace.readings if isinstance(each, Spectrum)]
        for _, alike in groupby(spectra, lambda each: (each.x_unit, each.y_kind)):
            plot = SpectraPlot(self._context.jobs)
            plot.show_readings(traced.trace.entry.title, list(alike))
            plot.setFixedHeight(200)
            yield plot

    def _facts(self, traced: _Traced) -> Iterator[tuple[str, str]]:
        found, words = traced.trace, self._words
        entry, verdict = found.entry, found.entry.verdict
        yield self.tr("Grade"), words.sample_grade(entry) or "—"
        if entry.details.weight_kg:
            yield self.tr("Weight (kg)"), kilograms(entry.details.weight_kg)
        if entry.details.note:
            yield self.tr("Note"), entry.details.note
        why = SchemeWords().why(verdict) or cause_text(verdict)
        yield self.tr("The model said"), _lines(verdict_text(verdict), why)
        if chance := confidence(verdict):
            yield self.tr("Probability"), chance
        for decision in found.decisions:
            by = f"{decision.operator}, {moment(decision.at)}"
            grade = grade_text(decision.grade) or self.tr("Rejected")
            yield self.tr("Decision"), _lines(grade, decision.reason, by)
        for each in traced.acts:
            if each.act is not Act.MOVE_IN:
                by = f"{words.signed(each)}, {moment(each.at)}"
                yield words.act(each.act), _lines(words.change(each), each.reason, by)
        yield self.tr("Lot"), f"{entry.lot_name} · {entry.product}"
        yield self.tr("Measured"), f"{entry.operator}, {moment(entry.at)}"
        yield from self._measurements(traced)

    def _measurements(self, traced: _Traced) -> Iterator[tuple[str, str]]:
        found, words = traced.trace, self._words
        values = found.entry.verdict.values
        uncertain = {each.name: each for each in found.factors if each.source != Source.ENTERED}
        uncertain = {name: each for name, each in uncertain.items() if name not in values}
        for name, estimate in values.items():
            yield words.factor(name), ValueWords().with_margin(estimate)
        for name, each in traced.factors.items():
            if name in (*LAB, COLOUR_SPREAD) and not isinstance(each.value, str):
                yield words.factor(name), f"{number(each.value)} ({each.unit})"
            elif name in uncertain:
                yield words.factor(name), SchemeWords().value(uncertain[name])
            elif find_estimate(found.entry.verdict, name):
                yield SchemeWords().entered(name), property_text(each)
            else:
                yield words.factor(name), property_text(each)
        if isinstance(found.scheme, TableScheme):
            yield self.tr("Scheme"), found.scheme.title
        for model in found.models:
            yield self.tr("Model"), _lines(model.name, f"SHA-256 {model.hash[:12]}")
        for calibration in found.calibrations:
            yield self.tr("Calibration"), _lines(calibration.instrument, moment(calibration.at))
        if not found.calibrations:
            yield self.tr("Calibration"), self.tr("None recorded")
        if not found.readings:
            yield self.tr("Readings"), self.tr("Missing or damaged")
        for origin, alike in groupby(found.readings, lambda reading: reading.origin):
            first, *rest = (reading.name for reading in alike)
            details = _lines(
                " … ".join([first, *rest[-1:]]),
                f"{origin.instrument} {origin.serial}".strip(),
                ", ".join(f"{key} {value}" for key, value in origin.settings.items()),
            )
            yield self.tr("Readings ({count})").format(count=1 + len(rest)), details

    def _recompute(self) -> None:
        if (entry := self.entry) is None:
            return
        project = self._context.project
        self.outcome.say(self.tr("Recomputing…"))
        self._context.jobs.run(
            self,
            lambda _: recompute(project, entry),
            lambda result: self._tell(entry, result),
            ended=self.outcome.clear,
        )

    def _tell(self, entry: Entry, result: Recomputed) -> None:
        if entry != self.entry:
            return
        fresh = result.fresh
        said = ", ".join(filter(None, (verdict_text(fresh), confidence(fresh))))
        for name, estimate in fresh.values.items():
            said = _lines(said, f"{self._words.factor(name)} {ValueWords().with_margin(estimate)}")
        if result.agrees:
            self.outcome.say(_lines(self.tr("The same as recorded."), said), "success")
        elif result.held_by_newer_safeguard:
            newer = self.tr(
                "The same best guess as recorded, but a newer safeguard would now hold it back:"
            )
            self.outcome.say(_lines(newer, said, cause_text(fresh)), "warning")
        else:
            differs = self.tr("Not the same as recorded. The model now says:")
            self.outcome.say(_lines(differs, said, cause_text(fresh)), "error")


def _traced(project: Project, entry: Entry) -> _Traced:
    from workbench.bench.thumbnails import make_thumbnail

    found = trace(project, entry)
    factors = {
        each.name: Property(each.value, each.unit)
        for each in found.factors
        if each.prediction != entry.verdict and not (each.prediction and each.prediction.values)
    }
    sample = Sample(entry.sample_name, found.readings)
    photo = make_thumbnail(sample, _PHOTO_PX).jpeg if sample.photos else b""
    acts = project.acts.of_sample(entry.sample_id)
    return _Traced(found, factors | older_colour(project, entry), acts, photo)


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
