import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import savgol_filter
from sklearn.cross_decomposition import PLSRegression

from workbench.estimators.operations import SmoothRanges
from workbench.estimators.pls import fit_pls, held_out_paths
from workbench.features.spectra import detrend, emsc, polynomial_basis


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(20, 60), st.integers(8, 150), st.integers(1, 8))
def test_pls_equals_scikit_learn(rows, columns, components):
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, columns)).cumsum(axis=1) + 100
    y = X[:, 3] - X[:, 7] + random.normal(size=rows)
    train, test = np.arange(5, rows), np.arange(5)
    expected = PLSRegression(components, scale=False).fit(X[train], y[train]).predict(X[test])
    assert fit_pls(X[train], y[train], components)(X[test])[:, 0] == pytest.approx(
        expected, abs=1e-8
    )
    y[test] = np.nan
    (path,) = held_out_paths(X, y, [(train, test)], components)
    assert path[-1] == pytest.approx(expected, abs=1e-8)


def test_components_beyond_the_rank_change_nothing():
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 2)) @ random.normal(size=(2, 12))
    (path,) = held_out_paths(X, random.normal(size=30), [(np.arange(25), np.arange(25, 30))], 10)
    assert path[-1] == pytest.approx(path[1], abs=1e-9)


def test_detrending_and_emsc_are_least_squares_fits():
    random, axis = np.random.default_rng(0), np.r_[0:20, 30:50].astype(float)
    spectra, reference = random.normal(size=(3, 40)), np.sin(axis / 3)
    fits = [np.polyval(np.polyfit(axis, each, 2), axis) for each in spectra]
    assert detrend(spectra, polynomial_basis(axis)) == pytest.approx(spectra - fits)
    design = np.column_stack([reference, np.vander(axis, 3)])
    terms = np.linalg.lstsq(design, spectra.T)[0]
    expected = (spectra - (design[:, 1:] @ terms[1:]).T) / terms[0][:, None]
    assert emsc(spectra, reference, polynomial_basis(axis)) == pytest.approx(expected)


def test_a_derivative_does_not_cross_a_band_that_was_cut_out():
    spectra = np.random.default_rng(0).normal(size=(2, 30))
    expected = np.hstack([savgol_filter(part, 5, 2, 1) for part in np.split(spectra, [12], axis=1)])
    assert SmoothRanges(5, 2, 1, np.array([0, 12]))(spectra) == pytest.approx(expected)
