import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import make_circles
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.svm import SVC

from tests.workbench.estimators.blobs import blobs
from workbench.estimators.bayes import GaussianBayes
from workbench.estimators.fuzzy_svm import FuzzySVM, memberships
from workbench.estimators.lssvm import C_GRID, LSSVM
from workbench.estimators.lvq import LVQ
from workbench.estimators.plsda import PLSDA


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("sizes", [(30, 12), (30, 20, 12)])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_plain_svm_equals_one_vs_rest(kernel, sizes, class_weight):
    X, y = blobs(sizes)
    ours = FuzzySVM(kernel=kernel, fuzzy=False, class_weight=class_weight).fit(X, y)
    reference = OneVsRestClassifier(SVC(kernel=kernel, class_weight=class_weight)).fit(X, y)
    np.testing.assert_allclose(ours.decision_function(X), reference.decision_function(X), atol=1e-8)


def test_memberships_follow_the_papers_formula():
    X = np.array([[0.0], [1], [5], [10], [12], [14]])
    expected = [1 / 3, 2 / 3, 0, 0, 1, 0]
    np.testing.assert_allclose(memberships(X, X[:, 0] < 6), expected, atol=2e-3)


def test_fuzzy_svm_is_an_svm_weighted_by_membership():
    X, y = blobs()
    reference = SVC().fit(X, y == "b", sample_weight=memberships(X, y == "b"))
    ours = FuzzySVM().fit(X, y).decision_function(X)[:, 1]
    np.testing.assert_allclose(ours, reference.decision_function(X), atol=1e-8)


def test_fuzzy_svm_keeps_a_class_of_two_samples():
    X, y = blobs((20, 20, 2), apart=6)
    assert FuzzySVM(C=10).fit(X, y).score(X, y) == 1


def solve_lssvm(X, targets, weights, new, cost, gamma):
    system = np.pad(rbf_kernel(X, gamma=gamma) + np.diag(1 / (cost * weights)), (1, 0))
    system[0, 1:] = system[1:, 0] = 1
    solution = np.linalg.solve(system, np.pad(targets, ((1, 0), (0, 0))))
    return rbf_kernel(new, X, gamma=gamma) @ solution[1:] + solution[0]


def test_lssvm_and_its_closed_form_leave_one_out_equal_refitting():
    X, y = blobs()
    model = LSSVM().fit(X, y)
    own = y[:, None] == model.classes_
    targets, weights = 2.0 * own - 1, own @ (len(y) / 3 / own.sum(axis=0))
    settings = model.C_, model.gamma_
    whole = solve_lssvm(X, targets, weights, X, *settings)
    np.testing.assert_allclose(model.decision_function(X), whole, atol=1e-8)
    refitted = [
        solve_lssvm(X[rest], targets[rest], weights[rest], X[~rest], *settings)[0]
        for rest in ~np.eye(len(X), dtype=bool)
    ]
    np.testing.assert_allclose(model.leave_one_out_, refitted, atol=1e-8)


def test_lssvm_tunes_to_the_least_leave_one_out_error():
    X, y = make_circles(80, noise=0.15, factor=0.5, random_state=0)

    def error(model):
        return np.mean(model.fit(X, y).leave_one_out_.argmax(axis=1) != y)

    errors = [error(LSSVM(C=cost, gamma=0.1)) for cost in C_GRID]
    assert error(LSSVM(gamma=0.1)) == min(errors) < max(errors)
    assert error(LSSVM()) < 0.15


def test_untrained_lvq_is_the_nearest_centroid():
    X, y = blobs()
    expected = NearestCentroid().fit(X, y).predict(X)
    assert (LVQ(prototypes=3, epochs=0).fit(X, y).predict(X) == expected).all()


def test_lvq_answers_by_its_nearest_prototype():
    X, y = blobs((30, 30, 3))
    model = LVQ().fit(X, y)
    assert np.unique(model.prototype_classes_, return_counts=True)[1].tolist() == [8, 8, 3]
    reference = KNeighborsClassifier(1).fit(model.prototypes_, model.prototype_classes_)
    assert (model.predict(X) == reference.predict(X)).all()


def test_lvq_settles_where_each_prototypes_pulls_and_pushes_cancel():
    X = np.concatenate([np.linspace(-1, 1, 50), np.linspace(1.2, 10, 50)])[:, None]
    y = np.repeat([0, 1], 50)

    def net_pull(model):
        won = model.predict(X)
        pulls = np.where(won == y, 1, -1) * (X - model.prototypes_[won])[:, 0]
        return np.abs(np.bincount(won, pulls) / np.bincount(won)).max()

    assert net_pull(LVQ(2).fit(X, y)) < 0.05 < 0.25 < net_pull(LVQ(2, epochs=0).fit(X, y))


@pytest.mark.parametrize("columns", [8, 200])
def test_plsda_equals_nipals(columns):
    X, y = blobs(columns=columns)
    reference = PLSRegression(5, scale=False, tol=1e-20, max_iter=5000)
    expected = reference.fit(X, y[:, None] == np.unique(y)).predict(X)
    np.testing.assert_allclose(PLSDA(5).fit(X, y).decision_function(X), expected, atol=1e-7)


def test_plsda_stops_at_the_rank():
    X, y = blobs(columns=3)
    assert PLSDA(10).fit(np.hstack([X, X, 2 * X]), y).components_ == 3


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("priors", ["equal", "observed"])
def test_well_filled_bayes_classes_are_their_own_gaussians(columns, priors):
    X, y = blobs(columns=columns)
    X[y == "a"] *= 3
    members = [X[y == name] for name in "abc"]
    logs = np.array([multivariate_normal(m.mean(0), np.cov(m.T)).logpdf(X) for m in members]).T
    if priors == "observed":
        logs += np.log([30, 20, 12])
    ours = GaussianBayes(priors).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(ours, softmax(logs, axis=1), atol=1e-4)


def test_bayes_recognises_tiny_classes_among_collinear_variables():
    X, y = blobs((50, 50, 50), columns=3, apart=8)
    X = np.column_stack([X, X.sum(axis=1), np.full(150, 0.1)])
    train = [*range(30), 50, 100, 101]
    assert GaussianBayes().fit(X[train], y[train]).score(X, y) > 0.95


def test_bayes_on_one_reading_a_class_picks_the_nearest():
    X, y = blobs((50, 50, 50), columns=3)
    scaled = X / X[::50].std(axis=0)
    expected = KNeighborsClassifier(1).fit(scaled[::50], y[::50]).predict(scaled)
    assert (GaussianBayes().fit(X[::50], y[::50]).predict(X) == expected).all()
