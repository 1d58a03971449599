"""Everything that the project knows of one lot, gathered for its report and its tables."""

from collections import Counter
from dataclasses import dataclass

from workbench.bench.report.lot_summary import LotSummary, summarise_lot
from workbench.project.calibrations import Calibration
from workbench.project.entries import Decision, Entry
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.project.tiles import TileCheck

_TILE_CHECKS = 30


@dataclass(frozen=True)
class LotRecord:
    """A lot's entries, with the models, calibrations and decisions behind them.

    `decisions` are by sample id, oldest first, and `calibrations` by their own id.

    `tile_checks` are each instrument's last ones before the lot was closed.
    """

    summary: LotSummary
    entries: list[Entry]
    decisions: dict[str, list[Decision]]
    models: dict[int, StoredModel]
    calibrations: dict[str, Calibration]
    tile_checks: dict[str, list[TileCheck]]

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
    used = dict.fromkeys(key for entry in entries for key in entry.models)
    return LotRecord(
        summary,
        entries,
        {e.sample_id: project.history.decisions(e.sample_id) for e in entries if e.decision},
        {key: project.models.get(key) for key in used},
        calibrations,
        {name: found for name, found in checks.items() if found},
    )
