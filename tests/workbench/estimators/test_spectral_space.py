import numpy as np
import pytest

from tests.mixtures import AXIS_NM, band
from workbench.estimators.spectral_space import SpectralNovelty, outlyingness

FAULTS = {
    "empty": np.zeros_like,
    "flat": lambda y: np.full_like(y, y.mean()),
    "transmittance": lambda y: 10**-y,
    "spike": lambda y: y + 0.1 * (np.arange(len(y)) == 20),
    "saturated": lambda y: np.minimum(y, np.quantile(y, 0.9)),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_broken_spectrum_stands_out_among_widely_scattered_ones(fault):
    random = np.random.default_rng(0)
    baselines, heights = random.normal(3, 0.5, (60, 1)), random.normal(1, 0.2, (60, 1))
    sound = baselines + heights * band(1800, 300) + random.normal(0, 1e-3, (60, len(AXIS_NM)))
    spectra = np.vstack([fault(sound[0]), sound[1:]])
    assert np.flatnonzero(outlyingness(spectra, np.full(60, "")) > 1).tolist() == [0]
    assert SpectralNovelty.fit(sound[1:]).novelty_scores(spectra[:1]) > 1
