import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from workbench.estimators.runtime import Chain
from workbench.models.class_limits import NO_CLASS, fit_class_limits
from workbench.models.class_space import ClassData, ClassSpace, Points
from workbench.recipes.fitted import Preprocessor
from workbench.validation.splits import GroupSplitter

MEANS = 14.0 * np.eye(3, 8)


def drawn(centres, seed):
    values = centres + np.random.default_rng(seed).standard_normal(centres.shape)
    return Points(values, values)


@pytest.fixture(scope="module")
def place():
    truth, everyone = np.arange(150) % 3, np.arange(150)
    points, splitter = drawn(MEANS[truth], 0), GroupSplitter(truth.astype(str), everyone, everyone)
    data, as_it_is = (
        ClassData(points.scaled, truth, points.scaled, everyone),
        Preprocessor((Chain(8),), Chain(8)),
    )
    limits, _ = fit_class_limits(data, splitter, as_it_is, lambda _: as_it_is)
    space = ClassSpace(points, truth, 3, limits.shrinkage)
    return lambda centre: limits.place(
        space.distances(drawn(np.tile(centre, (200, 1)), 1)), np.zeros(200, int)
    )


def test_discriminant_space_is_scikit_learns():
    truth = np.arange(90) % 3
    values = drawn(MEANS[truth], 0).scaled @ np.random.default_rng(2).standard_normal((8, 8))
    lda = LinearDiscriminantAnalysis(solver="eigen").fit(values, truth)
    found = ClassSpace(Points(values, values), truth, 3, 1e-12).distances(Points(values, values))
    expected = cdist(lda.transform(values), lda.transform(lda.means_))
    np.testing.assert_allclose(found.to_means, expected, rtol=1e-3)


def test_more_features_than_samples_give_the_same_space():
    truth = np.arange(12) % 3
    narrow = drawn(MEANS[truth], 0).scaled
    wide = np.pad(narrow, ((0, 0), (0, 30)))
    first, second = (
        ClassSpace(Points(each, each), truth, 3, shrinkage).distances(Points(each, each)).to_means
        for each, shrinkage in ((narrow, 0.08), (wide, 0.12))
    )
    np.testing.assert_allclose(first, second, atol=1e-6)


def test_new_samples_of_a_class_lie_within_it(place):
    distance, towards = place(MEANS[0])
    assert np.mean((distance <= 1) & (towards == NO_CLASS)) > 0.97


@pytest.mark.parametrize("other", [1, 2])
def test_a_blend_lies_towards_its_other_part(place, other):
    assert np.mean(place(0.6 * MEANS[0] + 0.4 * MEANS[other]).towards == other) > 0.95


@pytest.mark.parametrize("centre", [1.8 * MEANS[0], MEANS[0] + 10 * np.eye(8)[7]])
def test_what_lies_beyond_a_class_or_off_its_space_is_like_none(place, centre):
    assert (place(centre).distance > 1).all()
