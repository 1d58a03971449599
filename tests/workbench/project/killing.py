"""Kill a working program at random moments, and hold the project to what it reported as saved.

Run as a module, this is the program that gets killed.
"""

import itertools
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from tests.workbench.project.making import PALE, leaf, tray
from workbench.project.project import Project

CHECKOUT = Path(__file__).parents[3]


def work(project, seed, report):
    """Grade, import and save models without end, reporting each thing once it is saved."""
    dataset = project.datasets.find("Trays") or project.datasets.create("Trays")
    lot = project.lots.current() or project.lots.start("Lot 1", "Tobacco")
    report("lot", lot.id)
    for turn in itertools.count():
        model = project.models.add(f"model {seed} {turn}".encode() * 999, "Model", "Tobacco")
        report("model", model.id)
        unfinished = project.lots.in_progress(lot.id)
        sample = unfinished.sample if unfinished else leaf((seed, turn), spots=0)
        for spot in leaf((seed, turn), spots=4).readings[len(sample.readings) :]:
            sample = replace(sample, readings=(*sample.readings, spot))
            project.lots.keep_in_progress(lot.id, sample)
            report("spot", sample.id)
        project.history.save(sample, PALE, lot_id=lot.id, model_id=model.id, operator="Ana")
        report("verdict", sample.id)
        for sample_id in dataset.add(tray((seed, turn, n)) for n in range(3)).added:
            report("sample", sample_id)


def kill_repeatedly(folder, kills, seed):
    """Give how often each thing was reported, by kind."""
    Project.create(folder).close()
    chance, reported = random.Random(seed), defaultdict(Counter)
    for run in range(kills):
        # One kill in five falls around the opening of the project.
        delay_s = chance.uniform(0, 0.01 if run % 5 == 4 else 0.2)
        for line in _run_and_kill(folder, run, delay_s):
            kind, key = line.split()
            reported[kind][key] += 1
        with Project.open(folder) as project:
            _verify(project, reported)
    return reported


def _run_and_kill(folder, seed, delay_s):
    command = [sys.executable, "-m", "tests.workbench.project.killing", str(folder), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=CHECKOUT) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            time.sleep(delay_s)
            assert child.poll() is None, "The program ended by itself."
        finally:
            child.kill()
        return child.stdout.read().split("\n")[:-1]


def _verify(project, reported):
    assert project.check() == []
    assert set(reported["model"]) <= {str(model.id) for model in project.models.all()}
    stored = {row.id for dataset in project.datasets.all() for row in dataset.rows()}
    assert set(reported["sample"]) <= stored
    if not reported["lot"]:
        return
    lot = project.lots.current()
    assert list(reported["lot"]) == [str(lot.id)]
    graded = Counter(entry.sample_id for entry in project.history.of_lot(lot.id))
    assert all(graded[key] == times == 1 for key, times in reported["verdict"].items())
    unfinished = project.lots.in_progress(lot.id)
    assert not (unfinished and unfinished.sample.id in graded)
    for key in reported["spot"].keys() - graded.keys():
        assert unfinished.sample.id == key
        assert len(unfinished.sample.readings) >= reported["spot"][key]


if __name__ == "__main__":
    print("ready", flush=True)
    with Project.open(Path(sys.argv[1])) as opened:
        work(opened, int(sys.argv[2]), lambda kind, key: print(kind, key, flush=True))
