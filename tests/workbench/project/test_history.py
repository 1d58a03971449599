import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime, timedelta

import numpy as np
import pytest

from instruments.errors import Problem
from instruments.readings import Origin
from tests.workbench.project.making import PALE, UNSURE, classified, leaf, photo, spectrum
from workbench.bench.record import close_lot
from workbench.project.acts import Signature
from workbench.project.entries import Search
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.verdicts import Cause, Status, Verdict

REFUSED = Verdict(Status.REFUSED, cause=Cause.GLARE, detail="Glare.")


def test_a_verdict_traces_to_all_that_made_it(project, bench):
    origin = Origin(calibration_id="c1", simulated=True)
    sample = Sample("leaf", (spectrum(1, origin=origin), photo(1)))
    verdict = Verdict(
        Status.UNFAMILIAR, "A", "B", {"A": np.float32(0.7)}, Cause.DARKER, "Darker.", ("A", "B")
    )
    entry = bench.save(sample, verdict)
    assert entry == project.history.find(sample.id)
    assert (entry.verdict, entry.final_grade, entry.simulated) == (verdict, "", True)
    assert (entry.models, entry.calibration_id, entry.operator) == ({1: "First"}, "c1", "Ana")
    assert entry.at.utcoffset() == timedelta(0)
    loaded = project.history.sample(sample.id)
    assert [r.digest() for r in loaded.readings] == [r.digest() for r in sample.readings]


def test_a_verdict_is_saved_exactly_once(project, bench):
    sample = leaf(1)
    with ThreadPoolExecutor(4) as pool:
        entries = list(pool.map(bench.save, [sample] * 4))
    assert entries == project.history.search() * 4
    for other in ((sample, UNSURE), (leaf(2, id=sample.id), PALE)):
        with pytest.raises(Problem, match="has a verdict already"):
            bench.save(*other)


def test_a_leaf_resumes_until_its_verdict_is_saved(project, bench):
    lost_model = classified(replace(bench.model, hash="0" * 64), PALE)
    sample, lot = leaf(1, spots=3), bench.lot
    for spots in (1, 2):
        partial = replace(sample, readings=sample.readings[:spots])
        project.lots.keep_in_progress(lot.id, partial, {"next": spots})
    bench.save(leaf(2))
    with pytest.raises(Problem):
        project.history.save(sample, lost_model, lot_id=bench.lot.id, operator="Ana")
    project.close()

    with Project.open(project.folder) as bench.project:
        lots = bench.project.lots
        kept = lots.in_progress(lots.current().id)
        assert (kept.sample.id, len(kept.sample.spectra)) == (sample.id, 2)
        assert kept.details == {"next": 2}
        bench.save(sample)
        assert lots.in_progress(lot.id) is None
        lots.keep_in_progress(lot.id, leaf(3))
        lots.discard_in_progress(lot.id)
        assert lots.in_progress(lot.id) is None


def test_lots_resume_close_and_reopen(project, bench):
    second = project.lots.start("=1+1", "Tea")
    assert project.lots.current() == second
    assert project.lots.start(" lot 1", "Tobacco") == project.lots.current() == bench.lot
    assert not close_lot(project, bench.lot.id, Signature("Ana")).is_open
    assert project.lots.current() == project.lots.find("=1+1", "Tea") == second
    for act in (lambda: bench.save(leaf(1)), lambda: project.lots.start("Lot 1", "Tobacco")):
        with pytest.raises(Problem, match="is closed"):
            act()
    assert (
        project.lots.reopen(bench.lot.id, "More came", Signature("Ana")) == project.lots.current()
    )
    assert project.lots.all() == [second, replace(bench.lot, closings=1)]


def test_decisions_stand_beside_the_verdict(project, bench):
    history = project.history
    verdicts = (PALE, UNSURE, UNSURE, REFUSED, PALE)
    ids = [bench.save(leaf(n), verdict).sample_id for n, verdict in enumerate(verdicts)]
    with pytest.raises(Problem, match="a reason"):
        history.decide(ids[0], "Deep", operator="Bo")
    history.decide(ids[0], "Pale", operator="Ana")
    entry = history.decide(ids[0], "Deep", operator="Bo", reason="Stained")
    history.decide(ids[1], "Deep", operator="Bo")

    assert (entry.verdict, entry.final_grade, entry.decision.reason) == (PALE, "Deep", "Stained")
    assert [decision.operator for decision in history.decisions(ids[0])] == ["Ana", "Bo"]
    assert [each.sample_id for each in history.of_lot(bench.lot.id)] == ids
    found = history.distribution(bench.lot.id)
    assert (found.grades, found.total) == ({"Deep": 2, "Pale": 1}, 5)
    assert found.unsettled == {Status.BORDERLINE: 1, Status.REFUSED: 1}

    history.decide(ids[3], "Deep", operator="Bo")
    settled = [(sample.id, sample.label, sample.group) for sample in history.settled_samples()]
    assert settled == [(ids[0], "Deep", "Lot 1"), (ids[1], "Deep", "Lot 1")]


@pytest.mark.parametrize(
    "table", ["verdicts", "schemes", "factors", "decisions", "samples", "sample_readings"]
)
def test_the_history_is_append_only(project, bench, table):
    project.history.decide(bench.save(leaf(1)).sample_id, "Pale", operator="Bo")
    column = project.storage.database.rows(f"SELECT * FROM {table}")[0].keys()[0]
    for statement in (
        f"DELETE FROM {table}",
        f"UPDATE {table} SET {column} = 7",
        f"REPLACE INTO {table} SELECT * FROM {table}",
    ):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            project.storage.database.change(statement)


def test_searching_and_paging(project, bench):
    other = project.lots.start("Lot 2", "Tea")
    ids = [
        bench.save(leaf(0), at=datetime(2026, 3, 1, 23, 59)).sample_id,
        bench.save(leaf(1), at=datetime(2026, 3, 2, 0, 0), operator="Bo").sample_id,
        bench.save(leaf(2), UNSURE, at=datetime(2026, 3, 2, 23, 59), lot_id=other.id).sample_id,
        bench.save(leaf(3), at=datetime(2026, 3, 3)).sample_id,
    ]
    project.history.decide(ids[3], "Deep", operator="Bo", reason="Stained")

    def found(**asked):
        entries = project.history.search(Search(**asked))
        assert project.history.count(Search(**asked)) == len(entries)
        return [ids.index(entry.sample_id) for entry in entries]

    assert found(first_day=date(2026, 3, 2), last_day=date(2026, 3, 2)) == [2, 1]
    assert found(first_day=date.min, last_day=date.max) == [3, 2, 1, 0]
    assert found(grade="Pale") == [1, 0]
    assert found(grade="Pale", operator="bo") == [1]
    assert found(lot_id=other.id) == found(product="Tea") == found(grade="") == [2]
    assert found(operator="' OR 1 --") == []
    assert [e.sample_id for e in project.history.search(limit=2, offset=1)] == [ids[2], ids[1]]


def test_agreement_counts_each_graders_last_word(project, bench):
    a, b, c = (bench.save(leaf(n), UNSURE).sample_id for n in range(3))
    words = [(a, "Bo", "Deep", 2), (a, "Bo", "Pale", 2), (b, "Bo", "Deep", 8)]
    for key, operator, grade, day in [*words, (c, "Bo", "Pale", 9), (a, "Ana", "Deep", 3)]:
        project.history.decide(key, grade, operator=operator, reason="-", at=datetime(2026, 3, day))
    weekly = [(w.operator, w.first_day.day, w.share) for w in project.history.agreement()]
    assert weekly == [("Ana", 2, 0), ("Bo", 2, 0.5), ("Bo", 9, 1)]
    assert [each.first_day.day for each in project.history.agreement("day")] == [3, 2, 8, 9]
