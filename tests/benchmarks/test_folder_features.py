"""Features of a folder of photos: on two cores, from the cache, and in bounded memory."""

import os
import subprocess
import sys
import time
from statistics import harmonic_mean, median, quantiles

import cv2
import numpy as np
import pytest

from tests.benchmarks.timing import assert_faster
from tests.shared_data import shared_path
from tests.simulated_data import grainy_pixels
from workbench.bench.collect.loading import LoadOptions, load_samples
from workbench.recipes.expectation import expectation_of
from workbench.recipes.extraction import extract
from workbench.recipes.presets import preset

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux"),
    pytest.mark.timeout(1800),
]

ROUNDS = 21

# Prints the peak memory in MB.
_PROGRAM = """
import re, sys
from pathlib import Path
from workbench.bench.collect.loading import LoadOptions, load_samples
from workbench.recipes.expectation import expectation_of
from workbench.recipes.extraction import extract
from workbench.recipes.presets import preset
samples, recipe = load_samples([Path(sys.argv[1])], LoadOptions()).samples, preset("tea-wavelet")
assert not extract(samples, [(recipe, expectation_of(recipe, samples))]).left_out
print(int(re.search("VmHWM:(.*) kB", Path("/proc/self/status").read_text())[1]) / 1024)
"""


@pytest.fixture
def two_cores():
    allowed = os.sched_getaffinity(0)
    cores = sorted(allowed)[:2]
    os.sched_setaffinity(0, cores)
    yield cores
    os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("name", ["tea-wavelet", "tea-glcm", "rice-weibull"])
def test_two_cores_and_the_cache(name, two_cores, tmp_path_factory, monkeypatch):
    samples = load_samples([shared_path("photos/rice-piles-flash/IR64")], LoadOptions()).samples
    ways = [(preset(name), expectation_of(preset(name), samples))]

    def seconds(*cores, empty_cache=True):
        if empty_cache:
            monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path_factory.mktemp("home")))
        os.sched_setaffinity(0, cores)
        start = time.perf_counter()
        assert not extract(samples, ways).left_out
        return time.perf_counter() - start

    first, second = two_cores
    first_run_s = [seconds(first, second) for _ in range(2)][-1]
    assert_faster(f"{name}, again", first_run_s, seconds(first, second, empty_cache=False), 3)

    # A shared machine's cores change speed from moment to moment, so each run on both is held
    # against the mean speed of one core just before it and the other just after.
    gains = []
    for _ in range(ROUNDS):
        before_s, both_s, after_s = seconds(first), seconds(first, second), seconds(second)
        gains.append(harmonic_mean([before_s, after_s]) / both_s)
    low, _, high = quantiles(gains)
    print(f"{name}, two cores: {median(gains):.2f} times as fast, quartiles {low:.2f}, {high:.2f}")
    assert median(gains) >= 1.7


@pytest.mark.usefixtures("two_cores")
def test_memory_grows_only_by_the_features(tmp_path):
    small = grainy_pixels(1)
    large = cv2.imencode(".jpg", cv2.resize(small, (4000, 4000)))[1].tobytes()
    peaks_mb = []
    for count in (300, 3000):
        folder = tmp_path / str(count) / "tea"
        folder.mkdir(parents=True)
        for n in range(count):
            jpeg = large if n % 100 < 2 else cv2.imencode(".jpg", np.roll(small, n, 1))[1].tobytes()
            # The number after the picture's end makes every file new to the cache.
            (folder / f"{n:04}.jpg").write_bytes(jpeg + str(n).encode())
        environment = os.environ | {"LEAFBENCH_HOME": str(tmp_path / f"home{count}")}
        command = [sys.executable, "-c", _PROGRAM, folder.parent]
        peaks_mb.append(float(subprocess.check_output(command, env=environment)))
    growth_kb = (peaks_mb[1] - peaks_mb[0]) * 1024 / 2700
    print(f"\nPeaks {peaks_mb[0]:.0f} and {peaks_mb[1]:.0f} MB: {growth_kb:.0f} kB a photo")
    # A working picture alone is 192 kB.
    assert growth_kb < 40
