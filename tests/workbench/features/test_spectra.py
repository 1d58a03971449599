import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import savgol_filter
from scipy.stats import zscore

from workbench.features.spectra import msc, savitzky_golay, snv

SPECTRA = np.random.default_rng(0).normal(size=(4, 61)).cumsum(axis=1)


def test_snv_is_each_spectrums_z_score():
    np.testing.assert_allclose(snv(SPECTRA), zscore(SPECTRA, axis=1))


def test_msc_undoes_the_fitted_line():
    reference = SPECTRA.mean(axis=0)
    slope, offset = np.polyfit(reference, SPECTRA.T, 1)
    np.testing.assert_allclose(msc(SPECTRA, reference), ((SPECTRA.T - offset) / slope).T)


@given(st.integers(2, 30), st.integers(0, 3), st.data())
def test_savitzky_golay_equals_scipys(half, order, data):
    window, derivative = 2 * half + 1, data.draw(st.integers(0, order))
    expected = savgol_filter(SPECTRA, window, order, derivative)
    for spectra in (SPECTRA, np.asfortranarray(SPECTRA)):
        np.testing.assert_allclose(
            savitzky_golay(spectra, window, order, derivative), expected, atol=1e-8
        )


def test_a_spectrum_shorter_than_the_window_is_fitted_whole():
    x = np.arange(6.0)
    np.testing.assert_allclose(savitzky_golay(x[None] ** 2, 15, 2, 1)[0], 2 * x, atol=1e-10)


@pytest.mark.parametrize("settings", [(4, 2, 0), (3, 3, 0), (5, 1, 2)])
def test_impossible_filters_are_refused(settings):
    with pytest.raises(ValueError, match="window"):
        savitzky_golay(SPECTRA, *settings)


@given(st.floats(-1e6, 1e6, allow_subnormal=False))
def test_flat_spectra_stay_flat(level):
    flat = np.full((2, 61), level)
    assert not snv(flat).any()
    np.testing.assert_allclose(msc(flat, SPECTRA[0]), SPECTRA[0].mean(), atol=1e-6)
    assert np.isfinite(msc(SPECTRA, flat[0])).all()
