import numpy as np
import pytest

from tests.workbench.estimators.blobs import blobs
from workbench.estimators.undersampling import METHODS, balance


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("columns", [4, 300])
def test_balances_by_dropping_outliers(method, columns):
    X, y = blobs((50, 25, 15), columns)
    outliers = [3, 17, 60]
    X[outliers] += 8 * np.random.default_rng(0).choice([-1, 1], size=(3, columns))
    kept = balance(X, y, method, seed=1)
    assert np.unique(y[kept], return_counts=True)[1].tolist() == [15, 15, 15]
    assert not set(kept) & set(outliers)
    assert kept.tolist() == sorted(set(balance(X, y, method, seed=1)))


@pytest.mark.parametrize("method", METHODS)
def test_tiny_and_repeated_classes(method):
    X, y = blobs((12, 6, 2, 1))
    X[:12] = X[0]
    assert y[balance(X, y, method)].tolist() == list("abcd")
