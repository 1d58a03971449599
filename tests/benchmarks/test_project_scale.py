"""A project stays quick as it grows. All samples here are made up."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.workbench.project.making import Bench, leaf
from workbench.project.acts import Signature
from workbench.project.project import Project

pytestmark = pytest.mark.timeout(1800)

LOT_SIZE = 200
PAPER_FILES = 1447


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def fill(folder, count):
    with Project.create(folder) as project:
        bench = Bench(project)
        # Only the filling skips the syncing: what is timed opens the project anew.
        project.storage.database.require_writer().execute("PRAGMA synchronous = OFF")
        for number in range(count):
            if number % LOT_SIZE == 0:
                bench.lot = project.lots.start(f"Lot {number}", "Tobacco")
            entry = bench.save(leaf(number))
            if number % 20 == 0:
                project.history.decide(entry.sample_id, "Deep", operator="Bo", reason="Stained")
    return folder


def time_a_visit(folder, turn):
    with ExitStack() as stack:
        started = time.perf_counter()
        project = stack.enter_context(Project.open(folder))
        lot, history = project.lots.current(), project.history
        project.lots.in_progress(lot.id)
        opening = time.perf_counter() - started
        showing = seconds(history.of_lot, lot.id) + seconds(history.distribution, lot.id)
        saving = seconds(Bench(project).save, leaf(10**6 + turn, spots=12))
        project.lots.reopen(lot.id, "More came", Signature("Ana"))
    return {"opening": opening, "showing a lot": showing, "saving a verdict": saving}


def test_100_000_verdicts_cost_at_most_twice_1_000(tmp_path):
    folders = [fill(tmp_path / str(count), count) for count in (1_000, 100_000)]
    visits = [[time_a_visit(folder, turn) for folder in folders] for turn in range(41)]
    ratios = []
    for work in visits[0][0]:
        small, large = (statistics.median(pair[size][work] for pair in visits) for size in (0, 1))
        ratios.append(large / small)
        print(f"\n{work}: {small * 1e3:.1f} ms, then {large * 1e3:.1f} ms: {ratios[-1]:.2f} times")
    assert max(ratios) <= 2


def test_a_table_is_listed_promptly_during_an_import(tmp_path):
    with Project.create(tmp_path) as project, ThreadPoolExecutor(1) as worker:
        shown, growing = map(project.datasets.create, ("Shown", "Growing"))
        shown.add(map(leaf, range(PAPER_FILES)))
        idle = statistics.median(seconds(shown.rows) for _ in range(9))
        importing, waits = worker.submit(growing.add, map(leaf, range(10 * PAPER_FILES))), []
        while not importing.done():
            waits.append(seconds(shown.rows))
            time.sleep(0.05)
        importing.result()
    busy = statistics.median(waits)
    print(f"\nlisting: {idle * 1e3:.0f} ms alone, {busy / idle:.1f} times that during an import")
    assert busy <= 5 * idle
