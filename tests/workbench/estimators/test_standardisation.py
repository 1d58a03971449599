import numpy as np
from sklearn.linear_model import Ridge

from workbench.estimators.standardisation import fit_standardisation, standardise

FIRST, SECOND, NEW = np.random.default_rng(0).normal(size=(3, 12, 30))


def test_each_point_is_a_ridge_regression_of_the_difference():
    window = SECOND[:, 8:13]
    ridge = Ridge(alpha=0.01 * ((window - window.mean(axis=0)) ** 2).sum())
    expected = NEW[:, 10] + ridge.fit(window, (FIRST - SECOND)[:, 10]).predict(NEW[:, 8:13])
    found = standardise(NEW, fit_standardisation(FIRST, SECOND, 5, 0.01))
    np.testing.assert_allclose(found[:, 10], expected)


def test_heavy_damping_or_constant_spectra_leave_the_mean_difference():
    for second, damping in ((SECOND, 1e12), (np.ones_like(SECOND), 0.01)):
        expected = NEW + (FIRST - second).mean(axis=0)
        for window in (0, 1, 31):
            found = standardise(NEW, fit_standardisation(FIRST, second, window, damping))
            np.testing.assert_allclose(found, expected, atol=1e-9)
