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

from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import opus_bytes
from tests.small_models import SPECTRUM_POINTS, approve, origin_model
from workbench.bench.collect.loading import load_samples
from workbench.bench.grade.grading import GradingSession
from workbench.bench.models import store_model
from workbench.project.project import Project
from workbench.samples import Sample

CHECKOUT = Path(__file__).parents[3]
_SPOTS = 4


def work(project, run, report):
    """Grade, import and save models without end, reporting each thing once it is saved."""
    dataset = project.datasets.find("Files") or project.datasets.create("Files")
    session = GradingSession(project).resumed().with_operator("Ana").loaded()
    session = session if session.lot else session.with_lot("Lot 1")
    report("lot", session.lot.id)
    for turn in itertools.count(run * 10_000):
        spectra = list(tea_spectra(_SPOTS + 3, points=SPECTRUM_POINTS, seed=turn))
        _grade(session, spectra[:_SPOTS], report)
        files = [project.folder.with_name(f"{number}.0") for number in range(3)]
        for file, spectrum in zip(files, spectra[_SPOTS:], strict=True):
            file.write_bytes(opus_bytes(spectrum.x, spectrum.y))
        for sample_id in dataset.add(load_samples(files).samples).added:
            report("sample", sample_id)
        card = session.model.card.model_copy(update={"dataset": f"Turn {turn}"})
        report("model", store_model(project, replace(session.model, card=card), "New", "Tea").id)


def _grade(session, spots, report):
    assembly = session.unfinished()
    sample = assembly.sample or Sample("Leaf", ())
    for spot in spots[len(sample.readings) :]:
        sample = replace(sample, readings=(*sample.readings, spot))
        session.keep(assembly.grown(sample))
        report("spot", sample.id)
    entry, _ = session.grade(sample)
    report("verdict", entry.sample_id)


def kill_repeatedly(folder, kills, seed):
    """Give how often each thing was reported, by kind."""
    with Project.create(folder) as project:
        approve(project, origin_model(), "Tea")
    chance, reported = random.Random(seed), defaultdict(Counter)
    for run in range(kills):
        # One kill in five falls around the opening of the project, and one after a whole turn.
        after = {0: "model", 4: "ready"}.get(run % 5, "lot")
        delay_s = chance.uniform(0, 0.03 if after == "ready" else 0.2)
        for line in _run_and_kill(folder, run, after, delay_s):
            kind, key = line.split()
            reported[kind][key] += 1
        with Project.open(folder) as project:
            _verify(project, reported)
    return reported


def _run_and_kill(folder, run, after, delay_s):
    command = [sys.executable, "-m", "tests.workbench.project.killing", str(folder), str(run)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=CHECKOUT) as child:
        said = ""
        try:
            for line in child.stdout:
                said += line
                if line.startswith(after):
                    break
            time.sleep(delay_s)
            assert child.poll() is None, "The program ended by itself."
        finally:
            child.kill()
        assert after in said, "The program ended by itself."
        return (said + child.stdout.read()).split("\n")[1:-1]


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
