"""Everything that the project knows of one lot, gathered for its report and its tables."""

from collections import Counter
from dataclasses import dataclass, replace

from instruments.errors import Problem
from workbench.bench.report.lot_summary import LotSummary, summarise_lot
from workbench.bench.report.lot_values import LotValue, lot_values
from workbench.project.acts import LoggedAct
from workbench.project.belt_runs import BeltRun
from workbench.project.calibrations import Calibration
from workbench.project.entries import Decision, Entry, Search
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.project.tiles import TileCheck
from workbench.samples import Property, Sample
from workbench.verdicts import Status

_TILE_CHECKS = 30


@dataclass(frozen=True)
class LotRecord:
    """A lot's entries, with the models, calibrations and decisions behind them.

    `decisions` (oldest first), `factors` and `lab_results` are by sample id, and `calibrations` by
    their own id.

    `tile_checks` are each instrument's last ones before the lot was closed.
    """

    summary: LotSummary
    entries: list[Entry]
    decisions: dict[str, list[Decision]]
    models: dict[int, StoredModel]
    calibrations: dict[str, Calibration]
    tile_checks: dict[str, list[TileCheck]]
    factors: dict[str, dict[str, Property]]
    acts: list[LoggedAct]
    belt_runs: list[BeltRun]
    lab_results: dict[str, dict[str, Property]]

    @property
    def predicted(self) -> list[LotValue]:
        return lot_values(self.entries, self.summary.by_weight)

    @property
    def operators(self) -> Counter[str]:
        """The number of samples that each operator measured."""
        return Counter(entry.operator for entry in self.entries)


def lot_record(project: Project, lot_id: int) -> LotRecord:
    """Gather a lot. The summary counts the very entries listed, even while grading goes on."""
    while True:
        mark = project.history.mark()
        summary, entries = summarise_lot(project, lot_id), project.history.of_lot(lot_id)
        if mark == project.history.mark():
            break
    lot = summary.lot
    calibrations = project.calibrations.among(entry.calibration_id for entry in entries)
    checks = {
        name: project.tiles.checks(name, _TILE_CHECKS, until=lot.closed_at)
        for instrument in dict.fromkeys(each.instrument for each in calibrations.values())
        for name in project.tiles.names_for(instrument)
    }
    factors = project.history.factors(Search(lot_id=lot_id))
    used = dict.fromkeys(key for entry in entries for key in entry.models)
    return LotRecord(
        summary,
        entries,
        {e.sample_id: project.history.decisions(e.sample_id) for e in entries if e.decision},
        {key: project.models.get(key) for key in used},
        calibrations,
        {name: found for name, found in checks.items() if found},
        {e.sample_id: factors.get(e.sample_id, {}) | older_colour(project, e) for e in entries},
        project.acts.of_lot(lot_id),
        project.belt_runs.of_lot(lot_id),
        project.lab_results.found_by(Search(lot_id=lot_id)),
    )


def older_colour(project: Project, entry: Entry) -> dict[str, Property]:
    """Work out the colour, under F7, of a sample from version 1, which stored none."""
    if entry.format_version > 1 or entry.verdict.status is Status.REFUSED:
        return {}
    from workbench.grading.colour import colour_factors

    try:
        factors = colour_factors(project.history.sample(entry.sample_id), "F7")
    except Problem:
        return {}
    return {each.name: Property(each.value, each.unit) for each in factors}


def graded_samples(project: Project, lot_id: int) -> list[Sample]:
    """Load a lot's samples that have a grade, labelled with it and named by their bales."""
    return [
        replace(
            project.history.sample(entry.sample_id),
            name=entry.title,
            label=entry.final_grade,
            group=entry.lot_name,
        )
        for entry in project.history.of_lot(lot_id)
        if entry.final_grade
    ]
