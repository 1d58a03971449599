"""The list of lots and the day's totals stay quick as the record grows. All samples are made up."""

import statistics
import timeit
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest

from tests.workbench.graded_lots import ANA, SCALE, GradedLot, bale
from workbench.bench.record import close_lot, set_terms
from workbench.bench.report.totals import day_totals, list_lots
from workbench.grading.specifications import CountLimit, ShareLimit
from workbench.grading.terms import Terms
from workbench.project.lots import LotDetails
from workbench.project.project import Project

LOT_SIZE, SAMPLES_A_DAY, PAGE = 20, 1000, 50
TODAY = date(2026, 8, 1)
TERMS = Terms(
    limits=[CountLimit(least=5), ShareLimit(grades=["Deep"], most=30)],
    prices=dict.fromkeys(SCALE, Decimal("2.5")),
    by_weight=True,
)


def fill(folder, count):
    """Buy 1,000 bales a day up to `TODAY`, and leave the last lot open."""
    with Project.create(folder) as project:
        project.storage.database.require_writer().execute("PRAGMA synchronous = OFF")
        set_terms(project, "Tobacco", TERMS, ANA)
        for first in range(0, count, LOT_SIZE):
            graded = GradedLot(project, name=f"Lot {first}")
            project.lots.describe(graded.lot.id, LotDetails(f"Grower {first % 37}"), ANA)
            day = TODAY - timedelta(days=(count - 1 - first) // SAMPLES_A_DAY)
            for n in range(first, first + LOT_SIZE):
                graded.add(SCALE[n % 4], details=bale(n, 40), at=datetime.combine(day, time(12)))
            if first + LOT_SIZE < count:
                close_lot(project, graded.lot.id, ANA)
    return folder


@pytest.mark.timeout(1800)
def test_100_000_samples_cost_at_most_twice_1_000(tmp_path):
    folders = [fill(tmp_path / str(count), count) for count in (1_000, 100_000)]
    jobs = {
        "the list of lots": lambda project: list_lots(project, limit=PAGE),
        "the day's totals": lambda project: day_totals(project, TODAY),
    }
    ratios = []
    with Project.open(folders[0]) as small, Project.open(folders[1]) as large:
        assert sum(line.samples for line in day_totals(large, TODAY)) == SAMPLES_A_DAY
        for name, job in jobs.items():
            pairs = [
                [timeit.timeit(lambda p=p, job=job: job(p), number=1) for p in (small, large)]
                for _ in range(41)
            ]
            before, after = map(statistics.median, zip(*pairs, strict=True))
            ratios.append(after / before)
            print(f"\n{name}: {before * 1e3:.1f} ms, then {after * 1e3:.1f} ms: {ratios[-1]:.2f}x")
    assert max(ratios) <= 2
