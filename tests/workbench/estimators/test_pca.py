import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from workbench.estimators.columns import Standardiser
from workbench.estimators.hotelling import hotelling
from workbench.estimators.pca import PrincipalComponents


def fading(rows, columns):
    return 5 + np.random.default_rng(0).normal(size=(rows, columns)) * 0.9 ** np.arange(columns)


@pytest.mark.parametrize("shape", [(40, 12), (12, 40), (320, 310), (310, 320)])
@pytest.mark.parametrize("keep", [0.3, 0.999, 1, 7])
def test_equals_scikit_learns_pca(shape, keep):
    X = fading(*shape)
    ours, reference = PrincipalComponents(keep).fit(X), PCA(keep, svd_solver="full").fit(X)
    np.testing.assert_allclose(ours.transform(X), reference.transform(X), atol=1e-8)
    np.testing.assert_allclose(ours.explained_variance_, reference.explained_variance_)
    np.testing.assert_allclose(ours.explained_variance_ratio_, reference.explained_variance_ratio_)


@pytest.mark.parametrize("keep", [0.9, 0.99999, 7, 65])
def test_every_solver_gives_the_same(keep):
    for X in (fading(120, 100), 1e4 + fading(100, 400), 1e4 + fading(900, 80)):
        expected = PCA(keep, svd_solver="full").fit_transform(X)
        np.testing.assert_allclose(PrincipalComponents(keep).fit_transform(X), expected, atol=1e-7)
    assert PrincipalComponents(keep).fit(np.tile(fading(120, 3), 40)).n_components_ == 3


@pytest.mark.parametrize("keep", [1.0, 500])
@pytest.mark.parametrize("copies", [2, 110])
def test_stops_at_the_rank(keep, copies):
    assert PrincipalComponents(keep).fit(np.tile(fading(310, 3), copies)).n_components_ == 3


def test_identical_rows_give_one_empty_component():
    assert PrincipalComponents(3).fit_transform(np.ones((4, 6))).tolist() == [[0]] * 4


def test_standardiser_without_a_floor_is_standard_scaling():
    X = np.column_stack([fading(30, 4), np.full(30, 0.1), np.zeros(30)])
    expected = StandardScaler().fit(X).transform(X + 1)
    np.testing.assert_allclose(Standardiser().fit(X).transform(X + 1), expected)


def test_the_floor_tames_a_nearly_empty_bin():
    X = np.array([[0, 0, 0], [6, 1e-9, 0]])
    np.testing.assert_allclose(Standardiser(least_spread=0.1).fit(X).scale_, [3, 0.1, 0.1])


def test_hotelling_equals_the_definitions():
    X = fading(50, 8)
    pca = PCA(3, whiten=True).fit(X)
    found = hotelling(X, keep=3)
    np.testing.assert_allclose(found.t2, (pca.transform(X) ** 2).sum(axis=1))
    np.testing.assert_allclose(found.q, ((X - pca.inverse_transform(pca.transform(X))) ** 2).sum(1))


def test_hotelling_limits_hold_the_stated_share_of_new_samples():
    X = fading(6000, 30)
    found = hotelling(X[:2000], X[2000:], keep=4)
    assert np.mean(found.t2 < found.t2_limit) == pytest.approx(0.95, abs=0.015)
    assert np.mean(found.q < found.q_limit) == pytest.approx(0.95, abs=0.015)


def test_rounding_is_not_beyond_the_q_limit():
    found = hotelling(fading(40, 3), keep=3)
    assert (found.q < found.q_limit).all()
