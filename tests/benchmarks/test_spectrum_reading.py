"""Reading spectra, beside the plainest code that reads the same files. The table is simulated."""

import time
import tracemalloc

import numpy as np
from brukeropus import read_opus

from instruments.files.spectra import read_spectra
from instruments.ftnir.simulator import tea_spectra
from workbench.bench.collect.loading import load_samples

SPECTRA, POINTS = 1447, 4148


def cpu_s(work):
    def once():
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(3))


def test_opus_costs_little_more_than_brukeropus(shared):
    paths = sorted(shared("vendor-files/opus").glob("PACIFIC*")) * 50
    baseline = cpu_s(lambda: [read_opus(str(path)).a.y for path in paths])
    ratio = cpu_s(lambda: [read_spectra(path) for path in paths]) / baseline
    print(f"\nOPUS: {ratio:.2f} times brukeropus's {1000 * baseline / len(paths):.2f} ms a file")
    assert ratio < 1.3


def test_a_wide_table_is_read_quickly_and_held_only_as_numbers(tmp_path):
    spectra = list(tea_spectra(SPECTRA, points=POINTS))
    path = tmp_path / "tea.csv"
    header = ",".join(f"{point:.3f}" for point in spectra[0].x)
    rows = np.column_stack([np.arange(SPECTRA), [spectrum.y for spectrum in spectra]])
    np.savetxt(path, rows, "%.7g", ",", header=f"id,{header}", comments="")
    baseline = cpu_s(lambda: np.loadtxt(path, delimiter=",", skiprows=1))
    ratio = cpu_s(lambda: read_spectra(path)) / baseline
    tracemalloc.start()
    read_spectra(path)
    memory = tracemalloc.get_traced_memory()[1] / rows.nbytes
    tracemalloc.stop()
    print(
        f"\nTable: {ratio:.1f} times loadtxt's {baseline:.2f} s; peak {memory:.2f} of its numbers"
    )
    assert ratio < 4
    assert memory < 1.3


def test_ten_thousand_spectra_become_samples_quickly(tmp_path):
    path, x = tmp_path / "lots.csv", range(1100, 2100, 2)
    with path.open("w") as file:
        print("id,label,group,moisture", *x, sep=",", file=file)
        for at, y in enumerate(np.random.default_rng(0).random((10_000, len(x))).round(6)):
            print(f"s{at},c{at % 4},g{at // 10},{at / 999:.3f}", *y.tolist(), sep=",", file=file)
    points = range(4, 4 + len(x))
    baseline = cpu_s(lambda: np.loadtxt(path, delimiter=",", skiprows=1, usecols=points))
    ratio = cpu_s(lambda: load_samples([path])) / baseline
    print(f"\n10,000 samples: {ratio:.1f} times loadtxt's {baseline:.2f} s")
    assert ratio < 6  # what release 0.1.0 takes, which typed no properties


def test_ten_thousand_spectra_in_columns_become_samples_quickly(tmp_path):
    path, x = tmp_path / "lots.csv", np.arange(1100, 2100, 2)
    y = np.random.default_rng(0).random((len(x), 10_000))
    header = ",".join(["nm", *(f"s{at}" for at in range(y.shape[1]))])
    np.savetxt(path, np.column_stack([x, y]), "%g", ",", header=header, comments="")
    baseline = cpu_s(lambda: np.loadtxt(path, delimiter=",", skiprows=1))
    ratio = cpu_s(lambda: load_samples([path])) / baseline
    print(f"\n10,000 samples in columns: {ratio:.1f} times loadtxt's {baseline:.2f} s")
    assert ratio < 7  # what release 0.1.0 takes
