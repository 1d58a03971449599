"""A signal planted in one band must be found there, and removing what is marked must matter."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA

from instruments.errors import Problem
from tests import planted, removal
from tests.mixtures import band, calibrated, mixtures
from tests.planted import AXIS_NM, FOREIGN_NM, SIGNAL_NM, WIDTH_NM, lies_at
from tests.small_models import leaf_model, leaves, trained
from workbench.explanations.attribution import contributions
from workbench.explanations.bands import UsualSpectra, band_numbers
from workbench.explanations.explainer import Explainer, Topic
from workbench.explanations.latent import pls_projection
from workbench.models.numeric_model import fit_correction
from workbench.samples import Dataset, Sample

RAW = {"scatter": "none", "derivative": 0}


@cache
def model_of(kind):
    if kind in ("pls", "kernel-pls"):
        dataset = Dataset("planted", tuple(planted.spectra()))
        return calibrated(dataset, ("nicotine",), "auto", {"method": kind, **RAW}).model
    settings = {
        "lda": {"scaling": "none", "scatter": "snv", "derivative": 1, "window": 5, "pca": 6},
        "svm": {"scaling": "none", "pca": 6},
    }
    return trained(
        planted.spectra(), features=["spectrum"], classifier=kind, settings=settings.get(kind, {})
    )


KINDS = ["lda", "pls-da", "svm", "tree", "pls", "kernel-pls"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_planted_band_matters_most_to_any_model(kind):
    explainer = Explainer(model_of(kind))
    assert lies_at(explainer.band_importance(), SIGNAL_NM)
    assert lies_at(explainer.vip(), SIGNAL_NM)
    assert explainer.has_coefficients == (kind in ("lda", "pls-da", "pls"))


@pytest.mark.parametrize("kind", KINDS)
def test_removing_a_samples_marked_bands_changes_its_answer_most(kind):
    model, sample = model_of(kind), planted.spectra(4, seed=1)[3]
    why = Explainer(model).explain(sample, Topic.ANSWER)
    assert why.target or why.verdict.grade == sample.label
    assert lies_at(why.bands, SIGNAL_NM)

    def without(values):
        left = np.where(removal.top_bands(values), why.bands.reference, why.bands.spectrum)
        return removal.answer(model, removal.with_values(sample, AXIS_NM, left), why)

    at_random = [without(each) for each in np.random.default_rng(0).random((8, len(AXIS_NM)))]
    falls = removal.answer(model, sample, why) - np.array([without(why.bands.values), *at_random])
    assert falls[0] > 2 * np.abs(falls[1:]).mean()


@pytest.mark.parametrize("kind", ["lda", "pls"])
def test_a_foreign_peak_is_what_makes_a_spectrum_unfamiliar(kind):
    model, (sound,) = model_of(kind), planted.spectra(1, seed=2)
    spoiled = sound.spectra[0].y + 0.08 * band(FOREIGN_NM, WIDTH_NM, AXIS_NM)
    why = Explainer(model).explain(removal.with_values(sound, AXIS_NM, spoiled))
    assert why.topic is Topic.UNFAMILIAR
    assert lies_at(why.bands, FOREIGN_NM)
    mended = removal.bridged(spoiled, removal.top_bands(why.bands.values), why.bands.reference)
    assert model.grade(removal.with_values(sound, AXIS_NM, mended)).distance < 1


def test_an_outlier_among_the_spectra_is_not_judged_against_itself():
    spectra = np.array([each.spectra[0].y for each in planted.spectra()])
    sound = spectra[5].copy()
    spectra[5] += 0.3 * band(FOREIGN_NM, WIDTH_NM, AXIS_NM)
    expected, ratios = UsualSpectra(AXIS_NM, spectra).deviations(spectra[5])
    assert AXIS_NM[ratios.argmax()] == pytest.approx(FOREIGN_NM, abs=2 * WIDTH_NM)
    np.testing.assert_allclose(expected, sound, atol=0.01)


def test_too_much_of_a_usual_band_is_marked_too():
    spectra = np.array([each.spectra[0].y for each in planted.spectra()])
    wet = spectra[0] + 0.5 * band(1940, 70, AXIS_NM)
    _, ratios = UsualSpectra(AXIS_NM, spectra).deviations(wet)
    assert AXIS_NM[ratios.argmax()] == pytest.approx(1940, abs=60)


def test_a_calibration_has_scikit_learns_coefficients_and_loadings():
    model = model_of("pls")
    (regressor,) = model.card.targets[0].members
    theirs = PLSRegression(regressor.components, scale=False).fit(
        model.table.vectors, model.references
    )
    explainer = Explainer(model)
    np.testing.assert_allclose(explainer.coefficients().values, theirs.coef_[0], atol=1e-6)
    for ours, loading in zip(
        explainer.loadings().series.values(), theirs.x_loadings_.T, strict=False
    ):
        np.testing.assert_allclose(np.abs(ours), np.abs(loading), atol=1e-6)


def test_a_classifier_has_its_own_log_odds_and_principal_components():
    model = model_of("lda")
    explainer, scaled = Explainer(model), model.fitted.scale(model.table.vectors)
    high, low = (explainer.coefficients().series[name] for name in ("high", "low"))
    scores = model.fitted.scores(model.table.vectors, ("high", "low")) / model.card.temperature
    np.testing.assert_allclose(np.diff(scaled @ (high - low)), np.diff(scores @ [1, -1]))
    ours = list(explainer.loadings().series.values())
    np.testing.assert_allclose(np.abs(ours), np.abs(PCA(3).fit(scaled).components_), atol=1e-6)


@given(st.integers(0, 999), st.integers(1, 3), st.integers(1, 4))
def test_vip_is_that_of_scikit_learns_pls(seed, responses, components):
    random = np.random.default_rng(seed)
    X = random.normal(size=(30, 9))
    y = X[:, :responses] * [4, 2, 1][:responses] + random.normal(0, 0.3, (30, responses))
    theirs = PLSRegression(components, scale=False, tol=1e-20, max_iter=9999).fit(X, y)
    explained = (theirs.x_scores_**2).sum(axis=0) * (theirs.y_loadings_**2).sum(axis=0)
    vip = np.sqrt(9 * theirs.x_weights_**2 @ explained / explained.sum())
    np.testing.assert_allclose(pls_projection(X, y, components).vip, vip, atol=1e-5)


@given(st.integers(0, 999))
def test_contributions_to_a_linear_answer_are_exact(seed):
    weights, reference, *parts = np.random.default_rng(seed).normal(size=(7, 4))
    point = reference + np.sum(parts, axis=0)
    found = contributions(lambda rows: rows @ weights, reference, point, np.array(parts))
    np.testing.assert_allclose(found, np.dot(parts, weights), atol=1e-9)


def test_the_bands_add_up_to_a_corrected_value_less_its_mean():
    model = calibrated(mixtures(), ("moisture", "nicotine")).model
    model = model.corrected("nicotine", fit_correction(range(9), np.arange(9) * 2.0, slope=True))
    why = Explainer(model, 1).explain(mixtures(1, seed=3).samples[0], Topic.ANSWER)
    _, firsts = np.unique(band_numbers(why.bands.x), return_index=True)
    mean = model.predict(model.table.vectors)[:, 1].mean()
    guess = why.verdict.values["Nicotine"].best_guess
    assert why.bands.values[firsts].sum() == pytest.approx(guess - mean)


def test_no_band_spans_a_range_that_was_cut_out():
    x = AXIS_NM[(AXIS_NM < 1390) | (AXIS_NM > 1500)]
    bands = band_numbers(x)
    assert max(np.ptp(x[bands == each]) for each in np.unique(bands)) < 50


def test_a_model_of_luminance_relies_on_the_eyes_most_sensitive_band():
    explainer = Explainer(leaf_model())
    low, high = explainer.band_importance().strongest
    assert 530 <= low < high <= 590
    why = explainer.explain(leaves(1, seed=4)[0])
    assert 530 <= why.bands.strongest[0] <= 590
    assert not explainer.has_loadings


def test_an_identity_model_tells_only_what_is_unfamiliar():
    model = trained(
        planted.spectra()[::2], features=["spectrum"], classifier="lda", settings={"pca": 4}
    )
    why = Explainer(model).explain(planted.spectra(2, seed=1)[1], Topic.ANSWER)
    assert why.topic is Topic.UNFAMILIAR
    assert lies_at(why.bands, SIGNAL_NM)


def test_a_refused_sample_is_not_explained():
    with pytest.raises(Problem, match="spectrum"):
        Explainer(model_of("lda")).explain(Sample("empty", ()))
