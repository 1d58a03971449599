import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from instruments.ftnir.simulator import FIRST_YEAR, tea_spectra


def harvest(**settings):
    spectra = list(tea_spectra(240, points=300, **settings))
    assert all(spectrum.origin.simulated for spectrum in spectra)
    labels, gardens = ([each.columns[name] for each in spectra] for name in ("label", "group"))
    return np.array([spectrum.y for spectrum in spectra]), labels, gardens


def test_the_seed_decides_the_spectra():
    np.testing.assert_array_equal(harvest(seed=1)[0], harvest(seed=1)[0])
    assert not np.allclose(harvest(seed=1)[0], harvest(seed=2)[0])


def test_origins_overlap_and_a_new_harvest_drifts():
    values, labels, gardens = harvest()
    model = make_pipeline(PCA(8, random_state=0), LinearDiscriminantAnalysis())
    held_out = cross_val_score(model, values, labels, groups=gardens, cv=GroupKFold(6)).mean()
    next_year = model.fit(values, labels).score(*harvest(year=FIRST_YEAR + 1)[:2])
    assert 0.85 < held_out < 0.99
    assert next_year < held_out - 0.15
