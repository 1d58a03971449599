"""A project stays quick as it grows. All samples here are made up."""

import os
import shutil
import statistics
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import psutil
import pytest
from brukeropus import read_opus

from instruments.readings import Kind, Spectrum, Unit
from tests.workbench.project.making import Bench, leaf
from workbench.project.project import Project
from workbench.samples import Sample

pytestmark = pytest.mark.timeout(1800)

LOT_SIZE = 200
PAPER_FILES = 1447
PAPER_POINTS = 4148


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
        project.lots.reopen(lot.id)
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


def write_opus_files(template, folder, count):
    """Write copies of a real file that differ in one absorbance value."""
    data = template.read_bytes()
    start = data.index(read_opus(template).a.y[:50].astype("<f4").tobytes()) + 100
    folder.mkdir()
    paths = [folder / f"{number}.0" for number in range(count)]
    for number, path in enumerate(paths):
        with path.open("wb", buffering=0) as file:
            file.write(data[:start] + struct.pack("<f", number / count) + data[start + 4 :])
            # Or the system would write these gigabytes out in the middle of what is timed.
            os.fsync(file.fileno())
    return paths


def read_and_copy(paths, folder):
    folder.mkdir()
    for path in paths:
        read_opus(path)
        shutil.copyfile(path, folder / path.name)


def opus_sample(path):
    block = read_opus(path).a
    x, y = (np.asarray(numbers[:PAPER_POINTS], float) for numbers in (block.x, block.y))
    assert x.size == PAPER_POINTS
    spectrum = Spectrum(path.name, x, y, Unit.WAVENUMBER, Kind.ABSORBANCE, source=path)
    return Sample(path.name, (spectrum,))


def import_files(paths, folder, progress=lambda *_: None):
    with Project.create(folder) as project:
        report = project.datasets.create("Spectra").add(map(opus_sample, paths), progress)
    assert len(report.added) == len(paths)


def test_importing_opus_files(shared, tmp_path):
    paths = write_opus_files(shared("vendor-files/opus/file.0"), tmp_path / "in", 10 * PAPER_FILES)
    process, sizes = psutil.Process(), []

    def watch_memory(done, total, stage):
        if done % 100 == 0:
            sizes.append(process.memory_info().rss)

    def timed(work, files, *arguments):
        took = seconds(work, files, tmp_path / "out", *arguments)
        shutil.rmtree(tmp_path / "out")
        return took

    few = paths[:PAPER_FILES]
    rounds = [(timed(read_and_copy, few), timed(import_files, few)) for _ in range(3)]
    plain, ours = np.median(rounds, axis=0)
    tenfold = timed(import_files, paths, watch_memory)
    shutil.rmtree(tmp_path / "in")
    print(f"\n{len(few)} files: {ours:.2f} s, {ours / plain:.2f} times reading and copying")
    print(f"{len(paths)} files: {tenfold / ours:.1f} times that, in {max(sizes) / 1e6:.0f} MB")
    assert ours <= 2 * plain
    assert tenfold <= 12 * ours
    assert max(sizes) < 2e9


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
