"""Features of a folder of photos: on two cores, from the cache, and in bounded memory."""

import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from tests.benchmarks.timing import assert_faster
from tests.shared_data import shared_path
from tests.simulated_data import grainy_pixels

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux"),
    pytest.mark.timeout(1800),
]

# Prints the seconds that the features took, after a warm-up, and the peak memory in MB.
_PROGRAM = """
import os, resource, sys, time
folder, name, cores = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
from pathlib import Path
from workbench.bench.collect.loading import LoadOptions, load_samples
from workbench.recipes.expectation import expectation_of
from workbench.recipes.extraction import extract
from workbench.recipes.presets import preset
samples, recipe = load_samples([Path(folder)], LoadOptions()).samples, preset(name)
ways = [(recipe, expectation_of(recipe, samples))]
extract(samples[:2], ways)
start = time.perf_counter()
assert not extract(samples, ways).left_out
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def measured(folder, recipe, cores, home):
    command = [sys.executable, "-c", _PROGRAM, folder, recipe, str(cores)]
    output = subprocess.check_output(command, env=os.environ | {"LEAFBENCH_HOME": str(home)})
    return tuple(map(float, output.split()))


@pytest.mark.parametrize("recipe", ["tea-wavelet", "tea-glcm", "rice-weibull"])
def test_two_cores_and_the_cache(recipe, tmp_path):
    folder = shared_path("photos/rice-piles-flash")
    one_s, two_s = (
        min(measured(folder, recipe, cores, tmp_path / f"{cores}-{run}")[0] for run in range(2))
        for cores in (1, 2)
    )
    cached_s, _ = measured(folder, recipe, 2, tmp_path / "2-0")
    assert_faster(f"{recipe}, a second run", two_s, cached_s, 3)
    assert_faster(f"{recipe}, two cores", one_s, two_s, 1.7)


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
        peaks_mb.append(measured(folder.parent, "tea-wavelet", 2, tmp_path / f"home{count}")[1])
    growth_kb = (peaks_mb[1] - peaks_mb[0]) * 1024 / 2700
    print(f"\nPeaks {peaks_mb[0]:.0f} and {peaks_mb[1]:.0f} MB: {growth_kb:.0f} kB a photo")
    # A working picture alone is 192 kB.
    assert growth_kb < 40
