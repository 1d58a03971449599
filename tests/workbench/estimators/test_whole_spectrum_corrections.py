import numpy as np
import pytest
from sklearn.linear_model import Ridge

from workbench.estimators.standardisation import fit_direct, fit_error_filter

RANDOM = np.random.default_rng(0)
FIRST, ERRORS, NEW, TRAINING = (RANDOM.normal(size=(rows, 40)) for rows in (12, 12, 5, 25))
SECOND = FIRST + 0.1 * (ERRORS - ERRORS.mean(axis=0))


def test_direct_standardisation_is_scikit_learns_ridge():
    ridge = Ridge(0.01 * len(SECOND) * SECOND.var(axis=0).sum()).fit(SECOND, FIRST - SECOND)
    assert fit_direct(FIRST, SECOND)(NEW) == pytest.approx(NEW + ridge.predict(NEW))


def test_the_filter_is_wieners():
    signal, noise = (np.cov(each.T, bias=True) for each in (TRAINING, SECOND - FIRST))
    total = signal + noise + 1e-3 * noise.diagonal().mean() * np.eye(40)
    expected = NEW - (NEW - TRAINING.mean(axis=0)) @ np.linalg.solve(total, noise)
    assert fit_error_filter(FIRST, SECOND, TRAINING)(NEW) == pytest.approx(expected)
