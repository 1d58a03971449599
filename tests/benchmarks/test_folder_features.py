"""Features of a folder of photos: on two cores, from the cache, and in bounded memory."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from statistics import harmonic_mean, median, quantiles
from unittest.mock import patch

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
every_recipe = pytest.mark.parametrize("name", ["tea-wavelet", "tea-glcm", "rice-weibull"])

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


def seconds(name, cores, home):
    """Time a recipe's features of 90 photos on these cores, with the cache that is in `home`."""
    samples = load_samples([shared_path("photos/rice-piles-flash/IR64")], LoadOptions()).samples
    ways = [(preset(name), expectation_of(preset(name), samples))]
    os.sched_setaffinity(0, cores)
    with patch.dict(os.environ, LEAFBENCH_HOME=str(home)):
        start = time.perf_counter()
        assert not extract(samples, ways).left_out
        return time.perf_counter() - start


@every_recipe
def test_the_cache(name, two_cores, tmp_path):
    seconds(name, two_cores, tmp_path / "warm-up")
    first_s, second_s = (seconds(name, two_cores, tmp_path) for _ in range(2))
    assert_faster(f"{name}, a second run", first_s, second_s, 3)


@every_recipe
def test_two_cores(name, two_cores, tmp_path):
    homes = (tmp_path / str(number) for number in count())
    one_each = [[core] for core in two_cores]
    gains, ceilings = [], []
    with ProcessPoolExecutor(2, get_context("spawn")) as programs:
        # A shared machine's cores change speed from moment to moment, so a round holds both cores
        # against the mean speed of one just before and the other just after. The first warms up.
        for _ in range(1 + ROUNDS):
            before_s = seconds(name, one_each[0], next(homes))
            both_s = seconds(name, two_cores, next(homes))
            apart_s = list(programs.map(seconds, [name] * 2, one_each, homes))
            one_s = harmonic_mean([before_s, seconds(name, one_each[1], next(homes))])
            gains.append(one_s / both_s)
            ceilings.append(2 * one_s / harmonic_mean(apart_s))
    low, gain, high = quantiles(gains[1:])
    print(
        f"\n{name}, two cores: {gain:.2f} times as fast (quartiles {low:.2f} and {high:.2f}); "
        f"two separate programs {median(ceilings[1:]):.2f}"
    )
    assert gain >= 1.7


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
