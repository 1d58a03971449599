"""A patch planted in a photo must be found there, and removing what is marked must matter."""

from dataclasses import replace

import numpy as np
import pytest

from tests import removal
from tests.mixtures import AXIS_NM, calibrated, sample_of
from tests.planted import LEFT, MOULD, SIDE, TOP, photo_model, tray
from tests.simulated_data import grainy_pixels
from tests.small_models import trained
from workbench.explanations.cells import cell_numbers, feature_parts
from workbench.explanations.explainer import Explainer, Topic
from workbench.explanations.maps import PhotoMap
from workbench.features.glcm import glcm_rows, glcm_rows_without
from workbench.features.grey import to_grey
from workbench.features.haralick import haralick_features, haralick_without
from workbench.features.histogram import colour_histogram, histograms_without
from workbench.features.run_length import run_length_features, run_lengths_without
from workbench.features.wavelet import entropies_without, wavelet_features
from workbench.features.weibull import summaries_without, weibull_features
from workbench.recipes.feature_sets import Pretrained
from workbench.samples import Dataset, Property, Sample


def check_the_mould_is_marked(model):
    sample = tray(99, True, (TOP, LEFT))
    why = Explainer(model).explain(sample, Topic.ANSWER)
    pixels, values = why.maps[0].pixels, why.maps[0].values.ravel()
    assert why.verdict.grade == "mouldy"
    assert not why.is_diffuse
    assert removal.touches(values.argmax(), removal.patch_at(pixels, TOP, LEFT, SIDE))

    def without(order):
        everywhere, sound = np.ones(pixels.shape[:2], bool), grainy_pixels(2, seed=99)
        left = removal.without_a_quarter(pixels, everywhere, order, sound)
        return removal.answer(model, removal.photo_sample(left), why)

    at_random = without(np.random.default_rng(0).permutation(len(values)))
    assert without(np.argsort(-values)) < at_random - 0.2 * removal.answer(model, sample, why)


@pytest.mark.parametrize(
    ("features", "classifier"),
    [
        ("histogram wavelet", "fuzzy-svm"),
        ("histogram", "tree"),
        ("wavelet", "logistic"),
        ("glcm", "svm"),
        ("weibull", "ls-svm"),
        ("haralick", "logistic"),
        ("run-length", "logistic"),
        ("colour-wavelet", "logistic"),
    ],
)
def test_the_planted_patch_speaks_for_the_grade(features, classifier):
    check_the_mould_is_marked(photo_model(features, classifier))


def test_noise_is_diffuse_and_a_cell_or_a_half_is_not():
    def diffuse(grids):
        return np.mean([PhotoMap(None, each, np.ones((8, 8), bool)).is_diffuse for each in grids])

    noise, cell = np.random.default_rng(0).normal(size=(100, 8, 8)), np.zeros((8, 8))
    cell[3, 4] = 12
    assert min(diffuse(noise + mean) for mean in (0, 0.5, 1, 5)) > 0.8
    assert diffuse(noise + 1 + cell) == diffuse(noise + np.repeat([5, -5], 4)) == 0


def test_a_patch_pulls_the_pretrained_features_only_of_windows_that_hold_it(pretrained_weights):
    sound = grainy_pixels(2)[:224, :224].copy()
    mouldy = np.where((cell_numbers(224) == 19)[..., None], MOULD[:224, :224], sound)
    before, after = (
        feature_parts(Pretrained(), rgb, None, np.zeros(768)) for rgb in (sound, mouldy)
    )
    moved = np.linalg.norm((after - before) - (after - before)[-1], axis=1)
    assert moved.argmax() == 19
    assert np.flatnonzero(moved > 1e-5).tolist() == [10, 11, 12, 18, 19, 20, 26, 27, 28]


@pytest.mark.parametrize("foreign", [(40, 90, 200), "stripes"])
def test_a_foreign_patch_is_what_is_unfamiliar(foreign):
    model, pixels = photo_model("glcm", "svm"), grainy_pixels(2, seed=98)
    if foreign == "stripes":  # The sample's own colours, in another texture.
        by_brightness = pixels.reshape(-1, 3)[pixels.sum(axis=2).argsort(axis=None)]
        foreign = np.resize(by_brightness[[6000, -6000]], pixels.shape)
    patch = removal.patch_at(pixels, 0.1, 0.6, 0.25)
    spoiled = np.where(patch[..., None], np.uint8(foreign), pixels)
    why = Explainer(model).explain(removal.photo_sample(spoiled))
    values = why.maps[0].values.ravel()
    assert why.topic is Topic.UNFAMILIAR
    assert removal.touches(values.argmax(), patch)
    marked, at_random = (
        model.grade(
            removal.photo_sample(removal.without_a_quarter(spoiled, patch | True, order, pixels))
        )
        for order in (np.argsort(-values), np.random.default_rng(0).permutation(len(values)))
    )
    assert marked.distance < at_random.distance / 2


def test_of_two_photos_the_one_with_the_patch_is_marked():
    sample = Sample("both", (*tray(97, False).readings, *tray(99, True, side=0.45).readings))
    sound, mouldy = Explainer(photo_model("histogram", "tree")).explain(sample, Topic.ANSWER).maps
    assert mouldy.values.max() > sound.values.max()


def test_the_patch_raises_a_number():
    sides = np.linspace(0.1, 0.4, 12)
    samples = [
        replace(tray(seed, True, side=side), properties={"Mould": Property(100 * side**2, "%")})
        for seed, side in enumerate(sides)
    ]
    model = calibrated(Dataset("trays", tuple(samples)), ("mould",), "tea-glcm").model
    (found,) = Explainer(model).explain(tray(99, True, (TOP, LEFT)), Topic.ANSWER).maps
    assert removal.touches(found.values.argmax(), removal.patch_at(found.pixels, TOP, LEFT, SIDE))


def test_the_feature_set_that_tells_the_classes_apart_matters_most():
    def both(seed):
        noise = np.random.default_rng(seed).normal(0.5, 0.01, len(AXIS_NM))
        photo = tray(seed, seed % 2)
        return replace(photo, readings=(*photo.readings, *sample_of("noise", noise).readings))

    model = trained(map(both, range(10)), features=["spectrum", "wavelet"], classifier="logistic")
    shares = Explainer(model).set_importance()
    assert shares["Wavelet packet entropy"] > shares["Spectral points"]
    assert sum(shares.values()) == pytest.approx(1)
    why = Explainer(model).explain(both(11), Topic.ANSWER)
    assert why.bands
    assert why.maps


@pytest.mark.parametrize("masked", [False, True])
def test_features_without_a_cell_are_those_under_a_mask_that_lacks_it(masked):
    rgb, cells = grainy_pixels(2), cell_numbers(256)
    rgb[cells == 19] = MOULD[cells == 19]
    mask = removal.patch_at(rgb, 0.1, 0.1, 0.6) if masked else None
    grey, rest = to_grey(rgb), (cells != 19) & (True if mask is None else mask)
    np.testing.assert_allclose(
        histograms_without(rgb, mask, cells)[19], colour_histogram(rgb, rest)
    )
    np.testing.assert_allclose(
        glcm_rows_without(grey, mask, cells)[19], glcm_rows([grey], [rest])[0]
    )
    whole = list(wavelet_features(grey, mask).values())
    np.testing.assert_allclose(entropies_without(grey, mask, cells)[-1], whole)
    for without, features in (
        (haralick_without, haralick_features),
        (run_lengths_without, run_length_features),
    ):
        theirs = list(features(grey, mask, [32]).values())
        np.testing.assert_allclose(without(grey, mask, cells, [32])[-1], theirs, rtol=0.01)
    theirs = list(weibull_features(grey, rest).values())
    np.testing.assert_allclose(summaries_without(grey, mask, cells)[19], theirs, atol=1e-3)
