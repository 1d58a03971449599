"""Features of a folder of photos: on two cores, from the cache, and in bounded memory."""

import os
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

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
import os, re, sys, time
folder, name, cores = sys.argv[1:]
os.sched_setaffinity(0, map(int, cores.split()))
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
peak_kb = re.search("VmHWM:(.*) kB", Path("/proc/self/status").read_text())[1]
print(time.perf_counter() - start, int(peak_kb) / 1024)
"""


def two_cores():
    return sorted(os.sched_getaffinity(0))[:2]


def measured(folder, recipe, cores, home):
    command = [sys.executable, "-c", _PROGRAM, folder, recipe, " ".join(map(str, cores))]
    output = subprocess.check_output(command, env=os.environ | {"LEAFBENCH_HOME": str(home)})
    return tuple(map(float, output.split()))


@pytest.mark.parametrize("recipe", ["tea-wavelet", "tea-glcm", "rice-weibull"])
def test_two_cores_and_the_cache(recipe, tmp_path):
    folder, both = shared_path("photos/rice-piles-flash/IR64"), two_cores()

    def seconds(cores):
        return measured(folder, recipe, cores, tmp_path / uuid.uuid4().hex)[0]

    # A shared machine's cores change speed from moment to moment, so the runs take turns.
    rounds = []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(7):
            alone_s = np.mean([seconds([core]) for core in both])
            apart_s = np.mean(list(pool.map(seconds, ([core] for core in both))))
            rounds.append((alone_s, apart_s, seconds(both)))
    one_s, apart_s, two_s = np.median(rounds, axis=0)
    print(f"\nTwo separate programs together are {2 * one_s / apart_s:.2f} times as fast as one")
    _, cached_s = (measured(folder, recipe, both, tmp_path)[0] for _ in range(2))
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
        peaks_mb.append(
            measured(folder.parent, "tea-wavelet", two_cores(), tmp_path / f"home{count}")[1]
        )
    growth_kb = (peaks_mb[1] - peaks_mb[0]) * 1024 / 2700
    print(f"\nPeaks {peaks_mb[0]:.0f} and {peaks_mb[1]:.0f} MB: {growth_kb:.0f} kB a photo")
    # A working picture alone is 192 kB.
    assert growth_kb < 40
