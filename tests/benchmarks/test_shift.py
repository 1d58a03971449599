"""A whole shift on the simulator, over a cable that keeps failing."""

import gc
import os
import random
import time
from collections import Counter

import numpy as np
import psutil
import pytest

from instruments.errors import InstrumentProblem
from instruments.simulated_link import Mishap
from instruments.spectrophotometer.leaves import READINGS_PER_LEAF
from tests.small_models import LEAF_GRADES, approve, leaf_model, leaves
from workbench.bench.grade.grading import Assembly, GradingSession
from workbench.bench.spectrophotometer.connection import SIMULATOR, Choice, Connection
from workbench.bench.spectrophotometer.session import Session, Task
from workbench.project.project import Project
from workbench.station import Station

LEAVES = int(os.environ.get("LEAFBENCH_SHIFT_LEAVES", "2000"))
FAULTS_PER_STEP = 0.05
MOST_GROWTH = 1.05
# Ten times the simulator's noise, and far less than two spots differ by.
SAME_SPECTRUM = 0.002


def shift(session, bench, spots, faults):
    """Press the one key without end, and yield the id of each sample once it is saved."""
    chance, connection = random.Random(1), bench.connection
    bench.advance(choice=Choice("cm-700d", SIMULATOR))
    connection.simulation.replay(spots)
    while True:
        if connection.instrument and chance.random() < FAULTS_PER_STEP:
            connection.simulation.link.inject(chance.choice(list(Mishap)), chance.randrange(3))
        measuring = bench.due is Task.MEASURE
        try:
            leaf = bench.advance()
        except InstrumentProblem as problem:
            faults[problem.fault.value] += 1
            continue
        if leaf:
            yield session.grade(leaf)[0].sample_id
        elif measuring:
            session.keep(Assembly(session.roles).grown(bench.leaf))


@pytest.mark.timeout(3600)
def test_a_shift_with_serial_faults_loses_and_duplicates_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path / "home"))
    # Their number is prime, so that a lost or repeated leaf shows in all that follow.
    placed = leaves(34, seed=9)[:101]
    spots = [spot for leaf in placed for spot in leaf.spectra]
    with Project.create(tmp_path / "project") as project:
        approve(project, leaf_model())
        session = GradingSession(project).resumed().with_operator("Ana").with_lot("L1").loaded()
        bench, faults = Session(Connection(project, Station()), grading=True), Counter()
        saving, saved, sizes_mb = shift(session, bench, spots, faults), [], []
        start = time.perf_counter()
        for _ in range(10):
            saved += [next(saving) for _ in range(LEAVES // 10)]
            gc.collect()
            sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
        seconds = time.perf_counter() - start

        entries = project.history.of_lot(session.lot.id)
        assert [entry.sample_id for entry in entries] == saved
        assert len(set(saved)) == LEAVES
        for number, entry in enumerate(entries):
            stored = project.history.sample(entry.sample_id).spectra
            truth = placed[number % len(placed)].spectra
            assert len(stored) == READINGS_PER_LEAF
            assert np.allclose([s.y for s in stored], [s.y for s in truth], atol=SAME_SPECTRUM)
        assert {entry.verdict.grade for entry in entries} == set(LEAF_GRADES.values())
        assert session.unfinished().sample is None
        assert project.check() == []

    growth = sizes_mb[-1] / sizes_mb[0]
    print(
        f"\n{LEAVES} simulated leaves in {seconds:.0f} s, through {faults.total()} faults "
        f"{dict(faults)}.\nMemory {sizes_mb[0]:.0f} MB after a tenth, {sizes_mb[-1]:.0f} MB at "
        f"the end: {growth:.3f} times (at most {MOST_GROWTH})"
    )
    assert faults.total() >= LEAVES // 10
    assert growth <= MOST_GROWTH
