"""Importing OPUS files as the window does, on altered copies of a real file."""

import os
import shutil
import statistics
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from brukeropus import read_opus

from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.previewing import ImportDraft
from workbench.project.project import Project

pytestmark = pytest.mark.timeout(1800)

PAPER_FILES = 1447
PAPER_POINTS = 4148


def points_parameter(points):
    return struct.pack("<4s2hi", b"NPT", 0, 2, points)


def write_opus_files(template, folder, count):
    """Write copies of a real file, cut to the paper's points, that differ in one value."""
    absorbance = read_opus(template).a.y
    data = template.read_bytes()
    data = data.replace(points_parameter(len(absorbance)), points_parameter(PAPER_POINTS))
    start = data.index(absorbance[:50].astype("<f4").tobytes()) + 100
    folder.mkdir()
    for number in range(count):
        with (folder / f"{number}.0").open("wb", buffering=0) as file:
            file.write(data[:start] + struct.pack("<f", number / count) + data[start + 4 :])
            # Or the system would write these gigabytes out in the middle of what is timed.
            os.fsync(file.fileno())
    return folder


def read_and_copy(source, target):
    target.mkdir()
    for path in source.iterdir():
        read_opus(path)
        shutil.copyfile(path, target / path.name)


def import_folder(source, target):
    with Project.create(target) as project:
        dataset = project.datasets.create("Spectra")
        samples = ImportDraft([source], dataset).preview(LoadOptions()).loaded.samples
        assert len(dataset.add(samples).added) == len(list(source.iterdir()))
        assert len(samples[0].spectra[0].y) == PAPER_POINTS


def seconds(work, source):
    target = source.with_name("out")
    started = time.perf_counter()
    work(source, target)
    took = time.perf_counter() - started
    shutil.rmtree(target)
    return took


def import_in_child(source):
    """Give the import's seconds, and the most memory that its process was seen to hold."""
    with psutil.Popen([sys.executable, __file__, source], stdout=subprocess.PIPE) as child:
        peak = 0
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.05)
        assert child.returncode == 0
        return float(child.stdout.read()), peak


@pytest.fixture
def opus_folder(shared, tmp_path):
    template = shared("vendor-files/opus/file.0")
    yield lambda count: write_opus_files(template, tmp_path / str(count), count)
    shutil.rmtree(tmp_path)


def test_importing_costs_at_most_twice_reading_and_copying(opus_folder):
    folder = opus_folder(PAPER_FILES)
    rounds = [(seconds(read_and_copy, folder), seconds(import_folder, folder)) for _ in range(5)]
    plain, ours = map(statistics.median, zip(*rounds, strict=True))
    print(f"\n{PAPER_FILES} files: {ours:.2f} s against {plain:.2f} s, {ours / plain:.2f} times")
    assert ours <= 2 * plain


def test_ten_times_the_files_take_at_most_twelve_times_as_long(opus_folder):
    few, many = opus_folder(PAPER_FILES), opus_folder(10 * PAPER_FILES)
    once = statistics.median(import_in_child(few)[0] for _ in range(3))
    tenfold, peak = import_in_child(many)
    print(f"\nten times the files: {tenfold / once:.1f} times as long, in {peak / 1e6:.0f} MB")
    assert tenfold <= 12 * once
    assert peak < 2e9


if __name__ == "__main__":
    print(seconds(import_folder, Path(sys.argv[1])))
