"""Features of a folder of photos: against a plain script, from the cache, and in bounded memory."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from tests.benchmarks import plain_features
from tests.benchmarks.timing import assert_faster
from tests.shared_data import shared_path
from tests.simulated_data import grainy_pixels
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.presets import preset

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux"),
    pytest.mark.timeout(1800),
]

ROUNDS = 5
every_recipe = pytest.mark.parametrize("name", ["tea-wavelet", "tea-glcm", "rice-weibull"])

# Prints the peak memory in MB.
_PROGRAM = """
import re, sys
from pathlib import Path
from workbench.bench.collect.loading import load_samples
from workbench.bench.collect.load_options import LoadOptions
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.extraction import extract
from workbench.recipes.presets import preset
samples, recipe = load_samples([Path(sys.argv[1])], LoadOptions()).samples, preset("tea-wavelet")
assert not extract(samples, [(recipe, input_spec_of(recipe, samples))]).left_out
print(int(re.search("VmHWM:(.*) kB", Path("/proc/self/status").read_text())[1]) / 1024)
"""


@pytest.fixture
def two_cores():
    allowed = os.sched_getaffinity(0)
    cores = sorted(allowed)[:2]
    os.sched_setaffinity(0, cores)
    yield cores
    os.sched_setaffinity(0, allowed)


def vectors_of(folder, recipe, home, check=True):
    """Go from a folder's files to their vectors, with the cache that is in `home`."""
    with patch.dict(os.environ, LEAFBENCH_HOME=str(home)):
        samples = load_samples([folder], LoadOptions()).samples
        extraction = extract(samples, [(recipe, input_spec_of(recipe, samples))], check=check)
    assert not extraction.left_out
    return extraction.tables[0].vectors


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


@every_recipe
@pytest.mark.usefixtures("two_cores")
def test_the_cache(name, tmp_path):
    work = vectors_of, shared_path("photos/rice-piles-flash/IR64"), preset(name)
    timed(*work, tmp_path / "warm-up")
    first_s, second_s = (timed(*work, tmp_path)[0] for _ in range(2))
    assert_faster(f"{name}, a second run", first_s, second_s, 3)


@pytest.mark.parametrize("name", plain_features.BY_RECIPE)
def test_against_a_plain_script_in_a_process_pool(name, two_cores, tmp_path):
    """The script neither checks photos nor makes altered copies, and nor does `leafbench features`.

    Training also checks each photo and takes its novelty features. That is shown, with no target.
    """
    folder, recipe = (
        shared_path("photos/rice-piles-flash"),
        preset(name).changed({"augment": False}),
    )
    script_s, ours_s, checked_s = [], [], []
    with ProcessPoolExecutor(len(two_cores), get_context("spawn")) as pool:
        # In turns, since a shared machine's speed wanders. The first round starts the processes.
        for turn in range(1 + ROUNDS):
            seconds, theirs = timed(plain_features.vectors_of, folder, name, pool)
            script_s.append(seconds)
            seconds, ours = timed(vectors_of, folder, recipe, tmp_path / f"a{turn}", False)
            ours_s.append(seconds)
            checked_s.append(timed(vectors_of, folder, recipe, tmp_path / f"b{turn}")[0])
    assert ours.shape == theirs.shape
    print(f"\n{name}, with the checks: {median(script_s[1:]) / median(checked_s[1:]):.2f} times")
    assert_faster(f"{name}, files to vectors", median(script_s[1:]), median(ours_s[1:]), 1)


@pytest.mark.usefixtures("two_cores")
def test_memory_grows_only_by_the_features(tmp_path):
    small = grainy_pixels(1)
    large = cv2.imencode(".jpg", cv2.resize(small, (4000, 4000)))[1].tobytes()
    peaks_mb = []
    for photos in (300, 3000):
        folder = tmp_path / str(photos) / "tea"
        folder.mkdir(parents=True)
        for n in range(photos):
            jpeg = large if n % 100 < 2 else cv2.imencode(".jpg", np.roll(small, n, 1))[1].tobytes()
            # The number after the picture's end makes every file new to the cache.
            (folder / f"{n:04}.jpg").write_bytes(jpeg + str(n).encode())
        environment = os.environ | {"LEAFBENCH_HOME": str(tmp_path / f"home{photos}")}
        command = [sys.executable, "-c", _PROGRAM, folder.parent]
        peaks_mb.append(float(subprocess.check_output(command, env=environment)))
    growth_kb = (peaks_mb[1] - peaks_mb[0]) * 1024 / 2700
    print(f"\nPeaks {peaks_mb[0]:.0f} and {peaks_mb[1]:.0f} MB: {growth_kb:.0f} kB a photo")
    # A working picture alone is 192 kB.
    assert growth_kb < 40
