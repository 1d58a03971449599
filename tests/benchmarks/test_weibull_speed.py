import time

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from instruments.files.photos import load_pixels
from instruments.readings import Photo
from tests.benchmarks.timing import assert_faster, best_seconds
from tests.workbench.features.weibull_reference import scipy_fit, scipy_response
from workbench.features.grey import to_grey
from workbench.features.weibull import (
    DIRECTIONS_DEG,
    ORDERS,
    SIGMAS_PX,
    fit_directions,
)


@pytest.fixture(autouse=True)
def _one_blas_thread():
    with threadpool_limits(1):
        yield


def rice(shared, variety, count):
    files = sorted(shared(f"photos/rice-piles-flash/{variety}").glob("*.jpg"))[:count]
    return [Photo(file.name, file) for file in files]


@pytest.mark.usefixtures("one_core")
@pytest.mark.parametrize("variety", ["Basmathi", "IR64", "Ketan"])
def test_all_fits_of_a_belt_image(shared, variety):
    strips = [to_grey(load_pixels(photo))[128:384] for photo in rice(shared, variety, 4)]
    # The photos are a pixel short of 512 wide.
    grey = np.hstack([np.pad(strip, [(0, 0), (0, 1)], "symmetric") for strip in strips])
    assert grey.shape == (256, 2048)
    fast, exact = (fit_directions(grey, exact=setting) for setting in (False, True))

    # One direction for each order and scale. The baseline's filtering is not counted.
    scipy_s, exact_errors = [], []
    for number, (row, column) in enumerate(np.ndindex(len(ORDERS), len(SIGMAS_PX))):
        at = row, column, number * 15 % 88
        response = scipy_response(grey, ORDERS[row], SIGMAS_PX[column], DIRECTIONS_DEG[at[2]])
        start = time.process_time()
        expected = scipy_fit(response)
        scipy_s.append(time.process_time() - start)
        exact_errors.append(np.divide((exact.beta[at], exact.lambda_[at]), expected) - 1)

    exact_error = np.abs(exact_errors).max()
    errors = np.abs([fast.beta / exact.beta - 1, fast.lambda_ / exact.lambda_ - 1])
    median_error = np.median(errors, axis=(1, 2, 3)).max()
    print(
        f"\n{variety}: exact within {exact_error:.3%} of SciPy; fast within {median_error:.3%} of "
        f"exact in the median and {errors.max():.2%} at worst"
    )
    ours_s = best_seconds(lambda: fit_directions(grey))
    assert_faster("1,080 Weibull fits", np.mean(scipy_s) * fast.beta.size, ours_s, target=2000)
    assert exact_error <= 0.002
    assert median_error <= 0.003
    assert errors.max() <= 0.04
