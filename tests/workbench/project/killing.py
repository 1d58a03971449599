"""Kill a working program at random moments, and hold the project to what it reported as saved.

Run as a module, this is the program that gets killed.
"""

import itertools
import json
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
from tests.workbench.graded_lots import ANA, bale
from tests.workbench.project.making import PALE, classified, tray
from workbench.bench.collect.loading import load_samples
from workbench.bench.grade.grading import GradingSession
from workbench.bench.merging import merge_lots
from workbench.bench.models import store_model
from workbench.bench.record import close_lot, void_sample
from workbench.bench.report.lot_summary import summarise
from workbench.bench.report.outbox import deliver
from workbench.project.acts import Act
from workbench.project.placements import Retake
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.station import StationSettings

CHECKOUT = Path(__file__).parents[3]
_SPOTS = 4


def work(project, run, report):
    """Grade, import and save models without end, reporting each thing once it is saved."""
    if run % 2:
        keep_the_record(project, run, report)
    dataset = project.datasets.find("Files") or project.datasets.create("Files")
    session = GradingSession(project).resumed().with_operator("Ana").loaded()
    session = session.with_lot("Lot 1")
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


def keep_the_record(project, run, report):
    """Buy, correct, close, send and merge lots without end."""
    model, office = project.models.current("Tea"), project.folder.with_name("office")
    settings = StationSettings(
        outbox_folder=project.folder.with_name("outbox"), outbox_format="json"
    )
    for turn in itertools.count(run * 10_000):
        lot = project.lots.start(f"Bought {turn}", "Tea")
        report("opened", lot.id)

        def buy(number, lot=lot, turn=turn, **fields):
            sample, sure = tray((turn, number)), classified(model, PALE)
            entry = project.history.save(sample, sure, lot_id=lot.id, operator="Ana", **fields)
            report("bought", entry.sample_id)
            return entry.sample_id

        first, second = (buy(n, details=bale(n, 10 + n)) for n in range(2))
        buy(2, retake=Retake(first, "Again"))
        report("void", first)
        report("void", void_sample(project, second, "A test", ANA).sample_id)
        report("closed", close_lot(project, lot.id, ANA).uid)
        deliver(project, settings)
        report("sent", lot.uid)
        with Project.open(office) as opened:
            merge_lots(opened, project.folder, ANA)
        report("merged", lot.uid)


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
    Project.create(folder.with_name("office")).close()
    folder.with_name("outbox").mkdir()
    chance, reported = random.Random(seed), defaultdict(Counter)
    for run in range(kills):
        # One kill in five falls around the opening of the project, and one after a whole turn.
        first, last = ("opened", "merged") if run % 2 else ("lot", "model")
        after = {0: last, 4: "ready"}.get(run % 5, first)
        delay_s = chance.uniform(0, 0.03 if after == "ready" else 0.2)
        for line in _run_and_kill(folder, run, after, delay_s):
            kind, key = line.split()
            reported[kind][key] += 1
        with Project.open(folder) as project:
            _verify(project, reported)
            _verify_record(project, reported)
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
    lot = project.lots.find("Lot 1", "Tea")
    assert list(reported["lot"]) == [str(lot.id)]
    graded = Counter(entry.sample_id for entry in project.history.of_lot(lot.id))
    assert all(graded[key] == times == 1 for key, times in reported["verdict"].items())
    unfinished = project.lots.in_progress(lot.id)
    assert not (unfinished and unfinished.sample.id in graded)
    for key in reported["spot"].keys() - graded.keys():
        assert unfinished.sample.id == key
        assert len(unfinished.sample.readings) >= reported["spot"][key]


def _verify_record(project, reported):
    entries = {entry.sample_id: entry for entry in project.history.search(limit=-1)}
    assert set(reported["bought"]) <= set(entries)
    assert all(entries[key].void for key in reported["void"])
    acts = project.acts.after(0, Act.VOID_SAMPLE, Act.MEASURE_AGAIN)
    assert sorted(each.sample_id for each in acts) == sorted(
        k for k, e in entries.items() if e.void
    )
    assert all(each.details.get("new_sample_id", each.sample_id) in entries for each in acts)
    closed = {lot.uid: lot for lot in project.lots.all() if not lot.is_open}
    assert set(reported["closed"]) <= set(closed)
    assert all(summarise(project, lot).weight_kg == 10 for lot in closed.values())
    sent = [
        json.loads(file.read_bytes()) for file in project.folder.with_name("outbox").glob("[!.]*")
    ]
    assert set(reported["sent"]) <= {each["lot"]["id"] for each in sent} <= set(closed)
    assert len(sent) == len({each["lot"]["id"] for each in sent})
    with Project.open(project.folder.with_name("office")) as office:
        merged = {lot.uid for lot in office.lots.all()}
        assert set(reported["merged"]) <= merged <= set(closed)
        assert office.check() == []
        weights = [e.details.weight_kg for e in office.history.search(limit=-1) if e.final_grade]
        assert (weights, office.history.count()) == ([10] * len(merged), 3 * len(merged))


if __name__ == "__main__":
    print("ready", flush=True)
    with Project.open(Path(sys.argv[1])) as opened:
        work(opened, int(sys.argv[2]), lambda kind, key: print(kind, key, flush=True))
