"""Kill a bench that is watching a folder, and hold the project to the files that were written.

Each file is named after the lot that was open when it was written.
"""

import itertools
import multiprocessing
import os
import random
import time
from contextlib import suppress

from instruments.errors import Problem
from instruments.ftnir import watch
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import opus_bytes
from tests.small_models import SPECTRUM_POINTS, approve, origin_model
from workbench.bench.acquisition import Devices
from workbench.bench.ftnir import folder
from workbench.bench.grade.controller import GradingController
from workbench.bench.scheduling import InlineScheduler
from workbench.project.project import Project
from workbench.station import Station

_PRELOADED = [__name__, "workbench.models.model_file"]


def start(project):
    scheduler = InlineScheduler()
    controller = GradingController(Devices(project, Station()), scheduler)
    controller.change(lambda old: old.resumed().with_operator("Ana"))
    return controller, scheduler


def write_scan(scans, lot, seed):
    [spectrum] = tea_spectra(1, points=SPECTRUM_POINTS, seed=seed)
    (scans / ".draft").write_bytes(opus_bytes(spectrum.x, spectrum.y))
    (scans / ".draft").replace(scans / f"{lot}_{seed}.0")


def work(root, run, started, warm):
    """Scan samples, and start and close lots, without end."""
    os.environ["LEAFBENCH_HOME"] = str(root / "home")
    watch.SETTLE_S, folder.POLL_S, chance = 0.01, 0.005, random.Random(run)
    if run % 5 == 4 and not warm:  # One in five falls around the opening of the project.
        started.send(None)
    with Project.open(root / "project") as project:
        controller, scheduler = start(project)
        if warm:
            controller.saved.connect(lambda *_: started.send(None))
        else:
            started.send(None)
        for turn in itertools.count(run * 10_000):
            if chance.random() < 0.15:
                with suppress(Problem):
                    controller.close_lot()
            if not controller.session.ready or chance.random() < 0.2:
                controller.scan(f"L{turn}")
            write_scan(root / "scans", controller.session.lot.name, turn)
            time.sleep(chance.uniform(0, 0.02))
            scheduler.later(0, lambda: None)


def kill_while_watching(root, runs, seed, warm):
    """Return how many files were written, and how many of them were listed for a decision.

    With `warm` each kill follows a run's first verdict, and otherwise its start.
    LEAFBENCH_HOME must be `root / "home"`, and files must settle at once.
    """
    (scans := root / "scans").mkdir()
    with Project.create(root / "project") as project:
        approve(project, origin_model(), "Tea")
        project.lots.start("L", "Tea")
        start(project)[0].acquisition.watch_folder(scans)
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    context, chance = (
        multiprocessing.get_context("forkserver" if forks else "spawn"),
        random.Random(seed),
    )
    context.set_forkserver_preload(_PRELOADED)
    for run in runs:
        listener, started = context.Pipe(duplex=False)
        child = context.Process(target=work, args=(root, run, started, warm))
        child.start()
        try:
            assert listener.poll(60), "The program did not start."
            time.sleep(chance.uniform(0, 0.15))
            assert child.is_alive(), "The program ended by itself."
        finally:
            child.kill()
            child.join()
            listener.close()
            started.close()
    return _verify(root / "project", sorted(path.name for path in scans.glob("*.0")))


def _verify(project_folder, files):
    with Project.open(project_folder) as project:
        controller, scheduler = start(project)
        scheduler.wait_until(
            lambda: project.history.count() + len(controller.in_doubt) >= len(files)
        )
        entries = project.history.search(limit=-1)
        listed = [each.name for each in project.pending.all()]
        assert sorted([*(entry.sample_name for entry in entries), *listed]) == files
        assert all(entry.sample_name.startswith(f"{entry.lot_name}_") for entry in entries)
        assert project.check() == []
    return len(files), len(listed)
