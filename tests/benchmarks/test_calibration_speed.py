"""The nested PLS search against scikit-learn's and ikpls's, and how a whole calibration scales."""

import subprocess
import sys

import numpy as np
import pytest
from ikpls.fast_cross_validation.numpy import PLS as FastValidation  # noqa: N811
from ikpls.numpy import PLS
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import GridSearchCV

from tests.benchmarks.timing import assert_faster, best_seconds
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.pls_search import PlsSearch
from workbench.validation.splits import GroupSplitter, ValidationSettings

SIZE, COMPONENTS = 1000, 20
UNSCALED = {"scale_X": False, "scale_Y": False}

WHOLE_RUN = """
import resource, sys, time
import numpy as np
import workbench
from tests.mixtures import mixtures
workbench.train(mixtures(20), targets="moisture")
data = mixtures(int(sys.argv[1]), axis=np.linspace(1100, 2500, 1000))
start = time.process_time()
workbench.train(data, targets="moisture")
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


@pytest.mark.timeout(900)
def test_the_nested_search(one_core):
    random, each = np.random.default_rng(0), np.arange(SIZE)
    X = random.normal(size=(SIZE, SIZE)).cumsum(axis=1)
    y = X[:, 300] - X[:, 700] + random.normal(size=SIZE)
    target = NumericTarget("y", "", y, GroupSplitter(np.full(SIZE, ""), each, each))
    splits = target.splits(ValidationSettings(repeats=1), each)
    inner = [
        [tuple(np.searchsorted(train, part) for part in s[:2]) for s in target.inner_splits(train)]
        for train, _, _ in splits
    ]

    def ours():
        search = PlsSearch(target, splits)
        search.add(search.tune(X, COMPONENTS))
        return search.nested_predictions()

    def grid():
        settings = {"n_components": range(1, COMPONENTS + 1)}
        for (train, test, _), folds in zip(splits, inner, strict=True):
            search = GridSearchCV(
                PLSRegression(scale=False), settings, scoring="neg_mean_squared_error", cv=folds
            )
            search.fit(X[train], y[train]).predict(X[test])

    def ikpls(algorithm):
        def errors(truth, predicted):
            return ((predicted - truth) ** 2).sum(axis=(1, 2))

        for (train, test, _), folds in zip(splits, inner, strict=True):
            numbers = np.empty(len(train), dtype=int)
            for number, (_, held_out) in enumerate(folds):
                numbers[held_out] = number
            by_fold = FastValidation(algorithm, **UNSCALED).cross_validate(
                X[train], y[train], COMPONENTS, numbers, errors, n_jobs=1, verbose=0
            )
            best = int(sum(by_fold.values()).argmin()) + 1
            (model := PLS(algorithm, **UNSCALED)).fit(X[train], y[train], best)
            model.predict(X[test], best)

    ours_s = best_seconds(ours, 3)
    fastest_s = min(best_seconds(lambda each=each: ikpls(each), 2) for each in (1, 2))
    assert_faster("Against ikpls", fastest_s, ours_s, 1)
    assert_faster("Against GridSearchCV", best_seconds(grid, 1), ours_s, 20)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux gives it")
@pytest.mark.timeout(1800)
def test_ten_times_the_spectra():
    (small_s, _), (large_s, peak_gb) = (
        map(float, subprocess.check_output([sys.executable, "-c", WHOLE_RUN, count]).split())
        for count in ("1000", "10000")
    )
    print(f"\nauto: {small_s:.1f} s for 1,000 and {large_s:.1f} s for 10,000, in {peak_gb:.2f} GB")
    assert large_s <= 15 * small_s
    assert peak_gb < 2
