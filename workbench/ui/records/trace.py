"""What one verdict rests on, and whether it comes out the same again."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtWidgets import QWidget

from workbench.bench.grade.tracing import Recomputed, Trace, recompute, trace
from workbench.bench.moisture import MOISTURE
from workbench.project.entries import Entry
from workbench.samples import Property
from workbench.ui.formats import confidence, moment, verdict_text
from workbench.ui.jobs import NewestWorker
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner, EmptyState
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import cause_text
from workbench.ui.workspace import Context


class TracePane(Card):
    """The readings, model, calibration, operator, time and decisions of the selected verdict."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.entry: Entry | None = None
        self._tracer = NewestWorker(context.jobs, self, self._show)
        self._area = Scrolling(QWidget())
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
            self._tracer.run(lambda _: trace(project, entry))

    def _show(self, found: Trace) -> None:
        entry = found.entry
        if entry != self.entry:
            return
        mark = [SimulatedBadge()] if entry.simulated else []
        title = row((Label(entry.sample_name, "heading", wrap=True), 1), *mark)
        content = QWidget()
        content.setLayout(column(title, FactList(self._facts(found)), STRETCH, gap=12))
        self._area.setWidget(content)

    def _facts(self, found: Trace) -> Iterator[tuple[str, str]]:
        entry, verdict = found.entry, found.entry.verdict
        yield self.tr("Grade"), entry.final_grade or "—"
        yield self.tr("The model said"), _lines(verdict_text(verdict), cause_text(verdict))
        if chance := confidence(verdict):
            yield self.tr("Probability"), chance
        for decision in found.decisions:
            by = f"{decision.operator}, {moment(decision.at)}"
            yield self.tr("Decision"), _lines(decision.grade, decision.reason, by)
        yield self.tr("Lot"), f"{entry.lot_name} · {entry.product}"
        yield self.tr("Measured"), f"{entry.operator}, {moment(entry.at)}"
        for factor in found.factors:
            if factor.prediction != verdict:
                name = self.tr("Moisture") if factor.name.casefold() == MOISTURE else factor.name
                yield name, str(Property(factor.value, factor.unit))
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


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
